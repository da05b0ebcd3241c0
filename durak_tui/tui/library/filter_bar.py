"""The search box, and a box for each filter that opens a menu of its values."""

from __future__ import annotations

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from durak_tui.learn.search import Search
from durak_tui.text.library import filters
from durak_tui.text.plain import clean
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.shell import shell_of

_MOST_TYPED = 100


class FilterBar(Horizontal):
    class Changed(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.search = Search()
        self.input = Input(max_length=_MOST_TYPED, select_on_focus=False)
        self.input.cursor_blink = False
        self._boxes = {name: Static(classes="pane") for name in Search._fields[1:]}

    def compose(self) -> ComposeResult:
        yield self.input
        yield from self._boxes.values()

    def draw(self) -> None:
        lang = shell_of(self).lang
        self.input.border_title = Content(lang("Search"))
        self.input.placeholder = lang("a player, level or date")
        for name, (title, values) in filters(lang).items():
            box, value = self._boxes[name], getattr(self.search, name)
            box.border_title = Content(title)
            box.update(Content(values[value]), layout=False)
            box.set_class(value is not None, "set")

    def clear(self) -> None:
        self.input.value = ""
        self._change(**Search()._asdict())

    def choose_filter(self) -> None:
        lang = shell_of(self).lang
        options = [
            (f"{title}: {values[getattr(self.search, name)]}", name)
            for name, (title, values) in filters(lang).items()
        ]
        self.app.push_screen(Menu(lang("Filter"), options), self._choose_value)

    def _choose_value(self, name: str | None) -> None:
        if name:
            title, values = filters(shell_of(self).lang)[name]
            options = [(label, {name: value}) for value, label in values.items()]
            self.app.push_screen(Menu(title, options), lambda change: self._change(**change or {}))

    def _change(self, **changes: Any) -> None:
        before, self.search = self.search, self.search._replace(**changes)
        if self.search != before:
            self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        for name, box in self._boxes.items():
            if box.region.contains_point(event.screen_offset) and self.screen.is_active:
                self._choose_value(name)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.input.value = clean(self.input.value)  # A paste can bring control characters.
        self._change(words=self.input.value)
