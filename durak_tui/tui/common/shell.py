"""The app, as much of it as any screen may know."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from textual.dom import DOMNode

from durak_tui.files.errors import UserError
from durak_tui.render.palette import Palette
from durak_tui.text.language import Language
from durak_tui.tui.common.repeats import Repeats
from durak_tui.tui.common.routes import Route

T = TypeVar("T")


class Preferences(Protocol):
    """The settings that a game is shown by."""

    @property
    def name(self) -> str: ...
    @property
    def hand_order(self) -> str: ...
    @property
    def seen_cards(self) -> bool: ...
    @property
    def auto_pass(self) -> bool: ...
    @property
    def bell(self) -> bool: ...
    @property
    def beat(self) -> float: ...


class Shell(Protocol):
    palette: Palette
    lang: Language
    repeats: Repeats

    @property
    def settings(self) -> Preferences: ...

    def prefer(self, **changes: Any) -> None:
        """Change some settings by name, and save them."""

    def go(self, route: Route, *args: Any, in_place: bool = False, **options: Any) -> None:
        """Open a screen, made from the arguments, over this one or `in_place` of it.

        If making it raises a `UserError`, the user is told and stays where they are.
        """

    def go_home(self) -> None:
        """Close every screen, and show the home screen. A page that may not close stops this."""

    def tell(self, message: str, *, error: bool = False) -> None:
        """Show a passing message, which is never read as markup."""

    def explain(self, error: UserError) -> str:
        """What went wrong, in the user's language."""

    async def in_background(self, work: Callable[[], T]) -> T:
        """Run `work` on a thread that quitting does not wait for."""


def shell_of(node: DOMNode) -> Shell:
    return cast(Shell, node.app)
