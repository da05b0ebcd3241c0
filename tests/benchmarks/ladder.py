"""The ladder in docs/bots.md: python -m tests.benchmarks.ladder [ROW ...]

It prints each row's `durak-tui arena` command and result.
"""

import json
import shlex
import subprocess
import sys

from tests.benchmarks.terminal import DURAK

ROWS = [
    (a, b, deals, f"--rules={rules}")
    for a, b, deals in (("medium", "easy", 200), ("hard", "medium", 500), ("master", "hard", 120))
    for rules in ("duel", "podkidnoy", "perevodnoy")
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
