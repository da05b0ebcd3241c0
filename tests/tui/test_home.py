import datetime

from msgspec.structs import replace

from durak_tui.engine.rules import PRESETS
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.storage.settings import load_settings, settings_path
from durak_tui.tui.home.screen import HomeScreen
from tests.tui.driver import running


async def test_the_home_screen(snapshot):
    async with running(HomeScreen) as user:
        assert user.text == snapshot


async def test_todays_deal():
    days = [datetime.date.today()]
    async with running(HomeScreen) as user:
        await user.click("Daily deal")
    days.append(datetime.date.today())
    header = read_file(saved_games()[0]).header
    assert header.seed in [f"daily/{day}" for day in days]
    assert header.rules == replace(PRESETS["duel"], target=1)


async def test_the_guided_round_teaches_by_playing_and_is_won():
    async with running(HomeScreen) as user:
        await user.click("How to play")
        await user.press("1", "t", "t")
        assert user.replay.move_count == 3  # It waits for the move that it asked for.
        for word in ("covers", "lead", "add", "trumps", "Save"):
            assert word in user.text
            await user.press("enter")
        await user.play_round()
        assert "Boris is the durak" in user.text
        await user.press("enter")
        assert "✓    Your first round" in user.text
        await user.press("escape")
        assert isinstance(user.screen, HomeScreen)
    assert saved_games() == []


async def test_settings_apply_at_once_and_persist(home):
    home.mkdir()
    settings_path().write_text("{oops")
    async with running(HomeScreen) as user:
        await user.click("Settings")
        await user.press("enter")
        await user.type("Аня")
        await user.press("down", "left", "down", "right", "down", "down", "enter")
        assert "Настройки" in user.text
        assert "+-" in user.lines[0]
        assert "settings.damaged-1.json" in next(iter(user.app._notifications)).message
    settings = load_settings()[0]
    assert (settings.name, settings.language, settings.theme, settings.ascii) == (
        "Аня",
        "ru",
        "light",
        True,
    )
    assert settings.own_names == {"Аня", "Player", "Jugador", "Игрок"}
