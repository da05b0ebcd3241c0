"""A screen on which a card is entered with two keys, or with a click."""

from textual import events

from durak_tui.engine.cards import Card
from durak_tui.replay.typed_cards import RANKS, SUITS
from durak_tui.text.cards import rank_text
from durak_tui.tui.common.keys import BACK, HELP, QUIT, Key, help_screen
from durak_tui.tui.common.screen import BaseScreen

_RANK_KEYS = {key: rank for key, rank in RANKS.items() if key not in "tb"} | dict.fromkeys(
    "10", "10"
)
"""A ten is 1, 0 or 10, as t takes."""


class TypingScreen(BaseScreen):
    """Here q is the queen, so only Ctrl+C quits."""

    def __init__(self) -> None:
        super().__init__()
        self._rank = ""

    def entered(self, card: Card) -> None:
        raise NotImplementedError

    def typed(self, character: str) -> bool:
        """Whether a character means something other than a rank just now, and has been acted on."""
        return False

    @property
    def half_typed(self) -> str:
        return f"{rank_text(self.lang, Card(self._rank + 'C').rank)}_" if self._rank else ""

    def on_key(self, event: events.Key) -> None:
        if self.has_class("too-small"):
            return
        character, rank, self._rank = (event.character or "").lower(), self._rank, ""
        if rank and character in SUITS:
            self.entered(Card(rank + SUITS[character]))
        elif not rank and self.typed(character):
            pass
        elif character in _RANK_KEYS:
            self._rank = _RANK_KEYS[character]
        elif not (rank and event.key in ("backspace", "escape")):
            self.redraw()
            return
        event.stop()
        self.redraw()

    def picked(self, target: object, secondary: bool) -> None:
        if isinstance(target, Card) and target.rank:
            self._rank = ""
            self.entered(target)
            self.redraw()

    def label(self, key: Key) -> str:
        return "" if key is QUIT else super().label(key)

    def action_help(self) -> None:
        self.app.push_screen(help_screen(self.lang, (*self.KEYS, BACK, HELP), self.help_sections()))
