"""The bot's side of the line protocol: read a view, write a move."""

from collections.abc import Iterator
from typing import BinaryIO

from durak_tui.bots.imagining import is_possible
from durak_tui.bots.levels import Chooser
from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.engine.view import View

MAX_REQUEST_BYTES = 16 * 1024 * 1024


class RequestError(Exception):
    """A request is not a turn that could be played. It carries the line number and any detail."""


def requests(stream: BinaryIO) -> Iterator[View]:
    decode = decoder(View).decode
    for number, line in enumerate(iter(lambda: stream.readline(MAX_REQUEST_BYTES), b""), 1):
        if not line.strip():
            continue
        try:
            view = decode(line)
        except DECODE_ERRORS as error:
            raise RequestError(number, str(error)) from None
        if not is_possible(view):  # The kernel trusts its input, so nothing else may reach it.
            raise RequestError(number, "")
        yield view


def serve(choose: Chooser, source: BinaryIO, sink: BinaryIO) -> None:
    for view in requests(source):
        sink.write(encode(choose(view)) + b"\n")
        sink.flush()
