"""A position while it is being set up, which need not be a possible one yet."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field, replace

from msgspec import structs

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit, named, table_cards
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Exchange, Move, cards_of
from durak_tui.engine.rules import HAND_SIZE, Rules
from durak_tui.replay.errors import Fault, NotationError, ReplayFileError
from durak_tui.replay.lines import NO_SEED, Header, Player
from durak_tui.replay.record import Replay
from durak_tui.replay.scribe import Scribe
from durak_tui.replay.timeline import Position


@dataclass
class SketchHand:
    name: str
    cards: list[Card] = field(default_factory=list)
    """Those that it still holds, in the order placed."""
    unknown: int | None = None
    """How many more it holds, if that has been said."""


@dataclass
class Sketch:
    rules: Rules
    hands: list[SketchHand]
    trump: Suit | None = None
    turned: Card | None = None
    stock: int | None = None
    """None until it is said: what a deal leaves, if there is a turned-up card."""
    leader: int = 0
    bout: list[Move] = field(default_factory=list)
    """The moves that have put the cards on the table."""
    beaten: list[Card] = field(default_factory=list)
    known: Container[Card] = ()
    """Cards that everybody has seen go into a hand."""

    @classmethod
    def of(cls, position: Position, names: list[str], seat: int | None) -> Sketch:
        """A position of a game, as `seat` knows it or with every hand. Seats that are out go."""
        state, record = position.state, position.record
        kept = [at for at in range(len(names)) if at not in state.out or state.rules.teams]
        hands = []
        for at in kept:
            cards = named(state.hands[at]) if seat in (None, at) else state.known(at)
            hands.append(SketchHand(names[at], list(cards), len(state.hands[at]) - len(cards)))
        began, left = position.offset, len(table_cards(state.table))
        while left:
            began -= 1
            left -= len(cards_of(record.moves[began]))
        return cls(
            structs.replace(state.rules, target=1),
            hands,
            state.trump,
            state.stock[-1] if state.stock else None,
            len(state.stock),
            kept.index(state.opener),
            [
                structs.replace(move, seat=kept.index(move.seat))
                for move in record.moves[began : position.offset]
                if not isinstance(move, Exchange)
            ],
            list(named(state.discard)),
            state.seen,
        )

    @property
    def stock_size(self) -> int:
        dealt = max(self.rules.deck - HAND_SIZE * len(self.hands), 0)
        return dealt * bool(self.turned) if self.stock is None else self.stock

    def played(self, seat: int | None = None) -> Cards:
        """The cards on the table: all, or those of one seat."""
        return tuple(c for move in self.bout if seat in (None, move.seat) for c in cards_of(move))

    def unknown(self, seat: int) -> int:
        """Unless it is said, a hand is made up to six, but the first is just what is placed."""
        hand = self.hands[seat]
        if hand.unknown is not None:
            return hand.unknown
        return max(HAND_SIZE - len(hand.cards) - len(self.played(seat)), 0) * bool(
            seat or not hand.cards
        )

    @property
    def placed(self) -> frozenset[Card]:
        turned = [self.turned] if self.turned and self.stock_size else []
        held = (card for hand in self.hands for card in hand.cards)
        return frozenset((*turned, *held, *self.played(), *self.beaten))

    def give(self, seat: int, card: Card) -> None:
        """It takes the place of an unknown card, if the hand has one."""
        hand = self.hands[seat]
        hand.cards.append(card)
        hand.unknown = hand.unknown and hand.unknown - 1

    def remove(self, card: Card) -> None:
        """Make it unknown. A card on the table takes those after it along."""
        for hand in self.hands:
            hand.cards = [each for each in hand.cards if each != card]
        self.beaten = [each for each in self.beaten if each != card]
        while card in self.played():
            self.bout.pop()
        self.turned = None if self.turned == card else self.turned

    def lead_with(self, seat: int) -> None:
        """The cards on the table go round with the lead."""
        step, self.leader = seat - self.leader, seat % len(self.hands)
        self.bout = [structs.replace(m, seat=(m.seat + step) % len(self.hands)) for m in self.bout]

    def put_down(self, card: Card) -> None:
        """Lead, add or cover with `card`, whichever is legal. Raises ReplayFileError."""
        state = self.game().rounds[0].end
        holders = [at for at, hand in enumerate(self.hands) if card in hand.cards]
        seats = holders or [*state.throwers()[: None if state.table else 1], state.defender]
        refusals = []
        for seat in seats:
            trial = replace(self, hands=[replace(h, cards=list(h.cards)) for h in self.hands])
            if not holders:
                trial.give(seat, card)
            try:
                readings = Scribe(trial.game()).readings(card)
            except NotationError as error:
                refusals.append(error)
                continue
            for _move, after in readings:
                if after.state.bout == 1 and not (after.waiting or after.state.over):
                    hand = trial.hands[seat]
                    hand.cards = [c for c in hand.cards if c not in table_cards(after.state.table)]
                    self.hands, self.bout = trial.hands, list(after.record.moves)
                    return
        raise refusals[-1] if refusals and state.defending else ReplayFileError(Fault.NO_MOMENT)

    def take(self) -> None:
        """The defender takes, while cards may still be thrown. Raises ReplayFileError."""
        after = Scribe(self.game()).take()
        if not after.state.table:
            raise ReplayFileError(Fault.BOUT_OVER)
        self.bout = list(after.record.moves)

    def game(self) -> Replay:
        """Raises ReplayFileError, which says why the position is impossible."""
        players = tuple(Player(hand.name) for hand in self.hands)
        game = Replay.new(Header(version=1, seed=NO_SEED, rules=self.rules, players=players))
        if self.trump is None:
            raise ReplayFileError(Fault.NO_TRUMP)
        hands = tuple(
            (*hand.cards, *self.played(at), *[UNKNOWN] * self.unknown(at))
            for at, hand in enumerate(self.hands)
        )
        stock = (*[UNKNOWN] * (self.stock_size - 1), self.turned or UNKNOWN)[: self.stock_size]
        known = (c for hand in hands for c in named(hand) if UNKNOWN in hand or c in self.known)
        dealer = (self.leader - 1) % len(hands)
        setup = Setup(1, dealer, self.leader, self.trump, hands, stock, tuple(known))
        game.add(structs.replace(setup, discard=tuple(self.beaten) * setup.has_unknown))
        for move in self.bout:
            game.play(move)
        return game
