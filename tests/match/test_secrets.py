"""A seat is sent only what it may know."""

import random
import re

import pytest
from msgspec.structs import replace

from durak_tui.engine.cards import deck
from durak_tui.engine.codec import encode
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Attack, Cover, Pass, Take, Transfer
from durak_tui.engine.view import WATCHER, unseen
from durak_tui.protocol.messages import Hint, NextRound, Play, Say, TakeBack
from tests.match.support import hosting
from tests.support import random_table, series


def probe(rng, now, seat):
    """Something that a curious seat might send, for itself or for another."""
    mover = rng.choice([seat, rng.randrange(len(now.players))])
    one, other = rng.sample(deck(now.view.rules.deck), 2)
    moves = [Attack(mover, (one,)), Cover(mover, one, other), Transfer(mover, (one,))]
    others = [Hint(), TakeBack(), NextRound(), Say("hello")]
    return rng.choice([*map(Play, [*moves, *moves, Take(mover), Pass(mover)]), *others])


async def improvise(table, rng, curious, steps):
    """Random play that stops short of the round's end. Returns who sent what."""
    script = []
    for _ in range(steps):
        seat = rng.choice(table.now(WATCHER).awaited)
        command = Play(rng.choice(table.now(seat).legal))
        if curious != WATCHER and rng.random() < 0.4:
            seat, command = curious, probe(rng, table.now(curious), curious)
        await table.send(seat, command)
        if table.now(WATCHER).durak is not None:
            break
        script.append((seat, command))
    return script


async def sent_to(seat, game, script, options):
    """Every byte that `seat` gets, on sitting down again too, and the cards it never places."""
    async with hosting(game, **options) as table:
        answers = [(who, await table.send(who, command)) for who, command in script]
        again = table.runner.seat(seat).updates()
        data = encode(
            [table.heard[seat], [a for who, a in answers if who == seat], await anext(again)]
        )
        await again.aclose()
        return data, set.intersection(*(set(unseen(u.now.view)) for u in table.heard[seat]))


@pytest.mark.parametrize("number", range(60))
async def test_games_that_differ_only_in_hidden_cards_send_the_same_bytes(number):
    rng = random.Random(number)
    rules, players = random_table(rng)
    seat, options = rng.randrange(WATCHER, players), {"apart": number % 2 == 0, "clock": 20}
    deal = series(rules, players, seed=f"one {number}").series.deal()[0]

    def game(seed, swapped):
        def swap(cards):
            return tuple(swapped.get(card, card) for card in cards)

        made = series(rules, players, seed=seed)
        hands = tuple(map(swap, deal.hands))
        made.add(Setup(1, deal.dealer, deal.attacker, deal.trump, hands, swap(deal.stock)))
        return made

    async with hosting(game("one", {}), **options) as table:
        script = await improvise(table, rng, seat, rng.randrange(5, 45))
    first, hidden = await sent_to(seat, game("one", {}), script, options)
    # A card that another seat has offered must stay in its hand, even if it never came down.
    offered = encode([command for who, command in script if who != seat]).decode()
    free = sorted(card for card in hidden if f'"{card}"' not in offered)
    swapped = dict(zip(free, free[1:] + free[:1], strict=True))
    assert (await sent_to(seat, game("another", swapped), script, options))[0] == first


@pytest.mark.parametrize("number", range(20))
async def test_a_real_deal_names_no_hidden_card_and_no_seed(number):
    rng = random.Random(number)
    rules, players = random_table(rng)
    async with hosting(series(rules, players, seed="the-secret-seed"), apart=True) as table:
        await improvise(table, rng, WATCHER, 25)
    for updates in table.heard.values():
        for update in (update for update in updates if update.now.durak is None):
            events = [replace(e, cut=()) if hasattr(e, "cut") else e for e in update.events]
            text = encode([events, update.now]).decode()
            assert "secret" not in text
            assert not set(re.findall(r'"(\w+)"', text)) & set(map(str, unseen(update.now.view)))
