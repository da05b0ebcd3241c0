"""What both kinds of puzzle share: counting the try, explaining, and going on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from durak_tui.engine.moves import Move
from durak_tui.protocol.messages import Snapshot
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import Puzzle
from durak_tui.text import puzzles as words
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.coach import Coach, Offer


class Setter(Protocol):
    """Whoever sets one puzzle after another."""

    review_client: ReviewClient

    def note(self, puzzle: Puzzle, solved: bool) -> str:
        """Count a try, and say what it has changed."""

    def go_on(self, screen: BaseScreen) -> None:
        """Put the next puzzle in place of `screen`."""


class Task(NamedTuple):
    puzzle: Puzzle
    setter: Setter


class PuzzleCoach(Coach):
    def __init__(self, task: Task | None) -> None:
        """A puzzle that was opened from a file has no `task`, and is not counted."""
        self.task = task
        self.solved: bool | None = None
        """The first wrong move or hint settles it, whatever follows."""
        self.tried: Move | None = None
        """The latest wrong answer."""
        self.remark = ""

    def settle(self, solved: bool) -> None:
        if self.solved is None:
            self.solved = solved
            if self.task:
                self.remark = self.task.setter.note(self.task.puzzle, solved)

    def status(self, now: Snapshot) -> str:
        return words.label(self.lang, self.task.puzzle) if self.task else ""

    def explanation(self) -> tuple[str, str] | None:
        return words.explanation(self.lang, self.task.puzzle, self.tried) if self.task else None

    def ways_on(self) -> Sequence[Offer]:
        offers = [Offer("enter", self.lang("next puzzle"), self.go_on)]
        if theme := self.task and self.task.puzzle.theme:
            offers.append(
                Offer("l", self.lang("lesson"), lambda: self.screen.go(Route.LESSON_ON, theme))
            )
        return offers

    def go_on(self) -> None:
        if self.task:
            self.task.setter.go_on(self.screen)
        else:
            self.screen.go(Route.PUZZLE, at_once=True, in_place=True)
