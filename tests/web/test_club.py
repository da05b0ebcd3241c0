"""A club from two phones."""

import re

import pytest
from playwright.async_api import expect

from durak_tui.protocol.messages import Play
from tests.net.club import DAY, challenge, enrol, front, played
from tests.net.support import Network, plan, until
from tests.web.support import named
from tests.web.test_manners import press
from tests.without_numba import needs_numba

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def joined(phones, base, name, **options):
    page = await phones.page(**options)
    await page.goto(named(base))
    await press(page, "Join the club")
    await page.fill("#member-name", name)
    await page.keyboard.press("Enter")
    await expect(page.locator("#me")).to_have_text(f"{name} · 1500")
    return page


async def membership(page, like):
    secret = await page.evaluate("JSON.parse(localStorage['durak-tui /']).member")
    return like._replace(secret=secret, name=await page.inner_text("#me bdi"))


async def test_joining_a_second_device_challenges_and_on_to_the_next_slow_game(phones):
    net = await phones.enter_async_context(Network())
    _server, base = await net.club()
    boris, page = await enrol(base, "<i>Boris"), await joined(phones, base, "Ana")
    await press(page, "My account")
    await page.tap("#add-device")
    await page.wait_for_selector("#adding[open]")
    other = await phones.page()
    await other.goto(await page.input_value("#adding input"))
    await press(other, "Sign in as Ana")
    await press(other, "Challenge a member")
    await other.fill("#opponent", "<i>boris")
    await other.select_option("#clock", str(2 * DAY))
    await other.tap("#open")
    await expect(other.locator("#lobby")).to_contain_text("2 days a move")
    assert (await front(boris)).to_move[0].clock == 2 * DAY

    ana = await membership(page, boris)
    for _game in range(2):
        own, theirs = await challenge(net, ana, boris, plan(clock=DAY))
        if theirs.now.legal:
            await theirs.send(Play(theirs.now.legal[0]), theirs.now.serial)
        await until(own, lambda now: now.legal)
        await own.aclose()
    await page.reload()
    await expect(page).to_have_title(re.compile(r"Your move \(2\)"))
    assert "your-move" in await page.get_attribute("#icon", "href")
    assert await page.locator("#lists i").count() == 0
    await page.locator(".yours a").first.tap()
    await expect(page.locator("#table .near .clock")).to_have_text("24h")
    await press(page, "Menu")
    await page.tap("#ask-resign")
    await page.tap("#resign")
    await page.get_by_role("link", name="Next game (1)").tap()
    await page.wait_for_selector("#table.yours")

    await other.goto(named(base))
    await press(other, "Play a bot")
    await expect(other.locator("#table .near .card")).to_have_count(6)


@needs_numba
async def test_a_finished_game_opens_with_its_review_and_can_be_shared(phones):
    net = await phones.enter_async_context(Network())
    _server, base = await net.club()
    boris, page = await enrol(base, "Boris"), await joined(phones, base, "Ana")
    await played(net, boris, await membership(page, boris))
    await page.reload()
    await press(page, "Share")
    await page.wait_for_selector("#sharing[open]")
    link = await page.input_value("#sharing input")
    await page.keyboard.press("Escape")
    await press(page, "Boris Won 1:0 · +16")
    await page.wait_for_selector("#player.reviewed", timeout=170_000)
    assert page.url == f"{named(base)}game/1"
    stranger = await phones.page()
    await stranger.goto(page.url)
    await expect(stranger.locator("#sorry")).to_contain_text("no such game")
    await stranger.goto(link)
    await stranger.wait_for_selector("#player.reviewed")
