import asyncio

from msgspec.structs import replace

from durak_tui.workers.bot_pool import BotPool
from durak_tui.workers.child import Child
from tests.support import series


async def test_among_friends_a_forced_move_waits_and_takes_as_long_as_a_choice(monkeypatch):
    loop, now, asked = asyncio.get_running_loop(), [0.0], []

    async def ask(_child, _request, read, limit):
        asked.append(read)
        now[0] += read()
        return view.legal[0]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(loop, "time", lambda: now[0])
    monkeypatch.setattr(Child, "ask", ask)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    pool, view = BotPool(1, with_friends=True), series().dealt().view()
    await pool.choose("master", view, lambda: 30)  # It compiles.
    await pool.choose("master", view, lambda: 0.75)
    began = now[0]
    await pool.choose("master", replace(view, legal=view.legal[:1]), lambda: 0)
    assert (now[0] - began, len(asked)) == (0.75, 3)
