"""What each level is like, and what went wrong with a bot."""

from durak_tui.text.cards import level_name
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, clip
from durak_tui.workers.errors import ChildError, Failure

LEVEL_TEXTS = {
    "easy": N_("A beginner: plays cheap cards first, and overlooks some."),
    "medium": N_("A steady player: saves trumps, sheds pairs, counts at the end."),
    "hard": N_("Judges well, but forgets some cards and does not plan far."),
    "master": N_("Reads your choices, searches ahead, and sets traps when lost."),
    "greedy": N_("A baseline: always plays its cheapest card."),
    "random": N_("A baseline: plays any legal move."),
}
COMPILING = N_("Preparing the strong bots: this happens once, and takes about 30 seconds.")
"""To show while something waits for the kernel, if `bots.compiling.will_compile()`."""

FAILURES = {
    Failure.CANNOT_START: N_("{name} could not be started: {detail}"),
    Failure.LATE: N_("{name} did not answer within {detail} seconds"),
    Failure.EXITED: N_("{name} exited without answering"),
    Failure.FLOODED: N_("{name} flooded its output: an answer is one line of at most 64 KiB"),
    Failure.MALFORMED: N_("{name} answered with something that is not a move: {detail}"),
    Failure.ILLEGAL: N_("{name} answered with an illegal move: {detail}"),
    Failure.JOB_DIED: N_("one of the arena's processes died: try again, with fewer --jobs"),
    Failure.NO_COMPILER: N_(
        "hard, master, hints, reviews and puzzles need numba, which is not installed"
    ),
}


def failure_text(lang: Language, error: ChildError) -> str:
    name, detail = clip(clean(error.name), 80), clip(clean(error.detail), 100)
    return lang(FAILURES[error.failure]).format(name=name, detail=detail)


def level_options(lang: Language) -> list[tuple[str, str]]:
    """Each level's name with what it is like, and its name alone."""
    return [
        (f"{level_name(lang, level):10}{lang(text)}", level) for level, text in LEVEL_TEXTS.items()
    ]
