"""A series: who deals, what is dealt, and the score."""

from __future__ import annotations

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, deck, named
from durak_tui.engine.deal import cut, deal, lowest_trump
from durak_tui.engine.layout import Deal, Setup
from durak_tui.engine.round import Round, start_round
from durak_tui.engine.rules import Rules
from durak_tui.engine.unknown import settled


class SetupFault(Enum):
    """Why a set-up is not a position."""

    ROUND_NUMBER = auto()
    NO_SUCH_SEAT = auto()
    HANDS = auto()
    CARD_TWICE = auto()
    OUTSIDE_DECK = auto()
    TURNED_NOT_TRUMP = auto()
    TURNED_UNKNOWN = auto()
    TOO_MANY_CARDS = auto()
    KNOWN_NOT_HELD = auto()
    NOT_LOWEST_TRUMP = auto()


class Series(Struct, frozen=True):
    """A series between two rounds."""

    seed: str
    rules: Rules
    score: tuple[int, ...]
    dealer: int
    next_round: int = 1

    @classmethod
    def start(cls, seed: str, rules: Rules, players: int) -> Series:
        drawn = cut(seed, rules.deck, players)
        return cls(seed, rules, (0,) * players, drawn.index(min(drawn)))

    @property
    def finished(self) -> bool:
        return max(self.score) >= self.rules.target

    def deal(self) -> tuple[Deal, Round]:
        """The next round, as a line of a replay and as a position."""
        dealing = deal(self.seed, self.next_round, self.rules, len(self.score), self.dealer)
        return dealing.layout, start_round(self.rules, *dealing)

    def set_up(self, setup: Setup) -> Round | SetupFault:
        """The next round from a given position, or what is wrong with it."""
        seats = range(len(self.score))
        cards = named(setup.in_play) + setup.discard
        if setup.round != self.next_round:
            return SetupFault.ROUND_NUMBER
        if setup.dealer not in seats or setup.attacker not in seats:
            return SetupFault.NO_SUCH_SEAT
        if len(setup.hands) != len(seats) or not all(setup.hands):
            return SetupFault.HANDS
        if len(set(cards)) < len(cards):
            return SetupFault.CARD_TWICE
        if not set(cards) <= set(deck(self.rules.deck)):
            return SetupFault.OUTSIDE_DECK
        if len(setup.in_play) + len(setup.discard) > self.rules.deck:
            return SetupFault.TOO_MANY_CARDS
        if UNKNOWN in setup.stock[-1:]:
            return SetupFault.TURNED_UNKNOWN
        if setup.stock and setup.stock[-1].suit is not setup.trump:
            return SetupFault.TURNED_NOT_TRUMP
        if not set(setup.known) <= set().union(*map(named, setup.hands)):
            return SetupFault.KNOWN_NOT_HELD
        if setup.shown not in (None, lowest_trump(setup.hands, setup.trump)):
            return SetupFault.NOT_LOWEST_TRUMP
        start = start_round(self.rules, setup)
        return settled(start) if start.has_unknown else start

    def after(self, ended: Round) -> Series:
        """The series once the round `ended` is scored."""
        if not ended.durak:
            return replace(self, dealer=ended.dealer, next_round=self.next_round + 1)
        score = tuple(points + (seat not in ended.durak) for seat, points in enumerate(self.score))
        order = ended.clockwise((ended.dealer + 1) % len(score))
        dealer = next(seat for seat in order if seat in ended.durak)
        return replace(self, score=score, dealer=dealer, next_round=self.next_round + 1)


def share(ended: Round, seat: int) -> float:
    """What a finished round is worth to `seat`: 0 as the durak, a half for a draw, else 1."""
    return float(seat not in ended.durak) if ended.durak else 0.5
