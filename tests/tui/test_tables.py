"""Every table on screen. `python -m tests.benchmarks.pictures` shows the snapshots as pictures."""

import pytest
from msgspec.structs import replace

from durak_tui.engine.cards import deck
from durak_tui.engine.moves import Attack, Cover, Pass, Transfer
from durak_tui.engine.rules import PRESETS
from durak_tui.match.new_series import seat_players
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.tui.viewer.opening import viewer
from tests.support import DATA, cards, position, series
from tests.tui.driver import playing, running


def seats(text):
    return seat_players(text.split(), "Ana")


def spelled(some):
    return " ".join(map(str, some))


def big_hand(size=30):
    return position(f"{spelled(deck(52)[-size:])} / 2C 2D", deck=52)


def twelve_pairs():
    order = "6C 8C 8D 10D 6D 7D 6S 7S 6H 7H 8S 9S 8H 9H 10C JC 10S JS 10H JH 7C 9C 9D JD"
    pairs = list(zip(cards(order)[::2], cards(order)[1::2], strict=True))
    game = position(f"{spelled(a for a, _ in pairs)} AS / {spelled(c for _, c in pairs)} AC AD")
    for attack, cover in pairs:
        game.play(Attack(0, (attack,)))
        game.play(Cover(1, cover, attack))
    game.truncate(len(game.lines) - 1)
    game.change_header(replace(game.header, players=seats("greedy human")))
    return game


def six_seats():
    names = [
        "Анна-Мария " * 3 + "Иванова",
        "王小明" * 13,
        "W" * 40,
        "W" * 39 + "x",
        "🦊 Fox",
        "Zoë",
    ]
    players = tuple(Player(name, "greedy" if seat else None) for seat, name in enumerate(names))
    return series("podkidnoy", players, seed="six", deck=52, teams=True)


SCENES = {
    "30-cards": (big_hand, {}),
    "50-cards": (lambda: big_hand(50), {}),
    "12-pairs": (twelve_pairs, {}),
    "six-seats": (six_seats, {}),
    "russian": (lambda: series("perevodnoy", seats("human greedy greedy")), {"language": "ru"}),
    "spanish-light": (series, {"language": "es", "theme": "light", "four_colour": True}),
    "ascii": (series, {"ascii": True, "seen_cards": True, "hand_order": "suit"}),
    "no-colour": (series, {}),
}


def scene(name, monkeypatch):
    make, settings = SCENES[name]
    monkeypatch.delenv("NO_COLOR", raising=False)
    if name == "no-colour":
        monkeypatch.setenv("NO_COLOR", "1")
    return playing(make(), **settings)


@pytest.mark.parametrize("name", SCENES)
async def test_snapshot(name, snapshot, monkeypatch):
    async with scene(name, monkeypatch) as user:
        assert user.text == snapshot
        if name == "ascii":
            await user.press("question_mark")
            assert user.text.isascii()
        if name == "no-colour":
            styles = [
                part.style for strip in user.screen._compositor.render_strips() for part in strip
            ]
            colours = {
                colour.get_truecolor()
                for s in styles
                if s
                for colour in (s.color, s.bgcolor)
                if colour
            }
            assert all(red == green == blue for red, green, blue in colours)


async def test_every_card_of_a_crowded_table_shows():
    game = twelve_pairs()
    async with playing(game) as user:
        table = str(user.screen.board.panes.table.canvas)
        assert all(
            card_text(ENGLISH, card) in table
            for pair in game.current.table
            for card in pair
            if card
        )


async def test_six_open_hands_fit_the_viewer(snapshot):
    game = six_seats()
    game.deal()
    for _ in range(60):
        game.play(game.legal_moves()[-1 if game.current.defending else 0])
    async with running(lambda: viewer(game, index=60)) as user:
        await user.press(*"vvvvvv")
        assert user.text == snapshot


