import re

import pytest
from playwright.async_api import expect

from durak_tui.engine.cards import Card
from durak_tui.engine.moves import Attack, Cover, Exchange, Pass, Show, Take, Transfer
from durak_tui.match import presence
from durak_tui.protocol.messages import Phrase, Rematch, Said, Say
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from tests.net.support import stored_replay
from tests.support import cards, position
from tests.web.support import Wire, card, ready, tap

pytestmark = pytest.mark.asyncio(loop_scope="session")

PEOPLE = tuple(map(Player, ("Ana", "Boris", "Vera")))
"""Ana is the host, and Boris has the phone."""


def begun(hands, *moves, rules="podkidnoy", **changes):
    game = position(hands, rules=rules, players=PEOPLE[: hands.count("/") + 1], **changes)
    for move in moves:
        game.play(move)
    return game


def lead(seat, text):
    return Attack(seat, cards(text))


def cover(seat, text, on):
    return Cover(seat, Card(text), Card(on))


async def test_twenty_cards_can_each_be_tapped_and_a_double_tap_plays_one(phones):
    big = "6C 6D 7C 7D 7S 8C 8D 9C 9D 9S 10C 10D JC JS QD KC KS AD 8H QH"
    table = await phones.table(begun(f"8S AC AH / {big}", lead(0, "8S")))
    page = await phones.seated(table, hurried=False)
    widths = await page.eval_on_selector_all(
        ".near .card",
        """cards => cards.map((card) => {
            const { left, top } = card.getBoundingClientRect();
            const hits = (x, y) => document.elementFromPoint(left + x, top + y) === card;
            return [...Array(60).keys()].filter((x) => hits(x, 6) && hits(x, 40)).length;
        })""",
    )
    assert len(widths) == 20
    assert min(widths) >= 28
    await tap(page, "6C")
    await expect(page.locator("#table .latest")).to_contain_text("it needs a higher spade")
    await ready(page)
    await tap(page, "9S")
    await table.play(Pass(0))
    await page.wait_for_selector("#table .bout:empty", state="attached")
    await ready(page)
    await tap(page, "AD", times=2)
    assert (await table.moves(4))[1:] == [cover(1, "9S", "8S"), Pass(0), lead(1, "AD")]
    await page.wait_for_selector("#table:not([data-busy])")
    assert await page.locator("#table .latest.wrong, #table .picked").count() == 0


async def test_house_rules_sets_and_dragging_by_touch(phones):
    rules = {"rules": "perevodnoy", "show": True, "exchange": True, "stock": "QS KH"}
    game = begun("9C 9S 7D 8D KD AS / 9H 10C 10S 6H JD QC", lead(0, "9C 9S"), **rules)
    table = await phones.table(game)
    page = await phones.seated(table, reduced_motion="no-preference")
    await page.get_by_role("button", name="Swap six of hearts for king of hearts").wait_for()
    await page.tap(card("KH", ".stock"), position={"x": 55, "y": 20})
    await page.wait_for_selector(card("KH"))
    await ready(page)
    await page.get_by_role("button", name="Show nine of hearts").tap()
    await table.play(Take(0))
    await ready(page)
    await page.get_by_role("button", name="No more").tap()
    await page.wait_for_selector("#table .bout:empty", state="attached")
    await ready(page)
    await tap(page, "10C")
    await page.get_by_role("button", name="Lead ten of clubs ten of spades").tap()
    await table.play(cover(0, "AS", "10S"))
    await table.play(Take(0))
    await ready(page)
    await page.keyboard.press("d")
    await page.wait_for_selector("#table .bout:empty", state="attached")
    await ready(page)
    await page.locator(card("JD")).hover(position={"x": 10, "y": 20})
    await page.mouse.down()
    await page.mouse.move(180, 250, steps=2)
    await page.mouse.up()
    own = [move for move in await table.moves(10) if move.seat == 1]
    shown = Show(1, Card("9H"))
    assert own == [Exchange(1), shown, Pass(1), lead(1, "10C 10S"), Pass(1), lead(1, "JD")]


async def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(phones):
    rules = {"rules": "perevodnoy", "target": 1}
    table = await phones.table(begun("7C 8C KS AS / 7H 7D 9D 9S", lead(0, "7C"), **rules))
    page = await phones.seated(table, has_touch=False)
    assert "Your move" in await page.title()
    for key in ("ArrowRight", " ", "x"):
        await page.keyboard.press(key)
    assert (await table.moves(2))[1] == Transfer(1, cards("7D"))
    await table.play(cover(0, "8C", "7C"))
    await expect(page.locator("#voice")).to_contain_text(
        "Ana covers seven of clubs with eight of clubs"
    )
    await table.play(Take(0))
    await ready(page)
    await expect(page.get_by_role("button", name="seven of hearts, a trump")).to_be_focused()
    await page.keyboard.press("d")
    await page.wait_for_selector("#table .bout:empty", state="attached")
    await ready(page)
    for key in ("1", "ArrowRight", "Enter"):  # A nine, the second way to lead it, yes.
        await page.keyboard.press(key)
        await page.wait_for_selector("#table:not([data-busy])")
    assert (await table.moves(6))[5] == lead(1, "9D 9S")


