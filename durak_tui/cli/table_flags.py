"""The flags for a table with friends that `resume` has too, and so load no network code."""

from argparse import ArgumentParser, Namespace

from durak_tui.cli import options
from durak_tui.cli.parsing import bad_value
from durak_tui.protocol.errors import NetError
from durak_tui.text.language import N_, Language


def address(text: str) -> str:
    from durak_tui.protocol.links import read_base

    try:
        return read_base(text)
    except NetError:
        message = N_("{text!r} is not an address such as https://example.org/durak")
        raise bad_value(message, text=text) from None


def add_listening(parser: ArgumentParser, lang: Language, about_port: str) -> None:
    add = parser.add_argument_group(lang("network")).add_argument
    add("--port", type=options.number(0, 65535), metavar="N", help=about_port)
    add("--bind", metavar=lang("ADDRESS"), help=lang("listen here, not on every interface"))
    public = lang("the address to put in links, for a tunnel or a proxy")
    add("--public-url", type=address, metavar="URL", help=public)


def listening_flag(args: Namespace) -> str | None:
    """One of these flags that the command line has, if any."""
    given = {"--port": args.port, "--bind": args.bind, "--public-url": args.public_url}
    return next((flag for flag, value in given.items() if value is not None), None)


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
