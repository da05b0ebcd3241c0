import asyncio
import random
import re
from base64 import b64decode

import pytest
from playwright.async_api import expect

from durak_tui.engine.moves import Attack, Cover, Pass, Resign, Take, cards_of
from durak_tui.export.excerpt import Excerpt
from durak_tui.export.formats import export
from durak_tui.match.rebuilder import rounds_played
from durak_tui.replay.lines import Note, Player, Variation
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.record import PlacedNote
from durak_tui.replay.timeline import Timeline
from durak_tui.text.language import ENGLISH, language_for
from tests.support import DUEL, HOSTILE, ROOT, STUDY, cards, missed_win_game, position, series
from tests.web.support import MISFITS

pytestmark = pytest.mark.asyncio(loop_scope="session")

RUSSIANS = ("Александра", "Борис", "Анна-Мария", "Даша", "Екатерина", "Константин")

SHOW = f"""([view, index]) => {{
    for (const [id, value, event] of [["view", view, "change"], ["slider", index, "input"]]) {{
        Object.assign(document.getElementById(id), {{ value }}).dispatchEvent(new Event(event));
    }}
    return ({MISFITS})();
}}"""


@pytest.fixture
def browse(phones, tmp_path):
    pages = []

    async def browse(excerpt, link=""):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_bytes(export("html", excerpt))
        assert path.stat().st_size < 300_000
        if not pages:
            pages.append(await phones.page())
        await pages[0].goto(path.as_uri() + link)
        return pages[0]

    return browse


async def test_stepping_through_a_game(browse):
    page = await browse(Excerpt(ENGLISH, read_file(DUEL)), "#42")
    assert await page.inner_text("#link") == "Move 42/328"
    for key, number in (("ArrowRight", 43), ("PageDown", 47), ("End", 328), ("Home", 0), ("]", 3)):
        await page.keyboard.press(key)
        assert await page.inner_text("#link") == f"Move {number}/328"
    await page.fill("#slider", "2")
    assert await page.locator(".bout .card").count() == 2
    assert await page.locator(".others .back").count() == 0
    await page.keyboard.press("v")
    assert await page.locator(".others .back").count() == 5
    await page.get_by_role("button", name="speed").click()
    await page.get_by_role("button", name="Autoplay").click()
    await page.wait_for_url(lambda url: int(re.search(r"#(\d+)", url)[1]) in range(3, 42))
    async with page.expect_download() as download:
        await page.click("#download")
    assert (await (await download.value).path()).read_bytes() == DUEL.read_bytes()


async def test_a_seats_view_shows_no_later_move_and_hostile_text_stays_text(browse):
    game = read_file(HOSTILE)
    page = await browse(Excerpt(ENGLISH, game))
    await page.select_option("#view", "")
    await page.get_by_role("button", name="Log").click()
    assert "[/]<img src=x onerror=alert(1)>" in await page.inner_text("#log")
    assert "=1+1</script><b>王" in await page.inner_text(".others")
    assert await page.locator("img").count() == 0
    assert await page.locator("#log .line-move:visible").count() == game.move_count > 1
    await page.keyboard.press("Escape")
    await page.select_option("#view", "0")
    await page.keyboard.press("ArrowRight")
    await page.get_by_role("button", name="Log").click()
    assert await page.locator("#log .line-move:visible").count() == 1
    page = await browse(Excerpt(ENGLISH, game, seat=1))
    await page.keyboard.press("v")
    assert await page.locator(".others .back").count() == 6
    assert await page.locator("#download").count() == 0


async def test_a_seats_view_hides_notes_and_the_story_to_come_and_outlasts_a_reload(browse):
    game = position("6C AH / 7C", target=1)
    for move in missed_win_game().rounds[0].moves:
        game.play(move)
    game = game.with_notes([PlacedNote(1, 0, "Boris holds the seven")])
    page = await browse(await asyncio.to_thread(Excerpt(ENGLISH, game).reviewed), "#0")
    assert "holds the seven" in await page.text_content("#player")
    await page.select_option("#view", "0")
    await page.reload()
    assert await page.locator(".others .back").count() == 1
    assert "holds the seven" not in await page.text_content("#player")
    await page.keyboard.press("r")
    await expect(page.locator("#stories")).to_contain_text("as far as the position shown")
    assert await page.locator("#stories .story").count() == 0
    for key in ("Escape", "End", "r"):
        await page.keyboard.press(key)
    await expect(page.locator("#story .moment")).to_be_visible()


async def test_the_page_of_an_unfinished_game_holds_no_seed():
    game = read_file(DUEL).prefix(60)
    page = export("html", Excerpt(ENGLISH, game))
    offered = read_bytes(b64decode(re.search(rb'base64,([^"]+)', page)[1]))
    assert rounds_played(offered) == rounds_played(game)
    assert offered.header.seed != game.header.seed


async def test_a_review_opens_with_its_story_and_keeps_grades_out_of_another_view(browse):
    page = await browse(await asyncio.to_thread(Excerpt(ENGLISH, missed_win_game()).reviewed))
    await expect(page.locator("#story .cause")).to_contain_text("Round 1 · Ana")
    await page.click("#story button.moment")
    assert await page.inner_text("#link") == "Move 0/2"  # With the hand as it was.
    await page.keyboard.press("End")
    await page.get_by_role("button", name="Next mistake").tap()
    await expect(page.locator("#caption .line-error")).to_be_in_viewport()
    assert "blunder" in await page.inner_text("#caption")
    assert await page.get_attribute("#graph .area", "d") == "M0 100L0 0L1 100L2 100V100"
    await page.select_option("#view", "1")
    await page.keyboard.press("r")
    assert "better" not in await page.text_content("#player")
    assert "Ana" not in await page.inner_text("#stories")


