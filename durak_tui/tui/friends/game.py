"""The play screen at a table with friends: the same for its host and for a guest."""

from collections.abc import Sequence

from durak_tui.net.table_client import TableClient
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.lobby import Stage
from durak_tui.protocol.messages import Snapshot
from durak_tui.text.plain import sentence
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.coach import Coach, Offer
from durak_tui.tui.play.rescue import offer_rescue
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.progress.result_coach import ResultCoach


def connection_problem(screen: BaseScreen, client: TableClient) -> str:
    """What is wrong with the connection or with this player's own file, if anything is."""
    if client.net_error and client.net_error.reason.passes:
        return f"{screen.lang('Reconnecting…')} {screen.shell.explain(client.net_error)}"
    error = client.net_error or client.save_error
    return sentence(screen.shell.explain(error)) if error else ""


class FriendsGame(Coach):
    """The `GameSource`. It is also the coach that shows the way out once the table is lost."""

    advise = None

    def __init__(self, client: TableClient) -> None:
        self.seat = client
        self._lost = self._leaving = self._warned = False

    async def run(self, screen: BaseScreen) -> None:
        failed_before = False
        async for _lobby in self.seat.lobbies():
            if self.seat.unsaved and self.seat.save_error and not failed_before:
                offer_rescue(screen, self.seat)
            failed_before = bool(self.seat.save_error)
            screen.redraw()
        self._lost = True
        screen.redraw()

    def may_review(self) -> bool:
        return bool(self.seat.replay and self.seat.replay.rounds)

    def review(self, now: Snapshot) -> None:
        self.screen.go(Route.LOOK_BACK, self.seat.replay, None if now.watching else now.seat)

    def delay(self) -> str:
        return ""

    def problem(self) -> str:
        return connection_problem(self.screen, self.seat)

    def may_leave(self) -> bool:
        lang, lobby = self.lang, self.seat.lobby
        if self.seat.unsaved and self.seat.save_error and not self._warned:
            self._warned = True  # After this, it is printed as a share code when the app ends.
            offer_rescue(self.screen, self.seat)
            return False
        if self._lost or self._leaving or lobby.stage is Stage.OVER or lobby.you == "watching":
            return True

        def answered(sure: bool | None) -> None:
            if sure:
                self._leaving = True
                self.screen.app.call_later(self.screen.shell.go_home)

        text = lang("The others will have to wait. To come back, choose Continue at home.")
        options = [(lang("No, play on"), False), (lang("Yes, leave"), True)]
        self.screen.app.push_screen(Menu(lang("Leave the table?"), options, text), answered)
        return False

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        return [Offer("enter", self.lang("home"), self.screen.action_home)] * self._lost

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        if self._lost and now.durak is None:
            return prompt_bar._replace(prompt="", buttons=prompt_bar.buttons[:1])
        return prompt_bar


def play_screen(client: TableClient) -> PlayScreen:
    visit = FriendsGame(client)
    return PlayScreen(visit, [visit, ResultCoach(lambda: client.path)])
