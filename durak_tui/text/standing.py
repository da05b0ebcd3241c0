"""The words for a rating and a score, and for what a round did to them."""

from durak_tui.progress.rating import Rating
from durak_tui.progress.record import Tally, Unrated
from durak_tui.progress.standing import Change, Standing
from durak_tui.text.cards import NAME_WIDTH
from durak_tui.text.language import N_, Language
from durak_tui.text.levels import level_name
from durak_tui.text.plain import clean, clip

_UNRATED = {
    Unrated.ASSISTED: N_("Not rated: this round had help"),
    Unrated.KNOWN_DEAL: N_("Not rated: you may know these cards"),
    Unrated.OTHER_BOT: N_("Not rated: this bot has no rating"),
}
"""The other reasons hold for the whole table, and would be tiresome after every round."""


def rating_text(lang: Language, rating: Rating) -> str:
    told = lang("Rating about {value}") if rating.provisional else lang("Rating {value}")
    return told.format(value=round(rating.value))


def match_text(lang: Language, level: str) -> str:
    return lang("An even game: {level}").format(level=level_name(lang, level))


def tally_text(tally: Tally) -> str:
    return "-".join(map(str, (tally.won, tally.lost, tally.drawn)[: 3 if tally.drawn else 2]))


def standing_text(lang: Language, standing: Standing) -> str:
    change = standing.change
    if isinstance(change, Change):
        return f"{rating_text(lang, change.rating)} ({change.gain:+})".replace("-", "−")
    if standing.friends:
        scores = ", ".join(
            f"{clip(clean(name), NAME_WIDTH)} {tally.won}-{tally.lost}"
            for name, tally in standing.friends.items()
        )
        return lang("All your rounds against {scores}").format(scores=scores)
    return lang(_UNRATED[change]) if change in _UNRATED else ""


def advice_text(lang: Language, standing: Standing) -> str:
    level = standing.change.match if isinstance(standing.change, Change) else None
    return match_text(lang, level) if level else ""