async def test_a_screen_reader_hears_cards_moves_and_epaulettes(browse):
    game = position("6C 6S / 7D 8H", rules="podkidnoy")
    game.play(Attack(0, cards("6C 6S")))
    game.play(Take(1))
    page = await browse(Excerpt(ENGLISH, game))
    await page.select_option("#view", "")
    await page.get_by_role("button", name="Next move").click()
    heard = await page.locator("#player").aria_snapshot()
    assert 'img "eight of hearts, a trump"' in heard
    names = re.findall(r'(?:img|button|link) "(.*?)"', heard)
    assert len(names) > 20
    assert all(re.fullmatch(r"[\w ,:/×-]{3,}", name) for name in names)
    said = "Bout 1. Ana attacks six of clubs six of spades. Boris to defend"
    assert await page.text_content("#voice") == said
    await page.keyboard.press("End")
    assert await page.locator(".fool .epaulette").count() == 2


def crowded(players):
    """A Russian round, and its position with a large hand and the most on the table."""
    rng, people = random.Random(players), tuple(map(Player, RUSSIANS[:players]))
    game = series("podkidnoy", people, target=1).dealt()
    while game.current and game.move_count < 90:
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if cards_of(move)] or moves))
    if game.current:
        game.play(Resign(game.current.defender))
    fullest = max(
        Timeline(game), key=lambda at: max(map(len, at.state.hands)) + len(at.state.table)
    )
    return Excerpt(language_for("ru"), game), fullest.number


async def test_every_seat_count_fits_from_360_to_1400_pixels(phones, tmp_path):
    sizes = ((360, 640), (740, 340), (780, 700), (1100, 700), (1400, 900))
    page = await phones.page()
    for players in range(2, 7):
        excerpt, fullest = crowded(players)
        (path := tmp_path / f"{players}.html").write_bytes(export("html", excerpt))
        await page.goto(path.as_uri())
        for width, height in sizes:
            await page.set_viewport_size({"width": width, "height": height})
            for view, index in (("", fullest), ("0", fullest), ("", excerpt.replay.move_count)):
                misfits = await page.evaluate(SHOW, [view, index])
                assert misfits == [], (players, width, view, index)


async def test_cards_fly_unless_reduced_motion_is_asked_for(browse):
    page = await browse(Excerpt(ENGLISH, read_file(DUEL)))
    step = """() => {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        return document.querySelector(".bout .newest").getAnimations().length;
    }"""
    assert await page.evaluate(step) == 0
    await page.emulate_media(reduced_motion="no-preference")
    assert await page.evaluate(step) > 0


async def test_variations_are_walked_by_touch_and_kept_out_of_a_seats_view(browse):
    game = read_file(DUEL).prefix(40)
    king = Cover(0, *cards("KC 9C"))
    inner = Variation((Attack(1, cards("KH")), Note("<b>bold")))
    Timeline(game).annotate(1, [Variation((king, inner, Pass(1)))])
    page = await browse(Excerpt(ENGLISH, game), "#1,all")
    await page.locator("#ways button", has_text="covers").tap()
    await page.locator("#ways button", has_text="adds").tap()
    assert "<b>bold" in await page.inner_text("#caption")
    for button, cards_out in (("Next move", 3), ("Previous move", 2), ("Back to the game", 1)):
        await page.get_by_role("button", name=button).tap()
        assert await page.locator(".bout .card").count() == cards_out
    await page.get_by_role("button", name="Log").tap()
    await page.locator("#log .varied").last.tap()
    assert "is done" in await page.inner_text("#caption")
    await page.select_option("#view", "0")
    assert await page.locator(".varied, #ways:visible").count() == 0


async def test_unknown_cards_lie_face_down_among_the_known(browse):
    page = await browse(Excerpt(ENGLISH, read_file(STUDY / "kitchen.jsonl")))
    assert await page.locator(".others .back").count() == 4
    assert await page.locator(".others .card").count() == 6


async def test_autoplay_and_the_address_do_only_what_was_asked(browse):
    page = await browse(Excerpt(ENGLISH, read_file(DUEL)))
    await page.focus("[data-key=ArrowRight]")
    await page.keyboard.press("Space")
    assert await page.inner_text("#link") == "Move 1/328"
    assert await page.get_attribute("#play", "aria-pressed") == "false"
    for button in ("Autoplay", "Log"):
        await page.get_by_role("button", name=button).tap()
    assert await page.get_attribute("#play", "aria-pressed") == "false"
    await page.evaluate("location.hash = 40")
    await expect(page.locator("#link")).to_have_text("Move 40/328")
    await page.evaluate("location.hash = ''")
    await expect(page.locator("#link")).to_have_text("Move 0/328")


async def test_on_a_phone_nothing_is_cut_controls_fit_a_finger_and_teams_are_named(browse):
    page = await browse(Excerpt(language_for("ru"), read_file(ROOT / "replays" / "teams.jsonl")))
    await page.set_viewport_size({"width": 390, "height": 664})
    faults = """() => [
        ...[...document.querySelectorAll("#player :is(button, a, select, input)")].filter(
            (e) => e.offsetWidth && Math.min(e.offsetWidth, e.offsetHeight) < 44),
        ...[...document.querySelectorAll("#caption, #score")].filter(
            (e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2),
    ].map((e) => e.outerHTML)"""
    assert await page.evaluate(faults) == []
    marks = """[...document.querySelectorAll(".others .name")].map(
        (name) => getComputedStyle(name, "::before").content[1])"""
    assert await page.evaluate(marks) == ["B", "A", "B"]
    assert await page.locator(".near .team").is_visible()
    assert "A: " in await page.text_content("#about")
