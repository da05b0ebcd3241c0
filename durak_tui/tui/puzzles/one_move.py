"""A puzzle from the middle game, which asks for one move."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from msgspec.structs import replace

from durak_tui.engine.moves import Move
from durak_tui.present.live.presenter import move_in
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.messages import Command, Rejected, SeatChannel, Snapshot, Update
from durak_tui.text import puzzles as words
from durak_tui.tui.play.coach import Notice, Offer
from durak_tui.tui.puzzles.coach import PuzzleCoach, Task


class OneMoveSeat:
    """A seat at which the game stands still once its person has moved."""

    def __init__(self, seat: SeatChannel) -> None:
        self._seat = seat

    async def updates(self) -> AsyncGenerator[Update, None]:
        async with aclosing(self._seat.updates()) as updates:
            async for update in updates:
                if move_in(update):
                    yield Update(update.events, replace(update.now, legal=(), actions=()))
                    return
                yield update

    async def send(self, command: Command, seen: int) -> Rejected | None:
        return await self._seat.send(command, seen)


class OneMoveCoach(PuzzleCoach):
    allows_help = False

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._puzzle = task.puzzle
        self._shown = self._over = False
        self._nudge = ""

    def objection(self, now: Snapshot, move: Move) -> str:
        """The first wrong answer gets a nudge, and the next the answer."""
        if move in self._puzzle.answers:
            return ""
        self._shown |= self.tried not in (None, move)
        self.tried = move
        self.settle(False)
        if self._shown:
            return words.answer_text(self.lang, self._puzzle)
        self._nudge = words.nudge(self.lang, self._puzzle, move)
        return self._nudge

    def watch(self, update: Update) -> None:
        if move_in(update):
            self._over = True
            self.settle(True)

    def notice(self, now: Snapshot) -> Notice:
        if self._shown:
            return Notice(words.answer_text(self.lang, self._puzzle))
        return Notice(words.question(self.lang, self._puzzle))

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        if not self._over:
            outdated = self._shown and prompt_bar.notice == self._nudge
            return prompt_bar._replace(notice=self.notice(now).text) if outdated else prompt_bar
        prompt = self.lang("Solved!") if self.solved else self.lang("That is the move.")
        offered = tuple(button for button in prompt_bar.buttons if button[1].startswith("offer"))
        return PromptBar(prompt, True, self.remark, buttons=offered)

    def panel(self, now: Snapshot) -> tuple[str, str] | None:
        return self.explanation() if self._over or self._shown else None

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        if self._over:
            return self.ways_on()
        return [] if self._shown else [Offer("h", self.lang("answer"), self._show)]

    def _show(self) -> None:
        self._shown = True
        self.settle(False)
        self.screen.redraw()
