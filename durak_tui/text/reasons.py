"""The sentences that say why one move is better than another.

`{better}` and `{worse}` are clauses such as "if you take,", and a sentence gets its capital letter
afterwards. `{b}` and `{w}` say how often something happens after each, and `{less}` is the rarer.
"""

import re

from durak_tui.engine.moves import Move, cards_of
from durak_tui.review.reasons import (
    LOW_STOCK,
    Branch,
    Claim,
    Cue,
    Reason,
    Sequel,
    Sign,
    Tally,
    fights_on,
)
from durak_tui.text.cards import card_text, cards_text
from durak_tui.text.language import N_, Language
from durak_tui.text.move_phrases import move_phrases

CLAIMS = {
    Claim.TAKES_ANYWAY: N_("{worse} you still end up taking {w}, with {more} than now."),
    Claim.SHOWS_CARD: N_("{worse} you still end up taking {w}, and have shown them {cards}."),
    Claim.WASTES_TRUMP: N_(
        "Beating off this attack costs you the trump {cards}. If you take, you keep it."
    ),
    Claim.WINS_BACK: N_(
        "Beating off this attack costs you {trumps}. If you take, you get {cards} back."
    ),
    Claim.COSTS_TRUMPS: N_(
        "Beating off the whole attack usually costs you {trumps}. If you take, you lose none."
    ),
    Claim.COSTS_HIGH_CARDS: N_(
        "Beating off the whole attack usually costs you {cards}. Taking saves your high cards."
    ),
    Claim.PICKS_UP_GOOD_CARDS: N_(
        "{better} you gain {cards}, well worth having. {worse} you miss that {w}."
    ),
    Claim.PICKS_UP_PAIRS: N_("{better} you pair up {cards} with what you hold, to lead later."),
    Claim.HOLDS: N_(
        "{better} you beat off the attack {b}. "
        "If you take, you pick up {at_least} and lose your turn."
    ),
    Claim.TAKES_LESS_OFTEN: N_("{worse} you end up taking {w}; {better} {less}."),
    Claim.OPENS_RANK: N_("{worse} they do add one {w}. {better} you do not give them that chance."),
    Claim.COMES_BACK: N_(
        "{worse} it is transferred back to you and you take {w}; {better} {less}."
    ),
    Claim.TAKES_FEWER: N_("{worse} you pick up {more} than {plain_better} ({b})."),
    Claim.FORCES_TAKE: N_("{better} they end up taking {b}; {worse} {less}."),
    Claim.LOADS_THEM: N_("{better} they pick up {more} than {plain_worse} ({b})."),
    Claim.RETURNS_TRUMPS: N_("{worse} they take {w}, and so get {cards} back; {better} {less}."),
    Claim.DRAWS_TRUMP: N_("{better} they spend a trump {b}; {worse} {less}."),
    Claim.SAVES_TRUMP: N_("{worse} you spend a trump. {better} you keep {cards} for later."),
    Claim.SAVES_LAST_TRUMP: N_(
        "{worse} you have no trumps left. {better} you keep {cards} for later."
    ),
    Claim.GIVES_TRUMP: N_(
        "{worse} your trump ends up in their hand {w}. {better} you keep {cards}."
    ),
    Claim.NEEDS_TRUMP: N_("{worse} this bout goes on to cost you a trump {w}; {better} {less}."),
    Claim.KEEPS_MORE_TRUMPS: N_(
        "{better} you end the bout with {more_trumps} than {plain_worse} ({b})."
    ),
    Claim.SAVES_HIGHER: N_("{better} you use up a lower card, and save {cards} for later."),
    Claim.SAVES_HIGH_CARD: N_(
        "{worse} you part with a high card. {better} you save {cards} for later."
    ),
    Claim.SAVES_PAIR: N_(
        "{worse} you break up {cards}. {better} you keep them to attack with together."
    ),
    Claim.SAVES_FOR_DEFENCE: N_(
        "{better} you keep {cards}, and it helps beat the next attack {b}. {worse} it is gone."
    ),
    Claim.SAVES_FOR_ATTACK: N_(
        "{better} you keep {cards}, and make them take with it next bout {b}. {worse} it is gone."
    ),
    Claim.SHEDS_CARD: N_("{better} you get rid of it now. {worse} it stays in your hand."),
    Claim.SHEDS_MORE: N_("{better} you get rid of {more} than {plain_worse} ({b})."),
    Claim.LETS_THEM_SHED: N_("{worse} they get rid of {more} than {plain_better} ({b})."),
    Claim.GETS_LAST_CARD: N_(
        "{better} you get the turned-up trump, {cards}, within two bouts {b}; {worse} {less}."
    ),
    Claim.GOES_OUT: N_("{better} you are out of cards within two bouts {b}; {worse} {less}."),
    Claim.NEXT_DEFENCE: N_("{worse} you end up taking in the next bout {w}; {better} {less}."),
    Claim.NEXT_ATTACK: N_("{better} they end up taking in the next bout {b}; {worse} {less}."),
    Claim.NEXT_TRUMPS: N_(
        "{better} you end the next bout with {more_trumps} than {plain_worse} ({b})."
    ),
    Claim.NEXT_CARDS: N_("{better} you end the next bout with {fewer} than {plain_worse} ({b})."),
    Claim.THEY_GO_OUT: N_(
        "{worse} an opponent is out of cards within two bouts {w}; {better} {less}."
    ),
    Claim.NEXT_THEIR_TRUMPS: N_(
        "{worse} they end the next bout with {more_trumps} than {plain_better} ({b})."
    ),
    Claim.NEXT_THEIR_CARDS: N_(
        "{better} they end the next bout with {more} than {plain_worse} ({b})."
    ),
    Claim.PARTNER_TAKES: N_("{worse} your partner takes in the next bout {w}; {better} {less}."),
    Claim.PARTNER_SHEDS: N_("{better} your partner gets rid of {more} than {plain_worse} ({b})."),
    Claim.PARTNER_TRUMPS: N_("{better} your partner keeps {more_trumps} than {plain_worse} ({b})."),
}

