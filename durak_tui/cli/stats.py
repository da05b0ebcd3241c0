"""`durak-tui stats`: printing the user's progress."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from math import ceil

from durak_tui.cli.console import emit, say
from durak_tui.cli.screen import command_line
from durak_tui.engine.codec import encode
from durak_tui.learn.progress_file import puzzle_level
from durak_tui.learn.stats import Stats, stats_of
from durak_tui.render.palette import NO_COLOUR
from durak_tui.render.rating import draw_rating
from durak_tui.storage.library import BATCH, Library
from durak_tui.text import progress as words
from durak_tui.text.errors import error_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import ASCII, clean
from durak_tui.text.results import match_text

ABOUT = N_(
    "Print your rating, results and habits, from the games in your library. Luck and themes come "
    "from the rounds that have been reviewed so far."
)
EXAMPLES = """
durak-tui stats
durak-tui stats --json
"""
_GRAPH, _TABLE_WIDTH = (72, 7), 44


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("--json", action="store_true", help=lang("print one JSON object"))


def run(args: Namespace) -> None:
    lang, library = args.lang, Library()
    reading = library.reading()
    if library.unread > 4 * BATCH:
        from durak_tui.cli.progress_bar import progress

        reading = progress(reading, ceil(library.unread / BATCH), lang("Reading the games"))
    list(reading)
    stats = stats_of(library.games, args.settings)
    for game in library.games:
        if game.fault:
            say(f"{clean(str(game.path))}: {lang('warning')}: {lang('damaged, and not counted')}")
    if stats.done.fault:
        say(f"{lang('warning')}: {error_text(lang, stats.done.fault)}")
    if args.json:
        emit(encode(as_json(stats)) + b"\n")
    else:
        text = "\n".join(_lines(lang, stats))
        print(text.translate(ASCII) if args.ascii else text)


def _lines(lang: Language, stats: Stats) -> Iterator[str]:
    habits = stats.habits
    yield words.rating_title(lang, stats)
    if stats.rating:
        yield match_text(lang, stats.level)
        yield str(draw_rating(*_GRAPH, NO_COLOUR, lang, stats.history))
    else:
        yield lang(words.HOW_TO_BE_RATED)
    yield from ("", lang("Rounds: won-lost-drawn"))
    yield from (line.text for line in words.record_lines(lang, stats, _TABLE_WIDTH))
    yield from ("", words.luck_title(lang, habits))
    yield from (f" {line}" for line in words.luck_lines(lang, habits))
    if habits.unreviewed:
        yield f" {lang('Open Progress on the home screen to have your latest rounds reviewed.')}"
    if habits.themes:
        yield from ("", lang("What costs you most"))
    for habit in habits.themes:
        yield f" {words.habit_text(lang, habit, habits, _TABLE_WIDTH - 1)}"
        yield f"   {command_line('replay', habit.example.game.saved.path, '--at', habit.place)}"


def as_json(stats: Stats) -> dict[str, object]:
    rating, record, habits, tries = stats.rating, stats.record, stats.habits, stats.done.puzzles
    by_day = {each.date: round(each.value) for each in stats.history}
    return {
        "rating": rating and round(rating.value),
        "deviation": rating and round(rating.deviation),
        "provisional": rating is None or rating.provisional,
        "rated_rounds": len(stats.history),
        "suggested_level": rating and stats.level,
        "history": [{"date": date, "rating": value} for date, value in by_day.items()],
        "games": len(stats.games),
        "levels": record.levels,
        "assisted": record.assisted,
        "rules": record.rules,
        "friends": record.friends,
        "epaulettes": record.epaulettes,
        "reviewed_rounds": habits.reviewed,
        "luck": round(habits.luck, 4) if habits.reviewed else None,
        "loss": round(habits.lost, 4) if habits.reviewed else None,
        "themes": [
            {
                "theme": habit.theme,
                "loss": round(habit.loss, 4),
                "times": habit.times,
                "file": clean(str(habit.example.game.saved.path)),
                "at": habit.place,
            }
            for habit in habits.themes
        ],
        "daily": stats.daily,
        "puzzles": {
            "tried": len(tries),
            "solved": sum(each.solved for each in tries),
            "level": puzzle_level(tries),
        },
        "lessons": sorted(stats.done.lessons),
    }
