"""A copy of the private database, which may be taken while a server runs, and its way back."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from durak_tui.files.errors import WriteError, WriteFault, as_write_error
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.storage.database import SCHEMA_VERSION, Database
from durak_tui.storage.paths import database_path


def back_up(target: Path) -> None:
    """Write the store as it is at one moment to a file that only its owner can read.

    Raises FileError, and then leaves `target` as it was.
    """
    temporary = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    with as_write_error(target), closing(Database()) as database:
        temporary.touch(mode=0o600)
        try:
            with (
                database.transaction(writes=False) as db,
                closing(sqlite3.connect(temporary)) as copy,
            ):
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def restore(source: Path) -> Path | None:
    """Replace the store by a backup. No server may be running. Raises FileError.

    Returns where the store that was there is kept, if there was one.
    """
    path, kept = database_path(), None
    try:
        with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as copy:
            (version,) = copy.execute("PRAGMA user_version").fetchone()
            copy.execute("SELECT code, setup FROM tables LIMIT 1")
            if version > SCHEMA_VERSION:
                raise ReplayFileError(Fault.NEWER_VERSION, str(version), source=str(source))
            if (found := copy.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(found)
            fresh = path.with_suffix(".restoring")
            with as_write_error(fresh):
                fresh.unlink(missing_ok=True)
            try:
                with closing(sqlite3.connect(fresh)) as new:
                    copy.backup(new)
            except sqlite3.Error as error:
                raise WriteError(WriteFault.UNWRITABLE, str(error), source=str(path)) from None
    except sqlite3.Error as error:
        raise ReplayFileError(Fault.UNREADABLE, str(error), source=str(source)) from None
    with as_write_error(path):
        if path.exists():  # It is moved and not opened, as it may be damaged.
            names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in count(1))
            kept = next(name for name in names if not name.exists())
            for ending in ("-wal", "-shm", ""):
                if (part := path.with_name(path.name + ending)).exists():
                    part.rename(kept.with_name(kept.name + ending))
        fresh.replace(path)
    return kept
