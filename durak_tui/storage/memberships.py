"""The clubs that this machine is signed in to, each by its address."""

from typing import NamedTuple

from durak_tui.storage.paths import database_path
from durak_tui.storage.seats import execute


class Membership(NamedTuple):
    base: str
    """The only address to which the `secret` is sent."""
    secret: str
    name: str


def memberships() -> list[Membership]:
    """Raises FileError."""
    query = "SELECT base, secret, name FROM memberships ORDER BY rowid"
    return [Membership(*row) for row in execute(query)] if database_path().exists() else []


def membership_at(base: str) -> Membership | None:
    """Raises FileError."""
    return next((each for each in memberships() if each.base == base), None)


def keep_membership(membership: Membership) -> None:
    """Raises FileError."""
    execute("INSERT OR REPLACE INTO memberships VALUES (?, ?, ?)", *membership)


def forget_membership(membership: Membership) -> None:
    """Raises FileError."""
    execute("DELETE FROM memberships WHERE secret = ?", membership.secret)
