"""The page among real people, fingers and networks."""

import re
from contextlib import aclosing

import pytest
from playwright.async_api import expect

from durak_tui.engine.moves import Pass, Resign
from durak_tui.match.seating import Listen
from durak_tui.net.client.joining import open_on
from durak_tui.net.hosting import reopen
from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.protocol.links import Link, dashed
from durak_tui.protocol.lobby import Regroup, Start, Vouch
from durak_tui.protocol.messages import Rematch, Say
from tests.net.support import LOOPBACK, Network, first, link_of, plan, port_of, until
from tests.net.test_dialling import Stripping
from tests.net.test_fair_deal import cheating
from tests.net.test_playing import resign
from tests.web.support import card, named, ready, tap
from tests.web.test_live import begun, cover, lead

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def sat_down(phones, link, name="Boris", **options):
    page = await phones.page(**options)
    await page.goto(named(str(link)))
    await page.fill("#name", name)
    await page.tap("#sit")
    await page.wait_for_selector("#leave")
    return page


def press(page, label):
    return page.get_by_role("button", name=label).tap()


async def test_chat_a_checked_deal_a_rematch_declined_and_a_change_of_players(phones):
    net = await phones.enter_async_context(Network())
    host = await net.host(plan())
    page = await sat_down(phones, link_of(host))
    await page.fill("#say", "<b>hi")
    await page.keyboard.press("Enter")
    await expect(page.locator("#chat")).to_have_text("Boris <b>hi")
    await page.fill("#say", "half a")
    await host.arrange(Start())
    await page.wait_for_selector("#talk[open] #say:focus")
    assert await page.input_value("#say") == "half a"
    await page.go_back()
    await expect(page.locator("#talk")).to_be_hidden()
    await page.go_back()
    await press(page, "Play on")
    await host.send(Say("one"), host.now.serial)
    await page.reload()
    await expect(page.locator("#open-talk.unread")).to_have_attribute("data-count", "1")

    await resign(host)
    await expect(page.locator("#asked")).to_contain_text("Deal checked")
    await host.send(Rematch(), (await until(host, lambda now: now.finished)).serial)
    await expect(page.locator("#asked")).to_contain_text("A rematch is offered by Ana")
    await press(page, "No rematch")
    await until(host, lambda now: now.declined == 1)
    looker = await phones.page()
    await looker.goto(page.url)
    await expect(looker.locator("#door")).to_contain_text("This series is over. Ana 0 : 1 Boris")

    await host.arrange(Regroup())
    await first(host.lobbies(), lambda _lobby: host._table.setup.sitters[1].salt)
    assert await page.input_value("#address") == page.url
    with cheating(DealCheck.SALT_MISSING):
        await host.arrange(Start())
    await resign(host)
    await expect(page.locator("#asked.failed")).to_contain_text("your part of the shuffle")


async def test_mangled_links_lead_to_ones_own_seat_and_it_moves_to_another_device(phones):
    net = await phones.enter_async_context(Network())
    host = await net.host(plan(target=2))
    link = link_of(host)
    page, code = await sat_down(phones, link), dashed(link.code)
    await host.arrange(Start())
    typed = code.replace("1", "l").replace("0", "o").replace("-", " ").lower()
    for mangled in (f"%23{code}", f"#{code}?utm_source=chat", f"?a=b#{typed}_"):
        await page.goto("about:blank")
        await page.goto(named(link.base) + mangled)
        await page.wait_for_selector("#table .near .card")
        assert page.url == named(str(link))
    await press(page, "Menu")
    await press(page, "Move to another device")
    await page.wait_for_selector("#handing[open] .qr")
    other = await phones.page()
    await other.goto(await page.input_value("#handing input"))
    await other.wait_for_selector("#table .near .card")
    await expect(page.locator("#trouble")).to_contain_text("another window")
    assert await page.is_hidden("#put-away")
    await other.reload()
    await other.wait_for_selector("#table .near .card")

    await other.goto("about:blank")
    third = await phones.page()
    await third.goto(named(str(link)))
    await expect(third.locator("#door")).to_contain_text("The table is full")
    await press(third, "I am Boris")
    await first(host.lobbies(), lambda lobby: lobby.claim)
    await host.arrange(Vouch(1, agree=True))
    await resign(host)
    await press(third, "Step through it")
    assert "set position" not in await third.inner_text("#player")


