import pytest

from durak_tui.learn.lesson import lesson_on
from durak_tui.learn.progress_file import done_path, load_done
from durak_tui.render.prose import wrap
from durak_tui.review.themes import Theme
from durak_tui.text.cards import localised
from durak_tui.text.language import language_for
from durak_tui.tui.home.screen import HomeScreen
from durak_tui.tui.lessons.course import CourseScreen
from tests.catalogues import TRANSLATED
from tests.support import cards
from tests.tui.driver import running


async def test_a_lesson_answers_each_wrong_move_and_is_remembered(snapshot):
    async with running(HomeScreen) as user:
        await user.press("o", "enter", "3")
        assert "An ace stops any attack" in user.text
        assert user.replay.move_count == 0
        await user.press("1")
        assert "Right!" in user.text
        await user.press("enter", "t")
        assert load_done().lessons == set()
        await user.click_card(*cards("9S"))
        await user.press("enter")
        assert user.text == snapshot
    async with running(CourseScreen) as user:
        assert "✓  1 Low cards first" in user.text
        assert "▶   2 Throwing in" in user.text


async def test_the_mouse_reads_a_lesson_first_and_a_failed_save_stops_nothing():
    done_path().mkdir(parents=True)
    async with running(CourseScreen) as user:
        await user.click("Helping your partner")
        assert "In a team game" in user.text
        await user.click("[Start]")
        await user.click_card(*cards("6C"))
        await user.click("[Next position]")
        await user.click_card(*cards("9H"))
        await user.click("[Finish the lesson]")
        assert "1 of 12 done" in user.text
        assert "progress.jsonl" in list(user.app._notifications)[-1].message


@pytest.mark.parametrize("code", ["en", *TRANSLATED])
def test_every_text_fits_its_place_at_80x24(code):
    lang = language_for(code)

    def rows(text, width):
        return len(wrap(localised(lang, lang(text)), width))

    for lesson in map(lesson_on, Theme):
        assert rows(lesson.text, 24) <= 20
        assert [text for text in list(lesson.messages())[1:] if rows(text, 50) > 3] == []
