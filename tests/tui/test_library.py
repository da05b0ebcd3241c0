import datetime

from durak_tui.replay.lines import Origin, Player
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import saved_games
from durak_tui.tui.common.routes import Route
from durak_tui.tui.library import games_table
from durak_tui.tui.library.games_table import PAGE
from durak_tui.tui.library.screen import LibraryScreen
from tests.learn.games import resigned, save
from tests.tui.driver import running

TODAY = datetime.date.today()


def fill():
    """Each is saved later than the one before, so the library lists them from the last."""
    save(resigned([1] * 5, ["easy"]), "won")
    save(resigned([0] * 5, ["hard"], rules="podkidnoy", date=TODAY), "lost")
    save(resigned([0], [Player("[/]Ana")]), "with-a-friend")
    save(resigned([1], ["master"], origin=Origin("puzzle")), "a-puzzle")


def listed(user):
    return {game.name.removesuffix(".jsonl") for game in user.screen._table.games}


async def test_the_library_lists_games_and_keeps_puzzles_out_of_the_way():
    fill()
    async with running(LibraryScreen) as user:
        rows = [line.strip("│").split() for line in user.lines[5:9]]
    assert sorted(rows[:3]) == [
        ["2026-03-01", "Boris", "(easy)", "Duel", "5:0", "won"],
        ["2026-03-01", "[/]Ana", "Duel", "0:1", "unfinished"],
        [str(TODAY), "Boris", "(hard)", "Podkidnoy", "0:5", "lost"],
    ]
    assert rows[3] == []


async def test_it_is_searched_and_filtered():
    fill()
    async with running(LibraryScreen) as user:
        await user.press("slash")
        await user.type("ANA 2026-03")
        assert listed(user) == {"with-a-friend"}
        await user.press("escape", "slash", "q", "q", "enter")
        assert "No game fits this search" in user.text
        for keys, names in (
            ("f13", {"lost"}),
            ("f16", {"a-puzzle"}),
            ("f22", {"won"}),
            ("f24", {"with-a-friend"}),
            ("f32", {"lost"}),
        ):
            await user.press("escape", *keys)
            assert listed(user) == names
        await user.click("today")
        await user.click("1  all")
        assert len(listed(user)) == 3


async def test_a_search_typed_in_one_go_runs_no_command():
    fill()
    async with running(LibraryScreen) as user:
        for key in ("slash", *"hard"):
            user.send(key)
        await user.settle()
        assert listed(user) == {"lost"}


async def test_it_is_searched_by_the_names_that_are_shown():
    fill()
    async with running(LibraryScreen, language="ru") as user:
        await user.press("slash")
        await user.type("борис подкидной")
        assert listed(user) == {"lost"}


async def test_a_long_list_has_arrows_to_turn_its_pages():
    for number in range(PAGE + 1):
        save(resigned([0]), f"{number:03}")
    async with running(LibraryScreen) as user:
        assert f"◀ 1–{PAGE} ▶" in user.text
        await user.click("▶")
        assert "000.jsonl" in user.text


async def test_a_game_with_a_friend_is_played_again_at_a_table_for_friends(monkeypatch):
    save(resigned([0] * 5, [Player("Player"), "hard"], rules="podkidnoy", user=Player("Vera")), "1")
    async with running(LibraryScreen) as user:
        monkeypatch.setattr(user.app, "go", lambda *where: visits.append(where))
        visits = []
        await user.press("a", "1")
    ((place, plan),) = visits
    assert (place, plan.seats) == (Route.OPEN_TABLE, ("human", "hard", "friend"))


async def test_the_cursor_goes_from_page_to_page(monkeypatch):
    monkeypatch.setattr(games_table, "PAGE", 2)
    fill()
    names = [path.name for path in saved_games() if path.stem != "a-puzzle"]
    async with running(LibraryScreen) as user:
        for key, at in (("down", 1), ("down", 2), ("down", 2), ("up", 1), ("home", 0), ("end", 2)):
            await user.press(key)
            assert names[at] in user.text


async def test_a_finished_game_is_played_again_at_the_same_table():
    old = resigned([2] * 5, ["easy", "greedy"], rules="perevodnoy", user=Player("A friend"))
    save(old, "received-1")
    async with running(LibraryScreen, name="Ana") as user:
        await user.press("a")
        assert "Your hand" in user.text
    new = read_file(saved_games()[0]).header
    assert (new.rules, new.players) == (old.header.rules, (Player("Ana"), *old.header.players[1:]))
    assert new.seed != old.header.seed


async def test_it_opens_resumes_exports_and_deletes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save(resigned([1]), "game")
    damaged = path.with_name("[b]ad.jsonl")
    damaged.write_text("{}\n")
    async with running(LibraryScreen) as user:
        assert "[b]ad.jsonl:1: not a Durak replay" in user.text
        await user.press("r", "e", "d", "enter")
        assert damaged.exists()
        await user.press("d", "2")
        assert saved_games() == [path]
        await user.click("Boris")
        await user.click("Boris")
        assert "Move 0/1" in user.text
        await user.press("escape", "e", "2", "enter", "r")
        assert "round 2" in user.text
    assert "Boris resigns" in (tmp_path / "game.txt").read_text(encoding="utf-8")
