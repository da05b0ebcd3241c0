"""`durak-tui bot`: a bot on the far end of the line protocol."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from durak_tui.bots.levels import LEVELS, Chooser
from durak_tui.cli import options
from durak_tui.cli.console import CommandError
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean
from durak_tui.workers.bot_client import BotClient, check_available
from durak_tui.workers.bot_worker import serve
from durak_tui.workers.loop import QuestionError

ABOUT = N_(
    "Speak the bot protocol: read one view a line on standard input, and answer each with a move."
)
EXAMPLES = """
durak-tui bot master
durak-tui arena "exec:durak-tui bot medium" greedy
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("bot", type=options.bot, metavar=lang("BOT"), help=options.bot_help(lang))
    options.add_timeout(parser, lang)


@contextmanager
def _chooser(bot: str, timeout: float) -> Iterator[Chooser]:
    if bot in LEVELS:
        check_available(bot)
        yield LEVELS[bot].load()
        return
    from durak_tui.workers.pool import running

    bot_client = BotClient(timeout)
    with running() as wait:
        wait(bot_client.prepare(bot))
        yield lambda view: wait(bot_client.choose(bot, view))
        wait(bot_client.aclose())


def run(args: Namespace) -> None:
    with _chooser(args.bot, args.timeout) as choose:
        try:
            serve(choose, sys.stdin.buffer, sys.stdout.buffer)
        except QuestionError as error:
            line, detail = error.line, error.detail
            cause = clean(detail) or args.lang(
                "its cards, seats and legal moves do not fit together"
            )
            raise CommandError(
                args.lang("line {line} is not a turn: {cause}").format(line=line, cause=cause)
            ) from None
