"""An endgame puzzle, which is played out against best defence."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from durak_tui.engine.cards import Cards
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View, in_endgame, unseen
from durak_tui.learn.puzzle_session import is_own
from durak_tui.present.live.presenter import move_in
from durak_tui.protocol.messages import Snapshot, TakenBack, Update
from durak_tui.review.grades import judge
from durak_tui.tui.play.coach import Notice, Offer
from durak_tui.tui.puzzles.coach import PuzzleCoach, Task
from durak_tui.tui.solo.game import SoloGame
from durak_tui.workers.errors import ChildError


class EndgameCoach(PuzzleCoach):
    def __init__(self, game: SoloGame, task: Task | None = None) -> None:
        super().__init__(task)
        self._game, self._header = game, game.open_replay.replay.header
        self._given = (self._header.origin and self._header.origin.move) or 0
        """How many moves had been made as the puzzle was set."""
        self._before: View | None = None
        self._slipped_at: int | None = None
        """How many moves had been made when the win was thrown away."""

    def watch(self, update: Update) -> None:
        before, now, moved = self._before, update.now, move_in(update)
        self._before = now.view
        if TakenBack() in update.events:
            self.screen.workers.cancel_group(self.screen, "check")
            if self._slipped_at and len(now.view.history) < self._slipped_at:
                self._slipped_at = None
        elif before and moved and moved.move in before.legal and len(before.legal) > 1:
            self._check(before, moved.move)
        if self._game.open_replay.replay.header.assisted:
            self.settle(False)
        elif now.finished:
            self.settle(_won(now))

    def _check(self, view: View, move: Move) -> None:
        if not (self.task and len(view.history) == self._given):
            self.screen.run_worker(partial(self._ask, view, move), group="check")  # type: ignore[arg-type]
        elif move not in self.task.puzzle.answers:
            self.tried = move
            self._slip(view)

    async def _ask(self, view: View, move: Move) -> None:
        review_client = self.task.setter.review_client if self.task else self._game.review_client
        with suppress(ChildError):  # The puzzle can be played out without this.
            verdict = judge(view, move, await review_client.options(view))
            if verdict.exact and verdict.best.chance == 1 > verdict.played.chance:
                self._slip(view)
                self.screen.redraw()

    def _slip(self, view: View) -> None:
        self._slipped_at = self._slipped_at or len(view.history) + 1
        self.settle(False)

    def open_hands(self, now: Snapshot) -> Mapping[int, Cards]:
        """With the stock gone, the other hand can be worked out anyway."""
        view = now.view
        if len(view.counts) != 2 or not in_endgame(view):
            return {}
        return {1 - view.seat: view.known[1 - view.seat] + unseen(view)}

    def notice(self, now: Snapshot) -> Notice:
        lang = self.lang
        if self._slipped_at:
            return Notice(lang("That lets the win slip. Press u to take it back."), alarm=True)
        if len(now.view.history) > self._given:
            return Notice(lang("Now play it out."))
        if is_own(self._header.seed):
            return Notice(lang("You missed this win in a game. Exactly one move wins."))
        return Notice(lang("Exactly one move wins. Find it."))

    def panel(self, now: Snapshot) -> tuple[str, str] | None:
        return self.explanation() if _won(now) else None

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        lang = self.lang
        if not _won(now):
            return [lang("Not solved"), lang("Press u to take back your moves."), self.remark]
        return [lang("Solved!") if self.solved else lang("Solved, with help"), self.remark]

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        if now.finished:
            return self.ways_on()
        return [Offer("n", self.lang("next puzzle"), self.go_on)] * bool(self._slipped_at)


def _won(now: Snapshot) -> bool:
    return bool(now.durak and now.seat not in now.durak)
