"""The words for puzzles."""

from durak_tui.engine.moves import Cover, Move
from durak_tui.learn.puzzle_session import Blend, PuzzleFilter, PuzzleSession, is_own
from durak_tui.review.messages import HARDEST, Puzzle
from durak_tui.review.themes import Theme
from durak_tui.text.language import Language
from durak_tui.text.plain import spread
from durak_tui.text.reasons import why_text
from durak_tui.text.review import choice_text
from durak_tui.text.themes import advice_text, theme_advice, theme_name

_LATEST = 12


def level_text(lang: Language, level: int) -> str:
    return lang("Your level: {level} of {hardest}").format(level=level, hardest=HARDEST)


def filter_row(
    lang: Language, puzzle_filter: PuzzleFilter, session: PuzzleSession | None, width: int
) -> str:
    """Its name, and how many were solved of those tried or, of mistakes, how many are left."""
    if puzzle_filter is Blend.OWN:
        left = f"{len(session.mistakes)}{'…' * bool(session.unsearched)}" if session else ""
        return spread(lang("Your own mistakes"), left, width)
    name = (
        theme_name(lang, puzzle_filter)
        if isinstance(puzzle_filter, Theme)
        else lang("A bit of everything")
    )
    tries = [t for t in session.tries if puzzle_filter in (Blend.MIXED, t.theme)] if session else []
    return spread(name, f"{sum(t.solved for t in tries)}/{len(tries)}" if tries else "", width)


def about(lang: Language, puzzle_filter: PuzzleFilter, session: PuzzleSession) -> str:
    """Paragraphs on the user's latest results, and on the chosen kind of puzzle."""
    if isinstance(puzzle_filter, Theme):
        kind = theme_advice(lang, puzzle_filter)
    elif puzzle_filter is Blend.MIXED:
        kind = lang(
            "Endgames in which exactly one move wins, middle games in which one is clearly best, "
            "and now and then a mistake of your own."
        )
    elif session.mistakes or session.unsearched:
        kind = lang("Mistakes from your latest rounds. Each comes back until you get it right.")
    else:
        kind = lang("No mistake of yours is waiting. New ones come from the rounds that you play.")
    latest = " ".join("●" if each.solved else "○" for each in session.tries[-_LATEST:])
    results = f"{lang('Your latest puzzles (● solved):')}\n{latest}" if latest else ""
    rule = lang("Two puzzles solved take you up a level, and one missed takes you down.")
    return "\n\n".join(filter(None, (kind, rule, results)))


def label(lang: Language, puzzle: Puzzle) -> str:
    if is_own(puzzle.id):
        return lang("your own game")
    return lang("puzzle, level {level}").format(level=puzzle.level)


def question(lang: Language, puzzle: Puzzle) -> str:
    if is_own(puzzle.id):
        return lang("You went wrong here in a game. Find a better move.")
    if len(puzzle.answers) > 1:
        return lang("Many moves here are mistakes. Find a good one.")
    return lang("One move is clearly best. Find it.")


def nudge(lang: Language, puzzle: Puzzle, tried: Move) -> str:
    """What to think about after a wrong answer, with the right one left unnamed."""
    if tried == puzzle.played:
        return lang("That is what you played then. Try another move.")
    advice = next((advice_text(lang, each) for each in puzzle.reasons if each.worse == tried), "")
    return f"{lang('There is a better move.')} {advice or lang('Try again.')}"


def answer_text(lang: Language, puzzle: Puzzle) -> str:
    return lang("The best move: {move}. Play it.").format(
        move=_name(lang, puzzle, puzzle.answers[0])
    )


def explanation(lang: Language, puzzle: Puzzle, tried: Move | None) -> tuple[str, str] | None:
    """A title and paragraphs: why the answer beats the move `tried`, or else the most tempting.

    It keeps to the puzzle's theme, so another idea behind `tried` is left to the nudge.
    """
    on_theme = (reason for reason in puzzle.reasons if reason.theme is puzzle.theme)
    if not (reason := min(on_theme, key=lambda each: each.worse != tried, default=None)):
        return None
    moves = lang("Best: {better}\nWorse: {worse}").format(
        better=_name(lang, puzzle, reason.better), worse=_name(lang, puzzle, reason.worse)
    )
    paragraphs = (moves, why_text(lang, reason), advice_text(lang, reason))
    return theme_name(lang, reason.theme), "\n\n".join(paragraphs)


def remark(lang: Language, session: PuzzleSession, puzzle: Puzzle, level_before: int) -> str:
    """What the latest try has changed."""
    if is_own(puzzle.id):
        if puzzle in session.mistakes:
            return lang("This one will come back.")
        return lang("That mistake is put right.")
    if session.level > level_before:
        return lang("Up to level {level}!").format(level=session.level)
    if session.level < level_before:
        return lang("Down to level {level}.").format(level=session.level)
    return ""


def _name(lang: Language, puzzle: Puzzle, move: Move) -> str:
    targets = {each.move.on for each in puzzle.options if isinstance(each.move, Cover)}
    return choice_text(lang, move, with_target=len(targets) > 1)
