"""The rules and the seats of a game, while they are being chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import MAX_PLAYERS, PRESETS, Rules, conflict, nearest_preset
from durak_tui.match.new_series import FRIEND, among_friends, at_this_keyboard, new_series
from durak_tui.match.open_replay import OpenReplay
from durak_tui.protocol.lobby import Plan
from durak_tui.replay.lines import HUMAN
from durak_tui.storage.games import save_new
from durak_tui.storage.settings import SavedTable
from durak_tui.text.errors import CAUSES
from durak_tui.text.plain import clean, sentence
from durak_tui.text.rules import PRESET_NAMES, target_text
from durak_tui.text.seating import named_players, seats_text
from durak_tui.tui.app import DurakApp


class Draft:
    """A seat is a level, `human[:NAME]` or, at a table `with_friends`, `friend`."""

    def __init__(
        self, app: DurakApp, rules: Rules, seats: Sequence[str], *, with_friends: bool = False
    ) -> None:
        """At a table `with_friends`, the user has seat 0 and is the only one at this keyboard."""
        self.app, self.rules, self.with_friends = app, rules, with_friends
        self.seats = self._fitted(seats)
        self.seed = ""
        self.picked: str | SavedTable | None = None
        """The preset or saved table last chosen, which tells it from another that is the same."""

    @classmethod
    def last(cls, app: DurakApp, *, with_friends: bool = False) -> Self:
        """The table that the user last started a game at."""
        settings = app.settings
        return cls(app, settings.last_rules, settings.last_seats, with_friends=with_friends)

    def _fitted(self, seats: Sequence[str]) -> list[str]:
        return among_friends(seats) if self.with_friends else at_this_keyboard(seats)

    @property
    def kinds(self) -> list[str]:
        """What a seat can be turned to."""
        return [FRIEND if self.with_friends else HUMAN, *LEVELS]

    @property
    def saved(self) -> SavedTable | None:
        """The user's saved table that this is, if any."""
        tables = self.app.settings.tables
        if isinstance(self.picked, str):
            return None
        if self.picked in tables:
            tables = (self.picked, *tables)
        same = (t for t in tables if (t.rules, self._fitted(t.seats)) == (self.rules, self.seats))
        return next(same, None)

    @property
    def title(self) -> str:
        if saved := self.saved:
            return clean(saved.name)
        lang, (preset, changed) = self.app.lang, nearest_preset(self.rules)
        told = lang("{preset}, house rules") if changed else "{preset}"
        return told.format(preset=lang(PRESET_NAMES[preset]))

    @property
    def summary(self) -> str:
        lang = self.app.lang
        return f"{self.title} · {seats_text(lang, self.seats)} · {target_text(lang, self.rules)}"

    @property
    def problem(self) -> str:
        """Why this cannot be played, or nothing."""
        if found := conflict(self.rules, len(self.seats)):
            return sentence(self.app.lang(CAUSES[found]))
        if self.with_friends and FRIEND not in self.seats:
            return self.app.lang("Keep at least one seat for a friend.")
        return ""

    def change(self, option: str, value: object) -> None:
        self.rules = replace(self.rules, **{option: value})

    def pick(self, choice: str | SavedTable) -> None:
        """Use a preset, by its name, or a saved table."""
        self.picked = choice
        if isinstance(choice, str):
            self._use_preset(choice)
        else:
            self.rules, self.seats = choice.rules, self._fitted(choice.seats)

    def _use_preset(self, name: str) -> None:
        self.rules = replace(PRESETS[name], target=self.rules.target)
        if self.rules.ending == "first-out":
            del self.seats[2:]

    def resize(self, count: int) -> None:
        """Seat so many, and change the rules that only fitted the number before."""
        self.seats = (self.seats + [self.seats[-1].partition(":")[0]] * MAX_PLAYERS)[:count]
        if count > 2 and replace(self.rules, target=PRESETS["duel"].target) == PRESETS["duel"]:
            self._use_preset("podkidnoy")
        elif count > 2:
            self.change("ending", "last-holder")
        if count not in (4, 6):
            self.change("teams", False)

    def plan(self, clock: int | None = None) -> Plan:
        """The table to open for friends."""
        name = self.seats[0].partition(":")[2] or self.app.settings.name
        return Plan(rules=self.rules, seats=(HUMAN, *self.seats[1:]), name=name, clock=clock)

    def start(self) -> OpenReplay:
        """Begin a game at this keyboard, and remember its table for the next."""
        settings = replace(self.app.settings, last_rules=self.rules, last_seats=tuple(self.seats))
        players = named_players(self.app.lang, self.seats, settings.name)
        if settings != self.app.settings:
            self.app.change(settings)
        return save_new(new_series(self.rules, players, self.seed))


def even_game(app: DurakApp, level: str, rules: Rules | None = None) -> OpenReplay:
    """By default it has the user's last rules, if two can play by them."""
    rules = rules or app.settings.last_rules
    return Draft(app, Rules() if conflict(rules, 2) else rules, [HUMAN, level]).start()
