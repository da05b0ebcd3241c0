"""Grading a game while it is played, so that its review is ready when a round ends."""

import asyncio
import os
from contextlib import suppress

from durak_tui.protocol.messages import Update
from durak_tui.replay.record import RoundRecord
from durak_tui.tui.common.screen import LIVE
from durak_tui.tui.play.coach import Coach
from durak_tui.tui.solo.game import SoloGame
from durak_tui.workers.errors import ChildError

_FIRST_WAIT = 0.5
"""Seconds that leave the machine to the first frame and the first bot."""


class GradingCoach(Coach):
    """It shows nothing, and of a round in progress it stores nothing."""

    def __init__(self, game: SoloGame) -> None:
        self._game, self._news = game, asyncio.Event()
        self._asked: dict[RoundRecord, int] = {}
        """How many moves of each round have been seen to."""

    def begin(self) -> None:
        if not os.environ.get("DURAK_TUI_NO_PRECOMPILE"):
            self.screen.spawn(self._work, group=LIVE)

    def watch(self, update: Update) -> None:
        self._news.set()

    async def _work(self) -> None:
        await asyncio.sleep(_FIRST_WAIT)
        with suppress(ChildError):  # The review says what is wrong, if it is ever opened.
            while await self._news.wait():
                self._news.clear()
                for record in self._game.open_replay.replay.rounds[::-1]:
                    if self._asked.get(record) != len(record.moves):
                        await self._grade(record)

    async def _grade(self, record: RoundRecord) -> None:
        from durak_tui.review.results import Review  # Not at the start, which it would slow.
        from durak_tui.review.runner import ReviewRunner

        review, client = Review(self._game.open_replay.replay, [record]), self._game.review_client
        before, self._asked[record] = self._asked.get(record, 0), len(record.moves)
        if record.end.over:
            await ReviewRunner(review).run([client])
            return
        for question in [each for each in review.questions(record) if each.offset > before]:
            await client.ask(review.request(question))
