"""The schema of a replay: one struct for each type of line."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from durak_tui.engine.layout import Deal, Setup
from durak_tui.engine.moves import Move
from durak_tui.engine.rules import Rules

VERSION = 2
MAX_NAME, MAX_SEED, MAX_NOTE = 40, 200, 2000
MAX_DEPTH, MAX_NESTING = 200, 20
"""How deep the JSON of a line may go, and variations within variations."""
MAX_FILE_BYTES, MAX_LINE_BYTES = 16 * 1024 * 1024, 64 * 1024


DAILY, OWN_GAME = "daily/", "missed/"
"""How the seeds of today's deal, and of a puzzle from the user's own game, begin."""
STAND_IN = "unfinished/"
"""How a seed begins that stands in for a series' own, while that would give away its deals."""
NO_SEED = "unknown"
"""The seed of a real game, a position that was set up, or a seat's own file."""
DEFAULT_NAME = "Player"
HUMAN = "human"
"""Stands for a person where a seat is named by its bot."""


class Player(Struct, frozen=True, omit_defaults=True):
    """Who sits in a seat. `bot` is only a label: opening a file never runs it."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    bot: str | None = None
    revision: int | None = None


class Outcome(Struct, frozen=True):
    """How a round ended: the losing seats, its length, and the cards left in each hand."""

    durak: tuple[int, ...]
    moves: int
    held: tuple[int, ...]


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where a file that was made from another came from."""

    kind: Literal["branch", "challenge", "puzzle"]
    move: int | None = None
    players: tuple[Player, ...] | None = None
    round: int | None = None
    outcome: Outcome | None = None


class Header(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="durak"):
    """The first line of a replay."""

    version: Literal[1, 2]
    seed: Annotated[str, Meta(min_length=1, max_length=MAX_SEED)]
    rules: Rules = field(default_factory=Rules)
    players: tuple[Player, ...]
    date: datetime.date | None = None
    assisted: bool = False
    origin: Origin | None = None

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    @property
    def is_daily(self) -> bool:
        return self.seed.startswith(DAILY)

    @property
    def is_daily_deal(self) -> bool:
        """Whether it is one person's own try at a daily deal, and not merely on its seed."""
        alone = len(self.people) == 1 and self.rules.target == 1
        return self.is_daily and alone and not self.origin

    @property
    def is_study(self) -> bool:
        """Whether its cards were written down, and not dealt here."""
        return self.seed == NO_SEED

    @property
    def is_puzzle(self) -> bool:
        return self.origin is not None and self.origin.kind == "puzzle"


class Result(Struct, frozen=True, tag="result"):
    """Follows a round's last move: the losing seats, and each seat's total."""

    round: int
    durak: tuple[int, ...]
    score: tuple[int, ...]


class Note(Struct, frozen=True, tag="note"):
    """A comment on the position reached."""

    text: Annotated[str, Meta(max_length=MAX_NOTE)]


class Variation(Struct, frozen=True, tag="variation"):
    """Other moves from the position reached, with their own notes and variations."""

    lines: "tuple[Move | Note | Variation, ...]"

    def everything(self, depth: int = 1) -> "Iterator[tuple[int, Move | Note | Variation]]":
        """Itself and every line within it, each with the depth of its variation."""
        yield depth, self
        for line in self.lines:
            if isinstance(line, Variation):
                yield from line.everything(depth + 1)
            else:
                yield depth, line


Annotation = Note | Variation
Line = Deal | Setup | Move | Result | Note | Variation
"""Any line after the header."""


def needs_version_2(line: Line) -> bool:
    if isinstance(line, Setup):
        return bool(line.known or line.shown or line.discard or line.has_unknown)
    return isinstance(line, Variation)


DEFAULT_NAMES = {"en": DEFAULT_NAME, "es": "Jugador", "ru": "Игрок"}
"""The name, in each language, of a user who has not given one."""
