"""`durak-tui export`: writing a game in another format."""

import sys
from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import (
    NOTES_HELP,
    SOURCE_HELP,
    UsageError,
    add_output,
    count_as_help,
    emit,
    load,
    output_path,
)
from durak_tui.cli.progress_bar import announce_compiling, progress
from durak_tui.export.excerpt import Excerpt
from durak_tui.export.formats import FORMATS, REPLAYS, REVIEWED, export, format_of
from durak_tui.text.language import N_, Language

ABOUT = N_("Write a game in another format: by default that of -o's extension, or else text.")
EXAMPLES = """
durak-tui export game.jsonl
durak-tui export game.jsonl --review -o game.html
durak-tui export game.jsonl --at 2:10 --seat 0 -o position.svg
durak-tui export game.jsonl --round 2 -o round.gif
durak-tui export game.jsonl --format jsonl --seat 0
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", metavar=lang("FILE"), help=lang(SOURCE_HELP))
    parser.add_argument("--format", type=str.lower, choices=FORMATS)
    add_output(parser, lang, lang("write here, not to standard output"))
    parser.add_argument(
        "--round", type=int, metavar="R", help=lang("only round R (for gif, by default the last)")
    )
    parser.add_argument(
        "--seat", type=int, metavar="K", help=lang("only what seat K (from 0) knew")
    )
    parser.add_argument(
        "--at",
        metavar="N",
        help=lang("the position that svg shows and html opens on: N or ROUND:MOVE"),
    )

    parser.add_argument(
        "--review", action="store_true", help=lang("add grades to text, csv or html")
    )
    parser.add_argument("--notes", action="store_true", help=lang(NOTES_HELP))


def run(args: Namespace) -> None:
    path = output_path(args, args.file)
    name = args.format or format_of(path)
    if name == "gif" and path is None and sys.stdout.isatty():
        raise UsageError(args.lang("a GIF cannot be shown in a terminal: give -o FILE"))
    if args.review and name not in REVIEWED:
        raise UsageError(args.lang("--review is for text, csv and html"))
    if args.notes and name not in REPLAYS:
        raise UsageError(args.lang("--notes is for jsonl and notation"))
    excerpt = Excerpt(
        args.lang,
        load(args.lang, args.file),
        args.round,
        args.seat,
        args.at,
        args.ascii,
        progress,
        notes=args.notes,
    )
    shows_the_end = excerpt.records[-1] is excerpt.replay.rounds[-1]
    if shows_the_end and (
        args.review or name in REPLAYS or args.seat not in excerpt.replay.header.people
    ):
        count_as_help(excerpt.replay, args.file)
    if args.review:
        announce_compiling(args.lang)
        excerpt = excerpt.reviewed()
    emit(export(name, excerpt), path)
