"""The one way to have a review worked out: from the cache, and else by worker processes."""

import os
from collections import Counter, deque
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing

from durak_tui.files.writing import on_disk
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Position
from durak_tui.review.cache import recall, remember
from durak_tui.review.client import ReviewClient
from durak_tui.review.results import Review
from durak_tui.workers.pool import share_out

WORKERS = min(os.cpu_count() or 1, 4)
"""How many processes share a review. Each takes about 200 MB."""


class ReviewRunner:
    """Fills in one `Review`. Making it reads the cache; `steps` or `run` asks for the rest."""

    def __init__(self, review: Review, only: int | None = None) -> None:
        """With `only`, other seats' decisions are not asked about, but the luck is."""
        self.review, self._only = review, only
        self.first = 1
        """The round to work on before the others. It may be changed at any time."""
        recall(review)
        self._queues: dict[int, deque[Position]] = {}
        self._unasked = {record.start.number: record for record in review.records}
        self._asked: dict[int, int] = {}
        self._answered = Counter[int]()

    def questions(self, record: RoundRecord) -> int:
        """How many of a round's questions the cache had no answer to."""
        number = record.start.number
        if number not in self._asked:
            wanted = self.review.questions(record)
            queue = deque(q for q in wanted if not q.move or self._only in (None, q.move.seat))
            self._asked[number] = len(queue)
            if self._unasked.pop(number, None):
                self._queues[number] = queue
        return self._asked[number]

    def waiting(self, record: RoundRecord) -> int:
        """How many of those have no answer yet."""
        return self.questions(record) - self._answered[record.start.number]

    async def steps(
        self,
        clients: Sequence[ReviewClient] = (),
        answered: Callable[[Position], object] | None = None,
    ) -> AsyncGenerator[Position, None]:
        """Yield each question, in the order asked, once the review has its answer.

        `answered` is called for each at once. With no `clients`, it starts and stops its own.
        However it ends, what has been found is cached. Raises ChildError.
        """

        async def ask(client: ReviewClient, question: Position) -> Position:
            self.review.accept(question, await client.ask(self.review.request(question)))
            self._answered[question.state.number] += 1
            if answered:
                answered(question)
            return question

        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._remember)
            clients = clients or [
                await stack.enter_async_context(aclosing(ReviewClient())) for _ in range(WORKERS)
            ]
            answers = share_out(clients, iter(self._next_question, None), ask)
            async for question in await stack.enter_async_context(aclosing(answers)):
                yield question

    async def run(
        self,
        clients: Sequence[ReviewClient] = (),
        answered: Callable[[Position], object] | None = None,
    ) -> Review:
        """All the `steps`."""
        async with aclosing(self.steps(clients, answered)) as steps:
            async for _question in steps:
                pass
        return self.review

    def _next_question(self) -> Position | None:
        while left := [*self._queues, *self._unasked][:1]:
            number = self.first if self.first in self._queues.keys() | self._unasked else left[0]
            if number in self._unasked:
                self.questions(self._unasked[number])
            if self._queues[number]:
                return self._queues[number].popleft()
            del self._queues[number]
        return None

    async def _remember(self) -> None:
        """Even with nothing new, since that also mends a cache that has lost a round's brief."""
        await on_disk(lambda: remember(self.review))


async def review_round(
    replay: Replay, record: RoundRecord, seat: int, clients: Sequence[ReviewClient] = ()
) -> Review:
    """One seat's grades in a finished round, and its luck. Raises ChildError."""
    return await ReviewRunner(Review(replay, [record]), only=seat).run(clients)
