"""Chances and reasons that are worked out as they come into sight."""

from typing import Any

from durak_tui.review.client import RememberingClient
from durak_tui.review.messages import Request
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.workers.errors import ChildError

PENDING = object()
"""Stands for an answer that has not come."""


class OnDemand:
    """One question is out at a time, and of those that come meanwhile only the last is kept."""

    def __init__(self, screen: BaseScreen, client: RememberingClient) -> None:
        self._screen, self._client = screen, client
        self._wanted: Request | None = None
        self._busy = False
        self.failure: ChildError | None = None

    def get(self, request: Request) -> Any:
        """The answer, or else PENDING. The screen is redrawn when the last answer comes."""
        answer = self._client.known.get(request, PENDING)
        if answer is PENDING and not self.failure:
            self._wanted = request
            if not self._busy:
                self._busy = True
                self._screen.spawn(self._work, group="review")
        return answer

    async def _work(self) -> None:
        while (request := self._wanted) is not None:
            self._wanted = None
            try:
                await self._client.ask(request)
            except ChildError as error:
                self.failure, self._wanted = error, None
        self._busy = False
        self._screen.redraw()
