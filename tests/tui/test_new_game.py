import json
from itertools import product

import pytest
from msgspec.structs import replace

from durak_tui.cli import host, new
from durak_tui.cli.parsing import parse
from durak_tui.engine.rules import OPTIONS, PRESETS, choices, nearest_preset
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.storage.settings import SavedTable, Settings, load_settings, save_changes
from durak_tui.text.language import ENGLISH, language_for
from durak_tui.text.rules import GROUPS, changes_text, variant_text
from durak_tui.tui.app import DurakApp
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.new_game.screen import NewGameScreen
from tests.tui.driver import running

FAMILY = SavedTable(
    "У бабушки [/]", replace(PRESETS["perevodnoy"], show=True), ("human", "easy", "greedy")
)


async def test_a_new_game_is_set_up_and_becomes_the_quick_game():
    async with running(HomeScreen) as user:
        await user.press("n", *["down"] * 3, "enter", "down", "down", "right")
        await user.press("down", "down", "left")
        assert "A beginner" in user.text
        await user.press("end", "enter")
        await user.type("кот")
        await user.click("Start")
        assert "Your hand" in user.text
    header = read_file(*saved_games()).header
    assert (header.rules, header.seed) == (PRESETS["perevodnoy"], "кот")
    assert [controller.bot for controller in header.players] == [None, "easy", "medium"]
    settings = load_settings()[0]
    last = {"last_rules": settings.last_rules, "last_seats": settings.last_seats}
    async with running(HomeScreen, **last) as user:
        await user.press("p")
        assert "Your hand" in user.text
    again = read_file(saved_games()[0]).header
    assert (again.rules, again.players) == (header.rules, header.players)
    assert again.seed != header.seed


async def test_house_rules_are_explained_refused_if_senseless_and_saved(snapshot):
    async with running(NewGameScreen) as user:
        assert user.text == snapshot
        await user.click("House rules")
        assert user.text == snapshot
        await user.click("Transfer by showing")
        problem = user.lines[-3]
        assert "transfer" in problem
        await user.press("escape")
        await user.click("Start")
        assert (user.lines[-3], saved_games()) == (problem, [])
        await user.click("House rules")
        await user.click("Transfer    ")
        await user.press("escape")
        await user.click("Save this table")
        await user.type("DUEL")
        assert "name of a preset" in user.text
        await user.press("ctrl+u")
        await user.type("Dacha [/]")
        assert "● Dacha [/]" in user.text
        rules = replace(PRESETS["duel"], transfer=True, show=True)
        assert load_settings()[0].tables == (SavedTable("Dacha [/]", rules),)
        await user.press("enter", "2")
        assert load_settings()[0].tables == ()


async def test_every_preset_and_saved_table_can_be_chosen_and_a_second_enter_starts():
    twins = (SavedTable("Mine", PRESETS["duel"]), SavedTable("Also mine", PRESETS["duel"]))
    async with running(NewGameScreen, tables=(*twins, FAMILY)) as user:
        for name in ("Duel", "Podkidnoy", "Perevodnoy", "Mine", "Also mine", FAMILY.name):
            await user.press("down", "enter")
            assert (user.text.count("●"), f"● {name}" in user.text) == (1, True)
        await user.press("enter")
    header = read_file(*saved_games()).header
    assert (header.rules, len(header.players)) == (FAMILY.rules, 3)


async def test_a_table_for_friends(monkeypatch):
    plans = []
    monkeypatch.setattr(DurakApp, "go", lambda _app, _place, plan, in_place: plans.append(plan))
    async with running(lambda: NewGameScreen(with_friends=True), name="Ana") as user:
        await user.click("Seat 2")
        await user.press("enter")
        assert "Keep at least one seat for a friend." in user.text
        await user.click("Players")
        await user.click("Clock")
        await user.press("home", *["down"] * 7, "left", "enter")
    (plan,) = plans
    assert (plan.seats, plan.name, plan.clock) == (("human", "friend", "easy"), "Ana", 10)
    assert plan.rules == PRESETS["podkidnoy"]


def test_commands_take_a_saved_table(durak):
    save_changes(Settings(), Settings(tables=(FAMILY,)))
    ran = durak("simulate", "--bots", "easy,easy", "--rules", "у БАБУШКИ [/]", "--to", 1)
    rules = json.loads(ran.out.splitlines()[0])["rules"]
    assert (rules["show"], rules["transfer"], rules["target"]) == (True, True, 1)
    ran = durak(
        "arena", "easy", "easy", "--rules", FAMILY.name, "--deals", 1, "--jobs", 1, "--json"
    )
    assert json.loads(ran.out)["rounds"] == 3
    ran = durak("arena", "easy", "easy", "--rules", "dacha")
    assert ran.status == 2
    assert f"duel, podkidnoy, perevodnoy, {FAMILY.name}" in ran.err


def test_every_option_is_in_one_group_and_every_change_has_its_own_words():
    assert sorted(option for group in GROUPS.values() for option in group) == sorted(OPTIONS)
    for preset, option in product(PRESETS.values(), OPTIONS):
        for value in choices(option):
            rules = replace(preset, **{option: value})
            about_a_limit = "limit" in "".join(nearest_preset(rules)[1])
            assert about_a_limit or "up to" not in changes_text(ENGLISH, rules)


@pytest.mark.parametrize(
    ("code", "words"), [("en", "Podkidnoy (in teams)"), ("ru", "Подкидной (командами)")]
)
def test_a_variant_is_named_as_players_name_it(code, words):
    assert variant_text(language_for(code), replace(PRESETS["podkidnoy"], teams=True)) == words


def test_new_and_host_seat_a_saved_table():
    def parsed(*argv):
        args = parse(ENGLISH, [*argv, "--rules", "dacha"])
        table = SavedTable("Dacha", FAMILY.rules, ("human", "friend", "easy"))
        args.lang, args.settings = ENGLISH, Settings(tables=(table,))
        return args

    plan = host._plan(parsed("host"))
    assert (plan.rules, plan.seats) == (FAMILY.rules, ("human", "friend", "easy"))
    for flags, bots in [((), ["medium", "easy"]), (("--opponent", "hard"), ["hard", "hard"])]:
        header = new._game(parsed("new", *flags), "Ana").header
        assert (header.rules, [each.bot for each in header.players[1:]]) == (FAMILY.rules, bots)
