"""The ways into a lobby: open a table, join a friend's, or go back to one."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events, work
from textual.app import ComposeResult

from durak_tui.files.errors import FileError
from durak_tui.match.seating import Listen
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.club import FrontPage
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import Link, read_link
from durak_tui.protocol.lobby import Plan
from durak_tui.render.logo import draw_logo
from durak_tui.storage.memberships import Membership, memberships
from durak_tui.storage.seats import HeldSeat
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.form import GAP, Field, Form
from durak_tui.tui.common.keys import CHOOSE, OPEN, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.friends.lobby import LobbyScreen
from durak_tui.tui.new_game.draft import Draft
from durak_tui.tui.settings.screen import name_field

if TYPE_CHECKING:
    from durak_tui.tui.friends.clubs import ClubVisit

_LOOK_EVERY = 30


class FriendsScreen(BaseScreen):
    CSS_PATH = "friends.tcss"
    KEYS = (CHOOSE, OPEN)

    def __init__(self, club_link: str | None = None) -> None:
        """A `club_link` is followed at once."""
        super().__init__()
        self._club_link, self._point = club_link, False
        self._fronts: dict[Membership, FrontPage | NetError] = {}
        self._logo, self._form = Picture("logo", "pane felt"), Form()

    def body(self) -> ComposeResult:
        yield self._logo
        yield self._form

    @cached_property
    def _clubs(self) -> ClubVisit:
        from durak_tui.tui.friends.clubs import ClubVisit  # It loads the network's code.

        return ClubVisit(self, self._look_at_clubs)

    def on_mount(self) -> None:
        self.set_interval(_LOOK_EVERY, lambda: self.is_active and self._look_at_clubs())
        if self._club_link:
            self._clubs.join(self._club_link)

    def on_screen_resume(self) -> None:
        self._look_at_clubs()

    @work(exclusive=True, group="fronts")
    async def _look_at_clubs(self) -> None:
        with suppress(FileError):
            if await self.shell.in_background(memberships) or self._fronts:
                from durak_tui.net.client.club import front_pages

                first, self._fronts = not self._fronts, await front_pages()
                self._point = first and self._form.at_first_row
                self.redraw()

    def draw(self) -> None:
        lang, draft = self.lang, Draft.last(app_of(self), with_friends=True)
        inviting = lang(
            "You get a link to send. Friends open it in a browser or in durak-tui, with no account."
        )
        choosing = lang("Choose the rules, the seats and a clock first.")
        joining = lang("Paste the link that your friend has sent.")
        belonging = lang("A club keeps your games and a rating, and has games over days.")
        fields = [
            Field(lang("Open a table"), draft.summary, inviting, lambda: self._open(draft)),
            Field(lang("Set up a table"), "", choosing, self._set_up),
            Field(lang("Join a table"), "", joining, self._ask_for_link),
            Field(lang("Join a club"), "", belonging, lambda: self._clubs.join()),
            GAP,
            name_field(app_of(self)),
        ]
        for membership, front in self._fronts.items():
            fields += self._clubs.fields(membership, front)
        self.set_class(bool(self._fronts), "member")
        self._logo.paint(draw_logo)
        self._form.show(lang("Play with friends"), fields)
        if self._point and (urgent := Field(lang("Your move"))) in fields:
            self._form.point_at(fields[fields.index(urgent) + 1])
        self._point = False

    def label(self, key: Key) -> str:
        return self._form.label(key, super().label(key))

    def on_paste(self, event: events.Paste) -> None:
        self.go(Route.JOIN_TABLE, event.text)

    def _open(self, draft: Draft) -> None:
        if draft.problem:
            self._set_up()
        else:
            self.go(Route.OPEN_TABLE, draft.plan())

    def _set_up(self) -> None:
        self.go(Route.NEW_GAME, with_friends=True)

    def _ask_for_link(self) -> None:
        def pasted(link: Link | None) -> None:
            if link:
                self.shell.go(Route.JOIN_TABLE, str(link))

        text = self.lang("Paste the link that your friend has sent.")
        self.app.push_screen(Ask(self.lang("Join a table"), text, read_link), pasted)


def hosting(plan: Plan) -> LobbyScreen:
    from durak_tui.net.hosting import open_table

    listen = Listen(bind=os.environ.get("DURAK_TUI_BIND") or None)
    return LobbyScreen(partial(open_table, plan, listen))


def joining(pasted: str) -> LobbyScreen:
    """Raises UserError, as when the text holds no link."""
    link = read_link(pasted)
    from durak_tui.net.client.joining import is_new_address, knock, own_seat

    seat = own_seat(link)
    if seat and is_new_address(link, seat):
        return at_a_new_address(link, seat)
    return LobbyScreen(lambda: knock(link, own_seat(link)), link=str(link))


def at_a_new_address(link: Link, seat: HeldSeat, output: Path | None = None) -> LobbyScreen:
    """It asks before the seat's secret is sent there."""
    from durak_tui.net.client.joining import knock, trusting

    opening = partial(knock, link, trusting(link, seat), output)
    return LobbyScreen(opening, moved=(seat.addresses[0], link.base))


def returning(seat: HeldSeat) -> LobbyScreen:
    from durak_tui.net.hosting import reopen

    return LobbyScreen(partial(reopen, seat))


def arrived(client: TableClient) -> LobbyScreen:
    """For a place that a command has already taken."""

    async def taken() -> TableClient:
        return client

    return LobbyScreen(taken, may_retry=False)
