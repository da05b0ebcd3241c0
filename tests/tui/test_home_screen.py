"""The home screen, the way back to it, and the settings."""

import pytest

from durak_tui.replay.reader import read_file
from durak_tui.storage.games import save_new, saved_games
from durak_tui.storage.settings import Settings, load_settings
from durak_tui.text.language import LANGUAGES, language_for
from durak_tui.tui.home.entries import COLUMNS, ENTRIES
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.new_game.screen import NewGameScreen
from durak_tui.tui.settings.screen import SettingsScreen
from tests.support import series
from tests.tui.driver import running


async def test_a_newcomer_is_playing_after_one_key():
    async with running(HomeScreen) as user:
        assert "New to Durak?" in user.text
        await user.press("c")
        assert saved_games() == []
        await user.press("enter")
        assert "Your hand" in user.text
    assert [controller.bot for controller in read_file(*saved_games()).header.players] == [
        None,
        "medium",
    ]


async def test_the_cursor_waits_on_an_unfinished_game():
    save_new(series()).close()
    async with running(HomeScreen) as user:
        assert "New to Durak?" not in user.text
        await user.press("enter")
        assert "Ana" in user.lines[0]
    assert len(saved_games()) == 1


async def test_the_arrows_and_the_mouse_reach_every_column():
    async with running(HomeScreen) as user:
        await user.press("left", "end", "enter")
        assert isinstance(user.screen, SettingsScreen)
        await user.press("escape")
        await user.click("New game")
        assert isinstance(user.screen, NewGameScreen)
        await user.click("esc back")
        assert user.text.count("▶") == 1
        assert "▶ n New game" in user.text


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_entry_is_in_sight_with_a_key_of_its_own(code):
    assert len(ENTRIES) == sum(map(len, COLUMNS.values()))
    lang = language_for(code)
    async with running(HomeScreen, language=code) as user:
        assert [each for each in ENTRIES.values() if lang(each.name) not in user.text] == []


async def test_a_screen_opened_from_the_command_line_leads_home():
    async with running(SettingsScreen) as user:
        assert "esc home" in user.text
        await user.press("escape", "escape")
        assert isinstance(user.screen, HomeScreen)
        assert "esc" not in user.lines[-1]


async def test_the_default_name_follows_the_language_and_stays_the_users():
    async with running(HomeScreen, language="ru") as user:
        await user.press("p")
        assert "Борис" in user.text
        assert "средний" in user.text
    assert [each.name for each in read_file(*saved_games()).header.players] == ["Игрок", "Boris"]
    assert "Игрок" in load_settings()[0].own_names
    assert Settings(name="Ana").named_in("ru").own_names == {"Ana"}
    assert "Jugador" in Settings(name="Ana", other_names=("Player",)).own_names


async def test_without_colour_the_terminal_keeps_its_own_and_the_cursor_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(HomeScreen, theme="light") as user:
        cells = [cell for line in user.screen._compositor.render_strips() for cell in line]
    assert all(cell.style.color.is_default and cell.style.bgcolor.is_default for cell in cells)
    assert "Quick game" in "".join(cell.text for cell in cells if cell.style.underline)
