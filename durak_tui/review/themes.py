"""The ideas that errors are sorted into. Each has a lesson."""

from enum import StrEnum


class Theme(StrEnum):
    """In the order of the course. The values are stored and printed, so they never change."""

    LOW_CARDS_FIRST = "low-cards-first"
    """Lead, add and cover with the lowest card that does the job, and keep the high ones."""
    THROWING_IN = "throwing-in"
    """Add a card to get rid of it or to break the defence, but do not help the defender."""
    KEEPING_TRUMPS = "keeping-trumps"
    """Do not lead, add or spend a trump when another move does as well."""
    BEATING_OFF = "beating-off"
    """Do not take an attack that can be beaten cheaply: holding it wins the lead."""
    TAKING_EARLY = "taking-early"
    """Take at once when the defence would fail anyway, or would cost the best cards."""
    LEADING_PAIRS = "leading-pairs"
    """Lead a rank that you hold twice, and do not break a pair for nothing."""
    CLOSING_RANKS = "closing-ranks"
    """Cover with a rank that the attackers cannot add to."""
    WEAK_SPOTS = "weak-spots"
    """Attack with what the defender cannot beat, or can beat only with a trump."""
    TRANSFERRING = "transferring"
    """Pass an attack on when that is cheaper than beating it, unless it would come back."""
    LAST_CARD = "last-card"
    """Count the draws, so that the turned-up trump comes to you."""
    HELPING_PARTNER = "helping-partner"
    """Choose the move that is best for the team, not for your own hand."""
    COUNTING_ENDGAME = "counting-endgame"
    """With the stock gone every card is known, so work the line out."""