@pytest.mark.parametrize(
    ("rules", "table", "changes"),
    [
        *((preset, "human medium", {}) for preset in PRESETS),
        ("perevodnoy", "human easy greedy medium random easy", {"deck": 52}),
        ("podkidnoy", "human medium medium medium", {"teams": True, "deck": 24}),
        ("perevodnoy", "human greedy human:Vera", {}),
    ],
)
async def test_a_round_to_its_end(rules, table, changes):
    async with playing(series(rules, seats(table), **changes)) as user:
        await user.play_round()
        assert "Round over" in user.text
        assert user.replay.rounds[0].has_result


async def test_leading_a_set_by_keys_and_by_mouse():
    async with playing(position("7C 7D 7S KS / 6C 6D 6S AS", rules="podkidnoy")) as user:
        await user.press("space", "right", "right", "space", "enter")
        assert user.replay.rounds[0].moves[0] == Attack(0, cards("7C 7S"))
        await user.press("u")
        await user.click_card(*cards("7D"), button=3)
        await user.click_card(*cards("7S"))
        assert user.replay.rounds[0].moves[0] == Attack(0, cards("7D 7S"))


async def test_it_asks_only_when_a_card_has_two_meanings():
    game = position("7H 9C AS / 7C 7D 8S 9S KS", attacker=1, rules="perevodnoy")
    game.play(Attack(1, cards("7C 7D")))
    async with playing(game) as user:
        await user.press("3")
        assert all(label in user.text for label in ("Transfer 7♥", "Cover 7♣", "Cover 7♦"))
        await user.click("Cover 7♦")
        await user.press("u", "x")
        assert game.rounds[0].moves[1] == Transfer(0, cards("7H"))
        await user.press("u", "1")
        assert game.rounds[0].moves[1] == Cover(0, *cards("9C 7C"))


async def test_the_curtain_hides_hands_and_asks_those_with_nothing_to_add():
    game = position("6C KD / 7C QS", players=seats("human human:Vera"))
    async with playing(game) as user:
        for name, own, other in (("Ana", "K♦", "Q♠"), ("Vera", "Q♠", "K♦"), ("Ana", "K♦", "Q♠")):
            await user.press("r", "u", "h", "1")
            assert f"Pass the keyboard to {name}" in user.text
            assert own not in user.text
            assert other not in user.text
            await user.click("[Show my cards]")
            assert own in user.text
            assert other not in user.text
            await user.press("1")
        assert "nothing to add" in user.text
        assert game.move_count == 2


async def test_once_out_you_can_skip_to_the_result():
    game = position(
        "6C / 7C 8D 9D / 8S 9S", rules="podkidnoy", players=seats("human greedy greedy")
    )
    for _ in range(3):
        game.play(game.legal_moves()[0])
    async with playing(game, speed="slow", settle=False) as user:
        assert "You are out" in user.text
        await user.press("enter")
        assert "Round over" in user.text


async def test_the_arrows_skip_cards_that_cannot_be_played():
    async with playing(read_file(DATA / "double-click.jsonl")) as user:
        visited = []
        for _ in range(5):
            await user.press("right")
            visited.append(user.screen.controller.selection.cursor)
        assert tuple(visited) == cards("9H JC KH AS 8C")


@pytest.mark.parametrize("mouse", [False, True])
async def test_a_pair_is_led_and_added_in_one_step(mouse):
    game = position("7C 7D 8H 8S AS / 8C 8D KH KS QH QS", trump="S", rules="podkidnoy")
    async with playing(game) as user:
        await (user.click("[7♣ 7♦]") if mouse else user.press("a"))
        await (user.click("[8♥ 8♠]") if mouse else user.press("a"))
        attacks = [move for move in user.replay.rounds[0].moves if isinstance(move, Attack)]
        assert [card for move in attacks for card in move.cards][:4] == list(cards("7C 7D 8H 8S"))


async def test_enter_passes_when_nothing_else_can_be_done():
    game = position("6C KD / 7C QS", players=seats("human human:Vera"))
    async with playing(game) as user:
        await user.press(*["enter"] * 6)
        assert game.rounds[0].moves[-1] == Pass(0)
