"""`durak-tui analyse`: reviewing a game."""

from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import SOURCE_HELP, count_as_help, emit, load
from durak_tui.cli.progress_bar import announce_compiling, progress
from durak_tui.export import report
from durak_tui.export.excerpt import Excerpt
from durak_tui.text.language import N_, Language

ABOUT = N_(
    "Review a game: grade each decision by what its seat knew, and split the result into luck and "
    "skill. The file is not changed."
)
EXAMPLES = """
durak-tui analyse game.jsonl
durak-tui analyse game.jsonl --json
durak-tui analyse "Trump: H; Me: 7C 9H AH; Dad: 8C QS ?"
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", metavar=lang("FILE"), help=lang(SOURCE_HELP))
    parser.add_argument("--json", action="store_true", help=lang("print one JSON object"))


def run(args: Namespace) -> None:
    excerpt = Excerpt(args.lang, load(args.lang, args.file), ascii=args.ascii, progress=progress)
    count_as_help(excerpt.replay, args.file)
    announce_compiling(args.lang)
    excerpt = excerpt.reviewed()
    tell = report.as_json if args.json else report.in_words
    emit(tell(excerpt, report.next_options(excerpt)))
