"""The words for the ideas that errors are sorted into."""

from durak_tui.engine.moves import Attack, Cover, Exchange, Pass, Show, Take, Transfer, cards_of
from durak_tui.review.reasons import Claim, Contrast, Reason, Sequel, Tally
from durak_tui.review.themes import Theme
from durak_tui.text.language import N_, Language

THEMES = {
    Theme.LOW_CARDS_FIRST: (
        N_("Low cards first"),
        N_("Play the lowest card that does the job, and keep the high ones."),
    ),
    Theme.THROWING_IN: (
        N_("Throwing in"),
        N_("Before you say done, look for a card that you can add."),
    ),
    Theme.KEEPING_TRUMPS: (
        N_("Keeping trumps"),
        N_("Play another suit when you can, and save your trumps for the end."),
    ),
    Theme.BEATING_OFF: (
        N_("Beating off an attack"),
        N_("If you can cover cheaply, do: beating off an attack wins you the lead."),
    ),
    Theme.TAKING_EARLY: (
        N_("Taking early"),
        N_("Before you cover, add up the whole defence. If it needs your best cards, take."),
    ),
    Theme.LEADING_PAIRS: (
        N_("Leading pairs"),
        N_("Lead a rank that you hold several of: they have to beat them all."),
    ),
    Theme.CLOSING_RANKS: (
        N_("Leaving nothing to add"),
        N_("Cover with a rank that is on the table, or one that they cannot hold."),
    ),
    Theme.WEAK_SPOTS: (
        N_("Finding the weak spot"),
        N_("Lead what is hardest for them to beat: if they take, they lose their turn."),
    ),
    Theme.TRANSFERRING: (
        N_("Transferring"),
        N_("Before you cover or take, see whether you can pass the attack on."),
    ),
    Theme.LAST_CARD: (
        N_("The last card"),
        N_("With few cards to draw, count who gets the last, a trump: the attacker draws first."),
    ),
    Theme.HELPING_PARTNER: (
        N_("Helping your partner"),
        N_("Ask what your move leaves your partner to do."),
    ),
    Theme.COUNTING_ENDGAME: (
        N_("Counting the endgame"),
        N_("Work out their cards from those that are gone, and try each move in your head."),
    ),
}
"""Each one's name, and what to do next time."""

_AHEAD = N_("Look one bout ahead, and choose what leaves you the stronger attack.")
_GUARD = N_("Look one bout ahead, and keep an answer to their next attack.")
_SHED = N_("Choose the move that lets you get rid of more cards.")
_TAKE_AT_ONCE = N_("If you cannot beat all that may come, take before the pile grows.")
_NO_TRANSFER = N_("Do not transfer if it costs a good card, or is likely to come back.")
_WELCOME = N_("When they attack with cards that you want, take them.")
_KEEP_AN_ANSWER = N_("Work out their cards, and keep an answer to each.")
_STOP_THEM = N_(
    "When they have few cards left, check that your move does not let them play them all."
)
_OF_EVIDENCE: dict[Claim | Sequel, str] = {
    Claim.TAKES_ANYWAY: _TAKE_AT_ONCE,
    Claim.SHOWS_CARD: _TAKE_AT_ONCE,
    Claim.PICKS_UP_GOOD_CARDS: _WELCOME,
    Claim.PICKS_UP_PAIRS: _WELCOME,
    Claim.WINS_BACK: N_("Remember that taking also brings back the trumps that you covered with."),
    Claim.RETURNS_TRUMPS: N_("Once they have spent trumps, stop, and let those go to the discard."),
    Claim.SAVES_PAIR: N_("Play your single cards first, and keep cards of one rank together."),
    Claim.GOES_OUT: N_("Near the end, plan how each of your cards will leave your hand."),
    Claim.SHEDS_MORE: _SHED,
    Claim.NEXT_CARDS: _SHED,
    Claim.NEXT_ATTACK: _AHEAD,
    Claim.NEXT_THEIR_TRUMPS: _AHEAD,
    Claim.NEXT_THEIR_CARDS: _AHEAD,
    Sequel.THEY_TAKE_NEXT: _AHEAD,
    Claim.SAVES_FOR_ATTACK: _AHEAD,
    Claim.NEXT_DEFENCE: _GUARD,
    Claim.SAVES_FOR_DEFENCE: _GUARD,
    Claim.PARTNER_TAKES: N_("Think who is attacked next, and spare your partner if you can."),
    Claim.PARTNER_SHEDS: N_("Put ranks on the table that your partner can add to."),
    Claim.PARTNER_TRUMPS: N_("Do the work yourself if it lets your partner save a trump."),
    Claim.THEY_GO_OUT: _STOP_THEM,
    Claim.NEXT_TRUMPS: N_("Look one bout ahead, and see what it will cost you in trumps."),
    Sequel.YOU_GO_OUT: N_("With few cards left, first look for a way to play them all."),
    Sequel.UNBEATABLE: N_("Attack first with what they cannot beat: if they take, you lead again."),
    Sequel.THEY_TAKE: THEMES[Theme.WEAK_SPOTS][1],
    Sequel.THEY_SPEND: N_("Attack with a card that they can beat only with a trump."),
    Sequel.THEY_CANNOT_ADD: N_("Work out their ranks, and keep those off the table."),
    Sequel.YOU_HOLD: N_(
        "Work out all that they can add, and plan an answer to each before you choose."
    ),
    Sequel.KEPT_TO_COVER: _KEEP_AN_ANSWER,
    Sequel.YOU_HOLD_NEXT: _KEEP_AN_ANSWER,
    Sequel.KEPT_TO_ATTACK: N_("Save a card that they cannot beat until it wins you the lead."),
    Sequel.YOU_SHED: N_("Get rid of your weak cards while you have the chance."),
    Sequel.YOU_KEEP: N_("Spend a trump at the end only if it wins you the bout."),
}
"""What to do next time, where the evidence says more than its theme does."""


