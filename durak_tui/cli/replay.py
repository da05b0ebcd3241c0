"""`durak-tui replay`: opening the viewer."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from durak_tui.cli.console import read, say, warn
from durak_tui.cli.screen import need_terminal, show
from durak_tui.files.errors import FileError
from durak_tui.replay.reader import sound_part
from durak_tui.replay.timeline import Timeline
from durak_tui.text.errors import error_text, salvage_hint, warnings
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import sentence

ABOUT = N_(
    "Open a game in the viewer. Its moves never change: only notes and variations are added."
)
EXAMPLES = """
durak-tui replay game.jsonl
durak-tui replay game.jsonl --at 2:0
durak-tui replay game.jsonl --no-spoilers
durak-tui replay damaged.jsonl --salvage
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", metavar=lang("FILE"))
    parser.add_argument("--at", metavar="N", help=lang("open after move N, or at ROUND:MOVE"))
    parser.add_argument("--review", action="store_true", help=lang("open on the review"))
    parser.add_argument(
        "--no-spoilers",
        action="store_true",
        help=lang("hide the moves to come, the length of the game and other players' cards"),
    )
    parser.add_argument(
        "--salvage", action="store_true", help=lang("open the sound part of a bad file")
    )


def run(args: Namespace) -> int:
    need_terminal(args)
    path: Path | None = Path(args.file)
    try:
        replay = read(args.file)
        remarks = [sentence(warning) for warning in warnings(args.lang, replay)]
        warn(args.lang, replay, args.file)
    except FileError as error:
        if not (sound := sound_part(error)):
            raise
        say(error_text(args.lang, error))
        if not args.salvage:
            say(salvage_hint(args.lang, sound))
            return 1
        replay, path, remarks = sound, None, [error_text(args.lang, error)]
    index = 0 if args.at is None else Timeline(replay.dealt()).find(args.at).index

    from durak_tui.tui.viewer.opening import viewer

    first = partial(viewer, replay, path, index, review=args.review, spoilers=not args.no_spoilers)
    return show(args, first, remarks)
