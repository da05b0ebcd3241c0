"""The play screen at a table with friends: the same for its host and for a guest."""

from collections.abc import Sequence

from durak_tui.net.place import TablePlace
from durak_tui.render.table import Speech
from durak_tui.table.lobby import Stage
from durak_tui.table.messages import Snapshot
from durak_tui.text.plain import sentence
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.places import Place
from durak_tui.tui.progress.standing import StandingCoach
from durak_tui.tui.table.coach import Coach, Offer
from durak_tui.tui.table.rescue import offer_rescue
from durak_tui.tui.table.screen import TableScreen


def line_trouble(page: Page, place: TablePlace) -> str:
    """What is wrong with the line or with this player's own file, if anything is."""
    if place.trouble and place.trouble.trouble.passes:
        return f"{page.lang('Reconnecting…')} {page.shell.explain(place.trouble)}"
    error = place.trouble or place.save_error
    return sentence(page.shell.explain(error)) if error else ""


class Visit(Coach):
    """The `Venue`. It is also the coach that shows the way out once the table is lost."""

    advise = None

    def __init__(self, place: TablePlace) -> None:
        self.seat = place
        self._lost = self._leaving = self._warned = False

    async def run(self, page: Page) -> None:
        failed_before = False
        async for _lobby in self.seat.lobbies():
            if self.seat.unsaved and self.seat.save_error and not failed_before:
                offer_rescue(page, self.seat)
            failed_before = bool(self.seat.save_error)
            page.redraw()
        self._lost = True
        page.redraw()

    def may_review(self) -> bool:
        return bool(self.seat.replay and self.seat.replay.rounds)

    def review(self, now: Snapshot) -> None:
        self.page.go(Place.LOOK_BACK, self.seat.replay, None if now.watching else now.seat)

    def delay(self) -> str:
        return ""

    def trouble(self) -> str:
        return line_trouble(self.page, self.seat)

    def may_leave(self) -> bool:
        lang, lobby = self.lang, self.seat.lobby
        if self.seat.unsaved and self.seat.save_error and not self._warned:
            self._warned = True  # After this, it is printed as a share code when the app ends.
            offer_rescue(self.page, self.seat)
            return False
        if self._lost or self._leaving or lobby.stage is Stage.OVER or lobby.you == "watching":
            return True

        def answered(sure: bool | None) -> None:
            if sure:
                self._leaving = True
                self.page.app.call_later(self.page.shell.go_home)

        text = lang("The others will have to wait. To come back, choose Continue at home.")
        options = [(lang("No, play on"), False), (lang("Yes, leave"), True)]
        self.page.app.push_screen(Menu(lang("Leave the table?"), options, text), answered)
        return False

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        return [Offer("enter", self.lang("home"), self.page.action_home)] * self._lost

    def speech(self, now: Snapshot, speech: Speech) -> Speech:
        if self._lost and now.durak is None:
            return speech._replace(prompt="", buttons=speech.buttons[:1])
        return speech


def table_screen(place: TablePlace) -> TableScreen:
    visit = Visit(place)
    return TableScreen(visit, [visit, StandingCoach(lambda: place.path)])
