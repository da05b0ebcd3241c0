"""The words for a rating and a score, for what a round did to them, and for a friend's deal."""

from rich.cells import set_cell_size

from durak_tui.learn.own_games import Unrated, WinCount
from durak_tui.learn.rating import Rating
from durak_tui.learn.stats import RatingChange, RoundResult
from durak_tui.match.branches import outcome_of
from durak_tui.replay.lines import Outcome
from durak_tui.replay.record import Replay
from durak_tui.text.cards import NAME_WIDTH, level_name
from durak_tui.text.language import N_, Language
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


def tally_text(tally: WinCount) -> str:
    return "-".join(map(str, (tally.won, tally.lost, tally.drawn)[: 3 if tally.drawn else 2]))


def result_text(lang: Language, result: RoundResult) -> str:
    change = result.change
    if isinstance(change, RatingChange):
        return f"{rating_text(lang, change.rating)} ({change.gain:+})".replace("-", "−")
    if result.friends:
        scores = ", ".join(
            f"{clip(clean(name), NAME_WIDTH)} {tally.won}-{tally.lost}"
            for name, tally in result.friends.items()
        )
        return lang("All your rounds against {scores}").format(scores=scores)
    return lang(_UNRATED[change]) if change in _UNRATED else ""


def advice_text(lang: Language, result: RoundResult) -> str:
    level = result.change.match if isinstance(result.change, RatingChange) else None
    return match_text(lang, level) if level else ""


_COLUMN = 20


def comparison(lang: Language, replay: Replay) -> list[str]:
    """The lines of a two-column table, once the round of a challenge is over. Otherwise none."""
    header, origin = replay.header, replay.header.origin
    own = outcome_of(replay.rounds[0]) if len(replay.rounds) == 1 else None
    if not (own and origin and origin.kind == "challenge" and origin.players and header.people):
        return []
    seat = header.people[0]
    if seat >= len(origin.players):
        return []
    columns = (
        [lang("You"), *_column(lang, own, seat)],
        [clean(origin.players[seat].name), *_column(lang, origin.outcome, seat)],
    )
    rows = zip(*columns, strict=True)
    return [" │ ".join(set_cell_size(clip(cell, _COLUMN), _COLUMN) for cell in row) for row in rows]


def _column(lang: Language, result: Outcome | None, seat: int) -> list[str]:
    if result is None:
        return [lang("unfinished"), "", ""]
    verdict = (
        lang("drew") if not result.durak else lang("lost") if seat in result.durak else lang("won")
    )
    left = sum(held for at, held in enumerate(result.held) if at in result.durak)
    return [
        verdict,
        lang.plural("{n} move", "{n} moves", result.moves),
        lang.plural("durak held {n} card", "durak held {n} cards", left) if result.durak else "",
    ]
