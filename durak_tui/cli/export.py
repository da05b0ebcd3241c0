"""Write a game in another format: by default that of -o's extension, or else text.

examples:
  durak-tui export game.jsonl
  durak-tui export game.jsonl --round 2 --seat 0 -o round.txt
"""

from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import add_output, emit, load, output_path
from durak_tui.export.excerpt import Excerpt
from durak_tui.export.formats import FORMATS, export, format_of
from durak_tui.text.plain import ASCII


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a replay, or - for standard input")
    parser.add_argument("--format", type=str.lower, choices=FORMATS)
    add_output(parser, "write here, not to standard output")
    parser.add_argument("--round", type=int, metavar="R", help="only round R")
    parser.add_argument("--seat", type=int, metavar="K", help="only what seat K (from 0) knew")


def run(args: Namespace) -> None:
    path = output_path(args, args.file)
    name = args.format or format_of(path)
    data = export(name, Excerpt(load(args.file), args.round, args.seat))
    emit(data.decode().translate(ASCII).encode() if args.ascii else data, path)
