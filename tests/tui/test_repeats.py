"""A key or a click that is repeated does not act on what nobody has seen."""

import pytest
from textual import events

from durak_tui.engine.cards import Card
from durak_tui.engine.moves import Cover
from durak_tui.replay.reader import read_file
from durak_tui.tui.common.repeats import Repeats, Ruling
from tests.support import DATA, missed_win_game, series
from tests.tui.driver import playing


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def hurried(user):
    """From now on no time passes between keys, unless the test moves the clock."""
    user.app.repeats.clock = clock = Clock()
    return clock


@pytest.mark.parametrize("column", range(5))
async def test_a_double_click_plays_one_card(column):
    async with playing(read_file(DATA / "double-click.jsonl")) as user:
        y = max(y for y, line in enumerate(user.lines) if "K♥" in line)
        spot = user.lines[y].index("K♥") - 1 + column, y
        clock = hurried(user)
        for _ in range(2):
            for kind in (events.MouseDown, events.MouseUp):  # The pilot's click skips the app.
                user.app.post_message(kind(None, *spot, 0, 0, 1, False, False, False, *spot))
            await user.settle()
            clock.now += 0.15
        assert user.replay.rounds[0].moves[1:] == [Cover(0, Card("KH"), Card("7H"))]
        assert user.screen.controller.selection


async def test_enters_do_not_pass_through_the_curtain():
    async with playing(read_file(DATA / "shared-keyboard-double-enter.jsonl")) as user:
        clock = hurried(user)
        await user.press("enter", "enter")
        assert ("Your move" in user.text, user.replay.move_count) == (True, 0)
        clock.now += 1
        await user.press("enter", "enter", "enter")
        assert user.replay.move_count == 1
        assert "Pass the keyboard to Boris" in user.text
        assert "K♦" not in user.text


async def test_enters_do_not_skip_the_result():
    async with playing(missed_win_game().prefix(1)) as user:
        clock = hurried(user)
        await user.press("enter", "enter", "enter")
        assert "is the durak" in user.text
        clock.now += 1
        await user.press("enter")
        assert "round 2" in user.lines[0]


async def test_a_held_key_makes_one_move():
    async with playing(series()) as user:
        clock = hurried(user)
        await user.press("t")
        moves = user.replay.move_count
        for gap in (0.25, *[0.03] * 20):
            clock.now += gap
            await user.press("t")
        assert user.replay.move_count == moves


async def test_different_keys_act_however_fast_they_come():
    async with playing(read_file(DATA / "double-click.jsonl")) as user:
        hurried(user)
        await user.press("enter", "1")
        assert [move.card for move in user.replay.rounds[0].moves[1:3]] == [Card("8C"), Card("9H")]


@pytest.mark.parametrize(
    ("gaps", "rulings"),
    [
        ([0.1, 0.1], [Ruling.DROP, Ruling.DROP]),
        ([0.5, 0.03, 0.03], [Ruling.DEFER, Ruling.DROP, Ruling.DROP]),  # Held, with a long delay.
        ([0.8], [Ruling.ACT]),
    ],
)
def test_the_same_key_after_the_position_has_changed(gaps, rulings):
    clock = Clock()
    repeats = Repeats(clock)
    assert repeats.rule_on("enter") is Ruling.ACT
    repeats.moved_on()
    for gap, ruling in zip(gaps, rulings, strict=True):
        clock.now += gap
        assert repeats.rule_on("enter") is ruling


def test_a_key_that_changed_nothing_may_come_again_at_once():
    repeats = Repeats(Clock())
    assert [repeats.rule_on("enter") for _ in range(3)] == [Ruling.ACT] * 3
