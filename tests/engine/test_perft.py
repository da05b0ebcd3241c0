import json

import msgspec
import pytest

from durak_tui.engine.bout import advance
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.rules import Rules
from durak_tui.engine.series import Series
from tests.support import CONFORMANCE

CASES = [json.loads(line) for line in (CONFORMANCE / "perft.jsonl").read_text().splitlines()]


def count(state, totals, depth=0):
    moves = legal_moves(state)
    totals[depth] += len(moves)
    if depth + 1 < len(totals):
        for move in moves:
            count(advance(state, move), totals, depth + 1)


@pytest.mark.parametrize("case", CASES)
def test_the_number_of_move_sequences(case):
    rules = msgspec.convert(case["rules"], Rules)
    totals = [0] * len(case["perft"])
    count(Series.start(case["seed"], rules, case["players"]).deal()[1], totals)
    assert totals == case["perft"]
