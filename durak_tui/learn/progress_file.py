"""The lessons and puzzles that the user has done, which no replay could bring back.

They are the lines of progress.jsonl. A change is made under a lock and replaces the file whole,
so two running copies lose nothing of each other's, and neither does a crash.
"""

import datetime
import os
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from durak_tui.engine.codec import DECODE_ERRORS, encode
from durak_tui.files.errors import as_write_error
from durak_tui.files.locks import Lock
from durak_tui.files.writing import make_folder, name_for_damaged, replace_file, write_whole
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_FILE_BYTES, OWN_GAME
from durak_tui.replay.parsing import decoded
from durak_tui.replay.reader import file_bytes
from durak_tui.review.messages import HARDEST
from durak_tui.storage.paths import home

VERSION = 1
_LOCK_SECONDS = 5


class _Version(Struct, tag="progress"):
    version: int


class LessonDone(Struct, frozen=True, tag="lesson"):
    name: str
    date: datetime.date


class PuzzleTried(Struct, frozen=True, omit_defaults=True, tag="puzzle"):
    """One try at a puzzle. It is `solved` only with no wrong move and no hint."""

    id: str
    date: datetime.date
    solved: bool
    level: Annotated[int, Meta(ge=1, le=99)]
    theme: str | None = None


_decode = msgspec.json.Decoder(_Version | LessonDone | PuzzleTried).decode


class Done(NamedTuple):
    """What the sound lines of the file say, and the first thing that is wrong with it."""

    lessons: frozenset[str] = frozenset()
    puzzles: tuple[PuzzleTried, ...] = ()
    """The earliest first."""
    rows: tuple[bytes, ...] = ()
    """The sound lines as they were written, so that a rewrite loses no unknown key."""
    fault: ReplayFileError | None = None


def done_path() -> Path:
    return home() / "progress.jsonl"


def parse_done(data: bytes) -> Done:
    if len(data) > MAX_FILE_BYTES:
        return Done(fault=ReplayFileError(Fault.TOO_BIG))
    lines, rows, fault = [], [], None
    for number, row in enumerate(data.removeprefix(BOM_UTF8).splitlines(), 1):
        try:
            line = _parse_line(row) if row.strip() else None
        except ReplayFileError as error:
            error.line = number
            fault = error if error.reason is Fault.NEWER_VERSION else fault or error
            continue
        if isinstance(line, LessonDone | PuzzleTried):
            lines.append(line)
            rows.append(row.strip())
    lessons = frozenset(line.name for line in lines if isinstance(line, LessonDone))
    puzzles = tuple(line for line in lines if isinstance(line, PuzzleTried))
    return Done(lessons, puzzles, tuple(rows), fault)


def _parse_line(row: bytes) -> object:
    try:
        line = _decode(decoded(row))
    except DECODE_ERRORS as error:
        wrong_value = isinstance(error, msgspec.ValidationError)
        raise ReplayFileError(
            Fault.MALFORMED if wrong_value else Fault.NOT_JSON, str(error)
        ) from None
    if isinstance(line, _Version) and line.version > VERSION:
        raise ReplayFileError(Fault.NEWER_VERSION, str(line.version))
    return line


def load_done() -> Done:
    """Read the file. This never raises: show `fault` to the user if there is one."""
    path = done_path()
    try:
        done = parse_done(file_bytes(path))
    except ReplayFileError as error:
        return Done(fault=error if os.path.lexists(path) else None)
    if done.fault:
        done.fault.source = str(path)
    return done


def add_done(line: LessonDone | PuzzleTried) -> Path | None:
    """Add a line. A damaged file is first copied to another name, which is returned.

    Raises FileError, and changes nothing, if the file cannot be read or written, or comes from
    a newer version.
    """
    path, kept = done_path(), None
    make_folder(path.parent)
    with as_write_error(path), Lock(path, _LOCK_SECONDS):
        done = load_done()
        if done.fault:
            if done.fault.line is None or done.fault.reason is Fault.NEWER_VERSION:
                raise done.fault
            kept = name_for_damaged(path)
            write_whole(kept, path.read_bytes())
        rows = (encode(_Version(VERSION)), *done.rows, encode(line), b"")
        replace_file(path, b"\n".join(rows))
    return kept


def finish_lesson(name: str) -> Path | None:
    """Remember that a lesson was done today. It returns and raises as `add_done` does."""
    return add_done(LessonDone(name, datetime.date.today()))


def puzzle_level(tries: Iterable[PuzzleTried]) -> int:
    """Up half a level for each puzzle solved and down a whole one for each missed, which settles
    where two in three are solved. The user's own mistakes have no say."""
    halves = 3
    for each in tries:
        if not each.id.startswith(OWN_GAME):
            halves = min(max(halves + (1 if each.solved else -2), 2), 2 * HARDEST + 1)
    return halves // 2
