"""Sharing questions among child processes, and waiting for them from code that is not async."""

import asyncio
from collections.abc import (
    AsyncGenerator,
    Awaitable,
    Callable,
    Coroutine,
    Generator,
    Iterable,
    Iterator,
    Sequence,
)
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, TypeVar

T = TypeVar("T")
Q = TypeVar("Q")

W = TypeVar("W")


async def share_out(
    workers: Sequence[W], questions: Iterable[Q], ask: Callable[[W, Q], Coroutine[Any, Any, T]]
) -> AsyncGenerator[T, None]:
    """The answers in the order of the questions, each of which goes to the first idle worker.

    The first failure is raised at once. Closing the workers is left to the caller.
    """
    unasked, idle = enumerate(questions), list(workers)
    busy: dict[asyncio.Task[T], tuple[int, W]] = {}
    answers: dict[int, T] = {}
    try:
        for wanted in count():
            while wanted not in answers:
                while idle and (numbered := next(unasked, None)):
                    worker = idle.pop()
                    busy[asyncio.create_task(ask(worker, numbered[1]))] = numbered[0], worker
                if not busy:
                    return
                for task in (await asyncio.wait(busy, return_when=asyncio.FIRST_COMPLETED))[0]:
                    number, worker = busy.pop(task)
                    answers[number] = task.result()
                    idle.append(worker)
            yield answers.pop(wanted)
    finally:
        for task in busy:
            task.cancel()
        await asyncio.gather(*busy, return_exceptions=True)


@contextmanager
def running() -> Iterator[Callable[[Awaitable[Any]], Any]]:
    """An event loop, as a function that waits for a result. Leaving it stops its tasks.

    Unlike `asyncio.run`, it does not put off Ctrl+C while a bot thinks or compiles in this process.
    """
    with asyncio.Runner() as runner:
        yield runner.get_loop().run_until_complete


def blocking(steps: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    """The same steps, run on an event loop of their own. Close it to stop early."""
    with running() as wait, suppress(StopAsyncIteration):
        while True:
            step = wait(anext(steps))
            try:
                yield step
            except GeneratorExit:
                wait(steps.aclose())
                raise
