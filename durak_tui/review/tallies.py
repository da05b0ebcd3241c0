"""What separates two moves while cards are hidden, counted in their playouts.

Each measure below proposes a claim, with what the better move gains by it in each deal. A claim is
dropped if that gain may be chance, or if most of the gap between the moves clearly lies in the
deals that do not show it. Of those that are left, the one that gains most is the reason.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from durak_tui.bots.kernel.bits import PLAIN, TRUMPS
from durak_tui.bots.kernel.rules import WIN
from durak_tui.engine.cards import ALL_CARDS, Card, Cards, table_cards
from durak_tui.engine.moves import Attack, Cover, Pass, Take, cards_of
from durak_tui.review.playouts import Column, Playouts, bits_of, cards_in, size
from durak_tui.review.reasons import LOW_STOCK, Claim, Tally

# What things are roughly worth, in points of winning chance. They only rank true claims.
_TRUMP, _TRUMP_RANK, _THEIR_TRUMP, _RANK, _TURN, _OUT = 10, 2, 6, 0.8, 6, 20
_NEXT_BOUT = 0.4
"""The next bout counts for less, being harder to foresee at the table."""
_JACK = 11
_CLEAR = 2
"""Two frequencies are told apart if they differ by this many in ten."""


class Finding(NamedTuple):
    tally: Tally
    gain: Column
    """What the better move gains by this measure in each deal, in points."""


def find(better: Playouts, worse: Playouts) -> Finding | None:
    """The claim that best separates the moves, if any does."""
    if is_level(better, worse):
        return None
    gap = better.chance - worse.chance
    kept = [
        each
        for each in findings(better, worse)
        if not _surely_positive(np.where(each.gain > 0, -gap, gap), errors=2)
    ]
    return max(kept, key=lambda each: each.gain.mean(), default=None)


def is_level(better: Playouts, worse: Playouts) -> bool:
    """Whether the `better` surely gains less than a point, so that there is nothing to explain."""
    return _surely_positive(WIN // 100 - (better.chance - worse.chance), errors=2)


def findings(better: Playouts, worse: Playouts) -> list[Finding]:
    """Every claim that is true of the playouts, and favours the `better` by more than chance."""
    proposed = _Measures(better, worse).findings()
    return [each for each in proposed if _surely_positive(each.gain, errors=3)]


def _surely_positive(values: Column, errors: int) -> bool:
    """Whether their mean is more than so many standard `errors` above zero."""
    return bool(values.mean() > errors * values.std() / np.sqrt(len(values)))


def tenths(happens: Column) -> int:
    return round(10 * float(happens.mean()))


def usual(counts: Column) -> int:
    """The greatest number that is reached in at least half of the deals."""
    return int(np.sort(counts)[len(counts) // 2]) if len(counts) else 0


class _Measures:
    def __init__(self, better: Playouts, worse: Playouts) -> None:
        self.view = view = better.view
        self.better, self.worse, self.b, self.w = better, worse, better.bout, worse.bout
        self.hand = bits_of(view, *view.hand)
        self.saved = tuple(c for c in cards_of(worse.move) if c not in cards_of(better.move))
        self.shed = tuple(c for c in cards_of(better.move) if c not in cards_of(worse.move))
        self.card = 4.5 if view.stock <= LOW_STOCK else 2.5
        """What one plain card fewer in hand is worth. A pair, or a rival's card, is half."""
        self.added = self._adds_to_new_rank()
        self.opens = self.saved[0].rank if tenths(self.added) >= 4 else None

    def findings(self) -> Iterator[Finding]:
        if isinstance(self.better.move, Take):
            yield from self._failed_defence()
            yield from self._dear_defence()
            yield from self._good_pickup()
            yield from self._broken_pair()
        else:
            yield from self._defence()
            yield from self._trumps()
            yield from self._saved_cards()
        yield from self._later_use()
        yield from self._attack()
        yield from self._shedding()
        yield from self._last_card()
        yield from self._what_follows()
        yield from self._partner()

    def _adds_to_new_rank(self) -> Column:
        """Whether an attacker adds a card of a rank that only the worse move's cover brings."""
        move, view = self.worse.move, self.view
        there = {card.rank for card in (*table_cards(view.table), *cards_of(self.better.move))}
        new = {move.card.rank} - there if isinstance(move, Cover) else set()
        rank = bits_of(view, *(card for card in ALL_CARDS if card.rank in new))
        return self.w.table & rank & ~self.hand != 0

    def _more_often(
        self, claim: Claim, b: Column, w: Column, worth: float, cards: Cards = ()
    ) -> Iterator[Finding]:
        """Something that is `worth` so much, or harmful if that is negative, by how often it is."""
        if (tenths(b) - tenths(w)) * np.sign(worth) >= _CLEAR:
            opens = self.opens if claim is Claim.TAKES_LESS_OFTEN else None
            tally = Tally(claim, tenths(b), tenths(w), cards=cards, opens=opens)
            yield Finding(tally, worth * (b.astype(np.int64) - w))

    def _more(self, claim: Claim, extra: Column, worth: float) -> Iterator[Finding]:
        """Something that the better move has `extra` of: how often, and then usually how many."""
        if tenths(extra > 0) - tenths(extra < 0) >= 3:
            opens = self.opens if claim in (Claim.TAKES_FEWER, Claim.LETS_THEM_SHED) else None
            count = usual(extra[extra > 0])
            yield Finding(Tally(claim, tenths(extra > 0), count=count, opens=opens), worth * extra)

    def _worth(self, card: Card) -> float:
        if card.suit is self.view.trump:
            return max(_TRUMP + _TRUMP_RANK * (card.rank - 10), 4)
        return _RANK * (card.rank - 9)

    def _worth_of_trumps(self, cards: Column) -> Column:
        trumps = cards_in(self.view, TRUMPS)
        return sum(self._worth(c) * (cards & bits_of(self.view, c) != 0) for c in trumps)

    def _often_among(self, cards: Column) -> Cards:
        """The cards that are among `cards` in at least half of the deals."""
        some = cards_in(self.view, int(np.bitwise_or.reduce(cards, initial=0)))
        return tuple(c for c in some if ((cards & bits_of(self.view, c)) != 0).mean() >= 0.5)

    def _stays(self, cards: Cards) -> Column:
        """Whether the seat ends the bout with all of `cards`, after the better move only."""
        bits = bits_of(self.view, *cards)
        return (self.b.mine & bits == bits) & (self.w.mine & bits != bits)

    def _failed_defence(self) -> Iterator[Finding]:
        took, view = self.w.took, self.view
        if tenths(took) < 3:
            return
        extra = (size(self.w.mine) - size(self.b.mine)) * took
        if count := max(usual(extra[took]), 0):
            tally = Tally(Claim.TAKES_ANYWAY, worse=tenths(took), count=count, opens=self.opens)
            # A defence that mostly fails is told by that, not by what it costs when it works.
            yield Finding(tally, (4 if tenths(took) >= 7 else 1.5) * self.card * extra)
            return
        yield from self._more(Claim.TAKES_FEWER, extra, self.card)
        secret = self.hand & ~bits_of(view, *view.known[view.seat])
        if tenths(took) >= 7 and (shown := self._often_among(self.w.table & secret)[-3:]):
            tally = Tally(Claim.SHOWS_CARD, worse=tenths(took), cards=shown)
            yield Finding(tally, took * 1)

    def _dear_defence(self) -> Iterator[Finding]:
        """What even a defence that works leaves the seat without, which taking would not."""
        view, works = self.view, ~self.w.took
        if not tenths(works):
            return
        own = self.hand | bits_of(view, *(cover for _, cover in view.table if cover))
        lost, anyway = (own & ~self.w.mine) * works, tenths(self.w.took)
        if count := usual(size(lost & TRUMPS)[works]):
            spent = tuple(card for card in self.saved if card.suit is view.trump)
            tally = Tally(Claim.COSTS_TRUMPS, worse=anyway, count=count)
            laid = cards_in(view, own & ~self.hand & TRUMPS)
            if count == len(spent) == 1:
                tally = Tally(Claim.WASTES_TRUMP, worse=anyway, cards=spent)
            elif count == len(laid):
                tally = Tally(Claim.WINS_BACK, worse=anyway, count=count, cards=laid)
            yield Finding(tally, self._worth_of_trumps(lost))
        usually = self._often_among(lost[works] & PLAIN)
        if high := tuple(card for card in usually if card.rank >= _JACK)[-3:]:
            worth = sum(self._worth(card) * (lost & bits_of(view, card) != 0) for card in high)
            yield Finding(Tally(Claim.COSTS_HIGH_CARDS, worse=anyway, cards=high), worth)

    def _good_pickup(self) -> Iterator[Finding]:
        view = self.view
        attacks = tuple(sorted(attack for attack, _cover in view.table))
        good = tuple(card for card in attacks if card.suit is view.trump or card.rank > _JACK)[-3:]
        if good and tenths(gained := self._stays(good)) >= _CLEAR:
            tally = Tally(Claim.PICKS_UP_GOOD_CARDS, worse=tenths(gained), cards=good)
            yield Finding(tally, sum(map(self._worth, good)) * gained)
        held = {card.rank for card in view.hand}
        paired = tuple(card for card in attacks if card.rank in held)[-3:]
        if paired and tenths(gained := self._stays(paired)) >= 5:
            yield Finding(Tally(Claim.PICKS_UP_PAIRS, cards=paired), self.card / 2 * gained)

    def _defence(self) -> Iterator[Finding]:
        b, w = self.b, self.w
        if isinstance(self.worse.move, Take) and isinstance(self.better.move, Cover):
            if tenths(b.held) >= _CLEAR:
                count = len(table_cards(self.view.table))
                tally = Tally(Claim.HOLDS, better=tenths(b.held), count=count)
                yield Finding(tally, (_TURN + self.card * 2 * count) * b.held)
            return
        claim = Claim.TAKES_LESS_OFTEN if self.view.seat == self.view.defender else Claim.COMES_BACK
        yield from self._more_often(claim, b.took, w.took, -_TURN - 2 * self.card)
        extra = (size(w.mine) - size(b.mine)) * (b.took & w.took)
        yield from self._more(Claim.TAKES_FEWER, extra, self.card)
        if self.opens:
            tally = Tally(Claim.OPENS_RANK, worse=tenths(self.added), opens=self.opens)
            yield Finding(tally, self.card / 2 * self.added)

    def _trumps(self) -> Iterator[Finding]:
        view = self.view
        extra = size(self.b.mine & TRUMPS) - size(self.w.mine & TRUMPS)
        trumps = tuple(card for card in self.saved if card.suit is view.trump)
        if not trumps or tenths(self._stays(trumps) & (extra > 0)) < 5:
            b, w = (self.hand & TRUMPS & ~each.mine != 0 for each in (self.b, self.w))
            # To hear that playing a trump saves one is a riddle, so any plainer claim comes first.
            riddle = not trumps and any(card.suit is view.trump for card in self.shed)
            worth = _TRUMP / (10 if riddle else 1)
            yield from self._more_often(Claim.NEEDS_TRUMP, b, w, -worth)
            yield from self._more(Claim.KEEPS_MORE_TRUMPS, extra, 0.7 * worth)
            return
        given = (self.w.rivals & bits_of(view, *trumps)) != 0
        kept = self._worth_of_trumps(self.b.mine) - self._worth_of_trumps(self.w.mine)
        if tenths(given) >= 5:
            tally = Tally(Claim.GIVES_TRUMP, worse=tenths(given), cards=trumps)
            yield Finding(tally, kept + _THEIR_TRUMP * given)
        else:
            last = size(self.hand & TRUMPS) == 1
            claim = Claim.SAVES_LAST_TRUMP if last else Claim.SAVES_TRUMP
            yield Finding(Tally(claim, cards=trumps), kept)

    def _saved_cards(self) -> Iterator[Finding]:
        view, saved, shed = self.view, self.saved, self.shed
        if not saved or tenths(stays := self._stays(saved[-1:])) < 5:
            return
        card = saved[-1]
        if shed and (card.suit is view.trump) == (shed[0].suit is view.trump):
            if card.rank > shed[0].rank:
                tally = Tally(Claim.SAVES_HIGHER, cards=(card,))
                yield Finding(
                    tally,
                    (_TRUMP_RANK if card.suit is view.trump else _RANK)
                    * (card.rank - shed[0].rank)
                    * stays,
                )
        elif card.rank >= _JACK and card.suit is not view.trump:
            tally = Tally(Claim.SAVES_HIGH_CARD, cards=(card,))
            yield Finding(tally, self._worth(card) * stays)
        yield from self._broken_pair()

    def _broken_pair(self) -> Iterator[Finding]:
        view, ranks = self.view, [card.rank for card in self.saved]
        fellows = tuple(each for each in view.hand if each.rank in ranks)
        rank = bits_of(view, *fellows)
        left = size(self.w.mine & rank)
        broken = (self.b.mine & rank == rank) & (left > 0) & (left < len(fellows))
        if tenths(broken) >= 5:
            worth = self.card / 2 * len(fellows)
            yield Finding(Tally(Claim.SAVES_PAIR, cards=fellows), worth * broken)

    def _later_use(self) -> Iterator[Finding]:
        """A card that only the better move keeps, and that helps to win the next bout."""
        later, cards = self.better.next, self.saved[-1:]
        used = self._stays(cards) & (later.table & bits_of(self.view, *cards) != 0)
        for claim, won in (
            (Claim.SAVES_FOR_DEFENCE, later.held),
            (Claim.SAVES_FOR_ATTACK, later.rival_took),
        ):
            if tenths(used & won) >= 4:
                yield Finding(
                    Tally(claim, tenths(used & won), cards=cards), _NEXT_BOUT * (used & won)
                )

    def _attack(self) -> Iterator[Finding]:
        b, w, before = self.b, self.w, self.better.rivals_before
        yield from self._more_often(
            Claim.FORCES_TAKE, b.rival_took, w.rival_took, _TURN + self.card
        )
        loaded = (size(b.rivals) - size(w.rivals)) * (b.rival_took & w.rival_took)
        yield from self._more(Claim.LOADS_THEM, loaded, self.card / 2)
        spent = [(before & TRUMPS & ~each.rivals) != 0 for each in (b, w)]
        yield from self._more_often(Claim.DRAWS_TRUMP, spent[0], spent[1], _THEIR_TRUMP)
        played = tuple(c for _, c in self.view.table if c and c.suit is self.view.trump)[-3:]
        back = w.rival_took & ~b.rival_took
        if played and tenths(back) >= _CLEAR:
            tally = Tally(
                Claim.RETURNS_TRUMPS, tenths(b.rival_took), tenths(w.rival_took), cards=played
            )
            yield Finding(tally, sum(map(self._worth, played)) * back)

    def _shedding(self) -> Iterator[Finding]:
        b, w, view = self.b, self.w, self.view
        before = self.better.rivals_before
        extra = size(self.hand & w.mine) - size(self.hand & b.mine)
        low = all(card.suit is not view.trump for card in self.shed) or not view.stock
        if isinstance(self.worse.move, Pass) and isinstance(self.better.move, Attack):
            gone = w.mine & ~b.mine & bits_of(view, *self.shed) != 0
            if low and tenths(gone) >= 5:
                yield Finding(Tally(Claim.SHEDS_CARD, cards=self.shed), self.card * extra)
        elif low:
            yield from self._more(Claim.SHEDS_MORE, extra * ~(b.took | w.took), self.card)
        theirs = size(before & b.rivals) - size(before & w.rivals)
        yield from self._more(Claim.LETS_THEM_SHED, theirs, self.card / 2)

    def _last_card(self) -> Iterator[Finding]:
        if turned := self.view.turned:
            b, w, worth = self.better.gets(turned), self.worse.gets(turned), self._worth(turned)
            yield from self._more_often(Claim.GETS_LAST_CARD, b, w, worth + _THEIR_TRUMP, (turned,))

    def _what_follows(self) -> Iterator[Finding]:
        b, w, worth = self.better.next, self.worse.next, (_TURN + self.card) * _NEXT_BOUT
        yield from self._more_often(Claim.GOES_OUT, self.b.out | b.out, self.w.out | w.out, _OUT)
        yield from self._more_often(Claim.NEXT_DEFENCE, b.took, w.took, -worth)
        yield from self._more_often(Claim.NEXT_ATTACK, b.rival_took, w.rival_took, worth)
        good, bad = self.better.mine_later, self.worse.mine_later
        trumps = size(good & TRUMPS) - size(bad & TRUMPS)
        yield from self._more(Claim.NEXT_TRUMPS, trumps, _TRUMP * _NEXT_BOUT)
        yield from self._more(Claim.NEXT_CARDS, size(bad) - size(good), self.card * _NEXT_BOUT / 2)
        out = [each.bout.rival_out | each.next.rival_out for each in (self.better, self.worse)]
        yield from self._more_often(Claim.THEY_GO_OUT, out[0], out[1], -_OUT / 2)
        good, bad = self.better.rivals_later, self.worse.rivals_later
        trumps = size(bad & TRUMPS) - size(good & TRUMPS)
        yield from self._more(Claim.NEXT_THEIR_TRUMPS, trumps, _THEIR_TRUMP * _NEXT_BOUT / 2)
        cards = size(good) - size(bad)
        yield from self._more(Claim.NEXT_THEIR_CARDS, cards, self.card * _NEXT_BOUT / 4)

    def _partner(self) -> Iterator[Finding]:
        b, w = self.b, self.w
        took = [each.next.partner_took for each in (self.better, self.worse)]
        yield from self._more_often(Claim.PARTNER_TAKES, took[0], took[1], -_TURN)
        shed = size(w.partners) - size(b.partners)
        yield from self._more(Claim.PARTNER_SHEDS, shed, self.card)
        trumps = size(b.partners & TRUMPS) - size(w.partners & TRUMPS)
        yield from self._more(Claim.PARTNER_TRUMPS, trumps, _TRUMP)
