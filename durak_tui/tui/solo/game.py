"""A game whose match runs in this process."""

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
from durak_tui.match.hooks import MatchHooks, ResumeState
from durak_tui.match.new_series import new_series
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.runner import MatchRunner
from durak_tui.match.shared_keyboard import SharedKeyboard
from durak_tui.protocol.messages import SeatChannel, Snapshot
from durak_tui.replay.lines import Annotation, Header
from durak_tui.storage.games import save_new
from durak_tui.storage.played import PlayLog
from durak_tui.storage.settings import Settings
from durak_tui.text.bots import COMPILING, failure_text, level_options
from durak_tui.text.cards import names
from durak_tui.text.plain import clean, clip, sentence
from durak_tui.tui.app import app_of
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.game_source import Tip
from durak_tui.workers.bot_client import BotClient
from durak_tui.workers.errors import ChildError

if TYPE_CHECKING:
    from durak_tui.review.client import RememberingClient

_AFTER_FIRST_FRAME = 0.1


class SoloGame(MatchHooks):
    """The `GameSource` of one person or several at this keyboard, and the hooks of its match."""

    screen: BaseScreen

    def __init__(self, open_replay: OpenReplay, seat: int | None = None) -> None:
        """With a `seat`, the screen plays that one alone, and other people never move."""
        header = open_replay.replay.header
        self.offers_rematch = bool(open_replay.path) and not (header.origin or header.is_daily)
        self._bot_client = BotClient(open_replay.timeout, on_screen=True)
        self.runner = MatchRunner(open_replay, self._bot_client, hooks=self)
        people = open_replay.people if seat is None else [seat]
        seats = {number: self.runner.seat(number) for number in people or [WATCHER]}
        self.seat: SeatChannel = SharedKeyboard(seats) if len(seats) > 1 else seats[min(seats)]
        self._review_client: RememberingClient | None = None
        self._log = PlayLog(open_replay.replay)
        self._is_new = not any(
            move.seat in open_replay.people for r in open_replay.replay.rounds for move in r.moves
        )

    @property
    def open_replay(self) -> OpenReplay:
        return self.runner.open_replay

    @property
    def review_client(self) -> RememberingClient:
        """Its code is loaded only when it is first needed, to start games sooner."""
        from durak_tui.review.client import RememberingClient

        self._review_client = self._review_client or RememberingClient()
        return self._review_client

    async def run(self, screen: BaseScreen) -> None:
        self.screen = screen
        if self.open_replay.path:
            app_of(screen).played.append(self.open_replay)
        screen.set_timer(_AFTER_FIRST_FRAME, lambda: screen.run_worker(self._wake_bots()))
        try:
            await self.runner.run()
        finally:
            await self._bot_client.aclose()
            if self._review_client:
                await self._review_client.aclose()

    async def _wake_bots(self) -> None:
        for bot in self.open_replay.bots.values():
            with suppress(ChildError):  # It is reported when the bot is asked for a move.
                await self._bot_client.prepare(bot)

    async def advise(self, view: View) -> Tip:
        from durak_tui.text.review import hint_parts

        advice = await self.review_client.hint(view)
        return Tip(advice.best.move, *hint_parts(self.screen.lang, advice))

    def may_review(self) -> bool:
        return True

    def review(self, now: Snapshot) -> None:
        async def annotate(index: int, annotations: tuple[Annotation, ...]) -> None:
            await self.runner.amend(lambda game: game.timeline.annotate(index, annotations))

        open_replay, seat = self.open_replay, None if now.watching else now.seat
        notes = annotate if open_replay.path else None
        shared = isinstance(self.seat, SharedKeyboard)
        self.screen.go(
            Route.LOOK_BACK,
            open_replay.replay,
            seat,
            open_replay.path,
            notes,
            self.review_client,
            shared=shared,
        )

    def delay(self) -> str:
        return self.screen.lang(COMPILING) if will_compile() else ""

    def problem(self) -> str:
        return ""

    def may_leave(self) -> bool:
        if self.open_replay.save_error:  # Leaving would lose the game.
            self.save_failed()
        return not self.open_replay.save_error

    async def save(self, open_replay: OpenReplay, resume_state: ResumeState) -> bool | None:
        """What counts for the user's results is on disk before the game is."""
        if not (path := open_replay.path):
            return None
        if self._log.replay is not open_replay.replay:
            self._log, self._is_new = PlayLog(open_replay.replay), True
        log, header, settings = self._log, open_replay.replay.header, app_of(self.screen).settings

        def write() -> None:
            with suppress(WriteError):  # It stays due, and the next save tries again.
                if self._is_new and (seat := _own_seat(header, settings)) is not None:
                    log.add_seat(path, seat)
                log.add_help(*open_replay.helped)
                if header.people and not header.is_puzzle:
                    log.save()
            open_replay.save()

        await on_disk(write)
        return open_replay.save_error is None

    def save_failed(self) -> None:
        from durak_tui.tui.play.rescue import offer_rescue

        offer_rescue(self.screen, _SessionFile(self.runner))

    async def rematch(self, open_replay: OpenReplay) -> OpenReplay | None:
        header = open_replay.replay.header
        try:
            following = save_new(new_series(header.rules, header.players))
        except UserError as error:
            self.screen.shell.tell(self.screen.shell.explain(error), error=True)
            return None
        following.bots, following.timeout = open_replay.bots, open_replay.timeout
        app_of(self.screen).played.append(following)
        return following

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        screen, header = self.screen, self.open_replay.replay.header
        lang, chosen = screen.lang, asyncio.Future[str]()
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
                screen.app.call_later(screen.action_back)

        screen.menu(lang("Who takes this seat?"), level_options(lang), answered, why)
        return await chosen


def _own_seat(header: Header, settings: Settings) -> int | None:
    """Of several people at this keyboard, the user is the first who has their name."""
    named = (seat for seat in header.people if header.players[seat].name == settings.name)
    return header.people[0] if len(header.people) == 1 else next(named, None)


class _SessionFile(NamedTuple):
    """The game's file, as the rescue menu needs it."""

    runner: MatchRunner

    @property
    def path(self) -> Path | None:
        return self.runner.open_replay.path

    @property
    def save_error(self) -> UserError | None:
        return self.runner.open_replay.save_error

    async def save_again(self, elsewhere: Path | None = None) -> None:
        await self.runner.amend(
            partial(OpenReplay.save_as, path=elsewhere) if elsewhere else OpenReplay.save_again
        )
