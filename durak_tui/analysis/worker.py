"""The analysis process: a request a line in, an answer a line out. It remembers nothing."""

import os
import sys

from durak_tui.analysis.luck import luck
from durak_tui.analysis.messages import LuckRequest, Option, PuzzleRequest, Request
from durak_tui.analysis.puzzles import generate, missed_win
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.master import appraise
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.view import View


def options(view: View) -> list[Option]:
    def chance(value: int, exact: bool) -> float:
        """Only a proof is ever 0 or 1."""
        return value / WIN if exact else min(max(round(value / WIN, 4), 0.001), 0.999)

    return [
        Option(move, chance(each.chance, each.exact), round(each.noise / WIN, 4), each.exact)
        for move, each in appraise(view).items()
    ]


def answer(request: Request) -> object:
    if isinstance(request, LuckRequest):
        return luck(request)
    if isinstance(request, PuzzleRequest):
        puzzle = missed_win(request.name, request.own_names) or generate(request.seed, request.name)
        return puzzle.to_bytes().decode()
    return options(request)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # The screen comes first.
    decode = decoder(Request).decode
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(encode(answer(decode(line))) + b"\n")
        sys.stdout.buffer.flush()
