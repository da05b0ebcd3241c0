import datetime

import pytest

from durak_tui.engine.rules import PRESETS, Rules
from durak_tui.learn.own_games import (
    Unrated,
    WinCount,
    anchor_of,
    own_games,
    rated_rounds,
    record_of,
)
from durak_tui.learn.rating import OPPONENTS, Rated, current_anchor, even_level, ratings
from durak_tui.learn.streak import Streak, streak_of
from durak_tui.replay.lines import Origin, Player
from durak_tui.replay.seedless import without_seed
from durak_tui.storage.settings import Settings
from tests.benchmarks.rating import anchors
from tests.learn.games import DAY, USER, played, resigned, save
from tests.support import saved_library


def own(**settings):
    return own_games(saved_library(), Settings(**settings))


def rated():
    return [(each.anchor, each.share) for _round, each in rated_rounds(own())]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_level_has_the_anchor_that_the_ladder_gives(preset):
    assert {level: current_anchor(level, preset) for level in OPPONENTS} == anchors(preset)


def test_a_round_has_the_anchor_of_its_rules_and_of_the_revision_that_played_it():
    def anchor(revision, rules):
        return anchor_of(resigned([1], [Player("Boris", "hard", revision)], rules=rules).header)

    assert [anchor(1, rules) for rules in PRESETS] == [1675] * 3
    assert [anchor(2, rules) for rules in PRESETS] == [anchors(rules)["hard"] for rules in PRESETS]


def test_one_round_moves_the_rating_as_glicko_says():
    """With q = ln 10 / 400 and an even chance, 1 / RD² = 1 / 350² + q² / 4."""
    (after,) = ratings([Rated(DAY, 1500, 1)])
    assert (round(after.value), round(after.deviation), after.provisional) == (1675, 247, True)


def test_a_long_break_makes_the_rating_less_sure():
    rounds = [Rated(DAY, 1500, number % 2) for number in range(100)]
    *_earlier, before, after = ratings([*rounds, Rated(DAY.replace(year=2027), 1500, 0.5)])
    assert (before.provisional, after.provisional) == (False, True)


def test_a_bot_under_the_users_name_comes_out_near_its_anchor():
    for number in range(100):
        save(played("easy", "medium", f"near {number}"), f"{number:03}")
    final = ratings(each for _round, each in rated_rounds(own()))[-1]
    assert abs(final.value - current_anchor("easy")) < final.margin < 100
    assert even_level(final.value) == "easy"


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (resigned([1], [Player("Ana")]), Unrated.FRIENDS),
        (resigned([1], ["easy", "easy"], rules="podkidnoy"), Unrated.CROWD),
        (resigned([1], [Player("Mine", "exec:mine")]), Unrated.OTHER_BOT),
        (resigned([1], [Player("Later", "master", 99)]), Unrated.OTHER_BOT),
        (resigned([1], origin=Origin("challenge")), Unrated.KNOWN_DEAL),
    ],
)
def test_rounds_that_are_not_rated(game, why):
    save(game, "game")
    assert (anchor_of(game.header), rated()) == (why, [])


def test_a_deal_is_rated_only_the_first_time_that_it_is_played():
    save(resigned([0], ["hard"], assisted=True), "day")
    save(resigned([1, 0], ["hard"]), "day-2")
    save(resigned([1, 1, 1], ["easy"]), "day-3")
    assert rated() == [(current_anchor("hard"), 0), (current_anchor("easy"), 1)]


def test_only_the_users_own_games_count():
    save(resigned([1], user=Player("Ana"), seed="a"), "ana")
    save(resigned([1], seed="b"), "received-1")
    save(resigned([1], seed="c", origin=Origin("puzzle")), "puzzle")
    assert own() == []
    assert [game.stem for game in own(other_names=("Ana",))] == ["ana"]


def test_results_by_level_and_rules():
    save(resigned([1, 1, 0]), "a")
    save(resigned([0], assisted=True), "b")
    save(resigned([2], ["easy", "hard"], rules="podkidnoy"), "c")
    record = record_of(own())
    assert record.levels == {"easy": WinCount(1), "medium": WinCount(2, 1), "hard": WinCount(1)}
    assert record.assisted == {"medium": WinCount(0, 1)}
    assert record.rules == {"duel": WinCount(2, 1), "podkidnoy": WinCount(1)}


def test_rounds_with_friends_are_scored_head_to_head_from_any_seat():
    game = resigned([0, 0, 1, 2], [Player("Ana"), "easy"], rules="podkidnoy")
    save(game, "host"), save(game, "guest")
    record = record_of(own(name="Ana", other_names=(USER.name,)))
    assert (record.friends, record.levels) == ({USER.name: WinCount(2, 1, 1)}, {})


def test_the_streak_counts_days_in_a_row_whose_deal_was_finished_on_the_day():
    def day(number):
        return DAY + datetime.timedelta(number)

    def deal(duraks, of, on):
        return resigned(duraks, seed=f"daily/{day(of)}", rules=Rules(target=1), date=day(on))

    for number in (0, 1, 2, 5, 6):
        save(deal([number % 2], number, number), number)
    save(deal([], 4, 4), "unfinished")
    save(deal([1], 3, 6), "late")
    assert streak_of(own(), day(6)) == Streak(played=5, streak=2, best=3, today=True)
    assert streak_of(own(), day(7)) == Streak(played=5, streak=2, best=3, today=False)
    assert streak_of(own(), day(8)).streak == 0


def test_copies_of_a_file_count_once():
    game = resigned([1, 0, 1])
    save(game, "game"), save(game, "game (copy)")
    save(game.prefix(game.rounds[1].first_line + 1), "game.sync-conflict")
    assert [each.stem for each in own()] == ["game"]
    assert (record_of(own()).levels, len(rated())) == ({"medium": WinCount(2, 1)}, 3)


def test_a_guests_stale_copy_counts_once_beside_the_hosts_file():
    game = resigned([1, 0], [Player("Ana")])
    save(game, "whole"), save(without_seed(game, 1), "stale")
    assert record_of(own()).friends == {"Ana": WinCount(1, 1)}


@pytest.mark.parametrize("names", [("Player 1", "Player 2"), ("Ana", "Ana 2")])
def test_an_old_game_whose_seat_cannot_be_told_is_not_guessed_at(names):
    save(resigned([0], [Player(names[1])], user=Player(names[0])), "old")
    assert own(name="Ana", other_names=names) == []
