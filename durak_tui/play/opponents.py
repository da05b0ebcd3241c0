"""The referee's side of the bots: built-in ones, and outside programs."""

import os
import shlex

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.play.child import Child, ChildError, Failure, own_module

EXEC = "exec:"
DEFAULT_TIMEOUT = 10.0
_decode_move = decoder(Move).decode


def command_of(bot: str) -> list[str] | str:
    """The words of an `exec:` bot. Windows programs split their own. May raise ValueError."""
    command = bot.removeprefix(EXEC)
    return command.strip() if os.name == "nt" else shlex.split(command)


def read_answer(name: str, answer: bytes, view: View) -> Move:
    """The legal move in a bot's answer. Anything else is a ChildError."""
    quoted = answer[:200].decode(errors="replace").strip()
    try:
        move: Move = _decode_move(answer)
    except DECODE_ERRORS:
        raise ChildError(name, Failure.MALFORMED, quoted) from None
    if move not in view.legal:
        raise ChildError(name, Failure.ILLEGAL, quoted)
    return move


class Opponents:
    """Gets moves from bots by name. Bots keep no state, so seats share a process."""

    def __init__(self, timeout: float = DEFAULT_TIMEOUT, *, on_screen: bool = False) -> None:
        """`on_screen` moves the compiled levels into a child too, so that the app never stalls."""
        self.timeout, self._on_screen = timeout, on_screen
        self._children: dict[str, Child] = {}

    def is_apart(self, bot: str) -> bool:
        """Whether asking `bot` means waiting for another process."""
        return bot not in LEVELS or (self._on_screen and LEVELS[bot].compiled)

    def prepare(self, bot: str) -> None:
        """Start a bot's process, or load its code, before its first move."""
        if self.is_apart(bot):
            self._child(bot).start()
        else:
            LEVELS[bot].load()

    def choose(self, bot: str, view: View) -> Move:
        if not self.is_apart(bot):
            return LEVELS[bot].load()(view)
        if bot in LEVELS and len(view.legal) == 1:
            return view.legal[0]
        child = self._child(bot)
        answer = child.ask(encode(view), None if bot in LEVELS else self.timeout)
        try:
            return read_answer(bot, answer, view)
        except ChildError as error:
            raise child.fail(error.failure, error.detail) from None

    def _child(self, bot: str) -> Child:
        if bot not in self._children:
            command = own_module("durak_tui", "bot", bot) if bot in LEVELS else command_of(bot)
            self._children[bot] = Child(bot, command, quiet=self._on_screen)
        return self._children[bot]

    def close(self) -> None:
        for child in self._children.values():
            child.close(grace=0 if self._on_screen else 0.5)
