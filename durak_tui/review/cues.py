"""What the seat could have noticed at the table, that points to a reason's better move."""

from collections.abc import Iterator

from durak_tui.engine.cards import Card, Cards, open_cards, table_cards
from durak_tui.engine.moves import Attack, Cover, Move, cards_of
from durak_tui.engine.rules import HAND_SIZE, covers, side
from durak_tui.engine.view import View, unseen
from durak_tui.review.playouts import Playouts, bits_of
from durak_tui.review.reasons import Claim, Continuation, Cue, Sign, Tally
from durak_tui.review.tallies import tenths

_HARDER_ATTACK = (Claim.FORCES_TAKE, Claim.DRAWS_TRUMP, Claim.LOADS_THEM, Claim.SHEDS_MORE)


def cue_for(better: Playouts, worse: Move, tally: Tally) -> Cue | None:
    """While cards are hidden, the first cue that bears on the tally's claim."""
    found = _candidates(better, worse, tally)
    return next((Cue(sign, cards[:3]) for sign, cards in found if cards), None)


def counted_hand(line: Continuation) -> Cue | None:
    """In an endgame, the other hand, if it is small enough to take in."""
    hand = max((hand for seat, hand in enumerate(line.start.hands) if seat != line.seat), key=len)
    return Cue(Sign.THEIR_HAND, hand) if 0 < len(hand) <= HAND_SIZE else None


def _candidates(better: Playouts, worse: Move, tally: Tally) -> Iterator[tuple[Sign, Cards]]:
    view, move = better.view, better.move
    if tally.claim in (Claim.TAKES_ANYWAY, Claim.SHOWS_CARD) and isinstance(worse, Cover):
        rest = tuple(card for card in view.hand if card != worse.card)
        others = (card for card in open_cards(view.table) if card != worse.on)
        yield Sign.NO_ANSWER, tuple(card for card in others if not _beaters(view, rest, card))[:1]
    if tally.opens:
        yield Sign.KNOWN_RANK, _of_rank(_known_to_rivals(view), tally.opens)
        if isinstance(move, Cover) and _opens_nothing(view, move.card):
            yield Sign.NOTHING_NEW, (move.card,)
    if not isinstance(worse, Attack):
        return
    theirs = view.known[view.defender]
    if tally.claim is Claim.COMES_BACK:
        yield Sign.KNOWN_RANK, _of_rank(theirs, worse.cards[0].rank)
    if tally.claim in _HARDER_ATTACK and isinstance(move, Attack):
        if not view.table and move.cards[0].rank != worse.cards[0].rank:
            fellows = (c for c in _of_rank(view.hand, move.cards[0].rank) if c not in move.cards)
            table = better.bout.table
            yield (
                Sign.FOLLOW_UP,
                tuple(c for c in fellows if tenths(table & bits_of(view, c) != 0) >= 4),
            )
        plain = tuple(card for card in theirs if card.suit is not view.trump)
        if len(worse.cards) == 1 and not all(_beaters(view, plain, c) for c in cards_of(move)):
            yield Sign.KNOWN_BEATER, _beaters(view, plain, worse.cards[0])[:1]


def _beaters(view: View, hand: Cards, attack: Card) -> Cards:
    return tuple(card for card in hand if covers(card, attack, view.trump, view.rules))


def _of_rank(cards: Cards, rank: int) -> Cards:
    return tuple(card for card in cards if card.rank == rank)


def _known_to_rivals(view: View) -> Cards:
    ours = side(view.rules, len(view.counts), view.seat)
    return tuple(
        card for seat, known in enumerate(view.known) if seat not in ours for card in known
    )


def _opens_nothing(view: View, card: Card) -> bool:
    there = _of_rank(tuple(table_cards(view.table)), card.rank)
    return bool(there) or not _of_rank(unseen(view) + _known_to_rivals(view), card.rank)
