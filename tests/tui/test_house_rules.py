"""The house rules on the play screen."""

import pytest

from durak_tui import Attack, Card, Exchange, Pass, Show
from durak_tui.match.new_series import seat_players
from durak_tui.replay.reader import read_file
from durak_tui.tui.viewer.opening import viewer
from tests.support import CONFORMANCE, cards, position
from tests.tui.driver import playing, running

HOUSE = {"rules": "perevodnoy", "show": True, "exchange": True}


def may_do_both():
    game = position("6H 9H 9C 10D KS / 9S 8C 7C QD JD", "7S 8S AH", attacker=1, **HOUSE)
    game.play(Attack(1, cards("9S")))
    return game


def table_of(user):
    return str(user.screen.board.panes.table.canvas)


async def test_a_possible_show_and_exchange_are_pointed_out():
    async with playing(may_do_both()) as user:
        assert "Press w to transfer by only showing 9♥." in user.text
        assert "Press e to exchange your 6♥ for A♥." in user.text


@pytest.mark.parametrize(
    ("move", "key", "button", "card", "option"),
    [
        (Exchange(0), "e", "[Exchange]", "6H", "Swap 6♥ for A♥"),
        (Show(0, Card("9H")), "w", "[Show 9♥]", "9H", "  Show 9♥"),
    ],
)
async def test_by_its_key_by_its_button_and_by_its_card(move, key, button, card, option):
    async with playing(game := may_do_both()) as user:
        await user.press(key)
        assert game.rounds[0].moves[1] == move
        await user.press("u")
        await user.click(button)
        assert game.rounds[0].moves[1] == move
        await user.press("u")
        await user.click_card(Card(card))
        await user.click(option)
        assert game.rounds[0].moves[1] == move


async def test_a_click_on_the_turned_up_card_exchanges():
    async with playing(game := may_do_both()) as user:
        await user.click("│A♥")
        assert game.rounds[0].moves[1:] == [Exchange(0)]


async def test_a_pass_beside_an_exchange_is_not_made_for_you():
    game = position("6H 7C KD / 8C QS JS", "7S 8S AH", exchange=True)
    async with playing(game) as user:
        await user.click_card(Card("7C"))
        assert "Your move: exchange or be done" in user.text
        await user.press("enter")
        assert game.rounds[0].moves[2:4] == [Exchange(0), Pass(0)]


async def test_the_key_of_a_move_that_is_not_allowed_names_the_rule():
    async with playing(game := position("6H 7C / 8C QS", "AH")) as user:
        await user.press("e")
        assert "exchange" in table_of(user).lower()
        assert game.move_count == 0


async def test_what_the_opponent_showed_and_exchanged_is_on_the_table():
    players = seat_players(["human", "greedy"], "Ana")
    game = position("9S 8C 10S / 6H 9H QD KS", "7S 8S AH", players=players, **HOUSE)
    for move in (Attack(0, cards("9S")), Exchange(1), Show(1, Card("9H"))):
        game.play(move)
    async with playing(game) as user:
        table = table_of(user)
        assert all(each in table for each in ("╎9♥", "shown", "exchanges 6♥ for A♥", "shows 9♥"))
        await user.press("t")
        assert "shown" not in table_of(user)
    async with running(lambda: viewer(game, index=3)) as user:
        assert "╎9♥" in user.text


@pytest.mark.parametrize("sixes", ["6C", "6C 6S", "6C 6D 6S"])
async def test_epaulettes_are_drawn(sixes):
    game = position(f"{sixes} / 7H 8H 9H", rules="podkidnoy", ending="first-out")
    async with playing(game) as user:
        await user.press("enter" if sixes == "6C" else "a")
        assert "Epaulettes for Boris" in table_of(user)
        assert table_of(user).count("│6") == len(cards(sixes))


async def test_a_redeal_is_announced():
    game = read_file(CONFORMANCE / "house" / "redeal.jsonl").prefix(1)
    async with playing(game) as user:
        assert "Five of a suit: dealt again" in table_of(user)
