"""`durak-tui serve`: many tables, and no screen."""

import asyncio
import gc
import logging
import sys
from argparse import ArgumentParser, Namespace
from contextlib import aclosing, suppress

from durak_tui.cli import friends, options
from durak_tui.net.server.addresses import bases
from durak_tui.net.server.club import Limits
from durak_tui.text.language import N_, Language

ABOUT = N_(
    "Keep many tables, with no screen. Its front page opens one, as does: durak-tui host --on URL. "
    "Every table carries on after a restart."
)
EXAMPLES = """
durak-tui serve
durak-tui serve --bind 127.0.0.1 --port 3636 --public-url https://example.org/durak
"""
_LIMITS = {
    "tables": ("--max-tables", N_("most tables in use at once")),
    "new_tables": ("--max-new-tables", N_("most new tables in a minute")),
    "bot_processes": ("--max-bots", N_("most processes for the bots hard and master")),
    "idle": ("--clear-idle", N_("delete a table after nobody has acted for so long")),
    "finished": ("--clear-finished", N_("the same, once its series is over")),
}
_MOST_FILES = 10240
"""Each player holds a socket open. macOS grants no more than this."""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    friends.add_new_listening(parser, lang)
    add = parser.add_argument_group(lang("limits")).add_argument
    for field, (flag, meaning) in _LIMITS.items():
        default, seconds = getattr(Limits(), field), flag.startswith("--clear")
        add(
            flag,
            dest=field,
            type=options.number(1, 10**8 if seconds else 10**5),
            default=default,
            metavar=lang("SECONDS") if seconds else "N",
            help=options.with_default(lang, lang(meaning), default or lang("never")),
        )


def run(args: Namespace) -> int:
    from durak_tui.net.server.club import Club

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("durak_tui").setLevel(logging.INFO)
    _allow_many_files()

    async def serve() -> int:
        limits = Limits(*(getattr(args, field) for field in Limits._fields))
        async with aclosing(Club(friends.listening(args), limits)) as club:
            await club.start()
            print(bases(club.server.listen)[0], flush=True)
            gc.freeze()  # The collector need not walk the program itself between two moves.
            gc.set_threshold(1000, 1, 3000)  # Often and briefly, and everything only seldom.
            with suppress(asyncio.CancelledError):
                await club.keep_tidy()
        return 0

    return friends.until_stopped(args, serve)


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _MOST_FILES if hard == resource.RLIM_INFINITY else hard
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
