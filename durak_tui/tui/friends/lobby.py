"""A table before its deal. It holds the `TableClient`, and so stays under the game."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing, suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static
from textual.worker import Worker, WorkerError

from durak_tui.files.errors import UserError
from durak_tui.net.table_client import TableClient
from durak_tui.present.lobby import lobby_rules, lobby_status, remark_line, watchers_text
from durak_tui.present.manners import lobby_notice, lobby_options
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import read_link
from durak_tui.protocol.lobby import Arrangement, Lobby, Stage, Start
from durak_tui.protocol.messages import Say, is_slow
from durak_tui.render.qr import draw_qr
from durak_tui.text.language import N_
from durak_tui.text.plain import clean
from durak_tui.text.rules import variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.form import GAP, Field, Form
from durak_tui.tui.common.keys import CHOOSE, OPEN, Key, Section, help_screen
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import LIVE, BaseScreen
from durak_tui.tui.friends.asking import ask
from durak_tui.tui.friends.chairs import chair_fields, chair_menu
from durak_tui.tui.friends.game import connection_problem, play_screen, refusal_sentence
from durak_tui.tui.play.requests import ChatBox, ChatDraft
from durak_tui.tui.settings.screen import name_field

COPY = Key("c", {"c": "copy"}, N_("copy the link"), N_("copy the table's link"))
ADDRESS = Key(
    "a",
    {"a": "address"},
    N_("address"),
    N_("put another of this machine's addresses in the link"),
)
TALK = Key("t", {"t": "talk"}, N_("chat"), N_("with friends: write to the table"))
RULES = Key("i", {"i": "rules"}, N_("rules"), N_("show the rules of this game"))


class LobbyScreen(BaseScreen):
    CSS_PATH = "friends.tcss"
    KEYS = (CHOOSE, OPEN, COPY, TALK, ADDRESS, RULES)

    def __init__(
        self,
        opening: Callable[[], Awaitable[TableClient]],
        *,
        may_retry: bool = True,
        moved: tuple[str, str] | None = None,
        link: str | None = None,
    ) -> None:
        """If the table has `moved` from one address to another, the user is asked first.

        The `link` that led here may turn out to be a club's.
        """
        super().__init__()
        self._opening, self._may_retry = opening, may_retry
        self._moved, self._led_by = moved, link
        self.client: TableClient | None = None
        self._base, self._draft = "", ChatDraft()
        self._copied, self._playing, self._leaving = "", False, False
        self._failure = ""
        """Why there is no client, once that is final."""
        self._visit: Worker[None] | None = None
        self._heading, self._form = Static(id="heading"), Form()
        self._rules, self._qr = Static(id="rules", classes="pane"), Picture("qr")

    @property
    def _link(self) -> str:
        """At the address that the user has chosen."""
        links = self.client.links if self.client else [""]
        return next((link for link in links if link.startswith(self._base)), links[0])

    def body(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(Vertical(self._form, self._rules), self._qr)

    def on_mount(self) -> None:
        if not self._moved:
            self._connect()

    async def on_unmount(self) -> None:
        if self._visit:
            self._visit.cancel()
            with suppress(WorkerError):
                await self._visit.wait()

    def on_screen_resume(self) -> None:
        if self._playing and self.is_active:
            slow = self.client and is_slow(self.client.lobby.clock)
            super().action_back() if slow else self.shell.go_home()

    def _connect(self) -> None:
        self._failure, self._moved = "", None
        self._visit = self.run_worker(self._stay, group=LIVE)

    async def _stay(self) -> None:
        try:
            async with aclosing(await self._opening()) as client:
                self.client = client
                app_of(self).visited.append(client)
                if client.lobby.yours and client.lobby.stage is Stage.WAITING:
                    self.action_copy()
                await self._follow(client)
                if client.net_error and not self._leaving:
                    raise client.net_error
        except UserError as error:
            if isinstance(error, NetError) and error.reason is NetErrorCode.CLUB_LINK:
                self.go(Route.FRIENDS, self._led_by, in_place=True)
            self.client, self._failure = None, refusal_sentence(self, error)
            self.redraw()

    async def _follow(self, client: TableClient) -> None:
        before = client.lobby
        async for lobby in client.lobbies():
            if lobby.stage is Stage.WAITING:
                if self._playing:  # The players are being changed.
                    self._playing = False
                    self._uncover()
                if _people(lobby) > _people(before) and lobby.yours and self.shell.settings.bell:
                    self.app.bell()
            elif lobby.you != "looking" and not self._playing:
                typing = isinstance(self.app.screen, ChatBox)
                self._uncover()
                self._playing, game = True, play_screen(client, self._move_on)
                game.requests.draft = self._draft
                self.app.push_screen(game)
                if typing:  # Or the rest of the line would play cards.
                    game.requests.chat()
            before = lobby
            self.redraw()

    def _move_on(self, link: str) -> None:
        """From a slow game to the next."""
        self._playing = False
        self._uncover()
        self.shell.go(Route.JOIN_TABLE, link, in_place=True)

    def _uncover(self) -> None:
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()

    def draw(self) -> None:
        client = self.client
        self._heading.update(self._headline(), layout=False)
        fields = self._fields(client.lobby) if client else self._ways_on()
        self._form.show(self._title(), fields)
        self._form.styles.height = min(len(fields) + 4, self.app.size.height - 8)
        self._rules.display = bool(client)
        self._qr.display = bool(client and client.lobby.yours and not app_of(self).ascii_only)
        if client:
            self._draw_pane(client.lobby)
            self._qr.paint(draw_qr, self._link)

    def _draw_pane(self, lobby: Lobby) -> None:
        """It has the rules until somebody speaks, and then the chat with the newest line first."""
        lang = self.lang
        said = [": ".join(remark_line(lang, remark)) for remark in reversed(lobby.chat)]
        title = lang("Chat") if said else variant_text(lang, lobby.rules, brief=True)
        self._rules.border_title = Content(title)
        self._rules.border_subtitle = Content(f"i {lang('rules')}")
        lines = said or [f"- {rule.text}" for rule in lobby_rules(lang, lobby)]
        self._rules.update(Content("\n".join(lines)), layout=False)

    def _title(self) -> str:
        watching = watchers_text(self.lang, self.client.lobby) if self.client else ""
        return watching or self.lang("Play with friends")

    def _headline(self) -> Content:
        lang, client = self.lang, self.client
        if problem := self._failure or (client and connection_problem(self, client)):
            return Content.styled(problem, "bold $error")
        if self._moved:
            told = lang("You sat down at {old}, but this link leads to {new}")
            return Content.styled(
                told.format(old=clean(self._moved[0]), new=clean(self._moved[1])), "bold"
            )
        if not client:
            return Content(lang("Connecting…"))
        if notice := lobby_notice(lang, client.lobby):
            return Content.styled(notice, "bold")
        if client.lobby.you == "looking" and client.lobby.full:
            told = lobby_status(lang, client.lobby)
        elif self._copied == self._link:
            told = lang("Send your friends this link. It is copied, if your terminal allows it.")
        elif client.lobby.yours:
            told = lang("Send your friends this link.")
        else:
            host = client.lobby.chairs[client.lobby.opener]
            told = lang("The table of {name}").format(name=clean(host.name) if host else "?")
        return Content.assemble(told, "\n", (clean(self._link), "bold $primary"))

    def _ways_on(self) -> list[Field]:
        lang = self.lang
        if self._moved:
            risk = lang("Whoever runs that address can then take your seat and see your cards.")
            return [
                Field(lang("Go back"), "", risk, self.action_back),
                Field(lang("The host sent me this link: go there"), "", risk, self._connect),
            ]
        again = [Field(lang("Try again"), open=self._connect)] * self._may_retry
        return [*again, Field(lang("Go back"), open=self.action_back)] if self._failure else []

    def _fields(self, lobby: Lobby) -> list[Field]:
        first: list[Field] = []
        last: list[Field] = []
        for option in lobby_options(self.lang, lobby):
            assert isinstance(option.command, Arrangement)
            field = Field(option.label, "", option.meaning, partial(self._arrange, option.command))
            (first if option.pressing else last).append(field)
        chairs = chair_fields(self.lang, lobby, self._ask_about)
        return [*self._choices(lobby), *first, GAP, *chairs, *[GAP] * bool(last), *last]

    def _choices(self, lobby: Lobby) -> list[Field]:
        lang, free = self.lang, lobby.chairs.count(None)
        if lobby.yours:
            waiting = lang.plural("waiting for {n}", "waiting for {n}", free) * bool(free)
            meaning = self._not_yet() if free else lobby_status(lang, lobby)
            return [Field(lang("Start"), waiting, meaning, self._start, verb=lang("start"))]
        if lobby.you != "looking":
            return [Field(lobby_status(lang, lobby))]
        watching = lang("Follow the game, and see no hand.")
        watch = Field(lang("Watch"), "", watching, partial(self._come_in, None), verb=lang("watch"))
        may_watch = not lobby.private and lobby.stage is not Stage.OVER
        if not free or lobby.stage is not Stage.WAITING:
            back = Field(lang("Go back"), open=self.action_back)
            return [watch._replace(value=lang("no seat is free")) if may_watch else back]
        sitting = partial(self._come_in, self.shell.settings.name)
        meaning = lang("Take a free seat, and play by the rules below.")
        member = self.client and self.client.membership
        sit = Field(
            lang("Sit down"),
            clean(member.name) if member else "",
            meaning,
            sitting,
            verb=lang("sit down"),
        )
        return [sit, *[name_field(app_of(self))] * (not member), *[watch] * may_watch]

    def _not_yet(self) -> str:
        return self.lang("Wait for your friends, or give the free seats to bots.")

    def label(self, key: Key) -> str:
        return self._form.label(key, super().label(key))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "talk":
            return bool(self.client and self.client.lobby.allows(Say()))
        if action == "address":
            return bool(self.client and len(self.client.links) > 1)
        return bool(self.client) or action not in ("copy", "rules")

    def help_sections(self) -> Iterable[Section]:
        if self.client:
            yield self._rules_section(self.client.lobby)
        yield from super().help_sections()

    def _rules_section(self, lobby: Lobby) -> Section:
        return variant_text(self.lang, lobby.rules, brief=True), [
            rule.text for rule in lobby_rules(self.lang, lobby)
        ]

    def _come_in(self, name: str | None) -> None:
        """Sit down under `name` or, with none, watch."""
        from durak_tui.net.client.remote_seat import RemoteSeat

        async def enter(guest: RemoteSeat) -> None:
            try:
                await (guest.sit(name) if name else guest.watch(self.shell.settings.name))
            except UserError as error:
                self.shell.tell(self.shell.explain(error), error=True)

        if isinstance(self.client, RemoteSeat):
            self.run_worker(partial(enter, self.client))  # type: ignore[arg-type]

    def _start(self) -> None:
        if self.client and self.client.lobby.full:
            self._arrange(Start())
        else:
            self.shell.tell(self._not_yet())

    def _ask_about(self, seat: int) -> None:
        if self.client:
            self.app.push_screen(chair_menu(self.lang, self.client.lobby, seat), self._arrange)

    def _arrange(self, change: Arrangement | None) -> None:
        if self.client:
            ask(self, self.client, change)

    def action_talk(self) -> None:
        if client := self.client:
            box = ChatBox(self.lang("Chat"), self._draft)
            self.app.push_screen(box, lambda say: ask(self, client, say, self._draft))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        if self._copied == self._link:
            told = self.lang("If pasting gives nothing, select the link with Shift held down.")
            self.shell.tell(told)
        self._copied = self._link
        self.redraw()

    def action_address(self) -> None:
        def chosen(link: str | None) -> None:
            if link:
                self._base = read_link(link).base
                self.action_copy()

        links = self.client.links if self.client else []
        options = [(clean(link.partition("#")[0]), link) for link in links]
        text = self.lang("Choose one on a network that your friends are on.")
        self.app.push_screen(Menu(self.lang("Address"), options, text), chosen)

    def action_rules(self) -> None:
        if self.client:
            section = self._rules_section(self.client.lobby)
            self.app.push_screen(help_screen(self.lang, (), [section], self.lang("Rules")))

    def action_back(self) -> None:
        """A guest gives up the seat. The opener is asked, since the link may have been sent."""
        lang, client, back = self.lang, self.client, super().action_back

        async def leave(client: TableClient) -> None:
            self._leaving = True
            try:
                await client.leave()
            except UserError as error:
                self.shell.tell(self.shell.explain(error), error=True)
            back()

        def answered(close: bool | None) -> None:
            if close and client:
                self.run_worker(partial(leave, client))  # type: ignore[arg-type]
            elif close is not None:
                self.app.call_later(back)

        if not client or self._leaving or (is_slow(client.lobby.clock) and not client.lobby.yours):
            back()
        elif client.lobby.yours:
            options = [
                (lang("Keep it: Continue opens it again"), False),
                (lang("Close it: its link stops working"), True),
            ]
            waiting = lang("Friends are waiting at it.") * (_people(client.lobby) > 1)
            self.app.push_screen(Menu(lang("Leave the table?"), options, waiting), answered)
        else:
            answered(True)


def _people(lobby: Lobby) -> int:
    return sum(bool(chair and not chair.bot) for chair in lobby.chairs)
