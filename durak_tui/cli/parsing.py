"""The command line's parser, which gives its help and its complaints in the user's language.

A command is a module with `ABOUT`, `EXAMPLES`, `arguments(parser, lang)` and `run(args)`.
"""

import argparse
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from durak_tui.text.language import LANGUAGES, N_, Language

COMMANDS = {
    "new": N_("start a series"),
    "resume": N_("continue a saved game"),
    "host": N_("open a table for friends"),
    "join": N_("sit down at a friend's table"),
    "serve": N_("keep many tables for friends, with no screen"),
    "club": N_("look after a server's members, and back it up"),
    "replay": N_("step through a game"),
    "verify": N_("check files against the rules"),
    "simulate": N_("let bots play a series, with no screen"),
    "export": N_("write a game in another format"),
    "share": N_("print a game as a one-line code"),
    "analyse": N_("review a game: grades, reasons, luck and skill"),
    "puzzle": N_("solve puzzles, one after another"),
    "stats": N_("print your rating, results and habits"),
    "arena": N_("measure one bot against another"),
    "bot": N_("speak the bot protocol on standard input and output"),
}
_ALIASES = {"analyse": ["analyze"]}
_ABOUT = N_("The card game Durak in the terminal. With no command, it opens the home screen.")
_EXAMPLES = """
durak-tui
durak-tui new
durak-tui resume
durak-tui replay game.jsonl
durak-tui export game.jsonl -o game.txt
"""
_ARGPARSE_SAYS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
"""Its own messages that a user can meet, listed so that our catalogues have them."""


def language_asked(argv: Sequence[str]) -> str | None:
    """The value of --lang, which is needed before the rest can be parsed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES)
    with suppress(argparse.ArgumentError):  # `parse` reports it.
        code: str | None = parser.parse_known_args(argv)[0].lang
        return code
    return None


def parse(lang: Language, argv: Sequence[str]) -> argparse.Namespace:
    """The arguments, with `run` for their command. Exits after --help, or on bad usage."""
    with _argparse_speaking(lang):
        return _parser(lang, argv).parse_args(argv, argparse.Namespace(ascii=False, json=False))


def bad_value(message: str, **fields: object) -> argparse.ArgumentTypeError:
    """The error for a flag's `type` function to raise. `message` is marked with N_."""
    return argparse.ArgumentTypeError(vars(argparse)["_"](message).format(**fields))


@contextmanager
def _argparse_speaking(lang: Language) -> Iterator[None]:
    """argparse takes no catalogue: it words everything through its global `_`."""
    names = vars(argparse)
    original, names["_"] = names["_"], lang
    try:
        yield
    finally:
        names["_"] = original


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_args: Any, **_kwargs: Any) -> None:
        from importlib.metadata import version

        print(f"durak-tui {version('durak-tui')}")
        parser.exit()


def _parser(lang: Language, argv: Sequence[str]) -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    add = shared.add_argument
    add("--ascii", action="store_true", help=lang("draw with ASCII characters only"))
    add("--lang", type=str.lower, choices=LANGUAGES, help=lang("default: your locale's"))
    add("--version", action=_Version, nargs=0, help=lang("show the version and exit"))
    style: dict[str, Any] = {
        "parents": [shared],
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,  # An abbreviation would break when a flag is added.
    }
    parser = argparse.ArgumentParser("durak-tui", **style)
    _describe(lang, parser, _ABOUT, _EXAMPLES)
    commands = parser.add_subparsers(dest="command", metavar=lang("COMMAND"))
    parser.set_defaults(run=lambda args: import_module("durak_tui.cli.home").run(args))
    first = argv[0] if argv else None  # The others are needed only to be listed, or found.
    for name, summary in COMMANDS.items():
        if first != name and first in (None, *COMMANDS):
            continue
        aliases = _ALIASES.get(name, [])
        command = commands.add_parser(name, aliases=aliases, help=lang(summary), **style)
        if {name, *aliases} & set(argv):  # Only the command that runs is imported.
            module = import_module(f"durak_tui.cli.{name}")
            _describe(lang, command, module.ABOUT, module.EXAMPLES)
            command.set_defaults(run=module.run)
            module.arguments(command, lang)
    return parser


def _describe(lang: Language, parser: argparse.ArgumentParser, about: str, examples: str) -> None:
    width = max(shutil.get_terminal_size().columns - 2, 20)
    parser.description = textwrap.fill(lang(about), width, break_on_hyphens=False)
    parser.epilog = lang("examples:") + textwrap.indent(examples, "  ")
