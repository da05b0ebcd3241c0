"""Our end of a process of `review.worker`."""

import asyncio
from typing import Any, get_args

from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import (
    Advice,
    HintRequest,
    Luck,
    LuckRequest,
    Option,
    Puzzle,
    PuzzleRequest,
    ReasonRequest,
    Request,
    VerdictRequest,
)
from durak_tui.review.reasons import Reason
from durak_tui.workers.bot_client import check_available
from durak_tui.workers.child import Child
from durak_tui.workers.process import own_module

_ANSWERS: dict[type, object] = {
    View: list[Option],
    VerdictRequest: Verdict,
    ReasonRequest: Reason | None,
    HintRequest: Advice,
    LuckRequest: Luck,
    **dict.fromkeys(get_args(PuzzleRequest), list[Puzzle]),
}


class ReviewClient:
    """Its process starts at the first question. There is no time limit, as it may have to compile.

    Every question raises ChildError if it cannot be answered. Several may be asked at once, and
    cancelling is safe: see `Child.ask`.
    """

    def __init__(self) -> None:
        self._child = Child("master", own_module("durak_tui.review.worker"), quiet=True)

    async def ask(self, request: Request) -> Any:
        check_available("master")
        read = decoder(_ANSWERS[type(request)]).decode
        return await self._child.ask(encode(request), read, limit=None)

    async def options(self, view: View) -> list[Option]:
        """Every legal move with its chance, the best first."""
        found: list[Option] = await self.ask(view)
        return found

    async def verdict(self, view: View, move: Move) -> Verdict:
        """The grade of a legal move, with its reason and the better move's line."""
        found: Verdict = await self.ask(VerdictRequest(view, move))
        return found

    async def hint(self, view: View) -> Advice:
        found: Advice = await self.ask(HintRequest(view))
        return found

    async def puzzles(self, request: PuzzleRequest) -> list[Puzzle]:
        found: list[Puzzle] = await self.ask(request)
        return found

    async def aclose(self) -> None:
        await self._child.aclose()


class RememberingClient(ReviewClient):
    """Works each request out only once, even if it is asked again before its answer has come."""

    def __init__(self) -> None:
        super().__init__()
        self.known: dict[Request, Any] = {}
        self._turn = asyncio.Lock()

    async def ask(self, request: Request) -> Any:
        if request not in self.known:
            async with self._turn:
                if request not in self.known:
                    self.known[request] = await super().ask(request)
        return self.known[request]
