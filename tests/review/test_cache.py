"""Reviews that are kept, and the habits that they add up to."""

import pytest

from durak_tui.learn.habits import habits_of
from durak_tui.learn.own_games import own_games
from durak_tui.replay.lines import Note
from durak_tui.replay.timeline import Timeline
from durak_tui.review.cache import recall, remember
from durak_tui.review.results import Review
from durak_tui.review.themes import Theme
from durak_tui.storage.settings import Settings
from tests.learn.games import lost_bout, played, reviewed, save
from tests.support import saved_library


@pytest.fixture
def kept():
    remember(reviewed())
    return reviewed()


def recalled(game, seat=None):
    review = Review(game, game.rounds, seat)
    recall(review)
    return review


def test_a_kept_review_comes_back_whole(kept):
    again = recalled(lost_bout())
    assert (again.verdicts, again.luck) == (kept.verdicts, kept.luck)
    assert any(verdict.reason and verdict.line for verdict in again.verdicts.values())


def test_it_outlives_a_note_and_is_not_used_for_other_moves(kept):
    game = lost_bout()
    Timeline(game).annotate(3, [Note("hm")])
    assert recalled(game).verdicts == kept.verdicts
    assert not recalled(played("greedy", "greedy", game.header.seed)).verdicts


def test_a_seat_is_given_neither_luck_nor_the_other_seats_grades(kept):
    assert recalled(lost_bout(), 0).verdicts == kept.verdicts
    other = recalled(lost_bout(), 1)
    assert not other.verdicts
    assert not other.luck


def test_half_a_review_takes_nothing_from_a_whole_one(kept):
    half = recalled(lost_bout(), 0)
    half.verdicts.popitem()
    remember(half)
    again = recalled(lost_bout())
    assert (again.verdicts, again.luck) == (kept.verdicts, kept.luck)


def test_habits_come_from_the_reviewed_rounds_and_wait_for_no_others(kept):
    save(lost_bout(), "lost")
    save(played("greedy", "greedy", "other"), "other")
    habits = habits_of(own_games(saved_library(), Settings(other_names=("Ana",))))
    account = kept.account(kept.records, 0)
    assert (habits.reviewed, habits.luck, habits.lost) == (1, account.luck, account.lost)
    assert [each.game.stem for each in habits.unreviewed] == ["other"]
    dearest = habits.themes[0]
    assert (dearest.theme, dearest.example.game.stem) == (Theme.TAKING_EARLY, "lost")
    assert 51 <= dearest.offset <= 61
