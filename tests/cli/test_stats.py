import json

import pytest

from durak_tui.learn.progress_file import done_path
from durak_tui.replay.lines import Player
from durak_tui.review.cache import remember
from durak_tui.storage.cache import index_path
from tests.learn.games import lost_bout, resigned, reviewed, save
from tests.support import DATA


def stats(durak):
    ran = durak("stats", "--json")
    assert ran.status == 0
    return json.loads(ran.out)


def test_with_no_games_there_is_no_rating_and_no_file_is_made(durak, home):
    assert stats(durak)["rating"] is None
    assert "No rating yet" in durak("stats").out
    assert not home.exists()


def test_it_counts_the_games_in_the_folder_with_no_review(durak):
    save(resigned([1, 1, 0], ["hard"]), "rated")
    save(resigned([1], seed="2", assisted=True), "helped")
    save(resigned([0], [Player("Vera")], seed="3"), "friend")
    found = stats(durak)
    assert (found["rated_rounds"], found["reviewed_rounds"], found["luck"]) == (3, 0, None)
    assert 1600 < found["rating"] == found["history"][-1]["rating"] < 1800
    assert found["suggested_level"] == "hard"
    assert found["levels"] == {"hard": {"won": 2, "lost": 1, "drawn": 0}}
    assert found["assisted"] == {"medium": {"won": 1, "lost": 0, "drawn": 0}}
    assert found["friends"] == {"Vera": {"won": 0, "lost": 1, "drawn": 0}}
    assert f"Rating about {found['rating']} ± " in durak("stats").out
    index_path().write_bytes(b"damaged")
    assert stats(durak) == found


def test_a_theme_names_a_place_in_a_file(durak, home):
    path = save(lost_bout(), "lost")
    (home / "settings.json").write_text('{"name": "Ana"}')
    remember(reviewed())
    costliest = stats(durak)["themes"][0]
    assert (costliest["theme"], costliest["file"]) == ("taking-early", str(path))
    assert f"{path} --at {costliest['at']}" in durak("stats").out


def test_the_stored_record_of_lessons_and_puzzles_is_counted(durak, home):
    home.mkdir()
    done_path().write_bytes((DATA / "version-1.1" / "progress.jsonl").read_bytes())
    found = stats(durak)
    assert found["puzzles"] == {"tried": 2, "solved": 1, "level": 2}
    assert found["lessons"] == ["leading-pairs"]


def test_a_damaged_game_is_named_and_the_rest_count(durak):
    save(resigned([1]), "sound").with_name("torn.jsonl").write_text("{")
    ran = durak("stats", "--json")
    assert (ran.status, json.loads(ran.out)["rated_rounds"]) == (0, 1)
    assert "torn.jsonl" in ran.err


@pytest.mark.parametrize("code", ["en", "es", "ru"])
def test_a_friends_name_stays_text_and_the_lines_fit(durak, code):
    save(resigned([0], [Player("\x1b[2J[/]" + "長" * 30)], seed="2"), "friend")
    save(resigned([1]), "rated")
    out = durak("stats", "--lang", code).out
    assert "\x1b" not in out
    assert max(map(len, out.splitlines())) <= 80


def test_ascii_is_ascii(durak):
    save(resigned([1, 0]), "rated")
    assert durak("stats", "--ascii").out.isascii()
