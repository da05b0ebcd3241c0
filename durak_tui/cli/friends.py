"""What the commands that use a network share: flags, running to a clean stop, and playing."""

from __future__ import annotations

import asyncio
import logging
import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from typing import Any

from durak_tui.bots.levels import LEVELS
from durak_tui.cli import options
from durak_tui.cli.console import add_output, say
from durak_tui.cli.screen import need_terminal, new_app, part, say_where_kept
from durak_tui.cli.table_flags import add_bot, add_listening
from durak_tui.files.errors import FileError
from durak_tui.match.seating import Listen
from durak_tui.net.autoplay import play_out
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.links import DEFAULT_PORT
from durak_tui.replay.lines import DEFAULT_NAMES
from durak_tui.storage.settings import save_changes
from durak_tui.text.fair_deal import check_text
from durak_tui.text.language import Language
from durak_tui.workers.bot_client import BotClient, check_available

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_OUTSIDE_BOT_NAME = "Bot"


def add_new_listening(parser: ArgumentParser, lang: Language) -> None:
    add_listening(
        parser, lang, lang("default: {port}, or the next free one").format(port=DEFAULT_PORT)
    )


def listening(args: Namespace) -> Listen:
    return Listen(args.port, args.bind and args.bind.strip("[] "), args.public_url)


def add_player(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("--name", type=options.name, metavar=lang("NAME"), help=lang("your name"))
    add_output(parser, lang, lang("save here, not in the saved games folder"))
    add_bot(parser, lang)
    options.add_timeout(parser, lang)


def own_name(args: Namespace) -> str:
    bot_name = args.bot and (args.bot if args.bot in LEVELS else _OUTSIDE_BOT_NAME)
    return str(args.name or bot_name or args.settings.name)


def remember_name(args: Namespace) -> None:
    """A user who has no name yet keeps the one that they give with --name."""
    if args.name and not args.bot and args.settings.name in DEFAULT_NAMES.values():
        before, args.settings = args.settings, args.settings.renamed(args.name)
        with suppress(FileError):
            save_changes(before, args.settings)


def until_stopped(args: Namespace, work: Callable[[], Coroutine[Any, Any, int]]) -> int:
    """The status of `work`. Ctrl+C or SIGTERM cancels it, so that it can say its goodbyes."""
    caught: list[int] = []
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work())

        def stop(number: int, _frame: object) -> None:
            if not caught:
                loop.call_soon_threadsafe(task.cancel)
            caught.append(number)

        handled = [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]
        before = {number: signal.signal(number, stop) for number in handled}
        try:
            return loop.run_until_complete(task)
        except asyncio.CancelledError:
            return 128 + caught[0]
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


def play_at(args: Namespace, opening: Callable[[], Awaitable[TableClient]]) -> int:
    """Play at the table that `opening` gives, on the screen or with `--bot`, and go away after."""
    if args.bot:
        check_available(args.bot)
        logging.basicConfig(format="durak-tui: %(message)s")
    else:
        need_terminal(args)
        logging.getLogger().addHandler(logging.NullHandler())  # Nothing may write over the screen.

    async def play() -> int:
        client = await opening()
        if not args.bot:
            return await _show(args, client)
        try:
            async with aclosing(client):
                return await _let_bot_play(args, client)
        finally:
            say_where_kept(args.lang, client)

    return until_stopped(args, play)


async def _show(args: Namespace, client: TableClient) -> int:
    from durak_tui.tui.friends.screen import arrived

    async with aclosing(client):
        app = new_app(args, lambda: arrived(client))
        await app.run_async()
    return part(args.lang, app)


async def _let_bot_play(args: Namespace, client: TableClient) -> int:
    if client.lobby.yours:
        print(client.links[0], flush=True)
    # A compiled level thinks in a child, since this process has a connection to keep alive.
    async with aclosing(BotClient(args.timeout, on_screen=args.bot in LEVELS)) as bots:
        await bots.prepare(args.bot)
        await play_out(client, args.bot, bots, args.wait)
    await client.linger(args.wait)
    await client.save_again()
    if (check := client.deal_check) and check.failed:
        say(f"durak-tui: {check_text(args.lang, check)}")
    return int(bool(client.unsaved or (check and check.failed)))
