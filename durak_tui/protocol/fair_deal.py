"""A deal that can be checked: the host commits to a secret, and each guest adds a salt to it."""

import secrets
from collections.abc import Iterable
from enum import StrEnum, auto
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from durak_tui.engine.layout import Deal
from durak_tui.replay.record import Replay

Commitment = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
_SECRET_DIGITS = 32


class Pledge(Struct, frozen=True):
    """The host's `commitment` as a guest saw it, and the `salt` that the guest sent for it."""

    commitment: Commitment
    salt: str | None = None


class DealCheck(StrEnum):
    FAIR = auto()
    UNSALTED = auto()
    """All fits, but this guest sent no salt."""
    OTHER_SECRET = auto()
    SALT_MISSING = auto()
    EXTRA_SALTS = auto()
    OTHER_CARDS = auto()

    @property
    def failed(self) -> bool:
        return self not in (DealCheck.FAIR, DealCheck.UNSALTED)


def new_deal_secret() -> str:
    return secrets.token_hex(_SECRET_DIGITS // 2)


def new_salt() -> str:
    return secrets.token_hex(8)


def salted_seed(secret: str, salts: Iterable[str | None]) -> str:
    return "/".join([secret, *sorted(filter(None, salts))])


def commitment_to(seed: str) -> str | None:
    """The hash of the secret that a seed begins with, or None if it begins with none."""
    secret = seed.partition("/")[0]
    return sha256(secret.encode()).hexdigest() if len(secret) == _SECRET_DIGITS else None


def check_deal(replay: Replay, pledge: Pledge) -> DealCheck:
    """Whether the host kept its word. Reading the replay has checked each deal against the seed."""
    _secret, *salts = replay.header.seed.split("/")
    if commitment_to(replay.header.seed) != pledge.commitment:
        return DealCheck.OTHER_SECRET
    if pledge.salt and pledge.salt not in salts:
        return DealCheck.SALT_MISSING
    if len(salts) > len(replay.header.people) or salts != sorted(salts):
        return DealCheck.EXTRA_SALTS
    if not all(isinstance(record.layout, Deal) for record in replay.rounds):
        return DealCheck.OTHER_CARDS
    return DealCheck.FAIR if pledge.salt else DealCheck.UNSALTED
