"""Train master's nets by self-play, from hard's. Run it again to go on after an interruption."""

import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from durak_tui.bots.training.loop import train_term

TERMS = 24
STEPS = {
    "crowd": 3000,
    "duel": 2000,
    "transfers": 1000,
    "piling": 1000,
    "teams": 1000,
    "any-suit": 500,
}
"""Each net's steps in a term."""


def _train(term: int, share: float, seed: str, folder: Path, net: str) -> None:
    train_term(net, term, max(round(STEPS[net] * share), 1), seed, folder)


def main() -> None:
    parser = ArgumentParser("python -m durak_tui.bots.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights and checkpoints")
    parser.add_argument("--seed", default="nets-2")
    parser.add_argument("--terms", type=int, default=TERMS, help="default: %(default)s")
    parser.add_argument("--share", type=float, default=1, help="of each term, such as 0.01")
    parser.add_argument("--jobs", type=int, default=2, help="the weights do not depend on it")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        for term in range(args.terms):
            list(pool.map(partial(_train, term, args.share, args.seed, args.folder), STEPS))
            print(f"term {term + 1} of {args.terms} is done", file=sys.stderr)


if __name__ == "__main__":
    main()
