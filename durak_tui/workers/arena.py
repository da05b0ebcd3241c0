"""Measuring one bot against another, on deals that are each played from every side."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from math import log10, sqrt
from statistics import fmean, variance
from time import perf_counter
from typing import NamedTuple

from msgspec import Struct

from durak_tui.engine.bout import advance
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Move, Resign
from durak_tui.engine.rules import Rules, side
from durak_tui.engine.series import Series, share
from durak_tui.workers.bot_client import BotClient, check_available
from durak_tui.workers.child import Child
from durak_tui.workers.errors import ChildError, Failure
from durak_tui.workers.loop import answer_lines
from durak_tui.workers.pool import running, share_out
from durak_tui.workers.process import own_module

_Z = 1.96


class Pairing(NamedTuple):
    bots: tuple[str, str]
    rules: Rules
    players: int
    seed: str
    timeout: float

    @property
    def rounds_a_deal(self) -> int:
        return 2 if self.rules.teams else self.players


class Failed(Struct, tag=True):
    """A ChildError in a form that can pass between processes."""

    name: str
    failure: Failure
    detail: str

    def error(self) -> ChildError:
        return ChildError(self.name, self.failure, self.detail)


class DealResult(Struct, tag=True):
    """One deal: A's share of each round, each bot's seconds a decision, and their failures."""

    shares: list[float]
    seconds: tuple[list[float], list[float]]
    failures: list[Failed]


_read_outcome = decoder(DealResult | Failed).decode


class Report(Struct):
    bots: tuple[str, str]
    rounds: int
    wins: int
    losses: int
    draws: int
    score: float
    interval: tuple[float, float]
    elo: float
    ms_per_move: list[float]
    ms_p99: list[float]
    failures: int


async def play_deal(pairing: Pairing, number: int, bot_client: BotClient) -> DealResult:
    played = DealResult([], ([], []), [])
    for bot in pairing.bots:
        await bot_client.prepare(bot)
    start = Series.start(f"{pairing.seed}/{number}", pairing.rules, pairing.players).deal()[1]
    for seat in range(pairing.rounds_a_deal):
        state, history = start, list[Move]()
        while not state.over:
            view = view_of(state, history, state.to_move)
            who, began = view.seat not in side(pairing.rules, pairing.players, seat), perf_counter()
            try:
                move = await bot_client.choose(pairing.bots[who], view)
            except ChildError as error:
                if error.failure is Failure.CANNOT_START:
                    raise
                played.failures.append(Failed(*error.args))
                move = Resign(view.seat)
            if len(view.legal) > 1:
                played.seconds[who].append(perf_counter() - began)
            history.append(move)
            state = advance(state, move)
        played.shares.append(share(state, seat))
    return played


async def play_here(pairing: Pairing, numbers: Iterable[int]) -> AsyncGenerator[DealResult, None]:
    """The result of each of these deals, played in this process."""
    async with aclosing(BotClient(pairing.timeout)) as bot_client:
        for number in numbers:
            yield await play_deal(pairing, number, bot_client)


def play_deals(pairing: Pairing, deals: int, jobs: int) -> AsyncGenerator[DealResult, None]:
    """Each deal's result, in order, so that nothing depends on the number of `jobs`.

    Raises ChildError if a bot cannot be started, or if one of the jobs dies.
    """
    for bot in pairing.bots:
        check_available(bot)
    if min(jobs, deals) == 1:
        return play_here(pairing, range(deals))
    command = own_module("durak_tui.workers.arena", encode(pairing).decode())
    workers = [_Job("arena", command, longest_answer=2**24) for _ in range(min(jobs, deals))]
    return _play_in(workers, deals)


async def _play_in(workers: list["_Job"], deals: int) -> AsyncGenerator[DealResult, None]:
    try:
        async with aclosing(share_out(workers, range(deals), _Job.play)) as results:
            async for result in results:
                yield result
    finally:
        await asyncio.gather(*(worker.aclose() for worker in workers))


class _Job(Child):
    """A process that runs this module."""

    async def play(self, number: int) -> DealResult:
        try:
            outcome: DealResult | Failed = await self.ask(b"%d" % number, _read_outcome, limit=None)
        except ChildError:
            raise ChildError(self.name, Failure.JOB_DIED) from None
        if isinstance(outcome, Failed):
            raise outcome.error()
        return outcome

    async def aclose(self, grace: float = 2) -> None:
        """With time for its bots to exit by themselves."""
        await super().aclose(grace)


def report(pairing: Pairing, deals: list[DealResult]) -> Report:
    shares = [each for deal in deals for each in deal.shares]
    score = fmean(shares)
    odds = min(max(score, 0.5 / len(shares)), 1 - 0.5 / len(shares))
    times = [sorted(t for deal in deals for t in deal.seconds[who]) or [0] for who in (0, 1)]
    return Report(
        bots=pairing.bots,
        rounds=len(shares),
        wins=shares.count(1),
        losses=shares.count(0),
        draws=shares.count(0.5),
        score=round(score, 4),
        interval=_interval(score, [fmean(deal.shares) for deal in deals]),
        elo=round(400 * log10(odds / (1 - odds)), 1),
        ms_per_move=[round(1000 * fmean(each), 3) for each in times],
        ms_p99=[round(1000 * each[len(each) * 99 // 100], 3) for each in times],
        failures=sum(len(deal.failures) for deal in deals),
    )


def _interval(score: float, by_deal: list[float]) -> tuple[float, float]:
    """Wilson's 95% interval. A deal's rounds are not independent, so the spread between deals
    decides how many independent rounds they count as."""
    spread = variance(by_deal) if len(by_deal) > 1 else 0
    n = len(by_deal) * (score * (1 - score) / spread if spread else 1)
    centre = (score + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    margin = _Z * sqrt(score * (1 - score) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)
    return round(max(centre - margin, 0), 4), round(min(centre + margin, 1), 4)


def _work(pairing: Pairing) -> None:
    """As one of the arena's processes: a deal's number in, and its result out."""
    with running() as wait:
        bots = BotClient(pairing.timeout)

        def answer(number: int) -> object:
            try:
                return wait(play_deal(pairing, number, bots))
            except ChildError as error:
                return Failed(*error.args)

        answer_lines(int, answer)
        wait(bots.aclose())


if __name__ == "__main__":
    _work(decoder(Pairing).decode(sys.argv[1]))
