"""A phone at a real table on loopback: python -m tests.benchmarks.browser

It prints what the first table costs, and remakes docs/phone.webp.
"""

import asyncio
import io
import os
import tempfile
import time
from pathlib import Path

from PIL import Image

from durak_tui.engine.cards import Card
from durak_tui.engine.moves import Attack, Cover
from durak_tui.net.client.joining import open_on
from durak_tui.net.server.club import Club, Limits
from durak_tui.protocol.links import base_of
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import Phrase, Say
from durak_tui.replay.lines import Player
from tests.net.support import HERE, LOOPBACK, first, plan
from tests.support import ROOT, cards, position
from tests.web.support import Phones, Wire, chromium


async def first_table(phones):
    """A browser with nothing stored opens a link on `serve`, sits down, and is dealt in."""
    club = Club(HERE, Limits())
    await club.start()
    phones.push_async_callback(club.aclose)
    host = await open_on(base_of(LOOPBACK, club.server.listen.port), plan())
    phones.push_async_callback(host.aclose)
    wire = await phones.enter_async_context(Wire(host.links[0]))
    page, began = await phones.page(hurried=False), time.perf_counter()
    await page.goto(wire.link)
    await page.fill("#name", "Boris")
    await page.tap("#sit")
    await first(host.lobbies(), lambda lobby: lobby.full)
    await host.arrange(Start())
    await page.wait_for_selector("#table .near .card")
    seconds = time.perf_counter() - began
    unpacked = await page.evaluate(
        "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"
    )
    print(f"To the first table: {wire.carried / 1000:.0f} KB both ways, in {seconds:.1f} s")
    print(f"The page and its files, unpacked: {unpacked / 1000:.0f} KB")


async def picture(phones):
    game = position(
        "8C 8S QC 7D AS / 7C 10S QS 9D KD 6H JH / 10C JD 9S KC AC 7H / 6S 7S 9C JS 6C AH",
        stock="6D 8D 10D QD AD JC KS 8H 9H 10H QH KH",
        rules="podkidnoy",
        players=(Player("Ana"), Player("Boris"), Player("Vera", "easy"), Player("Gleb", "easy")),
    )
    game.play(Attack(0, cards("8S")))
    game.play(Cover(1, Card("10S"), Card("8S")))
    game.play(Attack(0, cards("8C")))
    table = await phones.table(game)
    phone = {"viewport": {"width": 375, "height": 667}, "device_scale_factor": 1.5}
    page = await phones.seated(table, color_scheme="dark", hurried=False, **phone)
    await table.host.send(Say(phrase=Phrase.GOOD_LUCK), table.host.now.serial)
    await page.wait_for_selector("text=Good luck! >> visible=true")
    picture = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
    picture.save(ROOT / "docs" / "phone.webp", quality=85)


async def main(folder):
    async with chromium() as browser, Phones(browser, folder) as phones:
        await first_table(phones)
        await picture(phones)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DURAK_TUI_HOME"]:
        asyncio.run(main(Path(os.environ["DURAK_TUI_HOME"])))
