import io
import json

import pytest
from hypothesis import given

from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_FILE_BYTES
from durak_tui.replay.reader import read_bytes, read_file, stream_bytes
from durak_tui.replay.timeline import Timeline
from tests.support import CLEAN, CONFORMANCE, DUEL, ROOT, games, series


def fault_of(data):
    with pytest.raises(ReplayFileError) as caught:
        read_bytes(data)
    return caught.value.reason, caught.value.line


@given(games)
def test_write_then_read_is_the_identity(replay):
    again = read_bytes(replay.to_bytes())
    assert (again.header, again.lines) == (replay.header, replay.lines)
    assert again.to_bytes() == replay.to_bytes()


@given(games)
def test_seeking_to_a_position_equals_playing_to_it(replay):
    played, reached = replay.prefix(0), {}
    for line in replay.lines:
        played.add(line)
        if played.rounds:
            record = played.rounds[-1]
            reached[f"{len(played.rounds)}:{len(record.moves)}"] = record.end, played.series.score
    timeline = Timeline(replay)
    for place in reversed(reached):
        assert (timeline.find(place).state, timeline.find(place).score) == reached[place]


@given(games)
def test_truncating_equals_reading_a_prefix(replay):
    for count in (len(replay.lines) // 2, 1, 0):
        expected = replay.prefix(count)
        replay.truncate(count)
        assert replay.to_bytes() == expected.to_bytes()
        assert (replay.series, replay.current) == (expected.series, expected.current)


def test_position_n_comes_before_the_deal_that_follows_it():
    timeline = Timeline(read_file(DUEL))
    assert timeline.find("47").state.over
    assert timeline.find("2:0").index == timeline.find("47").index + 1
    assert timeline.find("48") == timeline.find("2:1")
    assert timeline.find("0").index == 0


@pytest.mark.parametrize("place", ["329", "-1", "8:0", "0:0", "1:48", "x", "", "1:2:3", "²"])
def test_positions_that_do_not_exist(place):
    with pytest.raises(ReplayFileError):
        Timeline(read_file(DUEL)).find(place)


def test_a_file_cut_at_any_byte_keeps_its_whole_lines():
    whole = CLEAN.read_bytes() + '{"type":"note","text":"Бито"}\n'.encode()
    header_end = whole.index(b"\n")
    for size in range(1, header_end):
        assert fault_of(whole[:size]) == (Fault.TORN_HEADER, 1)
    for size in range(header_end, len(whole) + 1):
        replay = read_bytes(whole[:size])
        assert replay.to_bytes() == whole[: whole.rindex(b"\n", 0, size + 1) + 1]
        assert bool(replay.torn_line) == (b"\n" not in whole[size - 1 : size + 1])


def test_a_whole_last_line_in_another_encoding_is_not_taken_for_a_torn_one():
    data = CLEAN.read_bytes() + '{"type":"note","text":"Бито"}'.encode("cp1251")
    assert fault_of(data) == (Fault.NOT_UTF8, 13)


def test_limits():
    header = series().to_bytes()
    assert fault_of(header + b" " * 65537 + b"\n") == (Fault.LINE_TOO_LONG, 2)
    assert read_bytes(header + b" " * 65536 + b"\r\n").lines == []
    for length, fits in ((2000, True), (2001, False)):
        data = header + json.dumps({"type": "note", "text": "я" * length}).encode()
        assert read_bytes(data).lines if fits else fault_of(data) == (Fault.MALFORMED, 2)


def test_nesting_has_the_same_limit_on_every_python():
    def note(depth):
        start = b'%b{"type":"note","text":"\\"%b","x":' % (series().to_bytes(), b"[" * 999)
        return start + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}\n"

    assert read_bytes(note(200)).lines
    assert fault_of(note(201)) == (Fault.TOO_DEEP, 2)


def test_an_endless_stream_is_not_read_to_its_end():
    class Endless(io.RawIOBase):
        served = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.served += len(buffer)
            return len(buffer)

    endless = Endless()
    assert fault_of(stream_bytes(io.BufferedReader(endless))) == (Fault.TOO_BIG, None)
    assert endless.served < MAX_FILE_BYTES + 2**20


def test_missing_results_are_supplied():
    replay = read_file(CONFORMANCE / "ordinary" / "no-results.jsonl")
    replay.supply_results()
    assert replay.lines == read_file(DUEL).lines


def test_the_examples_open_and_one_is_unfinished():
    finished = [read_file(path).finished for path in (ROOT / "replays").glob("*.jsonl")]
    assert len(finished) >= 3
    assert finished.count(False) == 1
