"""Which idea a reason teaches."""

from durak_tui.engine.moves import Cover, Exchange, Move, Show, Take, Transfer, cards_of
from durak_tui.engine.view import View
from durak_tui.review.reasons import LOW_STOCK, Claim, Contrast, Cue, Reason, Sequel, Sign, Tally
from durak_tui.review.themes import Theme

_OF_CLAIM = {
    Claim.GETS_LAST_CARD: Theme.LAST_CARD,
    Claim.COMES_BACK: Theme.TRANSFERRING,
    Claim.PARTNER_TAKES: Theme.HELPING_PARTNER,
    Claim.PARTNER_SHEDS: Theme.HELPING_PARTNER,
    Claim.PARTNER_TRUMPS: Theme.HELPING_PARTNER,
    Claim.GOES_OUT: Theme.COUNTING_ENDGAME,
    Claim.THEY_GO_OUT: Theme.COUNTING_ENDGAME,
    Claim.SAVES_TRUMP: Theme.KEEPING_TRUMPS,
    Claim.SAVES_LAST_TRUMP: Theme.KEEPING_TRUMPS,
    Claim.GIVES_TRUMP: Theme.KEEPING_TRUMPS,
    Claim.SAVES_HIGHER: Theme.LOW_CARDS_FIRST,
    Claim.SAVES_HIGH_CARD: Theme.LOW_CARDS_FIRST,
    Claim.SAVES_PAIR: Theme.LEADING_PAIRS,
}
"""The claims that name their idea whatever the two moves are."""


def reason_from(
    view: View, better: Move, worse: Move, evidence: Tally | Contrast, cue: Cue | None
) -> Reason:
    if isinstance(better, Exchange) or isinstance(worse, Exchange):
        theme = Theme.LAST_CARD
    elif isinstance(evidence, Contrast):
        theme = _in_endgame(better, evidence)
    elif isinstance(better, Transfer | Show):
        theme = Theme.TRANSFERRING
    else:
        theme = _OF_CLAIM.get(evidence.claim) or _of_moves(view, better, worse, evidence, cue)
    return Reason(theme, better, worse, evidence, cue, view.stock, not view.table, view.trump)


def _in_endgame(better: Move, contrast: Contrast) -> Theme:
    """All of it takes counting, but some lines turn on an idea that has its own lesson."""
    good, bad = contrast.better.sequel, contrast.worse.sequel
    if good is Sequel.YOU_DRAW:
        return Theme.LAST_CARD
    if good is Sequel.THEY_CANNOT_ADD and isinstance(better, Cover):
        return Theme.CLOSING_RANKS
    if good is Sequel.YOU_KEEP and isinstance(better, Take):
        return Theme.TAKING_EARLY
    if bad is Sequel.THEY_TRANSFER or isinstance(better, Transfer | Show):
        return Theme.TRANSFERRING
    return Theme.KEEPING_TRUMPS if bad is Sequel.THEY_GET_TRUMP else Theme.COUNTING_ENDGAME


def _of_moves(view: View, better: Move, worse: Move, tally: Tally, cue: Cue | None) -> Theme:
    if isinstance(worse, Transfer | Show):
        return Theme.TRANSFERRING
    if isinstance(better, Take):
        about_trumps = tally.claim in (Claim.WASTES_TRUMP, Claim.WINS_BACK)
        early = view.stock > LOW_STOCK
        return Theme.KEEPING_TRUMPS if about_trumps and early else Theme.TAKING_EARLY
    if tally.opens:
        return Theme.CLOSING_RANKS
    if tally.claim in (Claim.NEEDS_TRUMP, Claim.KEEPS_MORE_TRUMPS, Claim.NEXT_TRUMPS):
        return Theme.KEEPING_TRUMPS
    if isinstance(better, Cover):
        return Theme.BEATING_OFF
    if view.table:
        return Theme.THROWING_IN
    good, bad = cards_of(better), cards_of(worse)
    of_one_rank = good[0].rank == bad[0].rank and len(good) != len(bad)
    if of_one_rank or len(good) > len(bad) or (cue and cue.sign is Sign.FOLLOW_UP):
        return Theme.LEADING_PAIRS
    return Theme.WEAK_SPOTS