def theme_name(lang: Language, theme: Theme) -> str:
    return lang(THEMES[theme][0])


def theme_advice(lang: Language, theme: Theme) -> str:
    return lang(THEMES[theme][1])


def advice_text(lang: Language, reason: Reason) -> str:
    """What to do next time. An idea can be got wrong in more than one way."""
    return lang(_of_a_house_rule(reason) or _of_evidence(reason) or _of_moves(reason))


def _of_a_house_rule(reason: Reason) -> str | None:
    if isinstance(reason.better, Exchange):
        return N_("Exchange the lowest trump while the turned-up card is still there.")
    if isinstance(reason.worse, Exchange):
        return N_("Before you exchange, see whether the lowest trump is of more use to you now.")
    return None


def _of_evidence(reason: Reason) -> str | None:
    if reason.theme is Theme.TRANSFERRING:
        return None
    if isinstance(evidence := reason.evidence, Contrast):
        if evidence.worse.sequel is Sequel.THEY_GO_OUT:
            return _STOP_THEM
        return (
            None if reason.theme is Theme.TAKING_EARLY else _OF_EVIDENCE.get(evidence.better.sequel)
        )
    if reason.theme is Theme.LEADING_PAIRS:
        if isinstance(reason.better, Take):
            return N_("Pick up a card or two rather than break up a pair.")
        if evidence.claim is not Claim.SAVES_PAIR:
            return None
    return _OF_EVIDENCE.get(evidence.claim)


def _of_moves(reason: Reason) -> str:
    claim = reason.evidence.claim if isinstance(reason.evidence, Tally) else None
    better, worse = cards_of(reason.better), cards_of(reason.worse)
    later = claim in (Claim.NEEDS_TRUMP, Claim.KEEPS_MORE_TRUMPS)
    later &= not reason.plays_trump(reason.worse)
    match reason.theme, reason.better, reason.worse:
        case Theme.TRANSFERRING, _, Attack():
            return N_("Lead a rank that they are unlikely to hold, so that it cannot come back.")
        case Theme.TRANSFERRING, Cover() | Take(), Transfer() | Show():
            return _NO_TRANSFER
        case Theme.TRANSFERRING, _, Transfer() | Show():
            return N_("Choose the transfer that is hardest to answer and costs you least.")
        case Theme.THROWING_IN, _, _ if reason.plays_trump(reason.better):
            return N_("A trump can be worth adding, if they must take it or give a higher one.")
        case Theme.BEATING_OFF, _, Take() if reason.plays_trump(reason.better):
            return N_("Beating off an attack can be worth a trump: it wins you the lead.")
        case Theme.THROWING_IN, _, Pass() if claim is Claim.FORCES_TAKE:
            return N_("Add a card that they can hardly beat: if they take, they lose their turn.")
        case Theme.THROWING_IN, Pass(), _:
            return N_("Do not add a card that helps them, or that you will need yourself.")
        case Theme.THROWING_IN, _, Attack():
            return N_("Add first the card that is hardest for them to beat.")
        case Theme.TAKING_EARLY, _, _ if claim is Claim.TAKES_FEWER:
            return _TAKE_AT_ONCE
        case Theme.TAKING_EARLY, _, Transfer() | Show():
            return _NO_TRANSFER
        case Theme.KEEPING_TRUMPS, Take(), _:
            return N_("Early in the round, pick up a few cards rather than lose a trump.")
        case Theme.KEEPING_TRUMPS, Attack(), _ if later:
            return N_("Choose an attack that you can carry through without a trump.")
        case Theme.KEEPING_TRUMPS, Cover(), _ if later:
            return N_("Before you cover, ask what may come next, and whether it needs a trump.")
        case Theme.KEEPING_TRUMPS, Pass(), _:
            return N_("Do not throw in a trump just because you can.")
        case Theme.LEADING_PAIRS, _, _ if set(better) < set(worse):
            return N_("Lead only part of a rank: you can add the rest once you see their answer.")
        case Theme.LEADING_PAIRS, _, _ if set(better) > set(worse):
            return N_("Lead cards of one rank together, so that they have to beat them all.")
        case Theme.BEATING_OFF, _, Cover():
            return N_("Before you cover, plan an answer to every card that may come.")
        case Theme.WEAK_SPOTS, _, _ if claim is Claim.DRAWS_TRUMP:
            return _OF_EVIDENCE[Sequel.THEY_SPEND]
    return THEMES[reason.theme][1]
