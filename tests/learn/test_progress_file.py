import datetime
from concurrent.futures import ThreadPoolExecutor

import pytest

from durak_tui.learn.progress_file import PuzzleTried, done_path, finish_lesson, load_done
from durak_tui.replay.errors import Fault, ReplayFileError
from tests.support import DATA

SAMPLE = (DATA / "version-1.1" / "progress.jsonl").read_bytes()
TRIED = (
    PuzzleTried("7", datetime.date(2026, 12, 24), True, 2),
    PuzzleTried(
        "missed/d7f16e1802cf1869a799/0/23", datetime.date(2026, 12, 25), False, 3, "keeping-trumps"
    ),
)


def store(data):
    done_path().parent.mkdir()
    done_path().write_bytes(data)


def test_nothing_is_done_at_first():
    assert load_done() == (frozenset(), (), (), None)


@pytest.mark.parametrize(
    "data",
    [SAMPLE, b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n\r\n"), SAMPLE.strip()],
    ids=["as released", "from Notepad", "no last newline"],
)
def test_the_stored_format_opens_and_grows(data):
    store(data)
    assert finish_lesson("pairs") is None
    done = load_done()
    assert (done.lessons, done.puzzles, done.fault) == ({"leading-pairs", "pairs"}, TRIED, None)
    assert done_path().read_bytes().startswith(SAMPLE)


def test_a_damaged_file_is_named_and_kept_and_its_sound_lines_count():
    damaged = SAMPLE.replace(b'"lesson",', b'"lesson"')
    store(damaged)
    done = load_done()
    assert (done.puzzles, done.fault.reason, done.fault.line) == (TRIED, Fault.NOT_JSON, 2)
    assert finish_lesson("pairs").read_bytes() == damaged
    done = load_done()
    assert (done.lessons, done.puzzles, done.fault) == ({"pairs"}, TRIED, None)


def test_a_newer_file_is_left_alone():
    newer = SAMPLE.replace(b'"version":1', b'"version":2')
    store(newer)
    with pytest.raises(ReplayFileError) as raised:
        finish_lesson("pairs")
    assert (raised.value.reason, done_path().read_bytes()) == (Fault.NEWER_VERSION, newer)


def test_writers_at_the_same_time_lose_nothing():
    names = {f"lesson {number}" for number in range(12)}
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(finish_lesson, names)) == {None}
    assert load_done().lessons == names
