"""Playing alone needs no network, and pays nothing for it."""

import os
import sys

import pytest

_PROGRAM = """
import sys
from durak_tui.cli.main import main
main(sys.argv[1:])
print("loaded:", *sys.modules, "and no more")
"""
_NETWORK = ("durak_tui.net", "durak_tui.web", "durak_tui.tui.friends", "aiohttp", "segno", "ifaddr")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_solo_play_imports_no_network_code(home):
    from tests.benchmarks.terminal import Terminal

    for argv, steps in [([], [("friends", "p"), ("Log", "\x03")]), (["resume"], [("Log", "\x03")])]:
        terminal = Terminal([sys.executable, "-c", _PROGRAM, *argv], home)
        for shown, key in steps:
            terminal.wait_for(shown)
            terminal.send(key)
        terminal.wait_for("and no more")
        os.waitpid(terminal.pid, 0)
        os.close(terminal.fd)
        loaded = terminal.output.decode().partition("loaded:")[2].split()
        assert "durak_tui.tui.play.screen" in loaded
        assert [name for name in loaded if name.startswith(_NETWORK)] == []
