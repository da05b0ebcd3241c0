"""The flow of a game on screen: whose turn it is, the bots' moves, and the pauses between."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.bout import put
from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.play.session import Session
from durak_tui.render.scene import arrange
from durak_tui.text.cards import names
from durak_tui.text.language import _
from durak_tui.text.plain import clean, clip
from durak_tui.tui.screens.dialogs import Menu
from durak_tui.tui.screens.game_page import GamePage
from durak_tui.tui.screens.save_failed import offer_rescue
from durak_tui.tui.turn import Turn
from durak_tui.tui.widgets.panes import Panes


class PlayFlow(GamePage):
    """Runs a session until a person must choose. It stands still while another screen covers it."""

    def __init__(self, session: Session, panes: Panes) -> None:
        super().__init__(session.replay, panes)
        self.session = session
        self.seat = next(iter(session.people), 0)
        """The person whose hand is on show."""
        self.turn: Turn | None = None
        self.lingering: Round | None = None
        """A finished bout, left on the table for a moment."""
        self.notice = ""
        self.alarm = False
        self._hurry = asyncio.Event()
        self._told_unsaved = False
        self._asking = False
        session.begin()

    @property
    def waiting(self) -> bool:
        """Whether the game is moving on by itself."""
        return bool(self.lingering or (self.replay.current and not self.turn))

    def say(self, notice: str, *, alarm: bool = False) -> None:
        self.notice, self.alarm = notice, alarm
        self.redraw()

    def hurry(self) -> None:
        self._hurry.set()

    def make(self, move: Move) -> None:
        """Play a person's move, which is legal, and go on from there."""
        self.notice = ""
        self._play(move)
        self.carry_on()

    def restart(self) -> None:
        """Go on from a position that no single move led to."""
        self.turn, self.lingering, self.notice = None, None, ""
        self.carry_on()

    def carry_on(self) -> None:
        self.workers.cancel_group(self, "flow")
        if self.app.screen is not self or self._asking or self._interrupted():
            return
        self._offer_turn()
        if self.waiting:
            self._hurry.clear()
            self.run_worker(self._flow, group="flow")  # type: ignore[arg-type]
        self.redraw()

    def on_mount(self) -> None:
        self.durak.played.append(self.session)

    def on_screen_resume(self) -> None:
        self.carry_on()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "flow")

    def on_unmount(self) -> None:
        self.session.close()

    def _play(self, move: Move) -> None:
        self.turn = None
        self.session.play(move)
        position = self.session.timeline[-1]
        cleared = position.ends_bout or (position.state.over and position.state.table)
        self.lingering = put(position.before, move) if cleared and self.beat else None

    @property
    def beat(self) -> float:
        return self.durak.settings.beat

    def _offer_turn(self) -> None:
        state = self.replay.current
        if state is None or self.turn or self.lingering or state.to_move not in self.session.people:
            return
        if not self.session.forced_pass():
            self.seat = state.to_move
            self.turn = Turn(state, arrange(state.hands[self.seat], state.trump, self.by_suit))

    async def _flow(self) -> None:
        while self.waiting:
            if self.lingering:
                await self._pause(2)
                self.lingering = None
            else:
                move = self.session.forced_pass() or self._bot_move()
                await self._pause(1)
                self.notice = ""
                self._play(move)
                if self._interrupted():
                    return
            self._offer_turn()
            self.redraw()

    def _bot_move(self) -> Move:
        view = self.replay.view()
        return LEVELS[self.session.bots[view.seat]].load()(view)

    async def _pause(self, beats: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(beats * self.beat):
                await self._hurry.wait()
        self._hurry.clear()

    def _interrupted(self) -> bool:
        """Ask what must be settled before play goes on, if there is anything."""
        told, self._told_unsaved = self._told_unsaved, self.session.save_error is not None
        if self._told_unsaved and not told:
            offer_rescue(self.app, self.session)
            return True
        if self.session.vacant_seats and not self.replay.finished:
            self._ask_for_bot(self.session.vacant_seats[0])
            return True
        return False

    def _ask_for_bot(self, seat: int) -> None:
        def chosen(level: str | None) -> None:
            if level is None:
                self.app.call_later(self.action_back if self._can_go_back else self.app.exit)
            else:
                self.session.seat_bot(seat, level)
                self.session.save()
                self._asking = False
                self.carry_on()

        self._asking = True
        header = self.replay.header
        text = _("{name} was played by {bot}, which is not a built-in bot.").format(
            name=names(header)[seat], bot=clip(clean(header.players[seat].bot or ""), 40)
        )
        options = [(level, level) for level in LEVELS]
        self.app.push_screen(Menu(_("Who takes this seat?"), options, text), chosen)
