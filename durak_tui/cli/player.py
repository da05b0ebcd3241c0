"""The flags that let a program play the user's seat at a table with friends."""

from argparse import ArgumentParser

from durak_tui.cli import options
from durak_tui.text.language import Language

_WAIT = 60


def add_bot(parser: ArgumentParser, lang: Language) -> None:
    meaning = lang("no screen: this bot plays your seat at a table with friends")
    parser.add_argument("--bot", type=options.bot, metavar=lang("BOT"), help=meaning)
    parser.add_argument(
        "--wait",
        type=options.number(0, 86400),
        default=_WAIT,
        metavar=lang("SECONDS"),
        help=options.with_default(lang, lang("how long --bot waits for a lost host"), _WAIT),
    )
