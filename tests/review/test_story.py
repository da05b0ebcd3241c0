import json

import pytest

pytest.importorskip("numba")


from durak_tui.export import report, text
from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.reader import read_file
from durak_tui.review.messages import Luck
from durak_tui.review.results import Review
from durak_tui.review.story import RoundCause, heroes, moments, story
from durak_tui.review.worker import answer
from durak_tui.text.language import ENGLISH, LANGUAGES, language_for
from durak_tui.text.story import story_lines
from tests.support import DATA

LESSON = (
    "You beat off this attack, but it cost you 3 trumps and 2 aces. "
    "With only 3 cards left to draw, so costly a defence is worse than taking."
)


@pytest.fixture(scope="module")
def lost_bout():
    """Ana holds moves 51 to 61 with her best cards, and loses the round by it."""
    replay = read_file(DATA / "lost-bout.jsonl")
    review = Review(replay, replay.rounds)
    for question in list(review.questions(replay.rounds[0])):
        if question.move is None or question.move.seat == 0:
            review.accept(question, answer(review.request(question)))
    return review


def flowing(data):
    return " ".join(data.decode().split())


def test_a_dear_defence_is_one_moment_and_the_story_begins_with_it(lost_bout):
    (record,) = lost_bout.records
    in_the_bout = [each for each in moments(lost_bout, record, 0) if 51 <= each.place <= 61]
    assert [each.theme for each in in_the_bout] == ["taking-early"]
    assert len(in_the_bout[0].places) > 1
    assert heroes(lost_bout, record) == [0]
    cause, first, *_, praise, numbers = story_lines(ENGLISH, story(lost_bout, record, 0), ["Ana"])
    assert cause.text.startswith("Errors lost this round")
    assert first.text.startswith(f"{LESSON} Next time, ") and first.place == in_the_bout[0].place
    assert (praise.kind, numbers.kind) == ("praise", "numbers")
    assert not lost_bout.verdicts[praise.place].is_error


@pytest.mark.parametrize("code", LANGUAGES)
def test_analyse_fits_80_columns_in_every_language(lost_bout, code):
    printed = report.in_words(Excerpt(language_for(code), lost_bout.replay, review=lost_bout))
    assert max(map(len, printed.decode().splitlines())) < 80
    assert (b"Next time" in printed) == (code == "en")


def test_analyse_and_the_text_export_tell_the_lesson_before_any_move_or_number(lost_bout):
    excerpt = Excerpt(ENGLISH, lost_bout.replay, review=lost_bout)
    printed, exported = flowing(report.in_words(excerpt)), flowing(text.export(excerpt))
    assert printed.count(LESSON) == 1
    assert printed.index(LESSON) < printed.index("%")
    assert exported.index(LESSON) < exported.index("Bout 1 ")
    assert "The same error as at move" in exported
    for place, moment in excerpt.moments.items():
        (note,) = (e.text for e in excerpt.entries(excerpt.timeline[place]) if e.kind == "error")
        assert ("The same error" not in note) == (lost_bout.verdicts[place] is moment.verdict)


def test_json_gives_each_error_its_theme_and_why_in_english(lost_bout):
    excerpt = Excerpt(language_for("ru"), lost_bout.replay, review=lost_bout)
    found = json.loads(report.as_json(excerpt))
    errors = [each for each in found["moves"] if each["grade"] not in ("best", "good")]
    assert errors == [each for each in found["moves"] if "theme" in each and "why" in each]
    dear = [each for each in errors if 51 <= each["move"] <= 61]
    assert {each["theme"] for each in dear} == {"taking-early"}
    assert all("you" in each["why"] for each in dear)
    (told,) = found["rounds"][0]["stories"]
    assert (told["seat"], told["cause"]) == (0, "play")
    assert told["moments"][0]["moves"] == [each["move"] for each in dear]
    assert told["moments"][0]["why"].startswith(LESSON)


@pytest.mark.parametrize(
    ("luck", "errors", "cause"),
    [
        (0.2, True, RoundCause.PLAY),
        (-0.4, False, RoundCause.CARDS),
        (0.05, False, RoundCause.NEITHER),
        (None, True, RoundCause.UNKNOWN),
    ],
)
def test_the_cards_or_the_play_decided_it(lost_bout, luck, errors, cause):
    review = Review(lost_bout.replay, lost_bout.records)
    review.verdicts = {at: v for at, v in lost_bout.verdicts.items() if errors or not v.is_error}
    review.luck = {} if luck is None else {1: Luck((luck, -luck), (0, 0))}
    assert [story(review, review.records[0], seat).cause for seat in (0, 1)] == [cause, cause]
