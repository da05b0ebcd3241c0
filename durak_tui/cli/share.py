"""`durak-tui share`: printing a share code."""

from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import SOURCE_HELP, UsageError, load
from durak_tui.replay.seedless import single_round
from durak_tui.replay.share import to_code
from durak_tui.text.language import N_, Language

ABOUT = N_("Print a game as a one-line code. Every command takes such a code in place of FILE.")
EXAMPLES = """
durak-tui share game.jsonl
durak-tui share game.jsonl --round 2
durak-tui replay durak1:...
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", metavar=lang("FILE"), help=lang(SOURCE_HELP))
    meaning = lang("only round R, without the seed: safe to send while the series goes on")
    parser.add_argument("--round", type=int, metavar="R", help=meaning)


def run(args: Namespace) -> None:
    replay = load(args.lang, args.file)
    game = replay if args.round is None else single_round(replay, args.round)
    if game is None:
        message = args.lang("round {number} is not over, so its code would give away hidden cards")
        raise UsageError(message.format(number=args.round))
    print(to_code(game))
