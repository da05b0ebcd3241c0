"""Why a move is illegal."""

from collections.abc import Sequence

from durak_tui.engine.cards import ACE, Card, Suit
from durak_tui.engine.moves import Attack, Cover
from durak_tui.engine.refusal import Refusal, Why
from durak_tui.text.cards import card_text, suit_text
from durak_tui.text.language import N_, Language

_RULES = {
    Why.ROUND_OVER: N_("the round is over"),
    Why.NO_SUCH_SEAT: N_("there is no seat {seat} at this table"),
    Why.SEAT_IS_OUT: N_("{name} is out of this round"),
    Why.NOT_A_THROWER: N_("{name} may not add cards: only the attacking side may"),
    Why.OUT_OF_TURN: N_("{name} moved out of turn: {mover} is to move"),
    Why.MUST_LEAD: N_("the table is empty, so the attacker must lead a card"),
    Why.MUST_DEFEND: N_("the defender must answer the open card, or take"),
    Why.MUST_ADD_OR_PASS: N_("an attacker can only add a card or pass"),
    Why.NO_CARDS: N_("the move needs at least one card"),
    Why.CARD_TWICE: N_("{card} cannot be played twice"),
    Why.NOT_HELD: N_("{name} does not hold {card}"),
    Why.SEEN_ELSEWHERE: N_("{name} cannot hold {card}: it has been seen elsewhere"),
    Why.LEAD_ONE_CARD: N_("under these rules a lead is a single card"),
    Why.MIXED_RANKS: N_("cards led together must be of one rank"),
    Why.ADD_ONE_CARD: N_("cards are added to an attack one at a time"),
    Why.RANK_NOT_ON_TABLE: N_("{card} cannot be added: no card of its rank is on the table"),
    Why.NO_ROOM: N_("too many cards: the limit and the defender's hand leave room for {room}"),
    Why.NOT_OPEN: N_("{on} is not an open card on the table"),
    Why.DOES_NOT_COVER: N_("{card} does not cover {on}: {need}"),
    Why.TRANSFER_OFF: N_("these rules do not allow a transfer"),
    Why.TRANSFER_AFTER_COVER: N_("an attack cannot be transferred once a card is covered"),
    Why.TRANSFER_RANK: N_("a transfer needs cards of the attack's rank"),
    Why.TRANSFER_TOO_BIG: N_(
        "the transfer is too big: the limit and the next defender's hand leave room for {room}"
    ),
    Why.TRANSFER_BEFORE_DISCARD: N_("these rules allow no transfer until the first discard"),
    Why.SHOW_OFF: N_("these rules do not allow a transfer by showing a trump"),
    Why.SHOW_TWICE: N_("a trump can be shown only once in a bout"),
    Why.SHOW_CARD: N_("only the trump of the attack's rank can be shown"),
    Why.SHOW_TOO_BIG: N_(
        "a show needs the next defender to hold as many cards as are on the table"
    ),
    Why.EXCHANGE_OFF: N_("these rules do not allow an exchange of the lowest trump"),
    Why.EXCHANGE_NO_STOCK: N_("the stock is gone, so there is no card to exchange for"),
    Why.EXCHANGE_CARD: N_("only the lowest trump, {card}, can be exchanged"),
    Why.EXCHANGE_PLAYED: N_("{card} cannot be exchanged once it has been on the table"),
}
_NOT_ONE_OF = {
    "neighbours": N_("{name} may not add cards: only the defender's neighbours may"),
    "attacker": N_("{name} may not add cards: only the attacker may"),
}
_CLOSED_BY = {
    "neighbours": N_(
        "{name} moved out of turn: only the defender's neighbours may add cards, "
        "that bout is over, and {mover} is to lead"
    ),
    "attacker": N_(
        "{name} moved out of turn: only the attacker may add cards, "
        "that bout is over, and {mover} is to lead"
    ),
}
_HIGHER = {
    Suit.CLUBS: N_("it needs a higher club or a trump ({trump})"),
    Suit.DIAMONDS: N_("it needs a higher diamond or a trump ({trump})"),
    Suit.HEARTS: N_("it needs a higher heart or a trump ({trump})"),
    Suit.SPADES: N_("it needs a higher spade or a trump ({trump})"),
}


def refusal_text(
    lang: Language, refusal: Refusal, names: Sequence[str] = (), *, as_in_files: bool = False
) -> str:
    """The rule that a move breaks. Without `names`, players go by their seat's number."""
    move, why = refusal.move, refusal.why

    def show(card: Card) -> str:
        return str(card) if as_in_files else card_text(lang, card)

    def name(seat: int) -> str:
        return names[seat] if names else lang("seat {seat}").format(seat=seat)

    rule = _RULES[why]
    if (throwers := refusal.rules.throwers) != "all" and isinstance(move, Attack):
        if why is Why.NOT_A_THROWER:
            rule = _NOT_ONE_OF[throwers]
        elif why is Why.OUT_OF_TURN and refusal.between_bouts:
            rule = _CLOSED_BY[throwers]
    return lang(rule).format(
        seat=move.seat,
        name="" if why is Why.NO_SUCH_SEAT else name(move.seat),
        mover=name(refusal.to_move),
        card=show(refusal.card) if refusal.card else "",
        on=show(move.on) if isinstance(move, Cover) else "",
        need=_need(lang, refusal, move.on) if isinstance(move, Cover) else "",
        room=refusal.room,
    )


def _need(lang: Language, refusal: Refusal, attack: Card) -> str:
    if attack.suit is refusal.trump:
        need = (
            lang("nothing beats the ace of trumps")
            if attack.rank == ACE
            else lang("it needs a higher trump ({trump})")
        )
    elif attack.rank == ACE:
        need = lang("it needs a trump ({trump})")
    elif refusal.rules.cover == "any-suit":
        need = lang("it needs a higher card or a trump ({trump})")
    else:
        need = lang(_HIGHER[attack.suit])
    return need.format(trump=suit_text(lang, refusal.trump))
