"""What the board can do with a move: judge it as an answer, carry it on, or reply to it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from durak_tui.engine.bout import advance, play
from durak_tui.engine.cards import UNKNOWN
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Move
from durak_tui.engine.refusal import Refusal
from durak_tui.engine.round import Round
from durak_tui.replay.timeline import Position
from durak_tui.replay.tree import Address
from durak_tui.review.client import ReviewClient
from durak_tui.review.grades import Verdict, judge
from durak_tui.text.review import chance_text, option_name
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.selection import ChosenMove
from durak_tui.tui.viewer.editing import Editing
from durak_tui.tui.viewer.mover import with_forced_passes
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.workers.bot_client import DEFAULT_TIMEOUT, BotClient
from durak_tui.workers.errors import ChildError

_BOUTS = 2
"""A line that is not proved goes through this bout and the next."""


class Practice:
    def __init__(self, screen: BaseScreen, playhead: Playhead, editing: Editing) -> None:
        self._screen, self._playhead, self._editing = screen, playhead, editing
        self.riddle: tuple[Address, Verdict] | None = None
        """A mistake whose better move is kept back while the reader stays there."""
        self.sparring: tuple[int, int] | None = None
        """The place from which `master` answers in a variation, and the reader's seat."""
        self._bots: BotClient | None = None

    def keep_up(self) -> None:
        """Both end when the reader goes elsewhere."""
        address = self._playhead.address
        if self.riddle and self.riddle[0] != address:
            self.riddle = None
        if self.sparring and self.sparring[0] != address.place:
            self.sparring = None

    async def aclose(self) -> None:
        if self._bots:
            await self._bots.aclose()

    def objection(self, move: Move) -> str:
        """Why `move` does not solve the riddle. One that does is praised, and ends it."""
        if not self.riddle:
            return ""
        lang, error = self._screen.lang, self.riddle[1]
        tried = judge(self._playhead.position.view(), move, error.options)
        name = option_name(lang, tried.played, error.options)
        chance = chance_text(lang, tried.played)
        if tried.is_error:
            return lang("Not {move} ({chance}). Try another.").format(move=name, chance=chance)
        self.riddle, found = None, lang("Well found: {move} ({chance}).")
        self._screen.shell.tell(found.format(move=name, chance=chance))
        return ""

    def play(self, moves: Sequence[Move]) -> None:
        """Make the reader's moves. While sparring, `master` then plays every other seat."""
        if not (way := self._editing.play(moves, in_game=not self.sparring)):
            return
        self._screen.shell.repeats.moved_on()
        self._playhead.go(way[-1])
        state = self._playhead.position.state
        if self.sparring and not state.over and state.to_move != self.sparring[1]:
            self._screen.spawn(self._reply, group="practice")

    async def _reply(self) -> None:
        address, position = self._playhead.address, self._playhead.position
        self._bots = self._bots or BotClient(DEFAULT_TIMEOUT, on_screen=True)
        try:
            move = await self._bots.choose("master", position.view())
        except ChildError as error:
            self._screen.shell.tell(self._screen.shell.explain(error), error=True)
            return
        await asyncio.sleep(self._screen.shell.settings.beat)
        if self.sparring and self._playhead.address == address:
            self.play(with_forced_passes(position.state, ChosenMove(move)))

    def show_line(self, move: Move, verdict: Verdict | None, client: ReviewClient) -> None:
        """Add what `move` leads to as a variation, and go to its first move."""
        address, position = self._playhead.address, self._playhead.position

        async def work() -> None:
            moves = list(verdict.line.moves) if verdict and verdict.line else []
            if moves[:1] != [move] or not _is_legal(position.state, moves):
                moves = await _best_replies(position, move, client)
            if self._playhead.address == address and (
                way := self._editing.play(moves, in_game=False)
            ):
                self._playhead.go(way[0])

        self._screen.spawn(work, group="practice", exclusive=True)


def _is_legal(state: Round, moves: Sequence[Move]) -> bool:
    """A review's line is made from one seat's view, so it may not fit the real cards."""
    for move in moves:
        if isinstance(after := play(state, move), Refusal):
            return False
        state = after
    return True


async def _best_replies(position: Position, move: Move, client: ReviewClient) -> list[Move]:
    """`move`, and then each seat's best by its own view, for as long as its cards are known."""
    moves, state = [move], advance(position.state, move)
    with suppress(ChildError):
        while not state.over and state.bout < position.state.bout + _BOUTS:
            if UNKNOWN in state.hands[state.to_move]:
                break
            view = view_of(state, position.record.moves[: position.offset] + moves, state.to_move)
            moves.append((await client.options(view))[0].move if view.legal[1:] else view.legal[0])
            state = advance(state, moves[-1])
    return moves