async def test_the_front_page_keeps_its_form_and_its_tables_and_drops_no_choice(phones):
    net = await phones.enter_async_context(Network())
    club, base = await net.club()
    page = await phones.page(hurried=False)
    await page.goto(named(base))
    await page.fill("#own-name", "Ana")
    await page.get_by_text("House rules").tap()
    await page.select_option("[name=exchange]", "true")
    await page.check("[name=players][value='3']")
    await page.check("[name=preset][value=perevodnoy]")
    for _table in range(2):
        assert await page.input_value("[name=exchange]") == "true"
        await page.tap("#open")
        await page.wait_for_selector("#qr")
        for _bot in range(2):
            await page.get_by_label("Add a bot").first.select_option("easy")
            await expect(page.get_by_label("Add a bot")).to_have_count(1 - _bot)
        await page.go_back()
        await page.wait_for_selector("#front")
    await page.fill("#code", "0000 0000 0000")
    await page.keyboard.press("Enter")
    await expect(page.locator("#trouble")).to_contain_text("No table here")
    assert await page.locator("#tables a").count() == 2
    assert await page.evaluate("Object.keys(localStorage)") == ["durak-tui /"]

    ana = await net.closing(open_on(base, plan()))
    await page.goto(named(ana.links[0]))
    await page.wait_for_selector("#sit")
    await club.aclose()
    await page.tap("#sit")
    await net.club(Listen(port=port_of(link_of(ana)), bind=LOOPBACK))
    await page.evaluate("dispatchEvent(new Event('online'))")
    await page.wait_for_selector("#leave")


async def test_taps_are_judged_by_what_could_be_seen(phones):
    game = begun("6C 6D 6S AC / 7C 7D 8C 9S KD AD", lead(0, "6C 6D"))
    table = await phones.table(game)
    page = await phones.seated(table, hurried=False)
    await page.locator(card("7D")).hover(position={"x": 10, "y": 20})
    await page.mouse.down()
    await page.locator(card("6C", ".bout")).hover(force=True)
    await page.mouse.up()
    await expect(page.locator("#table .latest.wrong")).to_contain_text("club")
    await ready(page)

    box = await page.locator(card("7C")).bounding_box()
    spot = box["x"] + 12, box["y"] + 20
    await page.touchscreen.tap(*spot)
    await page.wait_for_selector(card("7C", ".bout"))
    await page.touchscreen.tap(*spot)  # The seven of diamonds has slid here.
    await ready(page)
    assert (await table.moves(2))[1:] == [cover(1, "7C", "6C")]
    await tap(page, "7D")
    await page.wait_for_selector("#table:not(.yours):not([data-busy])")
    await tap(page, "AD")
    await expect(page.locator("#table .latest.wrong")).to_contain_text("It is not your move")


async def test_a_quick_tap_on_the_second_card_of_a_pair_counts(phones):
    table = await phones.table(
        begun("6C AC AS / 7C 9D 9S", lead(0, "6C"), cover(1, "7C", "6C"), Pass(0))
    )
    page = await phones.seated(table, hurried=False)
    await tap(page, "9D")
    await tap(page, "9S")
    assert await page.locator("#table .picked").count() == 2


async def test_a_restart_calls_no_move_too_late_and_a_watcher_outlasts_a_reload(phones):
    table = await phones.table(begun("6C AC / 7C 9D", lead(0, "6C"), target=2), clock=600)
    page, watcher = await phones.seated(table), await phones.page()
    await watcher.goto(table.link)
    await watcher.tap("#watch")
    await expect(page.locator("#standing")).to_contain_text("Watching: 1 guest")
    await watcher.reload()
    await watcher.wait_for_selector("#table .seat")

    link = link_of(table.host)
    await table.host.aclose()
    await tap(page, "7C")
    await page.keyboard.press("c")
    await page.fill("#say", "still there?")
    await page.keyboard.press("Enter")
    await expect(page.locator("#say-problem")).to_contain_text("Not sent yet")
    moved = Listen(port=port_of(link))
    table.host = await phones.enter_async_context(
        aclosing(await reopen(table.host.seat, moved=moved))
    )
    await page.evaluate("dispatchEvent(new Event('online'))")
    assert (await table.moves(2))[1] == cover(1, "7C", "6C")
    await expect(page.locator("#chat")).to_contain_text("still there?")
    assert await page.locator("#table .latest.wrong").count() == 0


async def test_a_running_clock_is_in_sight_while_stepping_back(phones):
    game = begun("6C AC / 7C 9D", Resign(0), target=3)
    game.deal()
    if game.current.to_move == 0:
        game.play(game.legal_moves()[0])
    page = await phones.seated(await phones.table(game, clock=600))
    await page.keyboard.press("r")
    await expect(page.locator("#hurry")).to_have_text(re.compile(r"Your move (600|5\d\d)"))
    await page.tap("#hurry")
    await ready(page)


@pytest.mark.parametrize(("header", "cause"), [("Upgrade", "WebSockets"), ("Host", "Host header")])
async def test_a_proxy_that_drops_a_header_is_named(phones, header, cause):
    net = await phones.enter_async_context(Network())
    link = link_of(await net.host())
    proxy = await net.enter_async_context(Stripping(port_of(link), header))
    page = await phones.page()
    await page.goto(named(str(Link(proxy.base, link.code))))
    await expect(page.locator("#trouble")).to_contain_text(cause)
