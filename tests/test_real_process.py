"""The installed program in a real terminal."""

import os
import re
import signal
import sys

import pytest
from filelock import FileLock

from durak_tui.replay.reader import read_file
from durak_tui.replay.share import from_code
from tests.support import CLEAN, CONFORMANCE

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.benchmarks.kills import kill_many
from tests.benchmarks.terminal import DURAK, Terminal


def status(terminal):
    while terminal.read(30):
        pass
    return os.waitstatus_to_exitcode(os.waitpid(terminal.pid, 0)[1])


def test_a_killed_game_holds_all_that_was_shown(tmp_path):
    assert kill_many(3, tmp_path).total() == 3


def test_quitting_shows_how_to_resume_and_a_second_process_is_refused(home):
    first = Terminal([*DURAK, "new", "--seed", "42"], home)
    first.wait_for("Your move")
    second = Terminal([*DURAK, "resume"], home)
    assert status(second) == 1
    assert b"open in another durak-tui" in second.output
    first.send("q")
    assert status(first) == 0
    path = re.search(r"durak-tui resume (\S+)", first.output.decode())[1]
    assert read_file(home / path).move_count == 1


@pytest.mark.parametrize("ending", ["ctrl-c", "closed terminal", "terminated"])
def test_leaving_while_a_bot_thinks_stops_the_bot(home, tmp_path, ending):
    lock = tmp_path / "alive.lock"
    (tmp_path / "bot.py").write_text(
        f"import filelock, threading\nwith filelock.FileLock({str(lock)!r}):\n"
        f"    open({str(tmp_path / 'ready')!r}, 'w').close()\n    threading.Event().wait()"
    )
    os.mkfifo(tmp_path / "ready")
    bot = f"exec:{sys.executable} {tmp_path / 'bot.py'}"
    terminal = Terminal(
        [*DURAK, "new", "--seed", "42", "--opponent", bot, "--timeout", "999"], home
    )
    terminal.wait_for("thinking")
    (tmp_path / "ready").read_text()
    if ending == "closed terminal":
        os.close(terminal.fd)
    elif ending == "terminated":
        os.kill(terminal.pid, signal.SIGTERM)
    else:
        terminal.send("\x03")
    status(terminal)
    FileLock(lock).acquire(timeout=10)
    assert b"Traceback" not in terminal.output
    assert read_file(next(home.glob("games/*.jsonl"))).current


def test_on_a_full_disk_the_file_stays_whole_and_the_game_leaves_as_a_code(home, tmp_path):
    original = CLEAN.read_bytes().replace('"Борис"'.encode(), b'"Boris","bot":"greedy"')
    (path := tmp_path / "game.jsonl").write_bytes(original)
    size = path.stat().st_size + 10
    limited = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({size}, {size})); import runpy; "
    program = limited + "runpy.run_module('durak_tui', run_name='__main__')"
    command = [sys.executable, "-B", "-c", program]  # Python would leave its bytecode cut short.
    terminal = Terminal([*command, "resume", path, "--seat", "1", "-o", tmp_path / "b.jsonl"], home)
    assert (status(terminal), sorted(tmp_path.iterdir())) == (1, [path])
    terminal = Terminal([*command, "resume", path], home)
    terminal.wait_for("Table")
    terminal.wait_for("could not be saved")
    terminal.send("q")
    assert status(terminal) == 1
    assert path.read_bytes() == original
    assert from_code(re.search(r"durak1:\S+", terminal.output.decode())[0]).move_count > 10


def test_a_terminal_that_is_not_utf8_gets_ascii(home, tmp_path):
    (path := tmp_path / "игра [1].jsonl").write_bytes(CLEAN.read_bytes())
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    terminal = Terminal([*DURAK, "replay", path], home, **plain)
    terminal.wait_for("Table")
    os.write(terminal.fd, "й".encode("koi8-r"))
    terminal.quiet()
    terminal.send("q")
    assert status(terminal) == 0
    assert terminal.output.isascii()


def test_salvage_opens_the_sound_moves(home):
    damaged = CONFORMANCE / "broken" / "damaged-line.jsonl"
    refused = Terminal([*DURAK, "replay", damaged], home)
    assert status(refused) == 1
    terminal = Terminal([*DURAK, "replay", damaged, "--salvage"], home)
    terminal.wait_for("Move 0/4")
    terminal.kill()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_among_keys_restores_the_terminal(home, stop):
    terminal = Terminal([*DURAK, "new", "--seed", "42"], home)
    terminal.wait_for("Your move")
    terminal.send("s" * 301)  # It always repaints, as an arrow does not with one card to play.
    assert terminal.read(30)
    os.kill(terminal.pid, stop)
    assert status(terminal) == 128 + stop
    assert b"Traceback" not in terminal.output
    assert b"durak-tui resume" in terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_ctrl_z_gives_the_terminal_back_until_the_app_is_continued(home):
    terminal = Terminal(DURAK, home)
    terminal.wait_for("Quick game")
    terminal.send("\x1a")
    terminal.wait_for("\x1b[?1049l")
    assert os.WIFSTOPPED(os.waitpid(terminal.pid, os.WUNTRACED)[1])
    terminal.output = b""
    os.kill(terminal.pid, signal.SIGCONT)
    terminal.wait_for("Quick game")
    terminal.send("q")
    assert status(terminal) == 0


def test_a_crash_ends_the_process_whatever_is_still_running(home):
    crashing = """
import runpy, threading
from durak_tui.tui import shutdown
from durak_tui.tui.home.screen import HomeScreen
def crash(screen):
    hidden = "a" + " secret"
    threading.Thread(target=threading.Event().wait).start()
    raise RuntimeError("a bug")
HomeScreen.action_help, shutdown.GRACE = crash, 2
runpy.run_module("durak_tui", run_name="__main__")
"""
    terminal = Terminal([sys.executable, "-c", crashing], home)
    terminal.wait_for("Quick game")
    terminal.send("?")
    assert status(terminal) == 1
    assert b"RuntimeError: a bug" in terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"a secret" not in terminal.output


@pytest.mark.parametrize(("command", "text"), [([], "Quick game"), (["new"], "Your hand")])
def test_solo_play_loads_no_network_code(home, command, text):
    listing = "import atexit, runpy, sys; atexit.register(lambda: print(*sys.modules)); "
    program = listing + "runpy.run_module('durak_tui', run_name='__main__')"
    terminal = Terminal([sys.executable, "-c", program, *command], home)
    terminal.wait_for(text)
    terminal.send("q")
    assert status(terminal) == 0
    loaded = set(terminal.output.decode().split())
    assert "durak_tui.tui.app" in loaded
    assert not loaded & {"aiohttp", "durak_tui.net", "durak_tui.web", "numba"}


def test_under_nohup_the_app_exits_when_its_terminal_closes(home):
    ignoring = "import runpy, signal; signal.signal(signal.SIGHUP, signal.SIG_IGN); "
    program = ignoring + "runpy.run_module('durak_tui', run_name='__main__')"
    terminal = Terminal([sys.executable, "-c", program, "new", "--seed", "42"], home)
    terminal.wait_for("Your move")
    os.close(terminal.fd)
    assert os.waitstatus_to_exitcode(os.waitpid(terminal.pid, 0)[1]) == 128 + signal.SIGHUP
    assert read_file(next(home.glob("games/*.jsonl"))).move_count == 1
