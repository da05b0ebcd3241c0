"""The right to write a file, which one process holds at a time and which dies with it."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from durak_tui.files.errors import WriteError, WriteFault, as_write_error

_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}
"""How some NFS and FUSE mounts answer a request for a lock."""


class Lock:
    """Held from its making until `release`. It is a file of its own, beside the one it guards."""

    def __init__(self, path: Path, patience: float = 0) -> None:
        """Raises WriteError if another holds it for longer than `patience` seconds."""
        from filelock import FileLock, SoftFileLock  # 10 ms, which reading a game need not pay.

        target = Path(os.path.realpath(path))
        name = target.with_name(f".{target.name[:100]}.lock")
        self.native = True
        """False where the file system has no locks, and a file with our process's number serves."""
        with as_write_error(path):
            target.parent.stat()
            try:
                lock = FileLock(name, patience, thread_local=False, fallback_to_soft=False)
                self._lock = lock.acquire().lock
            except OSError as error:
                if error.errno not in _NO_LOCKS:
                    raise
                name.unlink(missing_ok=True)
                soft = SoftFileLock(name.with_suffix(".pid"), patience, thread_local=False)
                self._lock, self.native = soft.acquire().lock, False

    def release(self) -> None:
        """It is safe to call this twice."""
        if self._lock.is_locked and self.native:
            # Removed while still held: filelock starts again if it wins a file that is gone.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
        with suppress(OSError):
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.release()


def is_locked(path: Path) -> bool:
    """Whether a running program holds the lock of `path`."""
    try:
        Lock(path).release()
    except WriteError as error:
        return error.reason is WriteFault.LOCKED
    return False
