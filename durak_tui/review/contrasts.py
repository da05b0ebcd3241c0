"""What separates two moves once every card is known, read from the line of best play after each."""

from collections.abc import Iterator
from typing import NamedTuple

from durak_tui.engine.bout import put
from durak_tui.engine.cards import Cards, open_cards, table_cards
from durak_tui.engine.moves import Attack, Cover, Move, Show, Transfer, cards_of
from durak_tui.engine.round import Round
from durak_tui.engine.rules import covers
from durak_tui.review.reasons import Branch, Continuation, Contrast, Sequel

_Told = tuple[Sequel, Cards]
_NAMED = 3
"""No more cards than this are named in a row."""
_DECIDED = 100
"""A line that ends the round counts for more than any number of cards."""


def contrast(better: Continuation, worse: Continuation) -> Contrast | None:
    """The plainest difference between the lines that favours the `better`."""
    b, w = _Course(better), _Course(worse)
    if b.bouts and w.bouts:
        for good, bad in (*_who_wins_the_bout(b, w), *_what_it_costs(b, w), *_what_follows(b, w)):
            return Contrast(Branch(*good, better.result), Branch(*bad, worse.result))
    return None


class _Bout(NamedTuple):
    moves: tuple[Move, ...]
    last: Round
    """After the last move, before the table is cleared."""
    after: Round

    @property
    def taker(self) -> int | None:
        return self.last.defender if self.last.taking else None

    def played(self, seat: int, kind: type[Move]) -> Cards:
        moves = (move for move in self.moves if move.seat == seat and type(move) is kind)
        return tuple(card for move in moves for card in cards_of(move))

    def unbeatable(self, taker: int) -> Cards:
        """If `taker` takes, the open cards that nothing it held in this bout could beat."""
        last = self.last
        hand = (*last.hands[taker], *self.played(taker, Cover))
        return tuple(
            card
            for card in open_cards(last.table)
            if self.taker == taker
            and not any(covers(c, card, last.trump, last.rules) for c in hand)
        )


def _bouts(line: Continuation) -> Iterator[_Bout]:
    """Those that the line plays to their end."""
    states, first = line.states(), 0
    for at, move in enumerate(line.moves, 1):
        if states[at].over or states[at].bout != states[at - 1].bout:
            yield _Bout(line.moves[first:at], put(states[at - 1], move), states[at])
            first = at


class _Course:
    """A line as its seat sees it: the bout that it begins in, and the later ones."""

    def __init__(self, line: Continuation) -> None:
        self.seat, self.start, self.bouts = line.seat, line.start, list(_bouts(line))
        start = line.start
        self.rival = start.attacker if start.defender == self.seat else start.defender
        self.cards, self.later = cards_of(line.moves[0]), self.bouts[1:]

    @property
    def bout(self) -> _Bout:
        return self.bouts[0]

    @property
    def end(self) -> Round:
        return self.bouts[-1].after

    def goes_out(self, seat: int) -> bool:
        return bool(self.bout.after.durak) and not self.bout.after.hands[seat]

    def draws(self, seat: int) -> bool:
        """Whether `seat` has the turned-up card after the bout."""
        return bool(self.start.stock) and self.start.stock[-1] in self.bout.after.hands[seat]

    def spent(self, seat: int) -> Cards:
        """The cards that the bout takes from `seat`, with those that it has covered with so far."""
        start = self.start
        laid = (cover for _, cover in start.table if cover and seat == start.defender)
        return _without(tuple(sorted((*start.hands[seat], *laid))), self.bout.after.hands[seat])

    def trumps(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.suit is self.start.trump)

    def outcome(self) -> _Told:
        """How the bout goes, in a few words."""
        bout, seat, rival = self.bout, self.seat, self.rival
        if self.goes_out(seat):
            return Sequel.YOU_GO_OUT, ()
        if self.goes_out(rival):
            return Sequel.THEY_GO_OUT, ()
        if bout.taker == rival:
            cards = bout.unbeatable(rival)
            own_first = (_among(cards, self.cards) or cards)[:1]
            return (Sequel.UNBEATABLE, own_first) if cards else (Sequel.THEY_TAKE, ())
        if bout.last.defender == rival:
            beaten = bout.played(rival, Cover) or tuple(c for _, c in bout.last.table if c)
            return Sequel.THEY_BEAT, beaten[-_NAMED:]
        if bout.taker is None:
            return Sequel.YOU_HOLD, ()
        if bout.played(rival, Transfer) or bout.played(rival, Show):
            return Sequel.THEY_TRANSFER, ()
        added = _among(bout.played(rival, Attack), tuple(open_cards(bout.last.table)))
        if added and bout.played(seat, Cover):
            return Sequel.THEY_OVERLOAD, added[:1]
        return Sequel.YOU_TAKE, tuple(table_cards(bout.last.table))

    def later_covers(self, cards: Cards) -> list[Cover]:
        """The seat's covers with any of `cards`, in the later attacks that it beats off."""
        moves = (move for bout in self.later if bout.taker is None for move in bout.moves)
        return [
            m for m in moves if isinstance(m, Cover) and m.seat == self.seat and m.card in cards
        ]

    def later_unbeatable(self, taker: int) -> Cards:
        return tuple(card for bout in self.later for card in bout.unbeatable(taker))

    def left_at_the_end(self, seat: int) -> Cards:
        return self.end.hands[seat] if self.end.durak else ()

    def standing(self) -> tuple[int, _Told]:
        """How well the line turns out for the seat, and in what words."""
        end, seat = self.end, self.seat
        if not end.over:
            return -len(end.hands[seat]), (Sequel.CARDS_LEFT, end.hands[seat])
        if not end.durak:
            return _DECIDED - 1, (Sequel.NEITHER_FIRST, ())
        if seat not in end.durak:
            own = (move for move in reversed(self.bouts[-1].moves) if move.seat == seat)
            last = next(filter(None, map(cards_of, own)), ())
            return _DECIDED, (Sequel.YOU_FINISH, last) if self.left_at_the_end(self.rival) else (
                Sequel.NEITHER_FIRST,
                (),
            )
        stuck = end.hands[seat][:_NAMED]
        return -_DECIDED, (Sequel.STUCK_WITH, stuck) if stuck else (Sequel.NEITHER_FIRST, ())


