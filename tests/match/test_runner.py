import asyncio
import os

import pytest
from msgspec.structs import replace

from durak_tui.engine.events import Dealt, Moved, RoundEnded
from durak_tui.engine.moves import Attack, Cover, Pass, Resign, Take
from durak_tui.engine.refusal import Why
from durak_tui.engine.view import WATCHER
from durak_tui.match.hooks import MatchHooks, ResumeState
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.shared_keyboard import SharedKeyboard
from durak_tui.protocol.messages import (
    Action,
    Began,
    Hint,
    NextRound,
    Phrase,
    Play,
    Presence,
    Rejected,
    RejectionCause,
    Rematch,
    Said,
    Say,
    StandIn,
    TakeBack,
    TakenBack,
    TimedOut,
    TimeLeft,
    TooLate,
)
from durak_tui.replay.lines import Note, Player
from durak_tui.replay.reader import read_file
from durak_tui.workers.bot_client import BotClient
from durak_tui.workers.errors import ChildError, Failure
from tests.match.support import hosting
from tests.support import cards, position, series

TOO_LATE, NOT_ALLOWED = Rejected(RejectionCause.TOO_LATE), Rejected(RejectionCause.NOT_ALLOWED)


def attack(seat, text):
    return Attack(seat, cards(text))


def cover(seat, text):
    return Cover(seat, *cards(text))


def four(defender="7C 7S 9D 10D AS", players=4):
    """Seat 0 leads against seat 1. Seats 2 and 3 hold a six and a seven each."""
    hands = f"6C QS / {defender} / 6D 7D KS / 6S 7H JS"
    return position(hands, "KC AH", rules="podkidnoy", players=players)


async def test_a_move_is_on_disk_before_any_seat_hears_of_it(tmp_path):
    path = tmp_path / "game.jsonl"
    async with hosting(OpenReplay.create(path, series(players=2))) as table:
        updates = table.runner.seat(WATCHER).updates()
        await anext(updates)
        sending = asyncio.create_task(table.play(table.now(1).legal[0]))
        (moved,) = (await anext(updates)).events
        assert read_file(path).rounds[0].moves == [moved.move]
        await sending
    OpenReplay.open(path).close()


async def test_a_command_sent_twice_is_carried_out_once():
    async with hosting(position("6C 6D 9S / 7C 7D AS", players=2)) as table:
        seen = table.now(0).serial
        for _ in range(2):
            assert await table.send(0, Play(attack(0, "6C")), seen) is None
        await table.play(cover(1, "7C 6C"))
        assert await table.send(0, Play(attack(0, "6C")), seen) is None
        assert await table.send(0, Play(attack(0, "6D")), seen) == TOO_LATE
        assert await table.send(0, Play(attack(0, "6D")), 999) == TOO_LATE
        assert len(table.moves) == 2


async def test_what_was_sent_to_an_earlier_host_is_too_late():
    async with hosting(four(), first_serial=1000) as table:
        assert table.now(0).serial == 1000
        assert await table.send(0, Play(attack(0, "6C")), 7) == TOO_LATE


async def test_a_refusal_names_its_rule_and_nobody_moves_for_another():
    async with hosting(four()) as table:
        assert (await table.send(0, Play(attack(0, "AS")))).refusal.why is Why.NOT_HELD
        assert (await table.send(2, Play(attack(2, "6D")))).refusal.why is Why.OUT_OF_TURN
        assert await table.send(2, Play(attack(0, "6C"))) == NOT_ALLOWED
        assert await table.send(WATCHER, Play(Resign(WATCHER))) == NOT_ALLOWED


async def test_a_take_back_retells_the_round_under_a_higher_serial():
    async with hosting(series()) as table:
        before = table.now(0)
        await table.play(before.legal[0])
        for seen in [table.now(0).serial] * 2:
            assert await table.send(0, TakeBack(), seen) is None
        last = table.heard[0][-1]
        assert list(map(type, last.events)) == [TakenBack, Dealt, Moved]
        assert last.now.view == before.view
        assert last.now.serial > before.serial
        assert table.runner.open_replay.replay.header.assisted


async def test_people_apart_get_no_help():
    async with hosting(four(), apart=True) as table:
        assert await table.send(0, Hint()) == NOT_ALLOWED
        await table.play(attack(0, "6C"))
        assert await table.send(0, TakeBack()) == NOT_ALLOWED


