"""From bytes to a checked replay."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import BinaryIO

import msgspec

from durak_tui.replay.errors import Fault, Item, ReplayFileError, blaming
from durak_tui.replay.lines import MAX_FILE_BYTES, MAX_LINE_BYTES, Header
from durak_tui.replay.parsing import decoded, parse_header, parse_line
from durak_tui.replay.record import Replay
from durak_tui.replay.share import from_code, is_code


class DamagedReplayError(ReplayFileError):
    """A line after the header is at fault. `sound` is the game up to that line."""

    sound: Replay


def sound_part(error: Exception) -> Replay | None:
    """The game up to the fault, if it has a round to show."""
    return error.sound if isinstance(error, DamagedReplayError) and error.sound.rounds else None


def read_file(path: Path) -> Replay:
    return read_bytes(file_bytes(path), str(path))


def read_header(path: Path) -> Header:
    """The first line alone. Raises ReplayFileError."""
    start = file_bytes(path, MAX_LINE_BYTES).removeprefix(BOM_UTF8).lstrip()
    return parse_header(decoded(start.partition(b"\n")[0]))


def file_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """Enough of a file to tell whether it has more than `most` bytes. Raises ReplayFileError."""
    try:
        if path.is_dir():
            raise ReplayFileError(Fault.FOLDER, source=str(path))
        with path.open("rb") as stream:
            return stream.read(most + 1)
    except FileNotFoundError:
        raise ReplayFileError(Fault.NOT_FOUND, source=str(path)) from None
    except OSError as error:
        raise ReplayFileError(Fault.UNREADABLE, error.strerror or "", source=str(path)) from None


def stream_bytes(stream: BinaryIO) -> bytes:
    """Enough of a stream to tell whether it is within the size limit."""
    return stream.read(MAX_FILE_BYTES + 1)


def read_bytes(data: bytes, source: str = "") -> Replay:
    """Check every line of a file, which may be in the notation or hold a share code.

    An error names `source`, and `sound_part` gives what can be salvaged from it.
    """
    if len(data) > MAX_FILE_BYTES:
        raise ReplayFileError(Fault.TOO_BIG, source=source)
    data = data.removeprefix(BOM_UTF8)
    try:
        if not data.startswith(b'{"type":') and (typed := _typed_game(data)):
            return typed
        rows = _rows(data)
    except ReplayFileError as error:
        error.source = source
        raise
    torn = len(rows) if _is_torn(rows[-1]) else None
    replay: Replay | None = None
    number = 0
    try:
        for number, row in enumerate(rows[:-1] if torn else rows, 1):  # noqa: B007
            if not (row := row.strip()):
                continue
            text = decoded(row)
            if replay is None:
                replay = Replay(text)
            else:
                replay.add(parse_line(text), text)
    except ReplayFileError as error:
        if replay is None:
            error.source, error.line = source, number
            raise
        damaged = DamagedReplayError(error.reason, error.detail, source=source, line=number)
        damaged.sound = replay
        raise damaged from None
    if replay is None:
        raise ReplayFileError(Fault.TORN_HEADER if torn else Fault.EMPTY, source=source, line=torn)
    replay.torn_line = torn
    return replay


def _typed_game(data: bytes) -> Replay | None:
    """The game in the notation or in a share code, if `data` is either."""
    from durak_tui.replay.notation.words import is_notation  # Its patterns are slow to compile.

    if is_notation(text := data.decode(errors="replace")):
        from durak_tui.replay.notation.reader import read_notation

        for number, row in enumerate(_rows(data), 1):
            with blaming(Item(line=number)):
                decoded(row)
        return read_notation(text)
    return from_code(text) if is_code(text) else None


def _rows(data: bytes) -> list[bytes]:
    rows = data.split(b"\n")
    longest = max(rows, key=len)
    if len(longest.removesuffix(b"\r")) > MAX_LINE_BYTES:
        raise ReplayFileError(Fault.LINE_TOO_LONG, line=rows.index(longest) + 1)
    return rows


def is_game(text: str) -> bool:
    """Whether `text` holds a game itself, in the notation or as a share code."""
    if ":" not in text:
        return False
    from durak_tui.replay.notation.words import is_notation

    return is_code(text) or is_notation(text)


def _is_torn(last: bytes) -> bool:
    """Whether the bytes after the last newline are a write that was cut short."""
    if not last.strip():
        return False
    try:
        msgspec.json.decode(last.decode(errors="replace"), type=msgspec.Raw)
    except msgspec.DecodeError:
        return True
    except RecursionError:
        return False
    return False
