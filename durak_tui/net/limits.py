"""The limits of `serve` that its flags can change."""

from typing import NamedTuple


class Limits(NamedTuple):
    tables: int = 400
    """In use at once."""
    new_tables: int = 60
    """In any minute."""
    bot_processes: int = 2
    idle: int | None = None
    """The seconds after anybody last acted that a table is deleted, if it ever is."""
    finished: int | None = None
    """The same, once its series is over."""
