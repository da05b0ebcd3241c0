"""Asking for the user's name."""

from durak_tui.replay.lines import MAX_NAME
from durak_tui.text.plain import clean
from durak_tui.text.settings import SETTINGS
from durak_tui.tui.app import DurakApp
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.form import Field


def name_field(app: DurakApp) -> Field:
    """A form's row. Games played under an earlier name stay the user's."""
    title, meaning = map(app.lang, SETTINGS["name"])

    def rename(name: str) -> None:
        app.change(app.settings.renamed(name))

    def ask() -> None:
        app.push_screen(Ask(title, meaning, rename, app.settings.name, MAX_NAME))

    return Field(title, clean(app.settings.name), meaning, ask, verb=app.lang("edit"))
