"""The choices on a server's front page, where a table is opened."""

import json
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from durak_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules, choices, conflict
from durak_tui.present.lobby import CLOCKS, clock_text, seconds_text
from durak_tui.text.language import Language
from durak_tui.text.rules import (
    GROUPS,
    OPTION_NAMES,
    PRESET_NAMES,
    PRESET_TEXTS,
    meaning,
    value_text,
)

_TARGETS = (*range(1, 11), 15, 20)


class Value(NamedTuple):
    """One entry of a menu."""

    json: str
    text: str
    meaning: str


def front_page(lang: Language) -> dict[str, object]:
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return {
        "counts": counts,
        "games": [(name, lang(PRESET_NAMES[name]), lang(PRESET_TEXTS[name])) for name in PRESETS],
        "presets": {
            name: {
                "rules": to_builtins(asdict(rules)),
                "players": [count for count in counts if not conflict(rules, count)],
            }
            for name, rules in PRESETS.items()
        },
        "options": {name: (lang(text), _values(lang, name)) for name, text in OPTION_NAMES.items()},
        "groups": [(lang(heading), options) for heading, options in GROUPS.items()],
        "target": json.dumps(Rules().target),
        "clocks": [
            Value("null", lang("no limit"), ""),
            *(
                Value(str(each), seconds_text(lang, each), clock_text(lang, each))
                for each in CLOCKS
            ),
        ],
    }


def _values(lang: Language, option: str) -> list[Value]:
    return [
        Value(
            json.dumps(value),
            value_text(lang, value),
            meaning(lang, replace(Rules(), **{option: value}), option),
        )
        for value in (_TARGETS if option == "target" else choices(option))
    ]
