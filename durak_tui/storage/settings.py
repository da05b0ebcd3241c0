"""What the user prefers, kept in settings.json."""

import unicodedata
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.engine.codec import DECODE_ERRORS
from durak_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from durak_tui.files.errors import FileError, as_write_error
from durak_tui.files.locks import Lock
from durak_tui.files.writing import make_folder, name_for_damaged, replace_file
from durak_tui.replay.lines import DEFAULT_NAME, DEFAULT_NAMES, HUMAN, MAX_NAME
from durak_tui.storage.paths import home

MAX_BYTES = 64 * 1024
MAX_TABLES, MAX_TABLE_NAME = 20, 32
_MOST_NAMES = 50
_LOCK_SECONDS = 5
_BEATS = {"slow": 1.0, "normal": 0.5, "fast": 0.2, "instant": 0.0}

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
_A_SEAT_EACH = Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
_Seat = Annotated[str, Meta(pattern=f"^({'|'.join(LEVELS)}|friend|{HUMAN}(:.{{1,{MAX_NAME}}})?)$")]
_USUAL_SEATS = (HUMAN, DEFAULT_LEVEL)


class SavedTable(Struct, frozen=True, forbid_unknown_fields=True):
    """Rules and seats that the user has given a name."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_TABLE_NAME)]
    rules: Rules
    seats: Annotated[tuple[_Seat, ...], _A_SEAT_EACH] = _USUAL_SEATS


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name = DEFAULT_NAME
    language: Literal["auto", "en", "es", "ru"] = "auto"
    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    ascii: bool = False
    hand_order: Literal["rank", "suit"] = "rank"
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    seen_cards: bool = False
    auto_pass: bool = False
    bell: bool = True
    other_names: tuple[Name, ...] = ()
    """Names that the user has also played under, which tell their games from other people's."""
    last_rules: Rules = field(default_factory=Rules)
    last_seats: Annotated[tuple[str, ...], _A_SEAT_EACH] = _USUAL_SEATS
    tables: Annotated[tuple[SavedTable, ...], Meta(max_length=MAX_TABLES)] = ()

    @property
    def beat(self) -> float:
        """The seconds that the pauses between moves are counted in."""
        return _BEATS[self.speed]

    @property
    def own_names(self) -> frozenset[str]:
        """Whoever has played under the default name has done so in every language."""
        names, defaults = frozenset((self.name, *self.other_names)), DEFAULT_NAMES.values()
        return names if names.isdisjoint(defaults) else names.union(defaults)

    def named_in(self, language: str) -> "Settings":
        """With the default name of that language, unless the user has given their own."""
        unnamed = self.name in DEFAULT_NAMES.values()
        return replace(self, name=DEFAULT_NAMES[language]) if unnamed else self

    def table(self, name: str) -> SavedTable | None:
        """The saved table that is called `name`, in capitals or not."""
        return next((each for each in self.tables if _folded(each.name) == _folded(name)), None)

    def renamed(self, name: str) -> "Settings":
        """The old name is remembered, for the games that are known as the user's only by it."""
        others = (*(other for other in self.other_names if other != self.name), self.name)
        return replace(self, name=name, other_names=others[-_MOST_NAMES:])


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def settings_path() -> Path:
    return home() / "settings.json"


class SettingsFault(Enum):
    TOO_BIG = auto()
    EMPTY = auto()
    NOT_UTF8 = auto()
    NOT_JSON = auto()
    WRONG_VALUE = auto()
    UNREADABLE = auto()
    TOO_MANY_TABLES = auto()


class SettingsError(FileError[SettingsFault]):
    """The settings cannot be read, or would outgrow a limit."""


def parse_settings(data: bytes) -> Settings:
    if len(data) > MAX_BYTES:
        raise SettingsError(SettingsFault.TOO_BIG)
    if not data.strip():
        raise SettingsError(SettingsFault.EMPTY)
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=Settings)
    except UnicodeDecodeError:
        raise SettingsError(SettingsFault.NOT_UTF8) from None
    except msgspec.ValidationError as error:
        raise SettingsError(SettingsFault.WRONG_VALUE, str(error)) from None
    except DECODE_ERRORS as error:
        raise SettingsError(SettingsFault.NOT_JSON, str(error)) from None


def load_settings() -> tuple[Settings, SettingsError | None]:
    """The settings; or the defaults, and what is wrong with the file."""
    path = settings_path()
    try:
        with path.open("rb") as stream:
            return parse_settings(stream.read(MAX_BYTES + 1)), None
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), None
    except OSError as error:
        fault = SettingsError(SettingsFault.UNREADABLE, error.strerror or "")
    except SettingsError as error:
        fault = error
    fault.source = str(path)
    return Settings(), fault


def save_changes(before: Settings, after: Settings) -> Path | None:
    """Write what differs between the two, and leave what other running copies have changed.

    A damaged file is kept under another name, which is returned. Raises FileError.
    """
    path, kept = settings_path(), None
    make_folder(path.parent)
    with as_write_error(path), Lock(path, _LOCK_SECONDS):
        stored, fault = load_settings()
        if fault:
            kept = path.rename(name_for_damaged(path))
        merged = _merged(stored, before, after) if path.exists() else after
        replace_file(path, msgspec.json.format(msgspec.json.encode(merged)) + b"\n")
    return kept


def _merged(stored: Settings, before: Settings, after: Settings) -> Settings:
    changes = {name: new for name, new in asdict(after).items() if new != getattr(before, name)}
    added = [table for table in after.tables if table not in before.tables]
    touched = {
        _folded(t.name) for t in (*before.tables, *added) if t in added or t not in after.tables
    }
    tables = (*(table for table in stored.tables if _folded(table.name) not in touched), *added)
    if len(tables) > MAX_TABLES:
        raise SettingsError(SettingsFault.TOO_MANY_TABLES, str(MAX_TABLES))
    if stored.tables != before.tables:
        changes["tables"] = tables
    names = [*stored.other_names, *after.other_names, *[stored.name] * ("name" in changes)]
    if "other_names" in changes:
        changes["other_names"] = tuple(dict.fromkeys(reversed(names)))[:_MOST_NAMES][::-1]
    return replace(stored, **changes)
