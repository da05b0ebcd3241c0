"""How far the viewer's review has come, and its moments and stories so far."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from textual.worker import Worker, WorkerError

from durak_tui.bots.compiling import will_compile
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.rules import Rules
from durak_tui.engine.series import Series
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import Position
from durak_tui.review.client import RememberingClient, ReviewClient
from durak_tui.review.results import Review
from durak_tui.review.runner import WORKERS, ReviewRunner
from durak_tui.review.story import Moment, Story, moments, story
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.viewer.on_demand import OnDemand
from durak_tui.workers.errors import ChildError


class ReviewProgress:
    def __init__(
        self,
        screen: BaseScreen,
        review: Review,
        changed: Callable[[], object],
        client: RememberingClient | None = None,
    ) -> None:
        """`changed` is called when there is news of the round put first, or of a whole round.

        A `client` that has been grading the game is used alone, and is left open.
        """
        self.review, self._screen, self._changed = review, screen, changed
        self.client = client or RememberingClient()
        self._own: list[ReviewClient] = [] if client else [self.client]
        self.on_demand = OnDemand(screen, self.client)
        self.failure: ChildError | None = None
        self.compiling = False
        """Whether the first answer is waiting for the compiler."""
        self.busy = False
        self._worker: Worker[None] | None = None
        self._moments: dict[tuple[int, int, int], list[Moment]] = {}
        self._stories: dict[tuple[int, int], Story] = {}

    @cached_property
    def _runner(self) -> ReviewRunner:
        return ReviewRunner(self.review)

    def put_first(self, number: int) -> None:
        """Have this round graded before the others."""
        self._runner.first = number

    def start(self) -> None:
        """Only the first call does anything."""
        if not self._worker:
            self.compiling, self.busy = will_compile(), True
            self._worker = self._screen.run_worker(self._work, group="review")

    async def aclose(self) -> None:
        if self._worker:
            self._worker.cancel()
            with suppress(WorkerError):
                await self._worker.wait()
        self._screen.workers.cancel_group(self._screen, "review")
        for client in self._own:
            await client.aclose()

    async def _work(self) -> None:
        more = [ReviewClient() for _ in range(0 if self.client.known else WORKERS - 1)]
        self._own += more
        try:
            # The last is asked first, which leaves ours free if there is little to do.
            await self._runner.run([self.client, *more], self._answered)
        except ChildError as error:
            self.failure = error
        self.busy = False
        self._changed()
        for client in more:
            await client.aclose()
        if not (self.failure or self.client.known):  # So that the first variation need not wait.
            start = Series.start("warm-up", Rules(), 2).deal()[1]
            with suppress(ChildError):
                await self.client.options(view_of(start, (), start.to_move))

    def _answered(self, question: Position) -> None:
        self.compiling = False
        if question.state.number == self._runner.first or not self.waiting(question.record):
            self._changed()

    def waiting(self, record: RoundRecord) -> int:
        """How many of a round's questions have no answer yet."""
        return self._runner.waiting(record)

    def done_share(self, record: RoundRecord) -> float:
        waiting = self.waiting(record)
        return 1 - waiting / self._runner.questions(record) if waiting else 1

    def moments(self, record: RoundRecord, seat: int) -> list[Moment]:
        """As far as the review has come."""
        key = record.start.number, seat, self.waiting(record)
        if key not in self._moments:
            self._moments[key] = moments(self.review, record, seat)
        return self._moments[key]

    def story(self, record: RoundRecord, seat: int) -> Story | None:
        """None until the whole round is graded, so that it never changes under the reader."""
        key = record.start.number, seat
        if key not in self._stories and not self.waiting(record):
            self._stories[key] = story(self.review, record, seat)
        return self._stories.get(key)