SEQUELS = {
    Sequel.YOU_GO_OUT: N_("you go out in this bout"),
    Sequel.THEY_GO_OUT: N_("they go out in this bout"),
    Sequel.UNBEATABLE: N_("they have nothing to beat {cards}"),
    Sequel.THEY_TAKE: N_("they end up taking"),
    Sequel.THEY_BEAT: N_("they beat off the attack with {cards}"),
    Sequel.THEY_SPEND: N_("you draw out their {cards}"),
    Sequel.THEY_TRANSFER: N_("they transfer the attack to you"),
    Sequel.THEY_OVERLOAD: N_("they add {cards} and you take"),
    Sequel.THEY_ADD: N_("they get to add {cards}"),
    Sequel.THEY_CANNOT_ADD: N_("they cannot add {cards}"),
    Sequel.THEY_KEEP: N_("they still hold {cards}"),
    Sequel.THEY_GET_TRUMP: N_("your trump ends up in their hand"),
    Sequel.YOU_TAKE: N_("you pick up {pile}"),
    Sequel.YOU_HOLD: N_("you beat off the attack"),
    Sequel.YOU_DRAW: N_("you get the turned-up {cards}"),
    Sequel.THEY_DRAW: N_("they get {cards}"),
    Sequel.YOU_SPEND: N_("this bout costs you {cards}"),
    Sequel.YOU_KEEP: N_("you keep {cards} for the last bouts"),
    Sequel.YOU_SHED: N_("you get rid of {cards}"),
    Sequel.LEFT_WITH: N_("you are left with {cards}"),
    Sequel.KEPT_TO_COVER: N_("you keep {card} to beat {on} later"),
    Sequel.KEPT_TO_ATTACK: N_("you keep {cards} for an attack that they cannot beat"),
    Sequel.NO_ANSWER: N_("you have no answer when {cards} comes"),
    Sequel.STUCK_WITH: N_("you never get rid of {cards}"),
    Sequel.YOU_HOLD_NEXT: N_("you beat off their next attack"),
    Sequel.YOU_TAKE_NEXT: N_("you take in the next bout"),
    Sequel.THEY_HOLD_NEXT: N_("they beat off your next attack"),
    Sequel.THEY_TAKE_NEXT: N_("they take in the next bout"),
    Sequel.YOU_FINISH: N_("you go out first, ending with {cards}"),
    Sequel.NEITHER_FIRST: N_("neither of you goes out first"),
    Sequel.TRUMPS_LEFT: N_("a few bouts on you have {trumps}"),
    Sequel.CARDS_LEFT: N_("a few bouts on you hold {hand}"),
}

_OF_ITS_OWN_CARD = {
    Sequel.UNBEATABLE: N_("they cannot beat it"),
    Sequel.YOU_SPEND: N_("you use it up too soon"),
    Sequel.YOU_SHED: N_("you are rid of that card"),
}
"""For a sequel whose one card the move has just named."""

_RESULTS = {
    1: N_("{move} {sequel}: a sure win."),
    0.5: N_("{move} {sequel}: a draw."),
    0: N_("{move} {sequel}: they can force a win."),
    None: "{move} {sequel}.",
}

SIGNS = {
    Sign.KNOWN_RANK: N_("You know that they hold {cards}."),
    Sign.KNOWN_BEATER: N_("You know that they hold {cards}."),
    Sign.FOLLOW_UP: N_("You have {cards} to add afterwards."),
    Sign.NO_ANSWER: N_("You have nothing left to beat {cards}."),
    Sign.NOTHING_NEW: N_("{cards} gives them nothing new to add."),
    Sign.THEIR_HAND: N_("Counting shows their hand: {cards}."),
}

_RANKS = (
    N_("twos"), N_("threes"), N_("fours"), N_("fives"), N_("sixes"), N_("sevens"), N_("eights"),
    N_("nines"), N_("tens"), N_("jacks"), N_("queens"), N_("kings"), N_("aces"),
)  # fmt: skip
"""As they stand in "lets them add nines"."""
DEAR_DEFENCES = (Claim.WASTES_TRUMP, Claim.WINS_BACK, Claim.COSTS_TRUMPS, Claim.COSTS_HIGH_CARDS)


