"""What to do when a game cannot be saved."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol

from durak_tui.files.errors import UserError
from durak_tui.tui.common.dialogs import Ask, Menu, typed_path
from durak_tui.tui.common.screen import BaseScreen


class Rescuable(Protocol):
    @property
    def path(self) -> Path | None: ...
    @property
    def save_error(self) -> UserError | None: ...

    async def save_again(self, elsewhere: Path | None = None) -> None:
        """Try again, in the same file or in a new one. A failure raises, or sets `save_error`."""


def offer_rescue(screen: BaseScreen, file: Rescuable, error: UserError | None = None) -> None:
    """Tell the player, and let them try again, save elsewhere or play on."""
    lang, path = screen.lang, file.path
    name = path.name if path else "durak.jsonl"
    if not (error := error or file.save_error):
        return

    def chosen(choice: str | None) -> None:
        if choice == "retry":
            screen.run_worker(attempt(None))
        elif choice == "elsewhere":
            title, text = lang("Save elsewhere"), lang("The name of a new file:")
            screen.app.push_screen(Ask(title, text, typed_path, str(Path.home() / name)), named)

    def named(target: Path | None) -> None:
        if target:
            screen.run_worker(attempt(target))
        else:
            offer_rescue(screen, file)

    async def attempt(elsewhere: Path | None) -> None:
        try:
            await file.save_again(elsewhere)
        except UserError as failure:
            offer_rescue(screen, file, failure)
        else:
            offer_rescue(screen, file)

    text = f"{screen.shell.explain(error)}\n{lang('The game is safe while this window is open.')}"
    options = [
        (lang("Try again"), "retry"),
        (lang("Save elsewhere"), "elsewhere"),
        (lang("Play on, and try again after each move"), "later"),
    ]
    screen.app.push_screen(Menu(lang("The game could not be saved"), options, text), chosen)
