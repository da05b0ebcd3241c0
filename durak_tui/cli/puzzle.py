"""`durak-tui puzzle`: setting one puzzle after another."""

from argparse import ArgumentParser, Namespace
from functools import partial

from durak_tui.cli import options
from durak_tui.cli.console import UsageError, add_output, output_path
from durak_tui.cli.screen import need_terminal, save_as_asked, show
from durak_tui.match.new_series import new_seed
from durak_tui.review.themes import Theme
from durak_tui.text.language import N_, Language

ABOUT = N_(
    "Solve puzzles, which get harder as you get them right: endgames in which exactly one move "
    "wins, middle games in which one is clearly best, and your own mistakes. With --seed or -o the "
    "first is an endgame, saved as a replay that a friend can try with `new --deal`."
)
EXAMPLES = """
durak-tui puzzle
durak-tui puzzle --theme keeping-trumps
durak-tui puzzle --seed 7 -o puzzle.jsonl
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument(
        "--theme",
        type=str.lower,
        choices=[theme.value for theme in Theme],
        metavar=lang("THEME"),
        help=lang("one of: {choices}").format(choices=", ".join(Theme)),
    )
    parser.add_argument(
        "--seed",
        type=options.seed,
        metavar=lang("SEED"),
        help=lang("the same seed sets the same puzzle"),
    )
    add_output(parser, lang, lang("save here, not in the saved games folder"))


def run(args: Namespace) -> int:
    if args.theme and (args.seed or args.output):
        told = args.lang("{flag} cannot be combined with {other}")
        raise UsageError(told.format(flag="--theme", other="--seed" if args.seed else "-o"))
    need_terminal(args)
    path = output_path(args)
    seed = args.seed or (new_seed() if path else None)
    from durak_tui.tui.puzzles.screen import PuzzlesScreen

    theme, save = args.theme and Theme(args.theme), partial(save_as_asked, args)
    return show(args, lambda: PuzzlesScreen(theme, at_once=True, seed=seed, save_first=save))
