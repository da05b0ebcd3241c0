"""The app's end of an analysis process. Each call waits for its answer."""

from typing import Any

from durak_tui.analysis.messages import Luck, LuckRequest, Option, PuzzleRequest, Request
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.view import View
from durak_tui.play.child import Child, own_module
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay

_ANSWERS = {View: list[Option], LuckRequest: Luck, PuzzleRequest: str}


class Analyst:
    def __init__(self) -> None:
        self._child = Child("master", own_module("durak_tui.analysis.worker"), quiet=True)

    def ask(self, request: Request) -> Any:
        return decoder(_ANSWERS[type(request)]).decode(self._child.ask(encode(request)))

    def options(self, view: View) -> list[Option]:
        found: list[Option] = self.ask(view)
        return found

    def puzzle(self, request: PuzzleRequest) -> Replay:
        return read_bytes(self.ask(request).encode())

    def close(self) -> None:
        self._child.close()
