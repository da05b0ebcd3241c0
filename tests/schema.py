"""Writes the JSON Schema of a replay's lines from their structs: python -m tests.schema"""

import msgspec

from durak_tui.engine.cards import ALL_CARDS
from durak_tui.engine.rules import Rules
from durak_tui.replay.lines import Header, Line
from tests.support import ROOT

PATH = ROOT / "docs" / "replay.schema.json"


def generated():
    card = {"enum": list(map(str, ALL_CARDS))}
    schema = msgspec.json.schema(Header | Line, schema_hook=lambda _card: {"$ref": "#/$defs/Card"})
    described = schema["$defs"]
    described["Card"] = card
    slots = {"type": "array", "items": {"anyOf": [{"$ref": "#/$defs/Card"}, {"const": "?"}]}}
    described["Setup"]["properties"] |= {"hands": {"type": "array", "items": slots}, "stock": slots}
    for key in ("known", "shown", "discard"):
        del described["Deal"]["properties"][key]
    for option, rule in described["Rules"]["properties"].items():
        rule["default"] = getattr(Rules(), option)
    about = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One line of a durak-tui replay, version 1 or 2, as the program writes it",
    }
    return msgspec.json.format(msgspec.json.encode(about | schema)) + b"\n"


if __name__ == "__main__":
    PATH.write_bytes(generated())
