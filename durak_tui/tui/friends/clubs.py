"""A member's lists, and what they can do at their club, as rows of "Play with friends"."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.content import Content

from durak_tui.engine.rules import Rules, conflict
from durak_tui.files.errors import UserError, WriteError, WriteFault
from durak_tui.files.writing import on_disk, write_whole
from durak_tui.match.new_series import FRIEND
from durak_tui.net.client.club import DEVICE, call, sign_in
from durak_tui.net.client.joining import ask_for_table
from durak_tui.present.club import GameRow, device_text, game_lists, standing_lists
from durak_tui.present.lobby import CLOCKS, seconds_text
from durak_tui.protocol import club, wire
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import Link, read_base, read_code, read_link
from durak_tui.protocol.lobby import Plan
from durak_tui.replay.lines import HUMAN, MAX_NAME
from durak_tui.replay.reader import read_bytes
from durak_tui.storage.memberships import Membership, forget_membership, membership_at
from durak_tui.text.plain import clean, clip
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask, Reader, typed_path
from durak_tui.tui.common.form import GAP, Field
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import LIVE, BaseScreen
from durak_tui.tui.friends.link_box import LinkBox
from durak_tui.tui.new_game.draft import Draft

_Work = Callable[[], Awaitable[object]]
_TITLE_WIDTH = 26


class ClubVisit:
    """Each thing runs as a worker of the screen, which is `refresh`ed when it is done."""

    def __init__(self, screen: BaseScreen, refresh: Callable[[], object]) -> None:
        self._screen, self._refresh = screen, refresh

    def _do(self, work: _Work) -> None:
        async def run() -> None:
            try:
                await work()
            except UserError as error:
                self._screen.shell.tell(self._screen.shell.explain(error), error=True)
            self._refresh()

        self._screen.run_worker(run, group=LIVE, exclusive=True)  # type: ignore[arg-type]

    def _offer(self, title: str, options: Sequence[tuple[str, _Work]], text: str = "") -> None:
        self._screen.menu(title, options, lambda work: self._do(work) if work else None, text)

    async def _typed(self, title: str, text: str, value: str = "", most: int = 0) -> str | None:
        return await self._screen.app.push_screen_wait(Ask(title, text, str, value, most))

    def fields(self, member: Membership, front: club.FrontPage | NetError) -> list[Field]:
        lang, where = self._screen.lang, clean(member.base.partition("//")[2].rstrip("/"))
        if isinstance(front, NetError):
            why = self._screen.shell.explain(front)
            return [GAP, Field(clip(where, _TITLE_WIDTH), lang("no answer"), why, self._refresh)]
        meaning = lang("Challenge a member, open a table, see the standings or add a device.")
        own = f"{clean(front.name)} · {front.rating}"
        fields = [GAP, Field(clip(where, _TITLE_WIDTH), own, meaning, partial(self._menu, member))]
        for each in game_lists(lang, front):
            fields.append(Field(each.title))
            fields += (
                Field(
                    clip(row.title, _TITLE_WIDTH),
                    row.detail,
                    f"{row.title} · {row.detail}",
                    partial(self._open_row, member, row),
                )
                for row in each.rows
            )
        return fields

    def _open_row(self, member: Membership, row: GameRow) -> None:
        lang, link = self._screen.lang, Link(member.base, read_code(row.code))

        async def go() -> None:
            self._screen.shell.go(Route.JOIN_TABLE, str(link))

        if game := row.game:
            options: list[tuple[str, _Work]] = [
                (lang("Review"), partial(self._show_game, member, club.GetGame(game.id), game.you)),
                (lang("Share"), partial(self._share, member, game.id)),
            ]
            unshare = partial(call, member, club.ShareGame(game.id, on=False), club.Acknowledged)
            self._offer(row.title, options + [(lang("Stop sharing"), unshare)] * game.shared)
        elif row.withdraw:
            close = partial(call, member, club.Withdraw(row.code), club.Acknowledged)
            self._offer(
                row.title, [(lang("Go to the table"), go), (row.withdraw, close)], row.detail
            )
        else:
            self._screen.go(Route.JOIN_TABLE, str(link))

    async def _show_game(
        self, where: Membership | str, ask: club.GetGame, seat: int | None
    ) -> None:
        text = (await call(where, ask, club.GameFile)).text
        replay = await on_disk(lambda: read_bytes(text.encode()))
        known = seat is not None and seat < len(replay.header.players)
        self._screen.shell.go(Route.LOOK_BACK, replay, seat if known else None)

    async def _share(self, member: Membership, game: int) -> None:
        lang = self._screen.lang
        text = lang("Anybody with this link can see the game.")
        await self._show_link(member, club.ShareGame(game), lang("Share"), text)

    async def _show_link(
        self, member: Membership, ask: club.MemberCall, title: str, text: str
    ) -> None:
        link = Link(member.base, read_code((await call(member, ask, club.LinkCode)).code))
        self._screen.app.push_screen(LinkBox(title, text, str(link)))

    def _menu(self, member: Membership) -> None:
        lang = self._screen.lang
        adding = (
            lang("Add a device"),
            lang("Open this on your other device, and show it to nobody else."),
        )
        options: list[tuple[str, _Work]] = [
            (lang("Challenge a member"), partial(self._challenge, member)),
            (lang("Open a table for all members"), partial(self._open, member, None, seated=True)),
            (
                lang("Open a table without taking a seat"),
                partial(self._open, member, None, seated=False),
            ),
            (lang("Standings"), partial(self._standings, member)),
            (adding[0], partial(self._show_link, member, club.AddDevice(), *adding)),
            (lang("Sign a device out"), partial(self._devices, member)),
            (lang("Download all my games"), partial(self._download, member)),
            (lang("Leave the club"), partial(self._leave, member)),
        ]
        self._offer(clean(member.name), options)

    async def _challenge(self, member: Membership) -> None:
        lang = self._screen.lang
        if name := await self._typed(lang("Challenge a member"), lang("Their name"), "", MAX_NAME):
            await self._open(member, name, seated=True)

    async def _open(self, member: Membership, challenge: str | None, *, seated: bool) -> None:
        """It has the rules that the user last played by."""
        lang, draft = self._screen.lang, Draft.last(app_of(self._screen), with_friends=True)
        if challenge:
            draft.rules = Rules() if conflict(draft.rules, 2) else draft.rules
            draft.seats = [HUMAN, FRIEND]
        plan = draft.plan()
        plan = plan if seated else replace(plan, seats=(FRIEND, *plan.seats[1:]))

        async def open_with(plan: Plan) -> None:
            request = wire.Open(
                wire.PROTOCOL, plan, member=member.secret, listed=not challenge, challenge=challenge
            )
            link, _opened = await ask_for_table(member.base, request)
            self._screen.shell.go(Route.JOIN_TABLE, str(link))

        clocks = [(seconds_text(lang, each), each) for each in CLOCKS]
        options = [
            (label, partial(open_with, replace(plan, clock=clock)))
            for label, clock in [(lang("no limit"), None), *clocks]
        ]
        self._offer(lang("Clock"), options, draft.summary)

    async def _standings(self, member: Membership) -> None:
        lang, standings = self._screen.lang, await call(member, club.GetStandings(), club.Standings)
        parts = [
            Content.assemble((title, "bold $primary"), *(f"\n{r.title} · {r.detail}" for r in rows))
            for title, rows in standing_lists(lang, standings)
        ]
        text = Content("\n\n").join(
            parts or [Content(lang("No members have finished a game yet."))]
        )
        self._screen.app.push_screen(Reader(lang("Standings"), text))

    async def _devices(self, member: Membership) -> None:
        lang, devices = self._screen.lang, await call(member, club.GetDevices(), club.DeviceList)

        async def sign_out(device: club.Device) -> None:
            await call(member, club.SignOut(device.id), club.Acknowledged)
            if device.this:
                await on_disk(lambda: forget_membership(member))

        options = [(device_text(lang, each), partial(sign_out, each)) for each in devices.devices]
        self._offer(
            lang("Sign a device out"),
            options,
            lang("With none left, only the club's owner can let you back in."),
        )

    async def _download(self, member: Membership) -> None:
        lang, usual = self._screen.lang, str(Path.cwd() / "durak-games.zip")
        if typed := await self._typed(lang("Download all my games"), lang("Save as"), usual):
            if (path := typed_path(typed)).exists():
                raise WriteError(WriteFault.EXISTS, source=str(path))
            data = await call(member, club.GetAllGames(), bytes)
            await on_disk(lambda: write_whole(path, data))
            self._screen.shell.tell(lang("Saved as {path}").format(path=clean(str(path))))

    async def _leave(self, member: Membership) -> None:
        lang = self._screen.lang

        async def stay() -> None:
            pass

        async def leave() -> None:
            await call(member, club.LeaveClub(), club.Acknowledged)
            await on_disk(lambda: forget_membership(member))

        text = lang(
            "Your name is taken out of every game, and bots finish yours. It cannot be undone."
        )
        self._offer(
            lang("Leave the club"), [(lang("Go back"), stay), (lang("Yes, leave"), leave)], text
        )

    def join(self, pasted: str | None = None) -> None:
        """By a club's address, or by a link of its own: an invitation, a device's or a game's."""
        self._do(partial(self._join, pasted))

    async def _join(self, pasted: str | None) -> None:
        lang, title = self._screen.lang, self._screen.lang("Join a club")
        asked = lang("Paste its address, an invitation, or the link from Add a device.")
        if not (pasted := pasted or await self._typed(title, asked)):
            return
        base, code = read_link(pasted) if "#" in pasted.rstrip("#") else (read_base(pasted), None)
        peeked = await call(base, club.Peek(code), club.Peeked) if code else None
        if peeked and peeked.kind == "game":
            await self._show_game(base, club.GetGame(peeked.game, code), None)
        elif member := await on_disk(lambda: membership_at(base)):
            told = lang("This device is signed in as {name}. Sign it out first.")
            self._screen.shell.tell(told.format(name=clean(member.name)), error=True)
        elif code and peeked and peeked.kind == "device":
            await sign_in(base, club.SignIn(code, DEVICE))
        elif name := await self._typed(
            title, lang("Your name"), self._screen.shell.settings.name, MAX_NAME
        ):
            await sign_in(base, club.Enrol(name, DEVICE, code))
