"""Where a text leads that is pasted on the home screen."""

from typing import cast

from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.reader import is_game, read_bytes
from durak_tui.replay.timeline import Timeline
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen


def pasted(text: str) -> BaseScreen:
    """A game opens in the viewer, and a position on its candidates. Anything else is a link."""
    try:
        if is_game(text) or text.lstrip().startswith('{"type"'):
            game = read_bytes(text.encode(errors="replace"))
            asks = game.header.is_study and game.current is not None
            index = len(Timeline(game)) - 1 if asks else 0
            return cast(BaseScreen, Route.VIEWER.screen(game, None, index, review=asks))
    except ReplayFileError:
        if "://" not in text:
            raise
    return cast(BaseScreen, Route.JOIN_TABLE.screen(text))
