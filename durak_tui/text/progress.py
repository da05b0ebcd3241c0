"""The words for the user's progress, which its screen and `durak-tui stats` share."""

from collections.abc import Iterator
from typing import NamedTuple

from durak_tui.learn.habits import Habit, Habits
from durak_tui.learn.own_games import WinCount
from durak_tui.learn.progress_file import puzzle_level
from durak_tui.learn.stats import Stats
from durak_tui.review.messages import HARDEST
from durak_tui.review.themes import Theme
from durak_tui.text.cards import level_name
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, spread
from durak_tui.text.results import rating_text, tally_text
from durak_tui.text.review import rounds_text
from durak_tui.text.rules import PRESET_NAMES
from durak_tui.text.themes import theme_name

HOW_TO_BE_RATED = N_("Finish a round against one bot, with no hint or take-back, to get one.")


def rating_title(lang: Language, stats: Stats) -> str:
    if stats.rating is None:
        return lang("No rating yet")
    rounds = lang.plural("{n} round", "{n} rounds", len(stats.history))
    return f"{rating_text(lang, stats.rating)} ± {stats.rating.margin} · {rounds}"


class RecordRow(NamedTuple):
    text: str
    heading: bool = False


def record_lines(lang: Language, stats: Stats, width: int) -> Iterator[RecordRow]:
    """The results, as tables of `width` cells under their headings."""
    record = stats.record
    tables = (
        (lang("By level"), _by_level(lang, record.levels)),
        (lang("By rules"), {lang(PRESET_NAMES[name]): each for name, each in record.rules.items()}),
        (lang("Against friends"), record.friends),
        (lang("With hints or take-backs"), _by_level(lang, record.assisted)),
    )
    if not any(tallies for _heading, tallies in tables):
        yield RecordRow(lang("No finished round yet."))
    for heading, tallies in tables:
        if tallies:
            yield RecordRow(heading, heading=True)
        for name, tally in tallies.items():
            score = (tally.won + tally.drawn / 2) / tally.rounds
            yield RecordRow(spread(f" {clean(name)}", f"{tally_text(tally)} {score:4.0%}", width))
    yield RecordRow(lang("Epaulettes"), heading=True)
    yield RecordRow(spread(f" {lang('pinned on others')}", str(record.epaulettes.given), width))
    yield RecordRow(spread(f" {lang('pinned on you')}", str(record.epaulettes.received), width))
    yield RecordRow(lang("Practice"), heading=True)
    for name, value in _practice(lang, stats):
        yield RecordRow(spread(f" {name}", value, width))


def _by_level(lang: Language, tallies: dict[str, WinCount]) -> dict[str, WinCount]:
    return {level_name(lang, level): tally for level, tally in tallies.items()}


def _practice(lang: Language, stats: Stats) -> list[tuple[str, str]]:
    tries = stats.done.puzzles
    return [
        (lang("daily streak"), str(stats.daily.streak)),
        (lang("longest streak"), str(stats.daily.best)),
        (lang("puzzles solved"), f"{sum(each.solved for each in tries)}/{len(tries)}"),
        (lang("puzzle level"), f"{puzzle_level(tries)}/{HARDEST}"),
        (lang("lessons done"), f"{len(stats.done.lessons & set(Theme))}/{len(Theme)}"),
    ]


def luck_title(lang: Language, habits: Habits) -> str:
    rounds = lang.plural("{n} round", "{n} rounds", habits.reviewed)
    return f"{lang('Luck and play')} · {rounds}" if habits.reviewed else lang("Luck and play")


def luck_lines(lang: Language, habits: Habits) -> list[str]:
    """Luck against play: the sums of what the stories of those rounds say."""
    if not habits.reviewed:
        return [lang("No round has been reviewed yet.")]
    return [
        lang("Added up, in rounds won or lost:"),
        f"{rounds_text(habits.luck):>6} {lang('from the cards that came')}",
        f"{rounds_text(-habits.lost):>6} {lang('from your errors')}",
    ]


def habit_text(lang: Language, habit: Habit, habits: Habits, width: int) -> str:
    """The theme, how often it came up, and its part of the cost of all the themes."""
    part = habit.loss / sum(each.loss for each in habits.themes)
    times = lang.plural("{n} time", "{n} times", habit.times)
    return spread(theme_name(lang, habit.theme), f"{times} {part:4.0%}", width)