def why_text(lang: Language, reason: Reason) -> str:
    """What each of the two moves leads to. While cards are hidden, the cue comes with it."""
    better, worse = (
        deed.if_you for deed in move_phrases(lang, reason.better, reason.worse, reason.leading)
    )
    if isinstance(evidence := reason.evidence, Tally):
        return _sentences(
            _tally_text(lang, reason, evidence, better, worse), cue_text(lang, reason.cue)
        )
    unproved = evidence.better.result is None and evidence.worse.result is None
    return _sentences(
        _branch_text(lang, better, reason.better, evidence.better),
        _branch_text(lang, worse, reason.worse, evidence.worse),
        lang("This is likely, but not proved.") * unproved,
    )


def cue_text(lang: Language, cue: Cue | None) -> str:
    return lang(SIGNS[cue.sign]).format(cards=cards_text(lang, cue.cards)) if cue else ""


def _sentences(*parts: str) -> str:
    """Those that are not empty, each sentence with its capital."""
    return re.sub(r"(?:^|\. )\w", lambda start: start[0].upper(), " ".join(filter(None, parts)))


def trumps_text(lang: Language, trumps: int) -> str:
    return lang.plural("{n} trump", "{n} trumps", trumps)


def _tally_text(lang: Language, reason: Reason, tally: Tally, better: str, worse: str) -> str:
    fought, card = fights_on(reason.better, reason.worse), cards_text(lang, cards_of(reason.worse))
    if fought:
        worse = lang("{if_you_cover} and fight on").format(if_you_cover=worse)
    opening = f"{worse},"
    if tally.opens:
        opens = lang("Covering with {card} lets them add {rank}.")
        then = lang("if you fight on,") if fought else lang.within("after that move", "then")
        opening = f"{opens.format(card=card, rank=lang(_RANKS[tally.opens - 2]))} {then}"
    text = lang(_wording(reason, tally.claim)).format(
        better=f"{better},",
        worse=opening,
        plain_better=better,
        plain_worse=worse,
        b=_often(lang, tally.better),
        w=_often(lang, tally.worse),
        less=_seldom(lang, min(tally.better, tally.worse)),
        cards=cards_text(lang, tally.cards),
        more=lang.plural("{n} more card", "{n} more cards", tally.count),
        fewer=lang.plural("{n} card fewer", "{n} cards fewer", tally.count),
        at_least=lang.plural("at least {n} card", "at least {n} cards", tally.count),
        trumps=trumps_text(lang, tally.count),
        more_trumps=lang.plural("{n} more trump", "{n} more trumps", tally.count),
    )
    if tally.claim not in DEAR_DEFENCES:
        return text
    if tally.worse >= 5:
        return _sentences(
            text, lang("Besides, the defence fails {w}.").format(w=_often(lang, tally.worse))
        )
    few = lang.plural(
        "With only {n} card left to draw, that is hard to make up.",
        "With only {n} cards left to draw, that is hard to make up.",
        reason.stock,
    )
    return _sentences(text, few * (0 < reason.stock <= LOW_STOCK))


def _wording(reason: Reason, claim: Claim) -> str:
    """A trump that one of the moves plays itself is never passed over, or told as a later cost."""
    if claim is Claim.NEEDS_TRUMP and reason.plays_trump(reason.worse):
        return N_("{worse} you play a trump at once. {better} this bout costs you one {less}.")
    if claim is Claim.FORCES_TAKE and reason.plays_trump(reason.better):
        return N_("{better} they end up taking {b}, which is worth a trump; {worse} {less}.")
    if claim is Claim.DRAWS_TRUMP and reason.plays_trump(reason.better):
        return N_("{better} your trump draws one of theirs {b}; {worse} they spend one {less}.")
    return CLAIMS[claim]


def _branch_text(lang: Language, if_you: str, move: Move, branch: Branch) -> str:
    named = [card_text(lang, card) for card in branch.cards]
    wording = SEQUELS[branch.sequel]
    if len(named) == 1 and branch.cards == cards_of(move):
        wording = _OF_ITS_OWN_CARD.get(branch.sequel, wording)
    sequel = lang(wording).format(
        cards=" ".join(named),
        pile=lang.plural("a pile of {n} card", "a pile of {n} cards", len(named)),
        hand=lang.plural("{n} card", "{n} cards", len(named)),
        trumps=trumps_text(lang, len(named)) if named else lang("no trumps"),
        **dict(zip(("card", "on"), named, strict=False)),
    )
    return lang(_RESULTS[branch.result]).format(move=f"{if_you},", sequel=sequel)


def _often(lang: Language, tenths: int) -> str:
    if tenths == 10:
        return lang("nearly always")
    if tenths == 0:
        return lang("almost never")
    return lang.plural("{n} time in 10", "{n} times in 10", tenths)


def _seldom(lang: Language, tenths: int) -> str:
    often = _often(lang, tenths)
    return lang("only {often}").format(often=often) if 0 < tenths <= 5 else often
