"""The review's worker process: a request a line in, an answer a line out. It remembers nothing."""

import os
import sys
from typing import assert_never

from durak_tui.bots.compiling import will_compile
from durak_tui.bots.warm_up import warm_up
from durak_tui.engine.cards import card_or_unknown
from durak_tui.engine.view import View
from durak_tui.review.chances import options
from durak_tui.review.grading import comparison, hint, verdict
from durak_tui.review.luck import luck
from durak_tui.review.messages import (
    BotsPuzzles,
    HintRequest,
    LuckRequest,
    OwnPuzzles,
    ReasonRequest,
    Request,
    SeededPuzzle,
    VerdictRequest,
)
from durak_tui.review.puzzles import find
from durak_tui.workers.loop import answer_lines


def answer(request: Request) -> object:
    match request:
        case View():
            return options(request)
        case VerdictRequest(view, move):
            return verdict(view, move)
        case ReasonRequest(view, better, worse):
            return comparison(view, better, worse)
        case HintRequest(view):
            return hint(view)
        case LuckRequest():
            return luck(request)
        case SeededPuzzle() | BotsPuzzles() | OwnPuzzles():
            return find(request)
        case _:
            assert_never(request)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # The screen comes first.
    if will_compile():
        warm_up()
    answer_lines(Request, answer, card=card_or_unknown)
