"""Getting a replay onto the disk, so that a crash at any moment leaves a valid file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from durak_tui.files.errors import WriteError, WriteFault
from durak_tui.files.locks import Lock
from durak_tui.files.writing import append_to_file, replace_file
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_FILE_BYTES
from durak_tui.replay.reader import file_bytes, read_bytes
from durak_tui.replay.record import Replay


class ReplayFile:
    """The right to write one replay file, which one process holds at a time."""

    def __init__(self, path: Path) -> None:
        """Raises WriteError if another holds it."""
        self.path = path
        self._on_disk: bytes | None = None
        self._lock = Lock(path)

    @classmethod
    def create(cls, path: Path, replay: Replay, *, overwrite: bool = False) -> "ReplayFile":
        file = cls(path)
        with file._closing_on_error():
            if not overwrite and os.path.lexists(path):
                raise WriteError(WriteFault.EXISTS, source=str(path))
            file.save(replay)
        return file

    @classmethod
    def open(cls, path: Path, expected: Replay | None = None) -> tuple["ReplayFile", Replay]:
        """Lock an existing file, then read it, unless it holds just the `expected` game."""
        if not os.path.isfile(path):  # noqa: PTH113
            raise ReplayFileError(
                Fault.FOLDER if path.is_dir() else Fault.NOT_FOUND, source=str(path)
            )
        file = cls(path)
        with file._closing_on_error():
            file._on_disk = file_bytes(path)
            if expected and file._on_disk == expected.to_bytes():
                return file, expected
            return file, read_bytes(file._on_disk, str(path))

    def save(self, replay: Replay) -> None:
        """Make the file hold `replay`: by appending if that is enough, else by a rewrite."""
        data = replay.to_bytes()
        if len(data) > MAX_FILE_BYTES:
            raise ReplayFileError(Fault.TOO_BIG, source=str(self.path))
        on_disk, self._on_disk = self._on_disk, None
        if on_disk and data.startswith(on_disk) and self._has_size(len(on_disk)):
            append_to_file(self.path, data[len(on_disk) :])
        else:
            replace_file(self.path, data)
        self._on_disk = data

    def _has_size(self, size: int) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size == size
        return False

    def close(self) -> None:
        self._lock.release()

    @contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise
