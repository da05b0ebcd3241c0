"""Changing the settings. Each change shows, and is saved, at once."""

from functools import partial
from typing import get_args, get_type_hints

from textual.app import ComposeResult

from durak_tui.render.logo import draw_logo
from durak_tui.replay.lines import MAX_NAME
from durak_tui.storage.settings import Settings
from durak_tui.text.plain import clean
from durak_tui.text.settings import SETTINGS, choice_text
from durak_tui.tui.app import DurakApp, app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.form import Field, Form, turned
from durak_tui.tui.common.keys import CHANGE, CHOOSE, OPEN, Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.screen import BaseScreen


def name_field(app: DurakApp) -> Field:
    """A form's row. Games played under an earlier name stay the user's."""
    title, meaning = map(app.lang, SETTINGS["name"])

    def rename(name: str) -> None:
        app.change(app.settings.renamed(name))

    def ask() -> None:
        app.push_screen(Ask(title, meaning, rename, app.settings.name, MAX_NAME))

    return Field(title, clean(app.settings.name), meaning, ask, verb=app.lang("edit"))


class SettingsScreen(BaseScreen):
    DEFAULT_CSS = "SettingsScreen > Form { min-height: 16; }"
    KEYS = (CHOOSE, CHANGE, OPEN)

    def __init__(self) -> None:
        super().__init__()
        self._form, self._sample = Form(), Picture("sample", "pane felt")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._sample

    def draw(self) -> None:
        self._sample.paint(draw_logo, named=False)
        self._form.show(self.lang("Settings"), [self._field(setting) for setting in SETTINGS])

    def label(self, key: Key) -> str:
        return self._form.label(key, super().label(key))

    def _field(self, setting: str) -> Field:
        if setting == "name":
            return name_field(app_of(self))
        lang, value = self.lang, getattr(app_of(self).settings, setting)
        name, meaning = map(lang, SETTINGS[setting])
        return Field(name, choice_text(lang, value), meaning, turn=partial(self._turn, setting))

    def _turn(self, setting: str, step: int) -> None:
        choices = get_args(get_type_hints(Settings)[setting]) or (False, True)
        value = turned(choices, getattr(app_of(self).settings, setting), step)
        self.shell.prefer(**{setting: value})
