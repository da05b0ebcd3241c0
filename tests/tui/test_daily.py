import datetime
import re

from durak_tui.engine.moves import Resign
from durak_tui.match.new_series import daily_series
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.tui.daily.screen import DailyScreen
from durak_tui.tui.home.screen import HomeScreen
from tests.learn.games import resigned, save
from tests.tui.driver import running


def given_up(day, name):
    game = resigned([0], seed=f"daily/{day}", rules=daily_series("Player").header.rules, date=day)
    return game, save(game, name)


async def test_the_deal_is_resumed_then_compared_and_copied_and_leads_on(in_process):
    given_up(datetime.date.today() - datetime.timedelta(1), "yesterday")
    async with running(HomeScreen) as user:
        await user.press("d")
        await user.make_move()
        await user.press("escape", "d")
        assert user.replay.move_count
        await user.press("ctrl+r", "2", "enter")
        assert "Streak: 2 days" in user.text
        assert re.search(r"Result +lost +(won|lost|drew)", user.text)
        await user.click("Copy the result")
        lines = user.app.clipboard.splitlines()
        assert lines[0] == f"Durak {datetime.date.today()} (against medium)"
        assert re.fullmatch("Me: lost · master: (won|lost|drew)", lines[1])
        assert not set(user.app.clipboard) & set("♣♦♥♠")
        await user.press("m")
        masters = user.screen.viewed.timeline.replay
        assert masters.header.players[0].bot == "master"
        assert masters.rounds[0].layout == read_file(saved_games()[0]).rounds[0].layout
        await user.press("escape", "escape", "d")
        assert "Streak: 2 days" in user.text
        assert len(saved_games()) == 2
        await user.press("p")
        assert not user.replay.header.is_daily


async def test_a_second_try_is_owned_up_to_and_needs_no_compiler(monkeypatch):
    monkeypatch.setattr("durak_tui.workers.bot_client.has_compiler", lambda: False)
    given_up(datetime.date.today(), "1")
    again = daily_series("Player")
    again.deal()
    again.play(again.legal_moves()[0])
    again.play(Resign(1))
    async with running(lambda: DailyScreen(again, save(again, "2"))) as user:
        await user.press("c")
        assert "not the first try" in user.app.clipboard
        assert "Me: won" in user.app.clipboard
        assert "numba" in user.text
