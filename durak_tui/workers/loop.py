"""The loop that every worker process runs: a question a line in, and an answer a line out."""

import sys
from collections.abc import Callable
from typing import Any, BinaryIO

from durak_tui.engine.cards import Card
from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode

MAX_QUESTION_BYTES = 16 * 1024 * 1024


class QuestionError(Exception):
    """A line is not a question that can be answered. `line` counts from 1."""

    def __init__(self, detail: str = "", line: int = 0) -> None:
        super().__init__(detail)
        self.detail, self.line = detail, line


def answer_lines(
    kind: Any,
    answer: Callable[[Any], object],
    source: BinaryIO | None = None,
    sink: BinaryIO | None = None,
    card: Callable[[str], Card] = Card,
) -> None:
    """Read JSON of the type `kind`, and write what `answer` returns, until the input ends.

    The streams are by default the standard ones, and `card` reads a card's name.
    Raises QuestionError, as `answer` may.
    """
    reading, writing = source or sys.stdin.buffer, sink or sys.stdout.buffer
    decode = decoder(kind, card).decode
    for number, line in enumerate(iter(lambda: reading.readline(MAX_QUESTION_BYTES), b""), 1):
        if not line.strip():
            continue
        try:
            question = decode(line)
        except DECODE_ERRORS as error:
            raise QuestionError(str(error), number) from None
        try:
            writing.write(encode(answer(question)) + b"\n")
        except QuestionError as error:
            error.line = number
            raise
        writing.flush()
