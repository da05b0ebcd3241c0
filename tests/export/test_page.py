import shutil

import pytest
from playwright.async_api import async_playwright

from tests.support import DUEL, HOSTILE, missed_win_game

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


@pytest.fixture
async def browse(durak, tmp_path):
    """Export a game and open it at a phone's width. Any error, alert or request fails the test."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 360, "height": 740})
        trouble = []
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda sent: sent.url.startswith("file:") or trouble.append(sent))

        async def browse(game, *flags, link=""):
            path = tmp_path / f"{len(flags)}.html"
            assert durak("export", game, "-o", path, *flags).status == 0
            assert path.stat().st_size < 300_000
            await page.goto(path.as_uri() + link)
            return page

        yield browse
        await browser.close()
        assert trouble == []


async def test_stepping_through_a_game(browse):
    page = await browse(DUEL, link="#42")
    assert await page.inner_text("#link") == "Move 42/328"
    for key, number in (("ArrowRight", 43), ("PageDown", 47), ("End", 328), ("Home", 0), ("]", 3)):
        await page.keyboard.press(key)
        assert await page.inner_text("#link") == f"Move {number}/328"
    await page.fill("#slider", "2")
    assert await page.locator("#bout .card").count() == 2
    assert await page.locator("#others .back").count() == 0
    await page.keyboard.press("v")
    assert await page.locator("#others .back").count() == 5
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await page.select_option("#speed", "4")
    await page.click("#play")
    await page.wait_for_url(lambda url: url.endswith(("#3", "#4", "#5", "#6", "#7", "#8")))
    async with page.expect_download() as download:
        await page.click("#download")
    assert (await (await download.value).path()).read_bytes() == DUEL.read_bytes()


async def test_hostile_text_is_shown_as_text_and_a_seat_sees_only_its_own(browse):
    page = await browse(HOSTILE)
    assert "[/]<img src=x onerror=alert(1)>" in await page.inner_text("#log")
    assert "=1+1</script><b>王" in await page.inner_text("#others")
    assert await page.locator("img").count() == 0
    page = await browse(HOSTILE, "--seat", "1")
    await page.keyboard.press("v")
    assert await page.locator("#others .back").count() == 6
    assert await page.locator("#download").count() == 0


async def test_a_review_has_a_graph_and_keeps_other_seats_grades_out_of_a_view(browse, tmp_path):
    (game := tmp_path / "game.jsonl").write_bytes(missed_win_game().to_bytes())
    page = await browse(game, "--review")
    await page.keyboard.press("m")
    assert await page.inner_text("#link") == "Move 1/2"
    assert await page.get_attribute("#graph .area", "d") == "M0 100L0 0L1 100L2 100V100"
    assert "blunder" in await page.inner_text("#log")
    await page.keyboard.press("v")
    assert "blunder" not in await page.inner_text("#log")
