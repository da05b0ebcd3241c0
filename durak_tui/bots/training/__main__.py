"""Train the value nets by self-play, on two cores, and write their weights."""

import os
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

CHAINS = (
    (("duel", 12000, 2.5e-3), ("any-suit", 1500, 1.2e-3)),
    (("classic", 8000, 2.5e-3), ("crowd", 5000, 1.5e-3)),
)
"""Each net with its steps and learning rate. The second of a chain starts from the first."""


def _train_chain(chain: tuple[tuple[str, int, float], ...], args: Namespace) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Read as numpy is imported.
    import numpy as np

    from durak_tui.bots.training.course import train

    weights = None
    for net, steps, rate in chain:
        weights = train(net, max(round(steps * args.share), 1), rate, args.seed, weights)
        np.savez_compressed(args.folder / f"{net}.npz", **weights)


if __name__ == "__main__":
    parser = ArgumentParser("python -m durak_tui.bots.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("--seed", default="nets-1")
    parser.add_argument("--share", type=float, default=1, help="of the full course, such as 0.01")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(len(CHAINS)) as pool:
        list(pool.map(_train_chain, CHAINS, [arguments] * len(CHAINS)))