async def test_throw_ins_are_asked_at_once_and_played_in_order():
    async with hosting(four(), apart=True) as table:
        await table.play(attack(0, "6C"), cover(1, "7C 6C"))
        assert table.now(1).awaited == (0, 2, 3)
        await table.play(attack(3, "6S"), attack(2, "6D"))
        assert (table.now(3).held, table.now(3).legal) == (attack(3, "6S"), ())
        assert table.now(1).awaited == (0,)
        await table.play(Pass(0), cover(1, "9D 6D"))
        assert table.now(1).awaited == (0, 2)  # The nine is a new rank, so seat 0 is asked again.
        await table.play(Pass(2), Pass(0), cover(1, "7S 6S"))
        assert table.moves[2:] == [
            *(Pass(0), attack(2, "6D"), cover(1, "9D 6D")),
            *(Pass(0), Pass(2), attack(3, "6S"), cover(1, "7S 6S")),
            *(Pass(0), Pass(2)),  # A second seven is no new rank, so these stood.
        ]
        assert table.now(1).awaited == (3,)


async def test_a_take_asks_those_who_were_done_again():
    async with hosting(four(), apart=True) as table:
        await table.play(attack(0, "6C"), cover(1, "7C 6C"), Pass(0), attack(2, "6D"), Take(1))
        assert table.now(0).awaited == (0, 2, 3)


async def test_an_answer_that_crossed_another_move_counts_if_it_still_fits():
    async with hosting(four(), apart=True) as table:
        await table.play(attack(0, "6C"), cover(1, "7C 6C"), Pass(0))
        seen = table.now(3).serial
        await table.play(attack(2, "6D"), cover(1, "9D 6D"))
        assert await table.send(3, Play(Pass(3)), seen) == TOO_LATE
        assert await table.send(3, Play(attack(3, "6S")), seen) is None
        assert table.now(3).held == attack(3, "6S")


async def test_a_held_card_that_no_longer_fits_comes_back_to_its_owner_alone():
    async with hosting(four("7C 9D"), apart=True) as table:
        await table.play(attack(0, "6C"), cover(1, "7C 6C"), attack(3, "6S"), attack(2, "6D"))
        await table.play(Pass(0), cover(1, "9D 6D"))
        assert table.events(3, TooLate) == [TooLate(attack(3, "6S"))]
        assert table.events(2, TooLate) == []
        assert cards("6S")[0] in table.now(3).view.hand


async def test_bots_take_the_same_time_with_and_without_a_card():
    players = (Player("A"), Player("B"), Player("C", "greedy"), Player("D", "greedy"))
    for third, after in (("6D KS", [attack(2, "6D")]), ("8D KS", [Pass(2), Pass(3)])):
        hands = f"6C QS / 7C 9D AS / {third} / 8S JS"
        game = position(hands, "KC AH", rules="podkidnoy", players=players)
        async with hosting(game, apart=True, bot_seconds=0.5) as table:
            await table.play(attack(0, "6C"), cover(1, "7C 6C"), Pass(0))
            await table.wait(0.4)
            assert table.moves[3:] == []
            await table.wait(0.1)
            assert table.moves[3:] == after


async def test_the_clock_spends_a_reserve_and_then_moves():
    async with hosting(four(), apart=True, clock=20) as table:
        await table.wait(30)
        await table.set_away(0, True)
        await table.set_away(0, False)
        await table.settle()
        assert table.now(1).clocks[:2] == (TimeLeft(0, 50, True), TimeLeft(20, 60, False))
        await table.wait(49)
        assert table.moves == []
        await table.wait(1)
        await table.wait(80)
        assert table.moves == [attack(0, "6C"), Take(1)]
        await table.wait(20)
        assert table.moves[2:] == [Pass(0)]
        await table.wait(60)
        assert table.moves[3:] == [Pass(2), Pass(3)]
        assert table.events(WATCHER, TimedOut) == list(map(TimedOut, (0, 1, 0, 2, 3)))


async def test_a_bot_stands_in_after_a_minute_and_the_file_says_so():
    async with hosting(four(), apart=True) as table:
        await table.set_away(0, True)
        await table.wait(59)
        assert await table.send(1, StandIn(0)) == NOT_ALLOWED
        await table.wait(1)
        assert table.now(1).players[0].replaceable
        assert await table.send(WATCHER, StandIn(0)) == NOT_ALLOWED
        assert await table.send(1, StandIn(0)) is None
        assert table.moves == [attack(0, "6C")]
        await table.set_away(0, False)
        await table.play(cover(1, "7C 6C"))
        assert table.now(0).legal == (Pass(0),)
        assert [
            line.text for line in table.runner.open_replay.replay.lines if type(line) is Note
        ] == [
            "Pa is away: the bot medium plays this seat.",
            "Pa is back.",
        ]


async def test_a_table_that_is_opened_again_keeps_its_reserves_and_stand_ins():
    class Keeping(MatchHooks):
        async def save(self, open_replay, resume_state):
            resume_state = replace(resume_state, awaited=())
            if resume_state != (kept or [ResumeState()])[-1]:
                kept.append(resume_state)

    game, kept = four(), []
    async with hosting(game, Keeping(), apart=True, clock=20) as table:
        await table.set_away(2, True)
        await table.wait(70)
        await table.play(attack(0, "6C"))
        assert await table.send(1, StandIn(2)) is None
    assert kept == [ResumeState(1, (10, 60, 60, 60)), ResumeState(1, (10, 60, 60, 60), (2,))]
    async with hosting(game, Keeping(), apart=True, clock=20, resume_state=kept[-1]) as table:
        assert [left.reserve for left in table.now(0).clocks] == [10, 60, 60, 60]
        assert table.now(0).players[2].stand_in == "medium"
        await table.set_away(2, False)
        assert game.lines[-1] == Note("Pc is back.")
        await table.play(Resign(0))
    assert kept[-1] == ResumeState()


