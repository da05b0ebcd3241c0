"""How long a round spends in pauses at normal speed: python -m tests.benchmarks.pace

The real host and the screen's follower run on a clock that jumps over every wait. The person
plays as `greedy` does, and takes no time.
"""

import asyncio
import selectors
from statistics import mean

from msgspec.structs import replace

from durak_tui.bots.baselines import greedy
from durak_tui.engine.moves import Pass
from durak_tui.match.new_series import seat_players
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.runner import MatchRunner
from durak_tui.protocol.messages import Play
from durak_tui.storage.settings import Settings
from durak_tui.tui.play.pacing import PacedSeat
from durak_tui.workers.bot_client import BotClient
from tests.support import series

ROUNDS = 40


class Jumping(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


def jumping_loop():
    selector = Jumping()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now
    return loop


async def watch_a_round(replay):
    """The seconds from the deal to the result."""
    runner, loop = MatchRunner(OpenReplay(None, replay), BotClient()), asyncio.get_running_loop()
    seat, over = runner.seat(0), asyncio.Event()
    paced = PacedSeat(seat, lambda: Settings().beat)
    paced.in_sight.set()

    def show(update):
        if update and update.now.durak is not None:
            over.set()
        elif update and update.now.legal:
            move = greedy(replace(update.now.view, legal=update.now.legal))
            paced.expected = None if update.now.legal == (Pass(0),) else move
            tasks.create_task(seat.send(Play(move), update.now.serial))

    start = loop.time()
    async with asyncio.TaskGroup() as tasks:
        running = [tasks.create_task(work) for work in (runner.run(), paced.follow(show))]
        await over.wait()
        for task in running:
            task.cancel()
    return loop.time() - start


def seconds_of(replay):
    with asyncio.Runner(loop_factory=jumping_loop) as runner:
        return runner.run(watch_a_round(replay))


if __name__ == "__main__":
    for rules, seats in (("duel", "human medium"), ("podkidnoy", "human medium medium medium")):
        players = seat_players(seats.split(), "Ana")
        seconds = mean(seconds_of(series(rules, players, str(seed))) for seed in range(ROUNDS))
        print(f"{rules}, {len(seats.split())} players: {seconds:.1f} s a round")
