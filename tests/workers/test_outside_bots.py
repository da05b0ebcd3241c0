import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from filelock import FileLock

from durak_tui.engine.codec import encode
from tests.support import ROOT, series

join = subprocess.list2cmdline if os.name == "nt" else shlex.join


@pytest.fixture
def bot(tmp_path):
    def write(code):
        (tmp_path / "my bot.py").write_text(code, encoding="utf-8")
        return f"exec:{join([sys.executable, str(tmp_path / 'my bot.py')])}"

    return write


def arena(durak, *words):
    ran = durak("arena", *words, "--json")
    assert ran.status == 0
    return json.loads(ran.out), ran.err


def test_the_bot_in_the_docs_plays(durak, bot):
    page = (ROOT / "docs" / "bot-protocol.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    report, messages = arena(durak, bot(code), "random", "--deals", 10, "--jobs", 1)
    assert (report["rounds"], report["failures"], messages) == (20, 0, "")
    assert report["score"] > 0.6


def test_a_level_plays_the_same_through_the_protocol(durak):
    outside = f"exec:{join([sys.executable, '-m', 'durak_tui', 'bot', 'easy'])}"
    games = [
        durak("simulate", "--bots", f"{a},random", "--seed", 1, "--to", 1)
        for a in (outside, "easy")
    ]
    assert games[0].data.splitlines()[1:] == games[1].data.splitlines()[1:] != []


@pytest.mark.parametrize("table", [[], ["--players", 3], ["--teams"]])
def test_results_do_not_depend_on_jobs(durak, table):
    one, two = (
        arena(durak, "medium", "random", "--deals", 6, "--jobs", jobs, *table)[0] for jobs in (1, 2)
    )
    for timing in ("ms_per_move", "ms_p99"):
        del one[timing], two[timing]
    assert one == two
    assert one["wins"] + one["losses"] + one["draws"] == one["rounds"] == (18 if 3 in table else 12)
    assert one["interval"][0] < one["score"] <= one["interval"][1]


def test_a_bot_is_level_with_itself(durak):
    report, _ = arena(durak, "easy", "easy", "--deals", 20, "--jobs", 1)
    assert (report["score"], report["elo"]) == (0.5, 0)


@pytest.mark.parametrize(
    ("misdeed", "cause", "timeout"),
    [
        ("threading.Event().wait()", "did not answer within 0.5 seconds", 0.5),
        ("while True: print('x' * 999, end='')", "flooded its output", 60),
        ("os._exit(3)", "exited without answering", 60),
        ("print('\\x1b[2Jhello', flush=True); input()", "not a move: ?[2Jhello", 60),
        ("""print('{"type":"resign","seat":0}', flush=True); input()""", "an illegal move", 60),
    ],
)
def test_a_bad_bot_resigns_and_leaves_no_process(durak, bot, tmp_path, misdeed, cause, timeout):
    # The bot's own child holds a lock for as long as it lives.
    lock = tmp_path / "alive.lock"
    holder = f"""import filelock, threading
with filelock.FileLock({str(lock)!r}):
    print(flush=True)
    threading.Event().wait()
"""
    code = f"""import os, sys, threading
from subprocess import DEVNULL, PIPE, Popen
child = Popen([sys.executable, "-c", {holder!r}], stdout=PIPE, stdin=DEVNULL)
child.stdout.readline()
input()
{misdeed}
"""
    report, messages = arena(durak, bot(code), "greedy", "--deals", 1, "--timeout", timeout)
    assert (report["losses"], report["failures"]) == (2, 2)
    assert cause in messages
    FileLock(lock).acquire(timeout=10)


def test_a_bot_that_cannot_start(durak):
    ran = durak("arena", "exec:no-such-program-here", "greedy", "--deals", 2, "--jobs", 2)
    assert ran.status == 1
    assert "exec:no-such-program-here could not be started" in ran.err


@pytest.mark.parametrize(
    "change", [{"seat": 5}, {"stock": 3}, {"hand": []}, {"version": 2}, {"out": [0]}]
)
def test_a_request_that_is_no_position_is_refused(durak, change):
    game = series()
    game.deal()
    good = encode(game.view())
    bad = json.dumps(json.loads(good) | change).encode()
    ran = durak("bot", "greedy", stdin=good + b"\n" + bad)
    assert (ran.status, ran.out) == (1, '{"type":"attack","seat":1,"cards":["9C"]}\n')
    assert "line 2 is not a turn" in ran.err
