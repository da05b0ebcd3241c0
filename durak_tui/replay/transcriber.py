"""From cards as they go down on a real table to legal moves.

Passes are implied, and a card that is added too early waits for its moment.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from durak_tui.engine.bout import advance, play
from durak_tui.engine.cards import UNKNOWN, Card, Cards, named, open_cards, table_cards
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass
from durak_tui.engine.refusal import Refusal
from durak_tui.engine.round import Round
from durak_tui.engine.unknown import settled, with_names
from durak_tui.replay.errors import Fault, Item, NotationError
from durak_tui.replay.lines import Annotation

Waiting = tuple[Attack | Cover, Item]
"""A card that has been put down before the rules ask for it."""


class Transcriber:
    """Every method raises NotationError, and it is of no more use after that."""

    def __init__(self, state: Round, waiting: Sequence[Waiting] = ()) -> None:
        self.state, self.waiting = state, list(waiting)
        self.lines: list[Move | Annotation] = []
        self.items: list[Item] = []
        """What each of the `lines` was made from."""
        self._unled: Round | None = None
        """The position before the lead, while that is the last line."""

    def is_down(self, card: Card) -> bool:
        early = (move.cards for move, _item in self.waiting if isinstance(move, Attack))
        return card in table_cards(self.state.table) or (card,) in early

    def add(self, seat: int, card: Card, item: Item) -> None:
        """Lead or add a card. One that can join the lead that has just been made does."""
        move, before = Attack(seat, (card,)), self._unled
        if before and isinstance(lead := self.lines[-1], Attack) and lead.seat == seat:
            joined = Attack(seat, (*lead.cards, card))
            if not refusal(before, joined):
                self.state, self.lines[-1] = advance(before, joined), joined
                return
        if self.state.table and not self.state.over:
            self._wait(move, item)
        else:
            self._make(move, item)

    def cover(self, card: Card, on: Card, item: Item) -> None:
        move = Cover(self.state.defender, card, on)
        if on not in table_cards(self.state.table) and self.is_down(on):
            self._wait(move, item)
        else:
            self.make(move, item)

    def make(self, move: Move, item: Item) -> None:
        """A move that cannot wait. Only an exchange has passes implied before it."""
        self._catch_up(final=True)
        for implied in (isinstance(move, Exchange) and self._passes_to(move.seat)) or ():
            self._make(implied, item)
        self._make(move, item)
        self._catch_up()

    def annotate(self, annotation: Annotation, item: Item) -> None:
        self.lines.append(annotation)
        self.items.append(item)
        self._unled = None

    def pause(self) -> None:
        """Play what can be played, so that the position is the one reached."""
        self._catch_up(final=True)

    def stop(self) -> None:
        """Nothing more comes in this bout, so no card may still be waiting."""
        self.pause()
        self._refuse_waiting()

    def end_bout(self, item: Item) -> None:
        self.stop()
        if self.state.defending and not self.state.over:
            raise NotationError(Fault.STILL_OPEN, item, str(open_cards(self.state.table)[0]))
        while self.state.table and not self.state.over:
            self._make(Pass(self.state.to_move), item)

    def name_draws(self, stock: list[Card], seat: int, cards: Cards, item: Item) -> None:
        """Say what a seat drew after the last bout. The round's first `stock` is filled in."""
        slots = draw_slots(self.state, len(stock), seat)
        news = [card for card in cards if card not in named(slots.values())]
        free = [at for at, card in slots.items() if card is UNKNOWN is stock[at]]
        news = [card for card in news if card is UNKNOWN or card not in (stock[at] for at in slots)]
        if self.state.table or len(news) > len(free):
            raise NotationError(Fault.WRONG_DRAW, item, str(len(slots) * (not self.state.table)))
        held = named(self.state.hands[seat]) if UNKNOWN in self.state.hands[seat] else ()
        for at, card in zip(free, news, strict=False):
            if card is not UNKNOWN:
                self.state = with_names(self.state, seat, (card,))
                if card not in self.state.hands[seat] or card in (*held, *stock):
                    raise NotationError(Fault.DRAWN_ELSEWHERE, item, str(card))
                stock[at] = card
        self.state = settled(self.state) if self.state.has_unknown else self.state

    def _wait(self, move: Attack | Cover, item: Item) -> None:
        card = move.card if isinstance(move, Cover) else move.cards[0]
        hand = with_names(self.state, move.seat, (card,)).hands[move.seat]
        if card not in hand or self.is_down(card) or len(self.waiting) > self.state.rules.deck:
            raise self._refusal(move, item)
        self.waiting.append((move, item))
        self._unled = None
        self._catch_up()

    def _catch_up(self, *, final: bool = False) -> None:
        """Cards thrown after a take wait until it is `final`, as they may come in any order."""
        while ready := self._ready():
            passes, at = (
                min(ready, key=lambda each: len(each[0])) if self.state.taking else ready[0]
            )
            if passes and self.state.taking and not final:
                return
            move, item = self.waiting.pop(at)
            for each in (*passes, move):
                self._make(each, item)
        if not (self.state.defending or self.state.taking):
            self._refuse_waiting()

    def _ready(self) -> list[tuple[list[Pass], int]]:
        """The waiting cards that can go down now, each with the passes before it."""
        state, found = self.state, []
        ranks = {card.rank for card in table_cards(state.table)}
        for at, (move, _item) in enumerate(self.waiting):
            if isinstance(move, Cover):
                if state.defending and move.on in open_cards(state.table):
                    found.append((list[Pass](), at))
            elif move.cards[0].rank in ranks and (passes := self._passes_to(move.seat)) is not None:
                found.append((passes, at))
        return found

    def _passes_to(self, seat: int) -> list[Pass] | None:
        """Those that bring the turn to add to `seat` within this bout, if any do."""
        state, passes = self.state, list[Pass]()
        while state.table and not (state.over or state.defending):
            if state.to_move == seat:
                return passes
            passes.append(Pass(state.to_move))
            state = advance(state, passes[-1])
        return None

    def _make(self, move: Move, item: Item) -> None:
        before, after = self.state, play(self.state, move)
        if isinstance(after, Refusal):
            raise NotationError(after, item)
        self.state, self._unled = after, before if after.table and not before.table else None
        self.lines.append(move)
        self.items.append(item)

    def _refuse_waiting(self) -> None:
        for move, item in self.waiting[:1]:
            raise self._refusal(move, item)

    def _refusal(self, move: Attack | Cover, item: Item) -> NotationError:
        """The rule that a card breaks whatever its turn, or else that its turn never comes."""
        state = self.state
        may_add = isinstance(move, Cover) or move.seat != state.defender
        if state.table and may_add and not state.over:
            turn = move.seat if move.seat in (state.defender, *state.throwers()) else state.to_move
            if refused := refusal(replace(state, to_move=turn), move):
                return NotationError(refused, item)
        return NotationError(Fault.NO_MOMENT, item)


def draw_slots(state: Round, first_stock: int, seat: int) -> dict[int, Card]:
    """What `seat` drew after the last bout, by its place in a stock that began so large."""
    draws = state.last_bout.draws if state.last_bout else ()
    drawn = [(drawer, card) for drawer, cards in draws for card in cards]
    first = first_stock - len(state.stock) - len(drawn)
    return {at: card for at, (drawer, card) in enumerate(drawn, first) if drawer == seat}
