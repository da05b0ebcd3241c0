"""Fuzz a reader of the protocol: python -m tests.benchmarks.wire_fuzz host|guest [SECONDS] [SEED]

The messages of real games are mutated, as JSON and as bytes. A host gets them over a socket on
loopback, from a seat, and must log no fault. A guest follows a whole conversation and may
raise only NetError, and the play screen then shows what it has let through, and takes some keys.
"""

import asyncio
import itertools
import json
import logging
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import aiohttp
from msgspec import to_builtins

from durak_tui.engine.cards import Card
from durak_tui.engine.codec import encode
from durak_tui.engine.moves import Cover
from durak_tui.net.client import listener
from durak_tui.net.client.socket import ClientSocket
from durak_tui.net.server import http
from durak_tui.net.update_feed import UpdateFeed
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import Play, Say, Update
from durak_tui.storage.player_store import PlayerStore
from durak_tui.tui.friends.game import play_screen
from durak_tui.tui.home.screen import HomeScreen
from tests.net.support import Network, first, link_of, plan, play_all, seeded, unhurried
from tests.support import random_table
from tests.tui.driver import running

ODD = [
    *(None, True, False, 0, 1, 2, 3, 5, 6, -1, -2, 53, 10**6, 2**53 + 1, 10**30, 0.5, 1e308),
    *("", " ", "6C", "2C", "AS", "[/]", "<b>", "\x1b[2J", "\ud800", "\0", "{0}"),
    *("x" * 41, "я" * 201),
    *("exec:true", "../x", "human", "friend", "easy", "watching", "looking", "over", "waiting"),
    *([], [[]], [0], [0, 0], [7], ["6C"], ["6C", "6C"], ["AS"] * 53, [None, None], {}),
]  # fmt: skip


def _spots(value):
    """Every container in `value`, with each of its keys."""
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from _spots(value[key])


def mutated(text, others, rng):
    """A message with one to three changes, some of which borrow from the `others`."""
    if rng.random() < 0.1:
        data, at = bytearray(text.encode()), rng.randrange(len(text))
        data[at : at + rng.randrange(4)] = rng.choice([rng.randbytes(2), b"[" * 999, b"", b'"'])
        return bytes(data)
    message = json.loads(text)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not (spots := list(_spots(message))):
            break
        (holder, key), kind = rng.choice(spots), rng.random()
        alike = [h[k] for h, k in _spots(json.loads(rng.choice(others))) if k == key]
        if kind < 0.1:
            del holder[key]
        elif kind < 0.2 and isinstance(holder, list):
            holder.insert(rng.randrange(len(holder)), json.loads(json.dumps(holder[key])))
        elif kind < 0.6 and alike:
            holder[key] = rng.choice(alike)
        else:
            same = [odd for odd in ODD if type(odd) is type(holder[key])]
            holder[key] = json.loads(json.dumps(rng.choice(rng.choice([same or ODD, ODD]))))
    return json.dumps(message).encode()


def small_plan(rng):
    rules, count = random_table(rng, rng.choice([2, 2, 3, 4]))
    seats = ",".join(["human", "friend", *["greedy"] * (count - 2)])
    return plan(seats, rules, clock=rng.choice([None, 600]), deck=24)


def commands(now, rng):
    """What a seat might send, whether or not it fits the snapshot `now`."""
    seat, anybody = now["view"]["seat"] if now else 0, rng.randrange(6)
    moves = [*(now["legal"] if now else ())] * 9 or [{"type": "take", "seat": seat}]
    moves += [{"type": kind, "seat": seat} for kind in ("resign", "pass", "exchange")]
    moves.append({"type": "cover", "seat": anybody, "card": "AS", "on": "9C"})
    return [
        *[{"type": "play", "move": rng.choice(moves)}] * 12,
        *({"type": kind} for kind in ("next_round", "rematch", "take_back", "hint", "start")),
        {"type": "say", "text": "hi", "phrase": rng.choice([None, "oops"])},
        {"type": "stand_in", "seat": anybody},
        {"type": "swap", "seat": 1, "to": anybody},
        {"type": "remove", "seat": anybody},
        {"type": "fill", "seat": 1, "bot": "greedy"},
    ]


async def _pester(base, table, rng, outcomes, messages):
    """Open a table, and send it so many `messages`, on a new line after each refusal."""
    opening = {"type": "open", "protocol": 1, "automatic": True, "plan": to_builtins(table)}
    async with Network() as net:
        raw = await net.raw(base)
        await raw.send("open", **{key: opening[key] for key in ("protocol", "automatic", "plan")})
        opened, raw, now = await raw.next("opened"), None, None
        hello = {"type": "hello", "protocol": 1, "code": opened["code"], "secret": opened["secret"]}
        hello |= rng.choice([{}, {"language": "ru", "link": base, "window": "w", "again": True}])
        plain = [{"type": kind} for kind in ("watch", "kept", "ping")] + [
            {"type": "sit", "name": "E"}
        ]
        for _ in range(messages):
            dos = [
                {"type": "do", "id": 1, "command": command, "seen": now["serial"] if now else 0}
                for command in commands(now, rng)
            ]
            samples = [json.dumps(message) for message in [*dos, *plain, hello, opening]]
            if raw is None:
                raw, text = await net.raw(base), rng.choice([*samples[-2:], samples[-2]])
            else:
                text = rng.choice(samples[:-2])
            data = text.encode() if rng.random() < 0.4 else _readable(text, samples, rng, outcomes)
            await raw.socket.send_bytes(data)
            with suppress(OSError):
                await raw.send("ping")
            while (message := await raw.receive()) and message["type"] != "pong":
                outcomes[message.get("reason", message["type"])] += 1
                now = message.get("now", now)
            raw = raw if message else None


