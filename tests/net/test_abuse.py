"""Short seeded runs of the benchmarks of drops, leaks and fuzzed messages."""

import json
import random
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from durak_tui.engine.rules import PRESETS
from tests.benchmarks import drops, leaks, wire_fuzz


async def test_cut_lines_lose_no_move():
    assert (await drops.cut_lines(8, seed=3))["cuts"] == 8


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize("kind", ["host", "serve"])
async def test_a_kill_and_a_failing_disk_lose_no_move(tmp_path, kind):
    from tests.benchmarks.outages import suffer

    tally = await suffer(kind, 1, 1, tmp_path / "far", target=1)
    assert (tally["kills"], tally["disks"]) == (1, 1)


async def test_no_seat_is_sent_a_hidden_card_and_the_search_would_find_one(net):
    rules = replace(PRESETS["perevodnoy"], deck=24, target=2, show=True, exchange=True)
    players, replay = await leaks.one_series(rules, 3, random.Random(5), Counter())
    watcher, hidden = players[-1], str(replay.rounds[0].start.stock[0])
    first_update = next(at for at, frame in enumerate(watcher.frames) if '"update"' in frame)
    watcher.frames.insert(first_update + 1, json.dumps({"type": "pong", "by the way": hidden}))
    assert list(map(str, (await leaks.leaked(watcher, replay))[1])) == [hidden]


def test_a_host_refuses_fuzzed_messages_in_its_own_words(tmp_path):
    assert wire_fuzz.fuzz("host", tmp_path, 1, range(1), 100)["malformed"]


def test_a_guest_refuses_fuzzed_messages_in_its_own_words(tmp_path):
    assert wire_fuzz.fuzz("guest", tmp_path, 1, range(1), 40)["garbled"]
