import gettext
import json
import re
from enum import Enum

import pytest

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.refusal import Why
from durak_tui.engine.rules import OPTIONS, Conflict
from durak_tui.engine.series import SetupFault
from durak_tui.files.errors import WriteFault
from durak_tui.replay.errors import Fault
from durak_tui.review.reasons import Claim, Sequel
from durak_tui.review.themes import Theme
from durak_tui.storage.settings import SettingsFault
from durak_tui.text import bots, errors, reasons, refusals, rules, themes
from durak_tui.text.language import language_for
from durak_tui.workers.errors import Failure
from tests.catalogues import TRANSLATED, path_of, read, source_messages
from tests.support import CLEAN, CONFORMANCE


def placeholders(text):
    return set(re.findall(r"\{\w*\}", text))


@pytest.mark.parametrize("code", TRANSLATED)
def test_nothing_is_untranslated(code):
    """If this fails: python -m tests.catalogues, fill in the .po file, and run it again."""
    catalogue = read(code)
    with path_of(code, ".mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    for message in filter(lambda message: message.id, source_messages()):
        entry = catalogue.get(message.id, message.context)
        assert entry, message.id
        if message.pluralizable:
            forms, source = entry.string, message.id[0]
            assert {compiled.ngettext(*message.id, n) for n in range(30)} == set(forms)
        else:
            forms, source = [entry.string], message.id
            shown = (
                compiled.pgettext(message.context, source)
                if message.context
                else compiled.gettext(source)
            )
            assert shown == entry.string
        assert all(form and placeholders(form) == placeholders(source) for form in forms), source


def test_every_reason_has_words():
    worded = {*errors.CAUSES, *refusals._RULES, *bots.FAILURES}
    kinds: list[type[Enum]] = [Fault, WriteFault, SettingsFault, SetupFault, Conflict, Why, Failure]
    assert worded == {reason for kind in kinds for reason in kind}
    assert (set(reasons.CLAIMS), set(reasons.SEQUELS)) == (set(Claim), set(Sequel))
    assert list(themes.THEMES) == list(Theme)
    assert list(bots.LEVEL_TEXTS) == list(LEVELS)
    assert tuple(rules.OPTION_NAMES) == OPTIONS


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.KOI8-R", "LC_ALL": "es_MX"}, "es"),
        ({"LANGUAGE": "de:en:ru", "LANG": "ru_RU"}, "en"),
        ({"LANG": "Spanish_Spain.1252"}, "es"),
        ({"LANG": "fr_FR"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, expected):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.delenv("LC_ALL", raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language_for("auto").code == expected


def test_russian_plurals():
    lang = language_for("ru")
    counted = [lang.plural("{n} move", "{n} moves", n) for n in (1, 2, 5, 11, 21, 112)]
    assert counted == ["1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход", "112 ходов"]


def test_exports_are_translated_and_data_is_not(durak):
    assert "Ana кроет К♣" not in durak("export", CLEAN).out
    assert "Ana подкидывает К♣" in durak("export", CLEAN, "--lang", "ru").out
    assert "Triunfo: diamantes" in durak("--lang", "ES", "export", CLEAN).out
    bad = CONFORMANCE / "illegal" / "cover-too-low.jsonl"
    assert "не бьёт" in durak("verify", bad, "--lang", "ru").err
    assert (
        "does not cover" in json.loads(durak("verify", bad, "--json", "--lang", "ru").out)["error"]
    )
    for line in (
        ("simulate", "--bots", "easy,easy", "--seed", 1),
        ("export", CLEAN, "--format", "csv"),
    ):
        assert durak(*line, "--lang", "ru").data == durak(*line).data
