"""Read every byte that seats and watchers are sent: python -m tests.benchmarks.leaks [SERIES]

Clients of their own play random series under random rules, as terminals and as pages. They answer
early, name cards that they do not hold, and reconnect. Afterwards each frame is searched for
anything that looks like a card, which must be one that the seat had by then held or seen, as
worked out from the file. No frame may hold another seat's secret, or the seed before the end.
What is added for a page holds cards as numbers, so it must be just what the rest of its
connection's frames give when they are worded again.
"""

import asyncio
import json
import os
import random
import re
import sys
import tempfile
from collections import Counter

from durak_tui.engine.bout import advance
from durak_tui.engine.cards import Card, deck
from durak_tui.engine.codec import encode
from durak_tui.engine.deal import cut
from durak_tui.engine.moves import cards_needed
from durak_tui.engine.rules import OPTIONS
from durak_tui.engine.view import WATCHER
from durak_tui.protocol import wire
from durak_tui.protocol.lobby import Lobby, Start
from durak_tui.replay.reader import read_file
from durak_tui.text.language import ENGLISH
from durak_tui.web.live import PageWriter
from tests.net.support import Network, link_of, plan, play_all, seeded, unhurried
from tests.support import random_table

_CARD = re.compile(r"(?<![\w#-])(?:10|[2-9JQKA])[CDHS♣♦♥♠](?![\w-])")
_OWN_SEED = re.compile(rb'seed\\":\\"[\w/]+')
"""A page's record of the finished rounds has a seed that is made up for it."""


class Player:
    def __init__(self, net, link, rng, watching):
        self.net, self.link, self.rng, self.watching = net, link, rng, watching
        self.hello = rng.choice([{}, {"language": "en"}])
        self.frames, self.tried = [], {}

    async def connect(self):
        self.raw = await self.net.raw(self.link.base)
        self.raw.frames = self.frames
        lobby = await self.raw.hello(self.link.code, **self.hello)
        self.hello |= {"secret": self.raw.secret, "again": True}
        if lobby["you"] == "looking":
            await (self.raw.send("watch") if self.watching else self._sit())
            await self.raw.next("lobby")

    async def _sit(self):
        await self.raw.send("sit", name="Guest", automatic=True)

    async def play(self, tally):
        while (message := await self.raw.receive())["type"] != "file":
            if message["type"] != "update" or message["now"]["finished"]:
                continue
            now, rng = message["now"], self.rng
            if rng.random() < 0.02:
                await self.raw.socket.close()
                await self.connect()
                tally["reconnections"] += 1
                continue
            if rng.random() < 0.1:
                card = str(rng.choice(deck(now["view"]["rules"]["deck"])))
                seat = rng.choice([now["view"]["seat"], now["to_move"] or 0])
                await self._do(now, "play", move={"type": "attack", "seat": seat, "cards": [card]})
            if "next_round" in now["actions"]:
                await self._do(now, "next_round")
            elif now["legal"]:
                await self._do(now, "play", move=rng.choice(now["legal"]))

    async def _do(self, now, kind, **fields):
        number = len(self.tried)
        self.tried[number] = cards_in(json.dumps(fields))
        await self.raw.send("do", id=number, seen=now["serial"], command={"type": kind, **fields})


def cards_in(text):
    return {Card(found) for found in _CARD.findall(text)}


def knowledge(record, seat):
    """The cards that `seat` has held or seen, after each number of a round's moves."""
    state = record.start
    dealers_last = state.seen if not state.stock else ()  # With no stock, it is shown for trump.
    known = {*state.stock[-1:], *dealers_last, *(state.shown or ())[1:]}
    steps = []
    for move in (None, *record.moves):
        if move:
            state = advance(state, move)
            known |= {*cards_needed(move), *state.stock[-1:]}
        known |= set(() if seat == WATCHER else state.hands[seat])
        steps.append(set(known))
    return steps


async def _worded(wording, message):
    match message:
        case Lobby():
            return wording.lobby(message, "")
        case wire.Answer():
            return wording.rejected(message.rejected)
    return await wording.update(message)


async def leaked(player, replay):
    """The first frame with a card that its seat may not know, and those cards."""
    allowed, steps, header, wording = set(), {}, replay.header, None
    drawn_for_the_deal = list(map(str, cut(header.seed, header.rules.deck, len(header.players))))
    for frame in player.frames:
        message, own = json.loads(frame), set()
        if message["type"] == "welcome":
            wording = PageWriter(ENGLISH)
        if page := message.pop("page", None):
            again = await _worded(wording, wire.read_host(frame))
            assert _OWN_SEED.sub(b"", encode(page)) == _OWN_SEED.sub(b"", encode(again))
        if message["type"] == "update":
            now, events = message["now"], message["events"]
            record, seat = replay.record(now["round"]), now["view"]["seat"]
            steps[record] = steps.get(record) or knowledge(record, seat)
            moves = len(now["view"]["history"])
            over = moves == len(record.moves)
            allowed = set(deck(52)) if over else steps[record][moves]
            ends = [at for at, event in enumerate(events) if event["type"] == "round_ended"]
            assert all(events[at]["setup"]["round"] < now["round"] + over for at in ends)
            if ends:  # Those rounds are no secret.
                del events[: ends[-1] + 1]
            for event in events:
                if event.get("cut"):
                    assert event.pop("cut") == drawn_for_the_deal
        elif message["type"] == "answer":
            own = player.tried[message["id"]]
        elif message["type"] == "file":
            assert allowed == set(deck(52)) and record is replay.rounds[-1]
            continue
        assert header.seed not in frame
        if secret := cards_in(json.dumps(message, ensure_ascii=False)) - allowed - own:
            return frame, secret
    return None


async def one_series(rules, count, rng, tally):
    seats = ["human", "friend", *rng.choices(["friend", "friend", "greedy"], k=count - 2)]
    table = plan(",".join(seats), rules, clock=rng.choice([None, 600]), target=rules.target)
    async with Network() as net:
        host = await net.host(table)
        roles = [False] * seats.count("friend") + [True]
        players = [Player(net, link_of(host), random.Random(rng.random()), role) for role in roles]
        for player in players:
            await player.connect()
        await host.arrange(Start())
        await asyncio.gather(play_all(host), *(player.play(tally) for player in players))
    replay = read_file(host.path)
    for player in players:
        assert not (leak := await leaked(player, replay)), leak
        others = [host.secret, *(other.raw.secret for other in players if other is not player)]
        assert not any(secret in frame for secret in others for frame in player.frames)
        tally.update(frames=len(player.frames), bytes=sum(map(len, player.frames)), clients=1)
    return players, replay


async def search(count, seed=0):
    """Returns what was read, and the values that each option had."""
    rng, tally, tried = random.Random(seed), Counter(), {option: set() for option in OPTIONS}
    with seeded(seed), unhurried():
        for _ in range(count):
            rules, seats = random_table(rng)
            await one_series(rules, seats, rng, tally)
            for option, values in tried.items():
                values.add(getattr(rules, option))
    return tally, tried


if __name__ == "__main__":
    series = int((*sys.argv, 100)[1])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DURAK_TUI_HOME"] = folder
        tally, tried = asyncio.run(search(series))
    print(f"no leak in {series} series: {dict(tally)}\noptions: {tried}")
