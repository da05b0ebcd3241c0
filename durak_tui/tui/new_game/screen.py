"""Setting up a game, at this keyboard or for friends, and its house rules a step deeper."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from durak_tui.present.lobby import CLOCKS, seconds_text
from durak_tui.replay.lines import MAX_SEED
from durak_tui.text.plain import clean
from durak_tui.text.rules import GROUPS, house_rules
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.form import GAP, Field, Form, turned
from durak_tui.tui.common.keys import CHANGE, CHOOSE, OPEN, Key, Section
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.new_game.draft import Draft
from durak_tui.tui.new_game.fields import option_field, rules_fields, table_fields

_CLOCKS = (None, *CLOCKS)


class NewGameScreen(BaseScreen):
    CSS_PATH = "new_game.tcss"
    KEYS = (CHOOSE, CHANGE, OPEN)

    def __init__(self, *, with_friends: bool = False) -> None:
        super().__init__()
        self._draft = Draft.last(app_of(self), with_friends=with_friends)
        self._clock: int | None = None
        self._form, self._in_force = Form(), Static(classes="pane")

    def body(self) -> ComposeResult:
        yield Horizontal(self._form, Vertical(self._in_force, id="beside"))

    def draw(self) -> None:
        lang, draft = self.lang, self._draft
        go = lang("Open the table") if draft.with_friends else lang("Start")
        start = Field(go, "", draft.summary, self._start, verb=go.lower())
        fields = [start, GAP, *rules_fields(draft, start), GAP]
        last = self._clock_field() if draft.with_friends else self._seed_field()
        for field in (*table_fields(draft), last):
            if field.turn and not field.open:  # Enter on a value sends the form, as elsewhere.
                field = field._replace(open=start.open, verb=start.verb)
            fields.append(field)
        title = lang("Play with friends") if draft.with_friends else lang("New game")
        self._form.show(title, fields, draft.problem)
        self._in_force.border_title = Content(draft.title)
        lines = house_rules(lang, draft.rules, len(draft.seats))
        self._in_force.update(Content("\n\n".join(lines)), layout=False)

    def label(self, key: Key) -> str:
        return self._form.label(key, super().label(key))

    def help_sections(self) -> Iterable[Section]:
        draft = self._draft
        yield draft.title, house_rules(self.lang, draft.rules, len(draft.seats))
        yield from super().help_sections()

    def _seed_field(self) -> Field:
        lang, draft = self.lang, self._draft

        def keep(seed: str) -> None:
            draft.seed = seed

        def ask() -> None:
            text = lang("Any word, or nothing to shuffle at random:")
            self.app.push_screen(Ask(title, text, keep, draft.seed, MAX_SEED, optional=True))

        meaning = lang("Shuffle by a word of your choice: the same word deals the same cards.")
        title = lang("Shuffle")
        value = clean(draft.seed) or lang("at random")
        return Field(title, value, meaning, ask, verb=lang("edit"))

    def _clock_field(self) -> Field:
        lang, seconds = self.lang, self._clock

        def turn(step: int) -> None:
            self._clock = turned(_CLOCKS, seconds, step)

        value = seconds_text(lang, seconds) if seconds else lang("no limit")
        meaning = lang("Whoever runs out of time takes, passes or leads their cheapest card.")
        return Field(lang("Clock"), value, meaning, turn=turn)

    def _start(self) -> None:
        draft = self._draft
        if draft.problem:
            return
        if draft.with_friends:
            self.go(Route.OPEN_TABLE, draft.plan(self._clock), in_place=True)
        else:
            self.go(Route.GAME, draft.start, in_place=True)


_WITH_THE_SEATS = ("target", "teams")


class HouseRulesScreen(BaseScreen):
    KEYS = (CHOOSE, CHANGE)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._form = draft, Form()

    def body(self) -> ComposeResult:
        yield self._form

    def draw(self) -> None:
        lang, draft, fields = self.lang, self._draft, []
        for heading, options in GROUPS.items():
            fields.append(Field(lang(heading)))
            fields += [option_field(draft, o) for o in options if o not in _WITH_THE_SEATS]
        self._form.show(f"{lang('House rules')} · {draft.title}", fields, draft.problem)
