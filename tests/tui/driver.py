"""Drives the real app through Textual's pilot, the way a person would."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import count

from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual.worker import WorkerCancelled

from durak_tui.bots.baselines import greedy
from durak_tui.engine.moves import Cover, Pass, Take, Transfer, cards_of
from durak_tui.storage.games import save_new
from durak_tui.storage.settings import Settings
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH
from durak_tui.text.prompts import choice_label
from durak_tui.tui.app import DurakApp
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.screen import LIVE
from durak_tui.tui.solo.game import SoloGame
from durak_tui.tui.solo.opening import screen_for


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def drain(self):
        """Let every message be handled. The pilot's own pause also waits for an idle CPU."""
        for _ in range(3):
            await self.pilot._wait_for_screen()
        self.screen._on_timer_update()

    async def settle(self):
        """Wait until the app, and any game on this machine, has nothing left to do."""
        before = None
        while before != (before := self._progress()):
            if isinstance(game := getattr(self.screen, "source", None), SoloGame):
                await game.runner.settled()
            await self.drain()
            while running := [w for w in self.app.workers if not w.is_finished and w.group != LIVE]:
                with suppress(WorkerCancelled):
                    await running[0].wait()
                await self.drain()
                before = None

    async def until(self, text):
        """Wait for what another player, or the network, will put on the screen."""
        async with asyncio.timeout(60):
            while text not in self.text:
                await self.drain()
        await self.settle()

    def _progress(self):
        controller = getattr(self.screen, "controller", None)
        return self.screen, controller and (controller.paced.now, controller.sending)

    @property
    def replay(self):
        """The game that the play screen's host has."""
        return self.screen.source.open_replay.replay

    def send(self, key):
        event = events.Key(key, key if len(key) == 1 else {"space": " "}.get(key))
        self.app.post_message(event)

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        await self.press(*("space" if letter == " " else letter for letter in text), "enter")

    async def click(self, text, button=1):
        """Click the lowest place on the screen that shows `text`."""
        y = max(y for y, line in enumerate(self.lines) if text in line)
        x = cell_len(self.lines[y][: self.lines[y].index(text)])
        await self.pilot.click(offset=(x, y), button=button)
        await self.settle()

    async def click_card(self, card, button=1):
        canvas = self.screen.board.panes.hand.canvas
        spots = [(x, y) for y in range(canvas.height) for x in range(canvas.width)]
        x, y = next(spot for spot in spots if canvas.target_at(*spot) is card)
        await self.pilot.click("#hand", offset=(x + 1, y + 1), button=button)
        await self.settle()

    async def make_move(self, mouse=False):
        """Make the move that `greedy` would."""
        selection = self.screen.controller.selection
        move = greedy(replace(selection.view, legal=selection.legal))
        if isinstance(move, Take | Pass):
            label = "Take" if isinstance(move, Take) else "Done"
            button = f"[{choice_label(ENGLISH, selection.view, move)}]"
            await (self.click(button) if mouse else self.press(label[0].lower()))
            return
        (card,) = cards_of(move)
        if mouse:
            await self.click_card(card)
        elif selection.hand.index(card) < 9:
            await self.press(str(selection.hand.index(card) + 1))
        else:
            while selection.cursor != card:
                await self.press("right")
            await self.press("enter")
        if isinstance(self.screen, Menu):
            assert isinstance(move, Cover | Transfer)
            label = (
                f"Cover {card_text(ENGLISH, move.on)}" if isinstance(move, Cover) else "  Transfer "
            )
            line = next(line for line in self.lines if label in line)
            number = line[: line.index(label)].split()[-1].lstrip("│")
            await (self.click(label) if mouse else self.press(number))

    async def play_round(self, mouse=False):
        controller = self.screen.controller
        while controller.now.durak is None:
            await (self.make_move(mouse) if controller.selection else self.press("enter"))


@asynccontextmanager
async def running(first, size=(80, 24), settle=True, **settings):
    app = DurakApp(first, Settings(**{"speed": "instant"} | settings))
    app.repeats.clock = count().__next__  # A second between any two keys, so none is a repeat.
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await (driver.settle() if settle else driver.drain())
        yield driver


def playing(replay, **options):
    return running(lambda: screen_for(save_new(replay)), **options)
