"""The bot's end of the line protocol. Run as a module, it is a process of the `BotPool`."""

from typing import BinaryIO

from durak_tui.bots.levels import LEVELS, Chooser
from durak_tui.engine.guessing import is_possible
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.workers.loop import QuestionError, answer_lines


def serve(choose: Chooser, source: BinaryIO, sink: BinaryIO) -> None:
    """Answer each view with a move. Raises QuestionError for one that could not be played."""

    def answer(view: View) -> Move:
        if not is_possible(view):  # The kernel trusts its input, so nothing else may reach it.
            raise QuestionError
        return choose(view)

    answer_lines(View, answer, source, sink)


if __name__ == "__main__":
    LEVELS["master"].load()  # Ahead of the first question.
    answer_lines(tuple[str, View], lambda asked: LEVELS[asked[0]].load()(asked[1]))
