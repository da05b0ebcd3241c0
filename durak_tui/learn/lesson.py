"""A lesson, as its TOML file gives it. Its texts are English, and the catalogues translate them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from durak_tui.engine.cards import Card, Cards, Suit
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import (
    Attack,
    Cover,
    Exchange,
    Move,
    Pass,
    Resign,
    Show,
    Take,
    Transfer,
    cards_needed,
)
from durak_tui.engine.rules import PRESETS
from durak_tui.replay.lines import Header, Player
from durak_tui.replay.record import Replay
from durak_tui.review.themes import Theme

LEARNER = 0
"""The seat that solves every exercise."""
_FOLDER = Path(__file__).with_name("lessons")


class LessonAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """What the lesson says to any of some moves."""

    moves: tuple[str, ...]
    text: str


class Exercise(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A set-up and the moves `played` from it, after which the learner has one move to find."""

    rules: str
    """The name of a preset."""
    teams: bool = False
    trump: Suit
    hands: tuple[str, ...]
    stock: str = ""
    attacker: int = LEARNER
    played: tuple[str, ...] = ()
    task: str
    right: LessonAnswer
    wrong: tuple[LessonAnswer, ...]

    def game(self, names: tuple[str, ...]) -> Replay:
        """The position to solve, with a person of these `names` in each seat."""
        rules = replace(PRESETS[self.rules], teams=self.teams, target=1)
        players = tuple(map(Player, names[: len(self.hands)]))
        game = Replay.new(Header(version=1, seed="course", rules=rules, players=players))
        hands = tuple(map(_cards, self.hands))
        game.add(Setup(1, LEARNER, self.attacker, self.trump, hands, _cards(self.stock)))
        for written in self.played:
            game.play({notation(move): move for move in game.legal_moves()}[written])
        return game

    def answer(self, move: Move) -> LessonAnswer:
        """The answer to a legal move: `right`, or one of `wrong`."""
        return next(each for each in (self.right, *self.wrong) if notation(move) in each.moves)


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    exercises: tuple[Exercise, ...]

    def messages(self) -> Iterator[str]:
        """Every text that needs translating."""
        yield self.text
        for exercise in self.exercises:
            yield exercise.task
            yield from (answer.text for answer in (exercise.right, *exercise.wrong))


@cache
def lesson_on(theme: Theme) -> Lesson:
    return msgspec.toml.decode((_FOLDER / f"{theme}.toml").read_bytes(), type=Lesson)


def notation(move: Move) -> str:
    """A move as lessons write it: `9D 9S`, `JS on 8S`, `transfer 8D`, `take` or `done`."""
    cards = " ".join(map(str, cards_needed(move)))
    match move:
        case Attack():
            return cards
        case Cover():
            return f"{cards} on {move.on}"
        case Transfer():
            return f"transfer {cards}"
        case Take():
            return "take"
        case Pass():
            return "done"
        case Show() | Exchange() | Resign():
            return f"{type(move).__name__.lower()} {cards}".strip()
        case _:
            assert_never(move)


def _cards(text: str) -> Cards:
    return tuple(map(Card, text.split()))