def _readable(text, samples, rng, outcomes):
    """Most mutations that the reader refuses are tried on it alone, which is quicker."""
    while True:
        data = mutated(text, samples, rng)
        outcomes["mutations"] += 1
        with suppress(NetError):
            wire.read_guest(data)
            return data
        if rng.random() < 0.02:
            return data


async def fuzz_host(folder, rng, batches, messages=200):
    outcomes, faults = Counter(), []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: faults.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    try:
        with patch.object(http, "FREE_GUESSES", 10**6):
            async with Network() as net:
                club, base = await net.club(new_tables=10**6, idle=1, finished=1)
                for _batch in batches:
                    await _pester(base, small_plan(rng), rng, outcomes, messages)
                    await club.tidy(10**9)
                    assert not faults, faults[0]
    finally:
        logging.getLogger().removeHandler(handler)
    return outcomes


async def conversation(rng):
    """Every frame that a guest is sent in a short series, with chat and a refused move."""
    frames, read = [], wire.read_host
    with patch.object(wire, "read_host", lambda data: frames.append(data.decode()) or read(data)):
        async with Network() as net:
            host = await net.host(small_plan(rng))
            guest = await net.guest(link_of(host))
            await host.arrange(Start())
            now = (await first(guest.updates())).now
            await guest.send(Say("hello"), now.serial)
            await guest.send(Play(Cover(1, Card("2C"), Card("3C"))), guest.now.serial)
            await play_all(host, guest)
    return frames


async def follow(frames):
    """A guest hears `frames` in place of a socket's. Returns the trouble that ends it."""
    script = iter(frames)

    async def receive():
        kind = aiohttp.WSMsgType.TEXT if (data := next(script, None)) else aiohttp.WSMsgType.CLOSED
        return SimpleNamespace(type=kind, data=data)

    @asynccontextmanager
    async def connect(_base, again):
        yield ClientSocket(
            SimpleNamespace(receive=receive, send_frame=lambda *_frame: asyncio.sleep(0))
        )

    files = SimpleNamespace(
        seat=None, keep=lambda replay, _seat: replay.to_bytes(), take_saved_seeds=list
    )
    guest, updates = listener.TableListener(Link("", ""), files, None), []
    publish = guest._publish
    guest._publish = lambda update: (publish(update), updates.append(update))
    with patch.object(listener, "connect", connect):
        try:
            await guest._converse()
        except NetError as error:
            return error.reason, updates


async def fuzz_guest(_folder, rng, batches, tries=200):
    outcomes = Counter()
    async with running(HomeScreen) as user:
        for _batch in batches:
            frames = await conversation(rng)
            lobby = wire.read_host(frames[2])
            for _ in range(tries):
                # Mostly a short conversation, as the end of a long one is slow to reach.
                end = len(frames) if rng.random() < 0.15 else rng.randrange(1, 20)
                script, at = frames[:end], max(min(end, len(frames)) - rng.randrange(1, 6), 0)
                script[at] = mutated(script[at], frames, rng)
                if rng.random() < 0.1:
                    script.insert(at, rng.choice(frames))
                try:
                    reason, updates = await follow(script)
                    if _is_changed_update(script[at], frames, updates):
                        await draw(user, lobby, updates, rng)
                        outcomes["drawn"] += 1
                except Exception as error:
                    error.add_note(f"after: {script[at]!r}")
                    raise
                outcomes.update([str(reason), "mutations"])
    return outcomes


def _is_changed_update(data, frames, updates):
    with suppress(NetError):
        message = wire.read_host(data)
        return message in updates[-8:] and encode(message).decode() not in frames
    return False


async def draw(user, lobby, updates, rng):
    """The last few updates one by one, after the earlier ones all at once."""
    early, late = updates[:-8], updates[-8:]
    if early:
        late.insert(0, Update(tuple(e for update in early for e in update.events), early[-1].now))
    told = asyncio.Queue()

    async def stream():
        while True:
            yield await told.get()

    client = UpdateFeed(PlayerStore())
    client.lobby, client.updates, client.send = lobby, stream, lambda *_command: asyncio.sleep(0)
    for update in late:
        told.put_nowait(update)
    await user.app.push_screen(screen := play_screen(client, print))
    await user.drain()
    for key in rng.choices(["right", "space", "enter", "t", "1", "up"], k=3):
        user.send(key)
    await user.drain()
    if error := user.app._exception:
        raise error
    while screen in user.app.screen_stack:
        await user.app.pop_screen()


def fuzz(side, folder, seed, batches, *size):
    with seeded(seed), unhurried():
        run = {"host": fuzz_host, "guest": fuzz_guest}[side]
        return asyncio.run(run(folder, random.Random(seed), batches, *size))


if __name__ == "__main__":
    side, seconds, seed = sys.argv[1], *map(int, sys.argv[2:] + ["600", "0"][len(sys.argv) - 2 :])
    end = time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as home:
        os.environ["DURAK_TUI_HOME"] = home
        batches = itertools.takewhile(lambda _n: time.monotonic() < end, itertools.count())
        print(dict(fuzz(side, Path(home) / "served", seed, batches).most_common()))
    print(f"no fault in {seconds} s, of which {time.process_time():.0f} s on the processor")
