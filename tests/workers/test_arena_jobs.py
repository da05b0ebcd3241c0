"""The arena's own processes, when they die or are stopped."""

import os
import signal
import subprocess
import sys

import pytest

from durak_tui.workers import arena
from tests.workers.test_outside_bots import join

DIED = "durak-tui: one of the arena's processes died: try again, with fewer --jobs\n"
LINE = ["arena", "easy", "greedy", "--deals", "4", "--jobs", "2"]


def test_jobs_that_die_as_they_start_are_reported(durak, monkeypatch):
    monkeypatch.setattr(arena, "own_module", lambda *_: [sys.executable, "-S", "-c", ""])
    ran = durak(*LINE)
    assert (ran.status, ran.err) == (1, DIED)


def test_nothing_is_imported_from_the_working_folder(durak, tmp_path, monkeypatch):
    for name in ("pickle", "asyncio", "msgspec", "durak_tui"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    monkeypatch.chdir(tmp_path)
    assert durak(*LINE).status == 0
    assert not (tmp_path / "imported").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    ("victim", "number", "outcome"),
    [
        ("job", "SIGKILL", (1, DIED.encode())),
        ("arena", "SIGTERM", (143, b"")),
        ("arena", "SIGINT", (130, b"")),
    ],
)
def test_a_signal_ends_the_arena_and_all_that_it_started(victim, number, outcome):
    # The bot names its job on standard error, and holds that open for as long as it lives.
    code = "import os, threading; input(); os.write(2, b'%d\\n' % os.getppid()); "
    bot = join([sys.executable, "-S", "-c", code + "threading.Event().wait()"])
    command = [sys.executable, "-m", "durak_tui", "arena", f"exec:{bot}", *LINE[2:]]
    with subprocess.Popen(
        [*command, "--timeout", "999"],
        stderr=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        jobs = [int(process.stderr.readline()) for _ in range(2)]
        os.kill(jobs[0] if victim == "job" else process.pid, getattr(signal, number))
        messages = process.communicate(timeout=30)[1]
    assert (process.returncode, messages) == outcome
