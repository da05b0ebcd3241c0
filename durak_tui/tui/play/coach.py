"""A coach watches a seat and adds its word: a lesson, a puzzle, a rating, the daily deal."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from durak_tui.engine.cards import Cards
from durak_tui.engine.moves import Move
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.messages import Snapshot, Update
from durak_tui.text.language import Language

if TYPE_CHECKING:
    from durak_tui.tui.common.screen import BaseScreen


class Notice(NamedTuple):
    """Up to three lines above the prompt."""

    text: str = ""
    alarm: bool = False
    why: str = ""
    """A longer reason, which stands in place of the log."""


class Offer(NamedTuple):
    """A button, and the key that presses it. `key` is "enter", or a letter that is free."""

    key: str
    label: str
    """In lower case, as in the key bar."""
    act: Callable[[], object]
    button: bool = True
    """Without it, the offer is only in the key bar."""


class Coach:
    """Every method is optional. Those that return something are called at each redraw."""

    screen: BaseScreen
    """The play screen, from `begin` on: to `redraw`, to `go` somewhere or to `run_worker`."""

    allows_help = True
    """Whether the person may ask for a hint, take back, resign or review."""

    @property
    def lang(self) -> Language:
        return self.screen.lang

    def begin(self) -> None:
        """The screen is open, and no update has been shown yet."""

    async def end(self) -> None:
        """The screen has closed."""

    def watch(self, update: Update) -> None:
        """An update has just come into sight."""

    def objection(self, now: Snapshot, move: Move) -> str:
        """Why the person should not make this legal move. With nothing to say, it is sent."""
        return ""

    def notice(self, now: Snapshot) -> Notice | None:
        """What to say while the round goes on, unless the screen has a refusal or a hint."""
        return None

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        """The last word on all that the table says."""
        return prompt_bar

    def panel(self, now: Snapshot) -> tuple[str, str] | None:
        """A title and a text too long for a notice, to stand in place of the log."""
        return None

    def open_hands(self, now: Snapshot) -> Mapping[int, Cards]:
        """Other seats' cards to show face up, worked out from the view."""
        return {}

    def status(self, now: Snapshot) -> str:
        """A word or two for the top right corner."""
        return ""

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        """The headline and the lines under it at the end of a round, given those so far."""
        return lines

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        """What else can be done now. One for "enter" comes before whatever Enter would do."""
        return ()
