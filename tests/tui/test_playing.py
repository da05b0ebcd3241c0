import pytest

from durak_tui.engine.moves import Attack, Cover, Resign
from durak_tui.match.open_replay import OpenReplay
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.storage.settings import Settings
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.tui.solo.opening import screen_for
from tests.support import DUEL, HOSTILE, cards, position, series
from tests.tui.driver import playing, running


async def test_a_whole_series_by_keyboard():
    async with playing(series()) as user:
        while not user.replay.finished:
            await user.play_round()
            assert "is the durak" in user.text
            if not user.replay.finished:
                await user.press("enter")
        assert "Ana wins the series" in user.text
        assert "Ana 5 : 2 Boris" in user.text
    assert read_file(saved_games()[0]).lines == read_file(DUEL).lines


@pytest.mark.parametrize("cover", ["same-suit", "any-suit"])
async def test_a_round_by_mouse(cover):
    async with playing(series(cover=cover)) as user:
        await user.play_round(mouse=True)
        await user.click("[Next round]")
        assert "round 2" in user.lines[0]


async def test_a_game_killed_mid_bout_ends_with_the_same_bytes(tmp_path):
    players = (Player("Ana"), Player("Boris", "random"))
    async with playing(series(players=players, target=1)) as user:
        await user.make_move()
        await user.make_move()
        assert user.replay.current.table
        killed = tmp_path / "killed.jsonl"
        killed.write_bytes(saved_games()[0].read_bytes() + b'{"type":"cov')
        await user.play_round()
    async with running(lambda: screen_for(OpenReplay.open(killed))) as user:
        await user.play_round()
    assert killed.read_bytes() == saved_games()[0].read_bytes()


async def test_the_first_screen(snapshot):
    async with playing(series()) as user:
        assert user.text == snapshot


async def test_a_refused_move_says_which_rule_stops_it():
    async with playing(series()) as user:
        await user.press("1")
        assert "8♣ does not cover 9♣: it needs a higher club" in user.text
        await user.press("d")
        assert "The defender must answer the open card, or take." in user.text
        assert user.replay.move_count == 1


async def test_take_back():
    async with playing(series()) as user:
        before = user.text
        await user.press("enter")
        assert "u undo" in user.text
        await user.press("u")
        assert user.text == before
    assert read_file(saved_games()[0]).header.assisted


async def test_resigning_asks_first():
    async with playing(series()) as user:
        await user.press("ctrl+r", "enter")
        assert user.replay.current
        await user.press("ctrl+r", "2")
        assert user.replay.rounds[0].moves[-1] == Resign(0)
        assert "Ana is the durak" in user.text


async def test_keys_work_on_a_russian_layout():
    async with playing(series()) as user:
        await user.press("е")
        assert "Ana takes" in user.text


async def test_a_key_skips_the_wait_and_is_not_a_move(monkeypatch):
    monkeypatch.setattr(Settings, "beat", 3600)
    async with playing(position("6C 9D / 7C 9C AS 6S", stock="KS AH")) as user:
        await user.press("1")
        assert "│7♣" not in user.text
        await user.press("t")
        assert "│7♣" in user.text
        assert [type(move) for move in user.replay.rounds[0].moves[:2]] == [Attack, Cover]
        assert user.replay.rounds[0].moves[1] == Cover(1, *cards("7C 6C"))
        assert "Boris beats off the attack" in user.text  # The finished bout lingers.


async def test_no_hidden_card_or_seed_is_shown_even_in_review():
    async with playing(series(seed="42")) as user:
        await user.make_move()
        state = user.replay.current
        hidden = {*state.hands[1], *state.stock} - state.seen - set(cards("JC 8D"))  # The cut.
        for key in ("right", "question_mark", "escape", "r", "v", "home", "v", "p"):
            await user.press(key)
            assert [card for card in hidden if card_text(ENGLISH, card) in user.text] == []
            assert "42" not in user.text


async def test_a_window_that_is_too_small_leaves_the_game_intact():
    async with playing(series()) as user:
        before = user.text
        await user.pilot.resize_terminal(40, 10)
        await user.until("too small")
        await user.press("enter")
        assert "too small" in user.text
        await user.pilot.resize_terminal(80, 24)
        await user.settle()
        assert user.text == before


async def test_a_bot_label_is_never_run_and_names_stay_text(tmp_path):
    path = tmp_path / "hostile.jsonl"
    path.write_bytes(HOSTILE.read_bytes())
    async with running(lambda: screen_for(OpenReplay.open(path))) as user:
        assert "played by exec:false" in user.text
        await user.click("greedy")
        assert "[/][@click" in user.text
        assert "\x1b" not in user.text
        assert "Your move: cover 8♠" in user.text
    assert read_file(path).header.players[1].bot == "greedy"


async def test_a_cover_is_asked_about_only_if_the_choice_matters():
    for hand, asks in (("AH 6S", False), ("AH 9C", True)):
        game = position(f"{hand} / 7C 7D KS", attacker=1, rules="podkidnoy")
        game.play(Attack(1, cards("7C 7D")))
        async with playing(game) as user:
            await user.press("2")
            assert ("Which move?" in user.text) == asks


async def test_the_result_leaves_the_last_cards_in_sight():
    async with playing(position("6C / 7C", rules="podkidnoy")) as user:
        await user.play_round()
        assert "last played: 6♣ 7♣" in user.text
