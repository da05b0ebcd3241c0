"""The ways into a lobby: open a table, join a friend's, or go back to one."""

import os
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult

from durak_tui.match.seating import Listen
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.links import Link, read_link
from durak_tui.protocol.lobby import Plan
from durak_tui.render.logo import draw_logo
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


class FriendsScreen(BaseScreen):
    CSS_PATH = "friends.tcss"
    KEYS = (CHOOSE, OPEN)

    def __init__(self) -> None:
        super().__init__()
        self._logo, self._form = Picture("logo", "pane felt"), Form()

    def body(self) -> ComposeResult:
        yield self._logo
        yield self._form

    def draw(self) -> None:
        lang, draft = self.lang, Draft.last(app_of(self), with_friends=True)
        inviting = lang(
            "You get a link to send. Friends open it in a browser or in durak-tui, with no account."
        )
        choosing = lang("Choose the rules, the seats and a clock first.")
        joining = lang("Paste the link that your friend has sent.")
        fields = [
            Field(lang("Open a table"), draft.summary, inviting, lambda: self._open(draft)),
            Field(lang("Set up a table"), "", choosing, self._set_up),
            Field(lang("Join a table"), "", joining, self._ask_for_link),
            GAP,
            name_field(app_of(self)),
        ]
        self._logo.paint(draw_logo)
        self._form.show(lang("Play with friends"), fields)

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
    return LobbyScreen(lambda: knock(link, own_seat(link)))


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
