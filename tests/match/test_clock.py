"""Time in which nobody could have moved is not charged, and none is given back."""

import asyncio

from durak_tui.engine.moves import Resign
from durak_tui.match.clock import AwakeTimer
from durak_tui.match.hooks import MatchHooks
from durak_tui.protocol.messages import Action, NextRound, TimedOut, TimeLeft
from tests.match.support import hosting
from tests.support import series


def duel():
    """Seat 1 is to lead."""
    return series(players=2).dealt()


async def test_the_clock_stands_while_nobody_is_there_and_waits_for_who_is_not_back():
    async with hosting(duel(), apart=True, clock=20) as table:
        await table.wait(5)
        await table.set_away(1, True)
        await table.wait(5)
        await table.set_away(0, True)
        await table.wait(86_400)
        await table.set_away(0, False)
        await table.wait(59)
        assert table.now(0).clocks[1] == TimeLeft(10, 60, False)
        await table.wait(1)
        assert table.now(0).clocks[1] == TimeLeft(10, 60, True)
        assert not table.events(0, TimedOut)


async def test_a_table_that_is_opened_between_rounds_deals_when_its_people_are_ready():
    game = duel()
    game.play(Resign(0))
    async with hosting(game, absent=(0, 1), apart=True, clock=20) as table:
        await table.wait(86_400)
        await table.set_away(0, False)
        assert (len(game.rounds), table.now(0).actions[0]) == (1, Action.NEXT_ROUND)
        await table.set_away(1, False)
        for seat in (0, 1):
            await table.send(seat, NextRound())
        assert len(game.rounds) == 2


async def test_what_the_running_decision_has_taken_from_the_reserve_is_stored():
    class Keeping(MatchHooks):
        async def save(self, open_replay, resume_state):
            kept.append(resume_state)

    kept = []
    async with hosting(duel(), Keeping(), apart=True, clock=20) as table:
        told = len(table.heard[0])
        await table.wait(20.5)
        await table.wait(30)
        assert (kept[-1].reserves, len(table.heard[0])) == ((60, 29), told)
    async with hosting(duel(), apart=True, clock=20, resume_state=kept[-1]) as table:
        assert table.now(1).clocks[1] == TimeLeft(20, 29, True)


async def test_a_suspension_and_the_moments_after_it_do_not_pass(monkeypatch):
    loop, real = asyncio.get_running_loop(), [0.0]
    monkeypatch.setattr(loop, "time", lambda: real[0])
    timer, seen = AwakeTimer(), []
    for step in (0.5, 3600, *[1] * 6):
        real[0] += step
        seen.append(timer.time())
    timer.close()
    assert seen == [0.5] * 7 + [1.5]
