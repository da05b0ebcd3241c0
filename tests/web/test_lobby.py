"""From a link or a server's front page to a game, and against a terminal."""

import asyncio
import random

import pytest
from playwright.async_api import expect

from durak_tui.match.seating import Listen
from durak_tui.protocol.links import read_link
from durak_tui.protocol.lobby import Start
from durak_tui.tui.friends.screen import hosting
from tests.net.support import LOOPBACK, Network, first, plan, port_of, seeded, until
from tests.tui.driver import running
from tests.web.support import NAME, Wire, move_by_touch, named

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)>[/]"


async def play_by_touch(page):
    rng = random.Random(1)
    while True:
        await page.wait_for_selector("#table.yours:not([data-busy]), #table.over")
        if await page.query_selector("#table.over"):
            return
        await move_by_touch(page, rng)


async def test_a_whole_round_between_a_terminal_and_a_browser(phones, monkeypatch):
    monkeypatch.setattr("durak_tui.net.server.addresses.DEFAULT_PORT", 0)
    with seeded(3):
        async with running(lambda: hosting(plan(deck=24, name="[b]Ana"))) as user:
            await user.until("waiting for 1")
            client, page = user.screen.client, await phones.page()
            wire = await phones.enter_async_context(Wire(user.app.clipboard))
            await page.goto(wire.link.lower())
            await expect(page.locator("#door")).to_contain_text("24 cards")
            await page.fill("#name", MARKUP)
            await page.tap("#sit")
            await user.until("<img")
            await user.press("enter")
            await page.wait_for_selector("#table .near .card")
            assert wire.carried < 150_000
            assert await page.inner_text("#table .others .name") == "[b]Ana"

            await user.until("Your hand")
            player, phone = user.screen.controller, asyncio.create_task(play_by_touch(page))
            async with asyncio.timeout(200):
                while player.now.durak is None:
                    await until(client, lambda now: now.legal or now.durak is not None)
                    await (user.make_move() if player.selection else user.drain())
            await phone
            async with page.expect_download() as download:
                await page.wait_for_selector("#table:not([data-busy])")
                await page.get_by_role("button", name="Save the game").tap()
            assert (await (await download.value).path()).read_bytes() == client.path.read_bytes()
            assert await page.locator("#moves .line-move").count() == client.replay.move_count > 20
            assert client.replay.header.players[1].name == MARKUP
            assert await page.locator("img").count() == 0


async def test_a_front_page_opens_a_table_that_outlives_a_restart(phones):
    net = await phones.enter_async_context(Network())
    club, base = await net.club()
    page = await phones.page()
    await page.goto(named(base))
    await page.fill("#own-name", "Ana")
    await page.check("[name=players][value='4']")
    await page.get_by_text("House rules").tap()
    await page.select_option("[name=show]", "true")
    await page.select_option("#clock", "60")
    await page.tap("#open")
    await expect(page.locator("#plan-problem")).to_contain_text("transfer")
    await page.select_option("[name=transfer]", "true")
    await page.get_by_label("Seat 2").select_option("easy")
    await page.tap("#open")
    await expect(page.locator("#qr")).to_be_visible()

    link = read_link((await page.input_value("#address")).replace(NAME, LOOPBACK))
    guest = await net.guest(link, MARKUP, output=phones.folder / "guest.jsonl")
    assert (guest.lobby.rules.show, guest.lobby.clock, guest.lobby.you) == (True, 60, 2)
    await page.get_by_role("button", name=f"Move {MARKUP} to the next seat").tap()
    await first(guest.lobbies(), lambda lobby: lobby.you == 3)
    await page.wait_for_selector("#table:not([data-busy])", state="attached")
    await page.get_by_label("Add a bot").select_option("easy")
    await page.wait_for_selector("#table:not([data-busy])", state="attached")
    await page.tap("#start")
    await expect(page.locator("#table .seat")).to_have_count(4)

    await club.aclose()
    await expect(page.locator("#trouble")).to_contain_text("The server has stopped")
    await net.club(Listen(port=port_of(link), bind=LOOPBACK))
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page.locator("#trouble")).to_be_hidden()
    await page.goto(named(base))
    await page.get_by_role("link", name="Ana, ").tap()
    await expect(page.locator("#table .near .name")).to_have_text("Ana")


async def test_a_wrong_code_giving_up_a_seat_and_watching(phones):
    net = await phones.enter_async_context(Network())
    host = await net.host(plan(), phones.folder / "host.jsonl")
    link, page = read_link(host.links[0]), await phones.page()
    await page.goto(f"{named(link.base)}#0000-0000-0000")
    await expect(page.locator("#trouble")).to_contain_text("No table here has that code")
    await page.fill("#code", link.code)
    await page.keyboard.press("Enter")
    await page.fill("#name", "Boris")
    await page.tap("#sit")
    await page.tap("#leave")
    await page.tap("#watch")
    assert await page.is_hidden("#trouble")

    await first(host.lobbies(), lambda lobby: lobby.watchers == 1)
    await net.guest(link, "Vera", output=phones.folder / "guest.jsonl")
    await host.arrange(Start())
    await expect(page.locator("#table .hand .back")).to_have_count(12)
    assert await page.locator("#table .hand [data-card]").count() == 0
    assert "You are watching" in await page.inner_text("#standing")