async def test_a_reload_a_dead_line_and_a_second_window_in_mid_bout(phones):
    table = await phones.table(begun("6C 6S 7S AD / 7C 8C 8S 9D", lead(0, "6C")), clock=600)
    wire = await phones.enter_async_context(Wire(table.link))
    page = await phones.seated(table, link=wire.link)
    await tap(page, "7C")
    await table.play(lead(0, "6S"))
    await page.reload()
    await page.wait_for_selector(card("6S", ".bout"))
    log = await page.locator("#moves .line-move").all_text_contents()
    assert [line.split()[1] for line in log] == ["attacks", "covers", "adds"]
    await expect(page.locator("#table .near .clock")).to_have_text(re.compile(r"^(600|5\d\d)$"))

    wire.deaden()
    await tap(page, "8S")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert (await table.moves(4))[3:] == [cover(1, "8S", "6S")]
    await page.wait_for_selector(card("8S", ".bout"))
    assert await page.locator("#moves .line-move").count() == 4

    wire.cut()
    await table.play(lead(0, "7S"))
    await page.wait_for_selector(card("7S", ".bout"))

    second = await page.context.new_page()
    await second.goto(wire.link)
    await second.wait_for_selector(card("8S", ".bout"))
    await expect(page.locator("#trouble")).to_contain_text("another window")
    await page.get_by_role("button", name="Play here").tap()
    await expect(second.locator("#trouble")).to_contain_text("another window")


async def test_throwing_in_early_passing_unasked_chat_and_a_stand_in(phones, monkeypatch):
    monkeypatch.setattr(presence, "STAND_IN_AFTER", 0)
    moves = (lead(0, "6C"), cover(1, "7C", "6C"))
    table = await phones.table(begun("6C AD KD / 7C 8S 9S / 7S 10D JD", *moves))
    page = await phones.seated(table, seat=2, locale="ru-RU")
    await tap(page, "7S")
    assert (await table.until(lambda now: now.awaited == (0,))).to_move == 0
    await page.get_by_role("button", name="Меню").tap()
    await page.check("#pass")
    await page.keyboard.press("Escape")
    await table.play(Pass(0))
    await page.get_by_role("button", name="Бот вместо: Boris").tap()
    await table.play(Pass(0))
    assert (await table.moves(7))[3:7] == [lead(2, "7S"), cover(1, "8S", "7S"), Pass(0), Pass(2)]

    await table.host.send(Say(phrase=Phrase.THANKS), table.host.now.serial)
    await expect(page.locator("#chat")).to_contain_text("Спасибо")
    await page.tap("#open-talk")
    await page.fill("#say", "<img src=x onerror=alert(1)> [b]")
    await page.keyboard.press("Enter")
    await expect(page.locator("#chat p").last).to_have_text("Vera <img src=x onerror=alert(1)> [b]")
    events = (await anext(table.host.updates())).events
    assert Said(2, "<img src=x onerror=alert(1)> [b]") in events


async def test_epaulettes_the_finished_round_the_file_and_a_rematch(phones):
    table = await phones.table(begun("6C 6S / 7D 9D", lead(0, "6C 6S"), target=1))
    page = await phones.seated(table)
    await page.get_by_role("button", name="Take").tap()
    await expect(page.locator("#table .epaulette")).to_have_count(2)
    await page.wait_for_selector("#table:not([data-busy])")
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Save the game").tap()
    assert (await (await download.value).path()).read_bytes() == table.host.path.read_bytes()
    await page.wait_for_selector("#table:not([data-busy])")
    await page.get_by_role("button", name="Step through it").tap()
    assert await page.locator("#replayed .others .card:not(.back)").count() == 2
    await page.keyboard.press("End")
    assert await page.inner_text("#link") == "Move 2/2"
    await page.get_by_role("button", name="Back to the game").tap()
    await page.wait_for_selector("#table:not([data-busy])")
    await page.get_by_role("button", name="Rematch").tap()
    await expect(page.locator("#table .prompt")).to_have_text("Waiting for Ana")
    await table.host.send(Rematch(), table.host.now.serial)
    await expect(page.locator("#table .near .card")).to_have_count(6)
    assert await page.locator("#moves .line-move, #table .epaulette").count() == 0


async def test_the_finished_rounds_of_an_abandoned_series_can_be_saved(phones):
    table = await phones.table(begun("7C / 8D 9D", lead(0, "7C"), target=2))
    page = await phones.seated(table)
    await page.get_by_role("button", name="Take").tap()
    await page.wait_for_selector("#table.over")
    await table.host.aclose()
    await expect(page.locator("#trouble")).to_contain_text("The host has left")
    await page.tap("#put-away")
    await page.get_by_role("button", name="Menu").tap()
    async with page.expect_download() as download:
        await page.tap("#download")
    kept = read_file(await (await download.value).path())
    assert [record.moves for record in kept.rounds] == [[lead(0, "7C"), Take(1)]]
    assert kept.header.seed != stored_replay(table.keys).header.seed
