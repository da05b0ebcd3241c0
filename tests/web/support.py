"""Real Chromium, and real tables on loopback for it to sit at."""

import asyncio
import json
import os
import re
import shutil
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, suppress
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlsplit

from playwright.async_api import Locator, Page, async_playwright, expect

from durak_tui.engine.cards import Card
from durak_tui.match.seating import Sitter, TableSetup
from durak_tui.net.hosting import reopen_table
from durak_tui.protocol.links import new_code, new_secret
from durak_tui.protocol.messages import Play
from durak_tui.storage.seats import HeldSeat
from durak_tui.storage.tables import StoredTable, TableStore
from tests.net.support import HERE, Relay, until

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
"""The first is the same engine without the browser's own windows, which cost time to open."""
NAME = "durak.test"
"""A browser takes 127.0.0.1 for secure, and would offer what a phone on plain http lacks."""
PHONE = {"width": 360, "height": 640}
HURRY = """{
    const later = setTimeout;
    window.setTimeout = (act, wait) => later(act, wait < 1000 ? 0 : wait);
    const unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [unpainted];
}"""
"""A script that skips the page's short pauses, and painting, which is most of a test's time."""
MISFITS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth);
    const outside = (a, b, slack) => a.left < b.left - slack || a.right > b.right + slack
        || a.top < b.top - slack || a.bottom > b.bottom + slack;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const cut = (e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2;
    return [
        ...all(".bar > *, .controls button, #caption, #slider, .seat, .table .button, .prompt")
            .filter((e) => outside(box(e), screen, 0)),
        ...all(".open .card:not(.playable), .bout .card")
            .filter((e) => outside(box(e), box(e.parentNode), 6)),
        ...all(".verdict, .fool").filter((e) => outside(box(e), box(e.closest(".middle")), 2)),
        ...all(".name").filter(cut),
        ...all(".open .card, .bout .card").filter((e) => e.offsetWidth < 14),
    ].map((e) => `${e.id || e.className} ${e.textContent}`);
}"""
"""A script that lists what is off the screen, cut short, too small or out of its place."""

_LINE_DOWN = re.compile("WebSocket|Failed to load resource: (net::|.* 403)")

expect.set_options(timeout=20_000)


def _tap_by_mouse(stack):
    """Playwright sends a stock Firefox no touches."""
    for kind in (Page, Locator):
        stack.enter_context(patch.object(kind, "tap", kind.click))
    finger = property(lambda page: SimpleNamespace(tap=page.mouse.click))
    stack.enter_context(patch.object(Page, "touchscreen", finger))


@asynccontextmanager
async def chromium():
    """Or the Firefox that DURAK_TEST_FIREFOX names."""
    flags = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND", "--disable-gpu"]
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        if firefox := os.environ.get("DURAK_TEST_FIREFOX"):
            _tap_by_mouse(stack)
            browser = await playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=firefox,
                firefox_user_prefs={"network.dns.forceResolve": "127.0.0.1"},
            )
        else:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        await browser.close()


class Phones(AsyncExitStack):
    """Opens pages and tables, and closes them. `net_error` gathers errors and outside requests."""

    def __init__(self, browser, folder):
        super().__init__()
        self.browser, self.folder, self.trouble = browser, folder, []

    async def page(self, hurried=True, **options):
        """A phone of its own, with nothing stored."""
        usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
        context = await self.browser.new_context(**usual | options)
        self.push_async_callback(context.close)
        context.set_default_timeout(20_000)
        if hurried:
            await context.add_init_script(HURRY)
        context.on("weberror", lambda e: " ws://" in str(e.error) or self.trouble.append(e.error))
        context.on("dialog", lambda dialog: self.trouble.append(dialog))
        context.on("console", lambda m: _LINE_DOWN.search(m.text) or self.trouble.append(m.text))
        context.on("requestfailed", lambda r: NAME in r.url or self.trouble.append(r))
        return await context.new_page()

    async def table(self, replay, clock=None):
        """Host a game that has begun, from seat 0."""
        sitters = tuple(
            Sitter(player.name, player.bot, None if player.bot else new_secret())
            for player in replay.header.players
        )
        keys = TableSetup(code=new_code(), sitters=sitters, opener=0, clock=clock, listen=HERE)
        with closing(TableStore()) as store:
            store.save(StoredTable.of(keys, replay, served=False))
        seat = HeldSeat(code=keys.code, secret=keys.opener_secret, name=sitters[0].name)
        host = await self.enter_async_context(aclosing(await reopen_table(seat)))
        return Table(host, keys)

    async def seated(self, table, seat=1, page=None, link=None, **options):
        """A phone that has sat in `seat` before, and opens the link."""
        page = page or await self.page(**options)
        stored = json.dumps({"seats": [[table.keys.code, table.keys.sitters[seat].secret]]})
        await page.add_init_script(f"""if (location.hash.replaceAll("-", "") == "#{table.keys.code}"
            && !localStorage["durak-tui"]?.includes("{table.keys.code}"))
                localStorage["durak-tui"] = {json.dumps(stored)}""")
        await page.goto(link or table.link)
        await page.wait_for_selector("#table .seat")
        return page


class Table:
    """The host's side of a table."""

    def __init__(self, host, keys=None):
        self.host, self.keys, self.link = host, keys, named(host.links[0])

    async def until(self, wanted):
        return await asyncio.wait_for(until(self.host, wanted), 20)

    async def play(self, move):
        now = await self.until(lambda now: move in now.legal)
        assert await self.host.send(Play(move), now.serial) is None

    async def moves(self, count):
        """The moves of this round, once there are at least `count`."""
        return list((await self.until(lambda now: len(now.view.history) >= count)).view.history)


class Wire(Relay):
    """Stands between a phone and a table. It counts the bytes that it passes on."""

    def __init__(self, link):
        super().__init__(urlsplit(link).port)
        self._code, self.carried = urlsplit(link).fragment, 0

    @property
    def link(self):
        return f"{named(self.base)}#{self._code}"

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if writer.transport not in self._dead:
                    self.carried += len(data)
                    writer.write(data)
        writer.close()


def named(link):
    return link.replace("127.0.0.1", NAME)


def card(text, where=".near"):
    """A selector for a card on the live table."""
    return f'#table {where} [data-card="{int(Card(text))}"]'


async def ready(page):
    """Wait until it is the phone's turn, and a tap would not count as half of a double one."""
    await page.wait_for_selector("#table.yours:not([data-busy])")


async def tap(page, text, where=".near", times=1):
    """Put a finger on a card's corner, whatever lies there."""
    box = await page.locator(card(text, where)).bounding_box()
    for _ in range(times):
        await page.touchscreen.tap(box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.25)


async def move_by_touch(page, rng):
    """Tap any card or button that the table offers, until that makes a move."""
    offered = ".offers [data-move], .actions [data-move], .near .playable"
    while True:
        choices = await page.query_selector_all(offered)
        cards = [each for each in choices if await each.get_attribute("data-card")]
        box = choices and await rng.choice(cards * 3 + choices).bounding_box()
        if box:
            await page.touchscreen.tap(box["x"] + box["width"] * 0.25, box["y"] + box["height"] / 4)
        await page.wait_for_selector("#table:not([data-busy])")
        if not await page.query_selector("#table .picked"):
            return
        offered = ".offers [data-move]"
