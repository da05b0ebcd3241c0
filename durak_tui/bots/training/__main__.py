"""Train every net from random weights. Run it again to go on after an interruption."""

import os
import signal
import sys
from argparse import ArgumentParser
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from multiprocessing import get_context
from pathlib import Path

from durak_tui.bots.training.course import PLANS, TERM, Cost, Course


def run(course: Course, jobs: int) -> dict[str, Cost]:
    """A term at a time, always of the net that is furthest from its goal."""
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    done, costs = dict.fromkeys(PLANS, 0), dict[str, Cost]()
    running: dict[Future[Cost], str] = {}
    quiet = (signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the workers with no traceback.
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, quiet) as pool:
        while True:
            idle = [net for net in PLANS if net not in running.values()]
            due = [net for net in idle if done[net] < PLANS[net].terms and course.can_begin(net)]
            due.sort(key=lambda net: done[net] / PLANS[net].terms)
            for net in due[: jobs - len(running)]:
                running[pool.submit(course.advance, net, done[net] + 1)] = net
            if not running:
                return costs
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                net = running.pop(future)
                done[net], costs[net] = done[net] + 1, future.result()
                print(f"{net}: term {done[net]} of {PLANS[net].terms}", file=sys.stderr)


def main() -> None:
    parser = ArgumentParser("python -m durak_tui.bots.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights and checkpoints")
    parser.add_argument("--seed", default="nets-3")
    parser.add_argument("--share", type=float, default=1, help="of each term, such as 0.01")
    parser.add_argument("--jobs", type=int, default=2, help="the weights do not depend on it")
    args = parser.parse_args()
    try:
        costs = run(Course(args.folder, args.seed, round(TERM * args.share)), args.jobs)
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last finished terms.")
    costs["in all"] = Cost(*map(sum, zip(*costs.values(), strict=True)))
    for net, cost in costs.items():
        print(f"{net}: {cost.positions:,} positions, {cost.seconds / 60:.1f} processor minutes")


if __name__ == "__main__":
    main()
