import json

import pytest
from msgspec.structs import replace

from durak_tui.engine.rules import PRESETS
from durak_tui.storage.settings import (
    SavedTable,
    Settings,
    load_settings,
    parse_settings,
    save_changes,
    settings_path,
)
from tests.support import CLEAN, DATA


def test_settings_that_were_released_still_open_whole():
    assert parse_settings((DATA / "version-1" / "settings.json").read_bytes()) == Settings(
        name="Аня",
        language="ru",
        theme="light",
        four_colour=True,
        ascii=True,
        hand_order="suit",
        speed="fast",
        seen_cards=True,
        other_names=("Ana",),
        last_rules=PRESETS["perevodnoy"],
        last_seats=("human", "master", "human:Вера"),
    )


def test_settings_with_saved_tables_open_whole_and_are_written_the_same():
    data = (DATA / "version-1.1" / "settings.json").read_bytes()
    settings = parse_settings(data)
    rules = replace(PRESETS["perevodnoy"], show=True, later_lead="right")
    assert settings.table(" у БАБУШКИ") == SavedTable(
        "У бабушки", rules, ("human", "friend", "easy")
    )
    save_changes(Settings(), settings)
    assert json.loads(settings_path().read_bytes()).items() >= json.loads(data).items()


def test_settings_as_an_editor_saves_them():
    assert parse_settings('\ufeff{\r\n "name": "Аня"\r\n}\r\n'.encode()) == Settings(name="Аня")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"theme": "pink"}', "$.theme"),
        (b'{"colour": true}', "colour"),
        (b'{"name": "Ana",}', "one JSON object (JSON is malformed: trailing comma"),
        (b'{"tables": [{"name": "a", "rules": {}, "seats": ["human", "esay"]}]}', "seats[1]"),
        (b"", "empty"),
        ("{}".encode("utf-16"), "UTF-8"),
        (b" " * 70_000, "64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_settings_warn_and_are_kept(durak, home, data, cause):
    home.mkdir()
    settings_path().write_bytes(data)
    ran = durak("verify", CLEAN)
    assert ran.status == 0
    assert "Using the default settings" in ran.err
    assert cause in ran.err
    assert save_changes(Settings(), Settings(name="Ana")).read_bytes() == data
    assert load_settings() == (Settings(name="Ana"), None)


def test_two_running_copies_each_write_only_what_they_changed():
    old, one, other = (SavedTable(name, PRESETS["duel"]) for name in ("old", "one", "other"))
    save_changes(Settings(), start := Settings(tables=(old,)))
    save_changes(start, replace(start.renamed("Ana"), theme="light", tables=(old, one)))
    save_changes(start, replace(start, speed="fast", tables=(other,)))
    assert load_settings()[0] == Settings(
        name="Ana", other_names=("Player",), theme="light", speed="fast", tables=(one, other)
    )
