"""The rows of a form that set up a table: for a game at this keyboard, or one with friends."""

from functools import partial

from durak_tui.engine.rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    PRESETS,
    choices,
    has_effect,
    nearest_preset,
)
from durak_tui.files.errors import UserError
from durak_tui.match.new_series import FRIEND, is_person
from durak_tui.replay.lines import HUMAN, MAX_NAME
from durak_tui.storage.settings import MAX_TABLE_NAME, MAX_TABLES, SavedTable
from durak_tui.text import rules as words
from durak_tui.text.bots import LEVEL_TEXTS
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, clip
from durak_tui.text.seating import kind_text, named_players, seats_text
from durak_tui.tui.common.dialogs import Ask, Menu
from durak_tui.tui.common.form import GAP, Field, turned
from durak_tui.tui.common.routes import Route
from durak_tui.tui.new_game.draft import Draft

_IN_BRIEF = {
    "duel": N_("quick, for two"),
    "podkidnoy": N_("the classic: everybody may add cards"),
    "perevodnoy": N_("the classic, and an attack can be passed on"),
}


def table_fields(draft: Draft) -> list[Field]:
    """The target, the seats, and the way to the options. Each changes the `draft`."""
    lang, count = draft.app.lang, len(draft.seats)
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return [
        option_field(draft, "target"),
        Field(
            lang("Players"),
            str(count),
            lang("Two to six, with any mix of people and bots."),
            turn=lambda step: draft.resize(turned(counts, count, step)),
        ),
        *(_seat_field(draft, seat) for seat in range(count)),
        *([option_field(draft, "teams")] if count in (4, 6) or draft.rules.teams else []),
        GAP,
        Field(
            lang("House rules"),
            words.changes_text(lang, draft.rules) or lang("none changed"),
            lang("The deck, transfers, who may add cards, and all else that families argue about."),
            partial(draft.app.go, Route.HOUSE_RULES, draft),
        ),
        _saving_field(draft),
    ]


def option_field(draft: Draft, option: str) -> Field:
    lang, value = draft.app.lang, getattr(draft.rules, option)
    meaning = words.meaning(lang, draft.rules, option)
    if not has_effect(option, draft.rules, len(draft.seats)):
        meaning += " " + lang("It makes no difference at this table.")
    return Field(
        lang(words.OPTION_NAMES[option]),
        words.value_text(lang, value),
        meaning,
        turn=lambda step: draft.change(option, turned(choices(option), value, step)),
    )


def rules_fields(draft: Draft, start: Field) -> list[Field]:
    """A row for each preset and saved table. On the one in force, Enter does as on `start`."""
    lang, saved = draft.app.lang, draft.saved
    nearest, changed = nearest_preset(draft.rules)

    def row(choice: str | SavedTable, name: str, brief: str, meaning: str) -> Field:
        marked = choice == (saved or nearest)
        name = f"{'●' if marked else '○'} {name}"
        if marked and (saved or not changed):
            return start._replace(name=name, value=brief, meaning=meaning)
        return Field(name, brief, meaning, partial(draft.pick, choice), verb=lang("choose this"))

    presets = [
        row(name, *(lang(of[name]) for of in (words.PRESET_NAMES, _IN_BRIEF, words.PRESET_TEXTS)))
        for name in PRESETS
    ]
    return presets + [
        row(table, clip(clean(table.name), 20), lang("your table"), _about(lang, table))
        for table in draft.app.settings.tables
    ]


def _about(lang: Language, table: SavedTable) -> str:
    return f"{words.variant_text(lang, table.rules)} · {seats_text(lang, table.seats)}"


def _seat_field(draft: Draft, seat: int) -> Field:
    lang, kind = draft.app.lang, draft.seats[seat].partition(":")[0]
    label = "  " + lang("Seat {number}").format(number=seat + 1)
    name = named_players(lang, draft.seats, draft.app.settings.name)[seat].name

    def turn(step: int) -> None:
        draft.seats[seat] = turned(draft.kinds, kind, step)

    def rename(typed: str) -> None:
        draft.seats[seat] = f"{HUMAN}:{typed}"

    def ask_name() -> None:
        draft.app.push_screen(Ask(lang("Name"), lang("Who sits here?"), rename, name, MAX_NAME))

    if is_person(kind):
        meaning = lang("A person at this keyboard. Enter gives them a name.")
        fixed = draft.with_friends
        return Field(label, clean(name), meaning, ask_name, None if fixed else turn, lang("edit"))
    meaning = lang("A friend who opens your link.") if kind == FRIEND else lang(LEVEL_TEXTS[kind])
    return Field(label, kind_text(lang, kind), meaning, turn=turn)


def _saving_field(draft: Draft) -> Field:
    app, lang, saved = draft.app, draft.app.lang, draft.saved

    def save(name: str) -> None:
        if name.lower() in PRESETS:
            raise UserError(lang("That is the name of a preset: choose another."))
        if app.settings.table(name):
            raise UserError(
                lang("You have a table of that name: choose another, or forget it first.")
            )
        if len(app.settings.tables) >= MAX_TABLES:
            raise UserError(lang("There is no room for more tables: forget one first."))
        app.prefer(tables=(*app.settings.tables, SavedTable(name, draft.rules, (*draft.seats,))))
        draft.picked = None

    def forget(sure: bool | None) -> None:
        if sure:
            app.prefer(tables=tuple(table for table in app.settings.tables if table != saved))

    def ask_name() -> None:
        if not draft.problem:
            text = lang("A name for these rules and seats:")
            app.push_screen(Ask(lang("Save this table"), text, save, most=MAX_TABLE_NAME))

    def ask_to_forget() -> None:
        options = [(lang("No, keep it"), False), (lang("Yes, forget it"), True)]
        app.push_screen(Menu(lang("Forget this table"), options, draft.title), forget)

    if saved:
        meaning = lang("Take it off your list. The games played at it stay.")
        return Field(lang("Forget this table"), "", meaning, ask_to_forget)
    meaning = lang("Keep these rules and seats under a name, to choose here or with --rules NAME.")
    return Field(lang("Save this table"), "", meaning, ask_name)
