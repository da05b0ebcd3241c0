"""A game with its host in this process."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from durak_tui.bots.compiling import will_compile
from durak_tui.engine.view import WATCHER, View
from durak_tui.files.errors import UserError, WriteError
from durak_tui.files.writing import on_disk
from durak_tui.home.folder import save_new
from durak_tui.home.played import PlayLog
from durak_tui.home.settings import Settings
from durak_tui.play.failures import ChildError
from durak_tui.play.opponents import Opponents
from durak_tui.play.seating import new_series
from durak_tui.play.session import Session
from durak_tui.replay.lines import Header
from durak_tui.table.host import Host
from durak_tui.table.keyboard import SharedKeyboard
from durak_tui.table.messages import Seat, Snapshot
from durak_tui.table.owner import Owner
from durak_tui.table.terms import Standing
from durak_tui.text.bots import COMPILING, failure_text, level_options
from durak_tui.text.cards import names
from durak_tui.text.plain import clean, clip, sentence
from durak_tui.tui.app import app_of
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.places import Place
from durak_tui.tui.table.venue import Tip

if TYPE_CHECKING:
    from durak_tui.analysis.analyst import Analyst

_AFTER_FIRST_FRAME = 0.1


class SoloGame(Owner):
    """The `Venue` of one person or several at this keyboard, and the owner of its host."""

    page: Page

    def __init__(self, session: Session, seat: int | None = None) -> None:
        """With a `seat`, the screen plays that one alone, and other people never move."""
        header = session.replay.header
        self.offers_rematch = bool(session.path) and not (header.origin or header.is_daily)
        self._opponents = Opponents(session.timeout, on_screen=True)
        self.host = Host(session, self._opponents, owner=self)
        people = session.people if seat is None else [seat]
        seats = {number: self.host.seat(number) for number in people or [WATCHER]}
        self.seat: Seat = SharedKeyboard(seats) if len(seats) > 1 else seats[min(seats)]
        self._analyst: Analyst | None = None
        self._log = PlayLog(session.replay)
        self._is_new = not any(
            move.seat in session.people for r in session.replay.rounds for move in r.moves
        )

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def analyst(self) -> Analyst:
        """Its code is loaded only when it is first needed, to start games sooner."""
        from durak_tui.analysis.analyst import Analyst

        self._analyst = self._analyst or Analyst()
        return self._analyst

    async def run(self, page: Page) -> None:
        self.page = page
        if self.session.path:
            app_of(page).played.append(self.session)
        page.set_timer(_AFTER_FIRST_FRAME, lambda: page.run_worker(self._wake_bots()))
        try:
            await self.host.run()
        finally:
            await self._opponents.aclose()
            if self._analyst:
                await self._analyst.aclose()

    async def _wake_bots(self) -> None:
        for bot in self.session.bots.values():
            with suppress(ChildError):  # It is reported when the bot is asked for a move.
                await self._opponents.prepare(bot)

    async def advise(self, view: View) -> Tip:
        from durak_tui.text.review import hint_parts

        advice = await self.analyst.hint(view)
        return Tip(advice.best.move, *hint_parts(self.page.lang, advice))

    def may_review(self) -> bool:
        return True

    def review(self, now: Snapshot) -> None:
        async def add_note(index: int, text: str) -> None:
            await self.host.amend(lambda session: session.add_note(index, text))

        session, seat = self.session, None if now.watching else now.seat
        notes = add_note if session.path else None
        shared = isinstance(self.seat, SharedKeyboard)
        self.page.go(Place.LOOK_BACK, session.replay, seat, session.path, notes, shared=shared)

    def delay(self) -> str:
        return self.page.lang(COMPILING) if will_compile() else ""

    def trouble(self) -> str:
        return ""

    def may_leave(self) -> bool:
        if self.session.save_error:  # Leaving would lose the game.
            self.save_failed()
        return not self.session.save_error

    async def save(self, session: Session, standing: Standing) -> bool | None:
        """What counts for the user's results is on disk before the game is."""
        if not (path := session.path):
            return None
        if self._log.replay is not session.replay:
            self._log, self._is_new = PlayLog(session.replay), True
        log, header, settings = self._log, session.replay.header, app_of(self.page).settings

        def write() -> None:
            with suppress(WriteError):  # It stays due, and the next save tries again.
                if self._is_new and (seat := _own_seat(header, settings)) is not None:
                    log.add_seat(path, seat)
                log.add_help(*session.helped)
                if header.people and not header.is_puzzle:
                    log.save()
            session.save()

        await on_disk(write)
        return session.save_error is None

    def save_failed(self) -> None:
        from durak_tui.tui.table.rescue import offer_rescue

        offer_rescue(self.page, _SessionFile(self.host))

    async def rematch(self, session: Session) -> Session | None:
        header = session.replay.header
        try:
            following = save_new(new_series(header.rules, header.players))
        except UserError as error:
            self.page.shell.tell(self.page.shell.explain(error), error=True)
            return None
        following.bots, following.timeout = session.bots, session.timeout
        app_of(self.page).played.append(following)
        return following

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        page, header = self.page, self.session.replay.header
        lang, chosen = page.lang, asyncio.Future[str]()
        if failure:
            why = sentence(failure_text(lang, failure))
        else:
            told = lang("{name} was played by {bot}, which is not a built-in bot.")
            label = clip(clean(header.players[seat].bot or ""), 40)
            why = told.format(name=names(lang, header)[seat], bot=label)

        def answered(level: str | None) -> None:
            if level:
                chosen.set_result(level)
            else:
                page.app.call_later(page.action_back)

        page.menu(lang("Who takes this seat?"), level_options(lang), answered, why)
        return await chosen


def _own_seat(header: Header, settings: Settings) -> int | None:
    """Of several people at this keyboard, the user is the first who has their name."""
    named = (seat for seat in header.people if header.players[seat].name == settings.name)
    return header.people[0] if len(header.people) == 1 else next(named, None)


class _SessionFile(NamedTuple):
    """The game's file, as the rescue menu needs it."""

    host: Host

    @property
    def path(self) -> Path | None:
        return self.host.session.path

    @property
    def save_error(self) -> UserError | None:
        return self.host.session.save_error

    async def save_again(self, elsewhere: Path | None = None) -> None:
        await self.host.amend(
            partial(Session.save_as, path=elsewhere) if elsewhere else Session.save_again
        )
