import asyncio
import subprocess
import sys
from contextlib import aclosing

import pytest
from filelock import FileLock

from durak_tui.workers.child import Child
from durak_tui.workers.errors import ChildError, Failure
from durak_tui.workers.pool import blocking, share_out

COUNTER = """import sys, threading
for number, line in enumerate(sys.stdin, 1):
    if line == "hang\\n":
        threading.Event().wait()
    if line == "exit\\n":
        break
    print(line.strip(), number, flush=True)
"""


def counter():
    """It answers with the request, and how many this process has had."""
    return Child("counter", [sys.executable, "-S", "-c", COUNTER])


async def ask(child, word, limit=None):
    return await child.ask(word.encode(), lambda line: line.decode().strip(), limit=limit)


async def under_way(question):
    """A task that has had the turns of the loop that it needs to send its request."""
    task = asyncio.create_task(question)
    for _ in range(2):
        await asyncio.sleep(0)
    return task


async def test_a_cancelled_question_keeps_the_process_and_leaves_no_stale_answer():
    async with aclosing(counter()) as child:
        sent, waiting = await under_way(ask(child, "a")), await under_way(ask(child, "b"))
        sent.cancel()
        waiting.cancel()
        assert await asyncio.gather(ask(child, "c"), ask(child, "d")) == ["c 2", "d 3"]
        assert sent.cancelled()


async def test_the_limit_of_a_cancelled_question_still_holds():
    async with aclosing(counter()) as child:
        (await under_way(ask(child, "hang", limit=0.01))).cancel()
        assert await ask(child, "a") == "a 1"


async def test_closing_fails_the_open_questions_and_the_later_ones():
    child = counter()
    questions = [await under_way(ask(child, word)) for word in ("hang", "a")]
    await child.aclose()
    errors = await asyncio.gather(*questions, ask(child, "b"), return_exceptions=True)
    assert [error.failure for error in errors] == [Failure.EXITED] * 3


async def test_shared_questions_are_answered_in_order_until_a_worker_dies():
    answers = [each async for each in share_out([counter(), counter()], "abcde", ask)]
    assert [answer[0] for answer in answers] == list("abcde")
    with pytest.raises(ChildError):
        await anext(share_out([counter(), counter()], ["hang", "exit"], ask))


def test_a_child_and_its_own_child_die_with_a_parent_that_is_killed(tmp_path):
    lock = tmp_path / "alive.lock"  # The grandchild holds it for as long as it lives.
    grandchild = f"""import filelock, threading
with filelock.FileLock({str(lock)!r}):
    print(flush=True)
    threading.Event().wait()
"""
    child = f"import subprocess as s; input(); s.run({[sys.executable, '-c', grandchild]!r})"
    parent = f"""import asyncio, sys
from durak_tui.workers.child import Child
async def main():
    child = Child("child", [sys.executable, "-c", {child!r}])
    await child.ask(b"", bytes, limit=None)
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", parent], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.kill()
    FileLock(lock).acquire(timeout=10)


def test_blocking_steps_that_are_stopped_early_tidy_up_on_their_own_loop():
    tidied = []

    async def steps():
        try:
            yield 1
        finally:
            await asyncio.sleep(0)
            tidied.append(True)

    running = blocking(steps())
    assert next(running) == 1
    running.close()
    assert tidied == [True]
