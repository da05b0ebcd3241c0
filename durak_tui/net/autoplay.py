"""A bot in a person's place at a table: it needs no screen, and never pauses."""

import asyncio
from contextlib import aclosing

from durak_tui.match.hooks import Bots
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Stage, Start
from durak_tui.protocol.messages import Action, Command, NextRound, Play, Snapshot

_AFTER_GOODBYE = 10.0
"""The longest wait for a host that said that it was leaving."""


async def play_out(client: TableClient, bot: str, bots: Bots, patience: float) -> None:
    """Play to the end of the series, and start it if the table is ours and full.

    Raises NetError if the table is lost, or out of reach for `patience` seconds, and ChildError
    if the bot fails.
    """
    now: Snapshot | None = None
    news = asyncio.Event()

    async def follow() -> None:
        nonlocal now
        async with aclosing(client.updates()) as updates:
            async for update in updates:
                now = update.now
                news.set()
                if now.finished:
                    return
        raise client.net_error or NetError(NetErrorCode.TABLE_CLOSED)

    async def act() -> None:
        while await news.wait():
            news.clear()
            if (seen := now) and (command := await _choice(seen, bot, bots)):
                await client.send(command, seen.serial)

    tasks = [asyncio.create_task(work) for work in (follow(), act(), _mind(client, patience))]
    try:
        done, _rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _choice(now: Snapshot, bot: str, bots: Bots) -> Command | None:
    """A bot answers only in its turn, as it does at its own table."""
    if Action.NEXT_ROUND in now.actions:
        return NextRound()
    if now.legal and now.view.legal:
        return Play(await bots.choose(bot, now.view))
    return None


async def _mind(client: TableClient, patience: float) -> None:
    """Start the game when it is time, and raise when the connection has been down for too long."""
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(None) as limit, aclosing(client.lobbies()) as lobbies:
            async for lobby in lobbies:
                if client.net_error is None:
                    limit.reschedule(None)
                elif limit.when() is None:
                    left = client.net_error.reason is NetErrorCode.HOST_LEFT
                    limit.reschedule(
                        loop.time() + min(patience, _AFTER_GOODBYE if left else patience)
                    )
                if lobby.yours and lobby.full and lobby.stage is Stage.WAITING:
                    await client.arrange(Start())
    except TimeoutError:
        raise client.net_error or NetError(NetErrorCode.LINE_DOWN) from None
    await asyncio.Event().wait()  # The updates have ended too, and their reader says why.
