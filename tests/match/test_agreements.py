"""Rematches, pauses, idle people and slow games, at a table whose time stands still."""

from durak_tui.engine.cards import Card
from durak_tui.engine.moves import Attack, Cover, Pass, Resign
from durak_tui.match.hooks import MatchHooks
from durak_tui.protocol.messages import (
    Back,
    Decline,
    NextRound,
    PassForMe,
    Pause,
    Presence,
    Rematch,
    Said,
    Say,
    StandIn,
    TimedOut,
)
from durak_tui.replay.lines import Player
from tests.match.support import hosting
from tests.support import cards, position

DAY = 86_400
LEAD, COVER = Attack(0, cards("6C")), Cover(1, Card("7C"), Card("6C"))


class Keeping(MatchHooks):
    offers_rematch = True

    async def save(self, open_replay, resume_state):
        self.kept = resume_state
        return True

    async def rematch(self, open_replay):
        raise AssertionError("not everybody wants one")


def three(**changes):
    people = tuple(map(Player, ("Ana", "Boris", "Vera")))
    hands = "6C AD KD / 7C 8S 9S / 7S 10D JD"
    return position(hands, rules="podkidnoy", players=people, **changes)


async def test_an_offer_of_a_rematch_is_seen_declined_and_does_not_outlive_its_maker():
    async with hosting(three(target=1), Keeping(), apart=True) as table:
        await table.play(Resign(0))
        assert await table.send(1, Decline())
        await table.send(0, Rematch())
        assert table.now(1).offering == [0]
        await table.send(1, Decline())
        assert (table.now(0).offering, table.now(0).declined) == ([], 1)
        await table.send(0, Rematch())
        await table.set_away(0, True)
        for seat in (1, 2):
            await table.send(seat, Rematch())
        assert (table.now(1).finished, table.now(1).awaited) == (True, (0,))


async def test_somebody_idle_can_be_played_for_until_they_are_back():
    async with hosting(three(), apart=True) as table:
        await table.wait(179)
        assert await table.send(1, StandIn(0))
        await table.wait(1)
        assert [table.now(seat).players[0].replaceable for seat in (0, 1)] == [False, True]
        assert await table.send(1, StandIn(0)) is None
        assert table.moves[0].seat == 0
        assert await table.send(0, Back()) is None
        assert table.now(1).players[0] == table.heard[1][0].now.players[0]


async def test_a_move_ends_idleness():
    async with hosting(three(), apart=True) as table:
        await table.wait(180)
        await table.play(LEAD)
        assert not any(player.replaceable for player in table.now(2).players)


async def test_clocks_stop_when_all_who_are_there_agree_and_a_restart_keeps_that_and_the_chat():
    game, hooks = three(), Keeping()
    async with hosting(game, hooks, apart=True, clock=20) as table:
        await table.send(1, Say("tea?"))
        await table.set_away(2, True)
        await table.send(1, Pause(on=True))
        assert (table.now(0).pausing, table.now(0).clocks[0].running) == ((1,), True)
        await table.send(0, Pause(on=True))
        await table.wait(1000)
        assert (table.now(0).paused, table.moves) == (True, [])
    async with hosting(game, apart=True, clock=20, resume_state=hooks.kept) as table:
        assert table.events(0, Said) == [Said(1, "tea?")]
        await table.wait(1000)
        await table.send(2, Pause(on=False))
        await table.wait(80)
        assert table.events(0, TimedOut) == [TimedOut(0)]


async def test_a_slow_clock_has_no_reserve_and_runs_while_everybody_is_away():
    async with hosting(three(), absent=(0, 1, 2), apart=True, clock=2 * DAY) as table:
        await table.wait(2 * DAY - 1)
        assert (table.moves, table.events(0, Presence)) == ([], [])
        assert not any(player.replaceable for player in table.now(1).players)
        await table.wait(1)
        assert table.moves == [LEAD]


async def test_a_slow_clock_runs_across_a_restart_and_gives_a_day_if_it_ran_out_meanwhile():
    game, hooks = three(), Keeping()
    async with hosting(game, hooks, apart=True, clock=2 * DAY):
        assert hooks.kept.deadlines == ((0, 2 * DAY),)
    for started, due in ((DAY, 2 * DAY), (9 * DAY, 10 * DAY)):
        again = {"resume_state": hooks.kept, "host_started": started}
        async with hosting(three(), apart=True, clock=2 * DAY, **again) as table:
            await table.wait(due - 1)
            assert table.moves == []
            await table.wait(1)
            assert table.moves == [LEAD]


async def test_in_a_slow_game_passes_and_early_answers_are_kept():
    game, hooks, early = three(), Keeping(), Attack(2, cards("7S"))
    async with hosting(game, hooks, apart=True, clock=DAY) as table:
        await table.play(LEAD, COVER, early)
    async with hosting(game, hooks, apart=True, clock=DAY, resume_state=hooks.kept) as table:
        await table.send(0, PassForMe(on=True))
        assert table.moves[2:] == [Pass(0), early]
    async with hosting(game, hooks, apart=True, clock=DAY, resume_state=hooks.kept) as table:
        await table.play(Cover(1, Card("8S"), Card("7S")))
        assert not any(update.now.legal for update in table.heard[0])
        assert table.now(2).legal == (Pass(2),)


async def test_in_a_slow_game_the_first_who_is_ready_has_the_cards_dealt():
    async with hosting(three(), apart=True, clock=DAY) as table:
        await table.play(Resign(0))
        await table.send(2, NextRound())
        assert table.now(0).round == 2