def _who_wins_the_bout(b: _Course, w: _Course) -> Iterator[tuple[_Told, _Told]]:
    seat, rival, turned = b.seat, b.rival, b.start.stock[-1:]
    if (b.goes_out(seat) and not w.goes_out(seat)) or (w.goes_out(rival) and not b.goes_out(rival)):
        yield b.outcome(), w.outcome()
    if b.draws(seat) and w.draws(rival):
        yield (Sequel.YOU_DRAW, turned), (Sequel.THEY_DRAW, turned)
    if (b.bout.taker == rival != w.bout.taker) or (w.bout.taker == seat != b.bout.taker):
        yield b.outcome(), w.outcome()


def _what_it_costs(b: _Course, w: _Course) -> Iterator[tuple[_Told, _Told]]:
    """The cards that only one of the moves parts with, each with what comes of that."""
    seat, rival = b.seat, b.rival
    saved = _without(w.spent(seat), (*b.spent(seat), *b.cards))
    trumps = w.trumps(saved)[-_NAMED:]
    spared = len(w.trumps(w.spent(seat))) - len(b.trumps(b.spent(seat)))
    if spared > 1 and trumps[1:] and w.bout.taker is None:
        yield (Sequel.YOU_KEEP, trumps), (Sequel.YOU_SPEND, trumps)
    kept_for = b.later_covers(saved)
    for cover in kept_for:
        if cover.on in w.later_unbeatable(seat):
            yield (Sequel.KEPT_TO_COVER, (cover.card, cover.on)), (Sequel.NO_ANSWER, (cover.on,))
    if given := _among(w.trumps(saved), w.bout.after.hands[rival])[:_NAMED]:
        yield (Sequel.YOU_KEEP, given), (Sequel.THEY_GET_TRUMP, given)
    attacking = b.bout.last.defender == rival
    if attacking and len(b.trumps(b.spent(rival))) > len(w.trumps(w.spent(rival))):
        drawn = _without(b.trumps(b.spent(rival)), w.spent(rival))[-_NAMED:]
        yield (Sequel.THEY_SPEND, drawn), (Sequel.THEY_KEEP, drawn)
    ranks = {card.rank for card in table_cards(b.bout.last.table)}
    if added := tuple(c for c in w.bout.played(rival, Attack) if c.rank not in ranks)[:_NAMED]:
        yield (Sequel.THEY_CANNOT_ADD, added), (Sequel.THEY_ADD, added)
    if stuck := _among(_without(b.spent(seat), w.spent(seat)), w.left_at_the_end(seat))[:_NAMED]:
        yield (Sequel.YOU_SHED, stuck), (Sequel.STUCK_WITH, stuck)
    if winners := _among(saved, b.later_unbeatable(rival))[:1]:
        yield (Sequel.KEPT_TO_ATTACK, winners), (Sequel.YOU_SPEND, winners)
    for cover in kept_for:
        yield (Sequel.KEPT_TO_COVER, (cover.card, cover.on)), (Sequel.YOU_SPEND, (cover.card,))


def _what_follows(b: _Course, w: _Course) -> Iterator[tuple[_Told, _Told]]:
    """Weaker differences: the next bout, the cards left after this one, and how the round ends."""
    seat, rival = b.seat, b.rival
    if b.later and w.later:
        good, bad = b.later[0], w.later[0]
        if good.last.defender == seat and good.taker is None and bad.taker == seat:
            yield (Sequel.YOU_HOLD_NEXT, ()), (Sequel.YOU_TAKE_NEXT, ())
        if good.taker == rival and bad.last.defender == rival and bad.taker is None:
            yield (Sequel.THEY_TAKE_NEXT, ()), (Sequel.THEY_HOLD_NEXT, ())
    trumps = _without(w.trumps(w.spent(seat)), (*b.spent(seat), *b.cards))[-_NAMED:]
    if trumps and len(b.trumps(b.spent(seat))) < len(w.trumps(w.spent(seat))):
        yield (Sequel.YOU_KEEP, trumps), (Sequel.YOU_SPEND, trumps)
    if len(b.spent(seat)) > len(w.spent(seat)):
        shed = _without(b.spent(seat), w.spent(seat))[:_NAMED]
        yield (Sequel.YOU_SHED, shed), (Sequel.LEFT_WITH, shed)
    mine = b.trumps(b.end.hands[seat]), w.trumps(w.end.hands[seat])
    if not (b.end.over or w.end.over) and len(mine[0]) > len(mine[1]):
        yield (Sequel.TRUMPS_LEFT, mine[0]), (Sequel.TRUMPS_LEFT, mine[1])
    (good_score, good_told), (bad_score, bad_told) = b.standing(), w.standing()
    if good_score > bad_score and good_told != bad_told:
        yield good_told, bad_told


def _without(cards: Cards, others: Cards) -> Cards:
    return tuple(card for card in cards if card not in others)


def _among(cards: Cards, others: Cards) -> Cards:
    return tuple(card for card in cards if card in others)
