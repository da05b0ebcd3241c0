"""The play screen at a table with friends: the same for its host and for a guest."""

from collections.abc import Callable, Sequence
from functools import partial

from durak_tui.files.errors import UserError
from durak_tui.net.table_client import TableClient
from durak_tui.present.lobby import watchers_text
from durak_tui.present.manners import (
    TableOption,
    game_notice,
    game_options,
    lobby_notice,
    lobby_options,
)
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.lobby import Stage
from durak_tui.protocol.messages import Courtesy, Snapshot, Update, is_slow
from durak_tui.text.fair_deal import check_text
from durak_tui.text.plain import sentence
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.friends.asking import ask
from durak_tui.tui.friends.link_box import LinkBox
from durak_tui.tui.play.coach import Coach, Offer
from durak_tui.tui.play.rescue import offer_rescue
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.progress.result_coach import ResultCoach


def connection_problem(screen: BaseScreen, client: TableClient) -> str:
    """What is wrong with the connection or with this player's own file, if anything is."""
    if client.net_error and client.net_error.reason.passes:
        return f"{screen.lang('Reconnecting…')} {screen.shell.explain(client.net_error)}"
    error = client.net_error or client.save_error
    return refusal_sentence(screen, error) if error else ""


def refusal_sentence(screen: BaseScreen, error: UserError) -> str:
    """A network's errors are sentences already, and a file's are not."""
    told = screen.shell.explain(error)
    return told if isinstance(error, NetError) else sentence(told)


class FriendsGame(Coach):
    """The `GameSource`. It is also the coach that shows the way out once the table is lost."""

    advise = None
    screen: PlayScreen

    def __init__(self, client: TableClient, move_on: Callable[[str], None]) -> None:
        """`move_on` leaves for the table at a link."""
        self.seat, self._move_on = client, move_on
        self._next_games: list[str] = []
        self._lost = self._leaving = self._warned = False

    async def run(self, screen: BaseScreen) -> None:
        failed_before, watchers = False, ""
        async for lobby in self.seat.lobbies():
            if watchers != (watchers := watchers_text(self.lang, lobby)) and watchers:
                screen.shell.tell(watchers)
            if self.seat.unsaved and self.seat.save_error and not failed_before:
                offer_rescue(screen, self.seat)
            failed_before = bool(self.seat.save_error)
            screen.redraw()
        self._lost = True
        screen.redraw()

    def watch(self, update: Update) -> None:
        now, client = update.now, self.seat
        if client.membership and is_slow(client.lobby.clock) and not now.legal:
            self.screen.run_worker(self._find_next_games, group="next", exclusive=True)  # type: ignore[arg-type]

    async def _find_next_games(self) -> None:
        from durak_tui.net.client.club import games_to_move

        here = self.seat.lobby.code
        self._next_games = [str(link) for link in await games_to_move() if link.code != here]
        self.screen.redraw()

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
        waited_for = lobby.stage is Stage.PLAYING and not is_slow(lobby.clock)
        if self._lost or self._leaving or not waited_for or lobby.you == "watching":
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
        if self._lost:
            return [Offer("enter", self.lang("home"), self.screen.action_home)]
        pressing = [each for each in self._options(now) if each.pressing]
        keys = "yn" if len(pressing) > 1 else "n" if now.finished else "y"
        answers = [
            Offer(key, each.label[:1].lower() + each.label[1:], partial(self._choose, each))
            for key, each in zip(keys, pressing, strict=False)
        ]
        table = Offer("m", self.lang.within("a menu", "table"), self._open_menu, button=False)
        if self._next_games and not now.legal:
            label = self.lang("next game ({n})").format(n=len(self._next_games))
            answers.append(Offer("g", label, partial(self._move_on, self._next_games[0])))
        return [*answers, *[table] * (not now.watching)]

    def _options(self, now: Snapshot) -> list[TableOption]:
        return [*lobby_options(self.lang, self.seat.lobby), *game_options(self.lang, now)]

    def _open_menu(self) -> None:
        lang, options = self.lang, self._options(self.screen.controller.now)
        text = lang("Send your friends this link.")
        link = LinkBox(lang("The table's link"), text, self.seat.links[0])
        acts: list[tuple[str, Callable[[], object]]] = [
            (each.label, partial(self._choose, each)) for each in options
        ]
        acts.append((lang("The table's link"), partial(self.screen.app.push_screen, link)))
        about = watchers_text(lang, self.seat.lobby)

        def chosen(act: Callable[[], object] | None) -> None:
            if act:
                act()

        self.screen.menu(lang("Table"), acts, chosen, about)

    def _choose(self, option: TableOption) -> None:
        if isinstance(option.command, Courtesy):
            self.screen.controller.send(option.command)
        else:
            ask(self.screen, self.seat, option.command)

    def status(self, now: Snapshot) -> str:
        watchers = self.seat.lobby.watchers * (not now.watching)
        return self.lang("{n} watching").format(n=watchers) * bool(watchers)

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        lang, check = self.lang, self.seat.deal_check if now.finished else None
        if check and check.failed:
            return prompt_bar._replace(notice=check_text(lang, check), alarm=True)
        if self._lost and now.durak is None:
            return prompt_bar._replace(prompt="", buttons=prompt_bar.buttons[:1])
        asked = lobby_notice(lang, self.seat.lobby)
        asked = asked or game_notice(lang, now, self.screen.controller.names)
        if prompt_bar.alarm or not (asked or check):
            return prompt_bar
        return prompt_bar._replace(notice=check_text(lang, check) if check and not asked else asked)


def play_screen(client: TableClient, move_on: Callable[[str], None]) -> PlayScreen:
    visit = FriendsGame(client, move_on)
    return PlayScreen(visit, [visit, ResultCoach(lambda: client.path)])
