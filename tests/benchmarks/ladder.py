"""The ladder in docs/bots.md: python -m tests.benchmarks.ladder [ROW ...]

It prints each row's `durak-tui arena` command and result. All of it takes several hours.
"""

import json
import shlex
import subprocess
import sys

from tests.benchmarks.terminal import DURAK

YARDSTICK = f"exec:{shlex.quote(sys.executable)} -m tests.benchmarks.yardsticks"
RIVALS = ["greedy", f"{YARDSTICK} mcts", f"{YARDSTICK} rollouts", "hard"]
ROWS = [
    *(("master", rival, 500, "--rules=duel") for rival in RIVALS),
    ("master", "greedy", 250, "--players=4"),
    *(
        (a, b, 500, "--rules=duel")
        for a, b in (("easy", "random"), ("medium", "easy"), ("hard", "medium"))
    ),
    *((a, b, 500, "--rules=duel") for a, b in (("greedy", "random"), ("medium", "greedy"))),
    *(
        ("master", rival, 500, f"--rules={rules}")
        for rival in RIVALS
        for rules in ("podkidnoy", "perevodnoy")
    ),
]

if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or range(len(ROWS))):
        a, b, deals, table = ROWS[number]
        words = [
            "arena",
            a,
            b,
            table,
            f"--deals={deals}",
            "--seed=ladder",
            "--timeout=120",
            "--json",
        ]
        report = json.loads(subprocess.check_output([*DURAK, *words]))
        del report["bots"]
        print(number, shlex.join(words), report, sep="\n  ", flush=True)
