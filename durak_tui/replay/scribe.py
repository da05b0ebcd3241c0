"""Writing a real game down card by card. A step gives a new value, or raises NotationError."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, Card, open_cards, table_cards
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Show, Take, Transfer
from durak_tui.engine.round import Round
from durak_tui.engine.rules import covers
from durak_tui.engine.view import distinct
from durak_tui.replay.errors import Item, NotationError, blaming
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Timeline, draws_of
from durak_tui.replay.transcriber import Transcriber, Waiting, draw_slots

_NO_ITEM = Item()


class Reading(NamedTuple):
    """One thing that a card may mean."""

    move: Move | None
    """None for a card that was drawn."""
    after: Scribe


class Scribe(NamedTuple):
    game: Replay
    waiting: tuple[Waiting, ...] = ()
    """Cards that are down before their moment. The file has them only once that has come."""
    skips_draws: bool = False

    @property
    def record(self) -> RoundRecord:
        return self.game.rounds[-1]

    @property
    def state(self) -> Round:
        return self.record.end

    @property
    def drawer(self) -> int | None:
        """The seat whose hand is being followed, if it has drawn cards that are yet to be named."""
        state = self.state
        if state.table or state.over or self.skips_draws:
            return None
        owing = (s for s in self._followed if UNKNOWN in state.hands[s] and self._slots(s, False))
        return next(owing, None)

    @property
    def _followed(self) -> list[int]:
        return [at for at, hand in enumerate(self.record.layout.hands) if UNKNOWN not in hand]

    def _slots(self, seat: int, named: bool) -> list[int]:
        """Where in the stock the seat's last draws lay, but for the turned-up card."""
        stock = self.record.layout.stock
        slots = draw_slots(self.state, len(stock), seat)
        return [at for at in slots if (stock[at] is not UNKNOWN) == named and stock[at + 1 :]]

    def readings(self, card: Card) -> list[Reading]:
        """All that `card` may mean, which is never nothing.

        One that fits nowhere in a bout with nothing open belongs to what comes after that bout.
        """
        if (seat := self.drawer) is not None:
            stock = list(self.record.layout.stock)
            Transcriber(self.state).name_draws(stock, seat, (card,), _NO_ITEM)
            return [Reading(None, Scribe(self._with(self.record.moves, stock)))]
        if not self.state.table or self.state.defending or self.state.over:
            return self._of(self._moves(card))
        if self._has_rank_on_table(card):
            with suppress(NotationError):
                return self._of(self._moves(card))
        return self.end_bout().readings(card)

    def _has_rank_on_table(self, card: Card) -> bool:
        return card.rank in {each.rank for each in table_cards(self.state.table)}

    def _moves(self, card: Card) -> Iterator[Move]:
        """The likeliest comes first, as its refusal is told if all are refused."""
        state, last = self.state, self.record.moves[-1] if self.record.moves else None
        early = [move.cards[0] for move, _item in self.waiting if isinstance(move, Attack)]
        if not state.table:
            yield Attack(state.attacker, (card,))
            return
        if state.defending:
            targets = [*open_cards(state.table), *early]
            beaten = [on for on in targets if covers(card, on, state.trump, state.rules)]
            possible = [Cover(state.defender, card, on) for on in beaten or targets[:1]]
            yield from distinct(view_of(state, (), state.defender), possible)
            yield from (Transfer(state.defender, (card,)), Show(state.defender, card))
        if isinstance(last, Transfer):
            yield Transfer(last.seat, (*last.cards, card))
        if self._has_rank_on_table(card):
            yield from (Attack(seat, (card,)) for seat in dict.fromkeys(state.throwers()))

    def _of(self, moves: Iterator[Move]) -> list[Reading]:
        found, errors = [], []
        for move in moves:
            try:
                found.append(Reading(move, self._step(partial(_put_down, move), move)))
            except NotationError as error:
                errors.append(error)
        if not found:
            raise errors[0]
        # A second card of a transfer is that, and not one added before its moment.
        joined = {m.seat for m, _after in found if isinstance(m, Transfer) and m.cards[1:]}
        return [e for e in found if not (isinstance(e.move, Attack) and e.move.seat in joined)]

    def swaps(self) -> list[Reading]:
        """Everybody who may have exchanged the lowest trump."""
        seats = self.state.clockwise(self.state.to_move)
        return self._of(map(Exchange, seats))

    def take(self) -> Scribe:
        return self._step(partial(_put_down, Take(self.state.defender)))

    def end_bout(self) -> Scribe:
        """Once it has ended, this leaves what was drawn unknown."""
        if not self.state.table:
            return self._replace(skips_draws=True)
        return self._step(lambda transcriber: transcriber.end_bout(_NO_ITEM))

    def _step(self, write: Callable[[Transcriber], object], move: Move | None = None) -> Scribe:
        """The last move is made again, so that a card can still join it."""
        moves, last = list(self.record.moves), Timeline(self.game)[-1]
        joins_transfer = isinstance(move, Transfer) and len(move.cards) > 1
        is_lead = isinstance(last.move, Attack) and not last.before.table and not self.waiting
        transcriber = Transcriber(
            last.before if is_lead or joins_transfer else self.state, self.waiting
        )
        if is_lead or joins_transfer:
            again = moves.pop()
            if not joins_transfer:
                transcriber.make(again, _NO_ITEM)
        write(transcriber)
        moves += [line for line in transcriber.lines if isinstance(line, Move)]
        if transcriber.waiting and not transcriber.state.defending:
            Transcriber(
                transcriber.state, transcriber.waiting
            ).stop()  # There must be room for all.
        return Scribe(self._with(moves, self.record.layout.stock), tuple(transcriber.waiting))

    def undo(self) -> Scribe:
        """Without the last thing that was entered, even if that was before the file was opened."""
        if self.waiting or self.skips_draws:
            return Scribe(self.game, self.waiting[:-1])
        record, stock = self.record, list(self.record.layout.stock)
        drawn = {at for _offset, _seat, at in draws_of(record)}
        ahead = [card for at, card in enumerate(stock[:-1]) if at not in drawn]
        if not self.state.table and set(ahead) <= {UNKNOWN}:
            for at in sorted(at for seat in self._followed for at in self._slots(seat, True))[-1:]:
                stock[at] = UNKNOWN
                return Scribe(self._with(record.moves, stock))
        moves = list(record.moves)
        if moves and not isinstance(moves.pop(), Pass) and len(moves) in record.bout_ends:
            return Scribe(self._with(moves, stock))
        while moves and isinstance(moves[-1], Pass):
            moves.pop()
        return Scribe(self._with(moves, stock))

    def _with(self, moves: Sequence[Move], stock: Sequence[Card]) -> Replay:
        """The game with these for its last round. A variation that no longer fits is left out."""
        record = self.record
        game = self.game.prefix(record.first_line)
        with blaming(_NO_ITEM):
            layout = record.layout
            game.add(replace(layout, stock=tuple(stock)) if isinstance(layout, Setup) else layout)
            for move in moves:
                game.play(move)
        return game.with_notes(n for n in self.game.notes if n.round == record.start.number)


def _put_down(move: Move, transcriber: Transcriber) -> None:
    if isinstance(move, Attack):
        transcriber.add(move.seat, move.cards[0], _NO_ITEM)
    elif isinstance(move, Cover):
        transcriber.cover(move.card, move.on, _NO_ITEM)
    else:
        transcriber.make(move, _NO_ITEM)
