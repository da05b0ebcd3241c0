"""`durak-tui share`: printing a share code."""

from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import NOTES_HELP, SOURCE_HELP, UsageError, count_as_help, load
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.seedless import part_of
from durak_tui.replay.share import to_code
from durak_tui.text.errors import error_text
from durak_tui.text.language import N_, Language

ABOUT = N_("Print a game as a one-line code. Every command takes such a code in place of FILE.")
EXAMPLES = """
durak-tui share game.jsonl
durak-tui share game.jsonl --round 2
durak-tui share game.jsonl --seat 0
durak-tui replay durak1:...
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", metavar=lang("FILE"), help=lang(SOURCE_HELP))
    meaning = lang("only round R, without the seed: safe to send while the series goes on")
    parser.add_argument("--round", type=int, metavar="R", help=meaning)
    parser.add_argument(
        "--seat", type=int, metavar="K", help=lang("only what seat K (from 0) knew")
    )
    parser.add_argument("--notes", action="store_true", help=lang(NOTES_HELP))


def run(args: Namespace) -> None:
    replay = load(args.lang, args.file)
    try:
        game = part_of(replay, args.round, args.seat, notes=args.notes)
    except ReplayFileError as error:
        if error.reason is Fault.ROUND_IS_SECRET:
            raise UsageError(error_text(args.lang, error)) from None
        raise
    if args.seat is not None and args.round in (None, len(replay.rounds)):
        count_as_help(replay, args.file)
    print(to_code(game))