@pytest.mark.parametrize(
    "resume_state",
    [ResumeState(2, (1,) * 4), ResumeState(1, (1,)), ResumeState(1, (99,) * 4, (-1, 9))],
)
async def test_a_standing_that_does_not_fit_changes_nothing(resume_state):
    async with hosting(four(), apart=True, clock=20, resume_state=resume_state) as table:
        assert {left.reserve for left in table.now(0).clocks} == {60}
        assert not any(player.away for player in table.now(0).players)


async def test_a_seat_that_comes_back_is_told_the_chat_in_its_place():
    async with hosting(four(), apart=True, clock=20) as table:
        await table.send(1, Say("before"))
        await table.wait(80)
        await table.set_away(1, True)
        await table.send(0, Say("after"))
        again = await anext(table.runner.seat(1).updates())
        assert list(again.events) == table.events(1)
        kinds = [Dealt, Said, TimedOut, Moved, Presence, Said]
        assert [type(event) for event in again.events[1:]] == kinds


async def test_chat_has_limits_and_is_not_kept():
    async with hosting(four(), apart=True) as table:
        assert await table.send(0, Say("x" * 201)) == Rejected(RejectionCause.CHAT_TOO_LONG)
        for _ in range(5):
            assert await table.send(0, Say("x" * 200)) is None
        assert await table.send(0, Say("more")) == Rejected(RejectionCause.CHAT_TOO_FAST)
        await table.wait(10)
        assert await table.send(0, Say(phrase=Phrase.OOPS)) is None
        assert table.events(WATCHER, Said)[4:] == [Said(0, "x" * 200), Said(0, "", Phrase.OOPS)]
        assert len(table.runner.open_replay.replay.lines) == 1


async def test_the_next_round_and_a_rematch_wait_for_everybody():
    class Willing(MatchHooks):
        offers_rematch = True

        async def rematch(self, open_replay):
            return OpenReplay(None, series(players=2, seed="again"))

    async with hosting(series(players=2, target=2), Willing(), apart=True) as table:
        for command, action in ((NextRound(), Action.NEXT_ROUND), (Rematch(), Action.REMATCH)):
            await table.play(Resign(0))
            assert action in table.now(1).actions
            seen = table.now(0).serial
            await table.send(0, command, seen)
            assert (table.now(0).durak, table.now(0).awaited) == ((0,), (1,))
            await table.send(1, command, seen)
            assert table.now(0).durak is None
        assert list(map(type, table.heard[1][-1].events)) == [Began, Dealt]
        assert table.now(1).score == (0, 0)
        assert [ended.finished for ended in table.events(WATCHER, RoundEnded)] == [False, True]


async def test_a_bot_that_fails_is_replaced_by_the_owners_choice():
    class Flaky(BotClient):
        async def choose(self, bot, view):
            if bot == "greedy":
                raise ChildError(bot, Failure.EXITED)
            return await super().choose(bot, view)

    class Forgiving(MatchHooks):
        async def replace_bot(self, seat, failure):
            return "easy"

    async with hosting(series(), Forgiving(), Flaky()) as table:
        assert (table.now(0).players[1].bot, len(table.moves)) == ("easy", 1)
    with pytest.raises(ChildError):
        async with hosting(series(), bots=Flaky()):
            pass


async def test_a_failed_save_is_reported_once_and_made_up_later(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    hooks, failures, path = MatchHooks(), [], tmp_path / "game.jsonl"
    hooks.save_failed = lambda: failures.append(True)
    async with hosting(OpenReplay.create(path, series()), hooks) as table:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await table.play(table.now(0).legal[0])
            await table.send(0, TakeBack())
        assert (table.now(0).saved, len(failures)) == (False, 1)
        await table.runner.amend(OpenReplay.save_again)
        await table.settle()
        assert table.now(0).saved
        assert read_file(path).header.assisted


async def test_a_shared_keyboard_follows_the_turn():
    async with hosting(position("6C 9S / 7C AS", players=2)) as table:
        keyboard = SharedKeyboard({seat: table.runner.seat(seat) for seat in (0, 1)})
        updates = keyboard.updates()
        for move, hand in ((attack(0, "6C"), "6C 9S"), (cover(1, "7C 6C"), "7C AS")):
            now = (await anext(updates)).now
            assert now.view.hand == cards(hand)
            assert await keyboard.send(Play(move), now.serial) is None
        await updates.aclose()
