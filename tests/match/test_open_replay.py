import json
import os
from contextlib import closing

import pytest

from durak_tui.bots.baselines import greedy
from durak_tui.engine.moves import Attack, Cover, Pass, Resign, Take
from durak_tui.files.errors import WriteError, WriteFault
from durak_tui.match.branches import branch
from durak_tui.match.hooks import MatchOptions
from durak_tui.match.open_replay import OpenReplay, annotate
from durak_tui.match.referee import Referee
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Note, Origin, Player
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import Timeline
from durak_tui.storage.games import game_to_resume, save_new
from tests.support import CLEAN, CONFORMANCE, DUEL, cards, position, series


@pytest.fixture
def path(tmp_path):
    return tmp_path / "моя игра [1].jsonl"


def begin(open_replay):
    Referee(open_replay, MatchOptions(), False)  # It mends the end, and deals.
    open_replay.save()


def play(open_replay, move):
    open_replay.replay.play(move)
    open_replay.save()


def advance(open_replay, moves):
    for _ in range(moves):
        play(open_replay, greedy(open_replay.replay.view()))


def test_each_move_is_on_disk_as_it_is_made(path):
    with closing(OpenReplay.create(path, series())) as open_replay:
        begin(open_replay)
        for count in range(1, 6):
            advance(open_replay, 1)
            assert read_file(path).move_count == count
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "name", ["torn-last-line", "torn-inside-a-letter", "no-final-newline", "bom", "crlf"]
)
def test_resuming_mends_the_end_of_a_file(path, name):
    path.write_bytes((CONFORMANCE / "ordinary" / f"{name}.jsonl").read_bytes())
    with closing(OpenReplay.open(path)) as open_replay:
        begin(open_replay)
    assert path.read_bytes() == CLEAN.read_bytes()


def test_a_rewrite_keeps_unknown_keys(path):
    lines = [json.loads(line) for line in CLEAN.read_bytes().splitlines()]
    lines[0]["club"] = lines[0]["players"][1]["elo"] = lines[3]["mood"] = 1.5
    path.write_text("\n".join(map(json.dumps, lines)))
    with closing(OpenReplay.open(path)) as open_replay:
        open_replay.timeline.annotate(2, [Note("hm")])
        open_replay.take_back(0)
        open_replay.save()
    kept = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert kept[0] == lines[0] | {"assisted": True}
    assert kept[1:5] == [*lines[1:4], {"type": "note", "text": "hm"}]


def test_a_take_back_goes_past_forced_moves(path):
    (six, king), (seven,) = cards("6C KD"), cards("7C")
    with closing(OpenReplay.create(path, position("6C KD / 7C AS 8S"))) as open_replay:
        for move in (
            Attack(0, (six,)),
            Cover(1, seven, six),
            Pass(0),
            Attack(1, cards("8S")),
            Take(0),
        ):
            play(open_replay, move)
        open_replay.take_back(0)
        open_replay.save()
        assert open_replay.replay.current.hands[0] == (six, king)
        assert open_replay.last_choice(0) is None
    assert (read_file(path).move_count, read_file(path).header.assisted) == (0, True)


def test_one_process_at_a_time_writes_a_file(path):
    with closing(OpenReplay.create(path, series())):
        with pytest.raises(WriteError) as caught:
            OpenReplay.open(path)
        assert caught.value.reason is WriteFault.LOCKED
        assert read_file(path).move_count == 0
    OpenReplay.open(path).close()


def test_a_failed_write_leaves_a_valid_file_and_is_made_up_later(path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    with closing(OpenReplay.create(path, series())) as open_replay:
        begin(open_replay)
        before = path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            advance(open_replay, 2)
        assert open_replay.save_error.detail == "No space left on device"
        assert path.read_bytes() == before
        advance(open_replay, 1)
        assert (open_replay.save_error, read_file(path).move_count) == (None, 3)


def test_a_branch_records_where_it_came_from():
    replay = read_file(DUEL)
    copy = branch(replay, Timeline(replay).find("2:3"), 1, "Ana")
    assert copy.header.origin == Origin("branch", 50, replay.header.players)
    assert copy.header.players == (replay.header.players[0], Player("Ana"))
    assert copy.header.assisted
    assert copy.lines == replay.lines[: len(copy.lines)]
    assert copy.move_count == 50


def test_a_note_is_refused_if_the_game_has_changed_under_the_viewer(path):
    path.write_bytes(CLEAN.read_bytes())
    viewed = read_file(path)
    path.write_bytes(viewed.prefix(3).to_bytes())
    with pytest.raises(ReplayFileError) as caught:
        annotate(path, viewed, 8, "late")
    assert caught.value.reason is Fault.CHANGED


def test_games_begun_in_the_same_second_get_their_own_files():
    open_replays = [save_new(series(target=1)) for _ in range(3)]
    assert len({open_replay.file.path for open_replay in open_replays}) == 3
    for open_replay in open_replays[1:]:
        begin(open_replay)
        play(open_replay, Resign(0))
    assert game_to_resume() == open_replays[0].file.path
