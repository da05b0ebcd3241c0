import re

import pytest

from durak_tui.engine.view import in_endgame
from durak_tui.learn.lesson import LEARNER, lesson_on, notation
from durak_tui.review.chances import appraisal
from durak_tui.review.themes import Theme
from durak_tui.text.language import language_for
from tests.catalogues import TRANSLATED
from tests.support import cards

CLEARLY_WORSE = 0.06
"""Half as much again as the review needs to call a move an inaccuracy."""
NAMES = ("a", "b", "c", "d")
EXERCISES = [
    pytest.param(exercise, id=f"{theme}-{number}")
    for theme in Theme
    for number, exercise in enumerate(lesson_on(theme).exercises, 1)
]


def named_cards(text):
    return set(cards(" ".join(re.findall(r"(?:10|[6-9JQKA])[♣♦♥♠]", text))))


def test_every_theme_has_two_or_three_exercises():
    assert {len(lesson_on(theme).exercises) for theme in Theme} == {2, 3}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_master_confirms_the_answer_to_every_move(exercise):
    view = exercise.game(NAMES).view(LEARNER)
    answered = [move for answer in (exercise.right, *exercise.wrong) for move in answer.moves]
    assert sorted(answered) == sorted(map(notation, view.legal))
    found = appraisal(view, settle=view.legal).options
    right = [each for each in found if exercise.answer(each.move) is exercise.right]
    wrong = [each for each in found if each not in right]
    assert {each.chance for each in right} == {found[0].chance}
    assert found[0].chance - wrong[0].chance >= max(CLEARLY_WORSE, 3 * wrong[0].noise)
    if in_endgame(view):
        assert found[0].chance == 1
        assert all(each.exact for each in found)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_words_name_only_cards_in_sight_and_the_same_in_each_language(exercise):
    game = exercise.game(NAMES)
    view, hands = game.view(LEARNER), game.rounds[0].start.hands
    in_sight = {view.turned, *view.hand, *(card for pair in view.table for card in pair)}
    if in_endgame(view):
        in_sight.update(*hands)
    for text in (exercise.task, *(answer.text for answer in (exercise.right, *exercise.wrong))):
        assert named_cards(text) <= in_sight
        for code in TRANSLATED:
            assert named_cards(language_for(code)(text)) == named_cards(text)
