"""Trying moves in the viewer, and what becomes of them in the file."""

import pytest

from durak_tui.engine.moves import Attack, Cover, Take
from durak_tui.files.locks import Lock
from durak_tui.replay.lines import Note, Variation
from durak_tui.replay.reader import read_file
from durak_tui.replay.share import from_code, to_code
from durak_tui.replay.timeline import Timeline
from durak_tui.storage.games import save_new, saved_games
from durak_tui.tui.library.screen import LibraryScreen
from durak_tui.tui.viewer.opening import viewer
from tests.support import DUEL, cards, position, series
from tests.tui.driver import playing, running

FIRST_ROUND = read_file(DUEL).prefix(49)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.jsonl").write_bytes(DUEL.read_bytes())
    return tmp_path / "game.jsonl"


def viewing(path, index=1):
    return running(lambda: viewer(read_file(path), path, index))


def at(path, index=1):
    return list(Timeline(read_file(path))[index].annotations)


async def test_variations_nest_and_can_be_walked_moved_up_deleted_and_brought_back(path):
    king = Cover(0, *cards("KC 9C"))
    async with viewing(path) as user:
        await user.press("1")
        assert "8♣ does not cover 9♣" in user.text
        await user.press("2")  # As in the game.
        assert user.screen.playhead.address == (2, ())
        await user.press("left", "t", "escape")
        await user.click("K♣ ")
        await user.press("d", "left")
        await user.click("K♠ ")
        await user.press("escape")
        await user.press("j", "j", "circumflex_accent")
        first, second = at(path)
        assert (first.lines[0], second) == (king, Variation((Take(0),)))
        assert isinstance(first.lines[1], Variation)
        assert "│├  3 " in user.text
        await user.press("delete")
        assert at(path) == [second]
        await user.press("u")
        assert at(path) == [first, second]
        await user.press("delete", "down", "delete")
    assert path.read_bytes() == DUEL.read_bytes()


async def test_a_held_hand_has_the_keys_of_a_game_and_any_open_card_can_be_clicked(tmp_path):
    game = position("6C 6D 9S / 7C 7D 8H", rules="perevodnoy", players=2, target=1)
    game.play(Attack(0, cards("9S")))
    game.play(Take(1))
    (path := tmp_path / "game.jsonl").write_bytes(game.to_bytes())
    async with viewing(path, 0) as user:
        await user.press("v", "v", "tab", "a", "right", "enter", "escape")
        await user.press("right")
        await user.click("8♥★")
    assert at(path, 0) == [Variation((Attack(0, cards("6C 6D")), Cover(1, *cards("7D 6D"))))]
    assert at(path, 1)[0].lines[0] == Cover(1, *cards("8H 9S"))


async def test_a_note_in_a_variation_is_added_changed_and_deleted(path):
    async with viewing(path) as user:
        await user.press("t", "n")
        await user.type("hm")
        assert at(path) == [Variation((Take(0), Note("hm")))]
        await user.press("n", "1")
        await user.type("no")
        assert at(path) == [Variation((Take(0), Note("no")))]
        await user.press("n", "1", "backspace", "enter")
    assert at(path) == [Variation((Take(0),))]


@pytest.mark.parametrize("source", ["locked", "code"])
async def test_a_change_that_cannot_be_saved_offers_a_copy(path, source):
    game = read_file(path) if source == "locked" else from_code(to_code(read_file(path)))
    with Lock(path):
        async with running(lambda: viewer(game, path, 1)) as user:
            await user.press("t")
            await user.click("Not now")
            await user.press("escape", "4")
            assert "NOT SAVED" in user.text and saved_games() == []
            await user.press("ctrl+s", "d")
    assert path.read_bytes() == DUEL.read_bytes()
    assert [len(each.lines) for each in at(saved_games()[0])] == [1, 2]


async def test_what_another_program_wrote_meanwhile_is_kept(path):
    async with viewing(path) as user:
        other = read_file(path)
        Timeline(other).annotate(5, [Note("theirs")])
        path.write_bytes(other.to_bytes())
        await user.press("t")
    assert (at(path), at(path, 5)) == ([Variation((Take(0),))], [Note("theirs")])


async def test_no_move_can_be_tried_in_the_round_that_is_being_played():
    async with playing(series()) as user:
        await user.press("r", "tab", "1", "t", "o")
        assert user.screen.playhead.address.turns == ()
        assert "K♠" not in user.text


async def test_playing_on_from_a_variation_is_listed_under_its_parent():
    for game in (FIRST_ROUND.prefix(30), series(seed="another")):
        save_new(game).close()
    parent = next(each for each in saved_games() if read_file(each).move_count)
    async with viewing(parent) as user:
        await user.press("t", "p", "1")
        assert user.replay.rounds[0].moves[1] == Take(0)
    async with running(LibraryScreen) as user:
        first, second, _other = user.screen._table.games
        assert first.path == parent and second.summary.header.origin.move == 2
        assert "└ " in user.text and "From move 2" in user.text


async def test_the_help_leads_with_the_few_keys_that_matter(path):
    async with viewing(path) as user:
        await user.press("question_mark")
        assert "del delete" in user.text
