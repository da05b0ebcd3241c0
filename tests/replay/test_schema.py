import json

from jsonschema import Draft202012Validator

from tests import schema
from tests.support import CONFORMANCE, DATA, ROOT


def test_the_published_schema_is_current():
    """If this fails: python -m tests.schema"""
    assert json.loads(schema.PATH.read_bytes()) == json.loads(schema.generated())


def test_the_schema_accepts_real_lines_and_refuses_wrong_ones():
    validator = Draft202012Validator(json.loads(schema.PATH.read_bytes()))
    paths = [
        ROOT / "replays" / "perevodnoy.jsonl",
        CONFORMANCE / "rules" / "resign-out-of-turn.jsonl",
        DATA / "version-1.1" / "house-all.jsonl",
        *DATA.glob("version-2/*.jsonl"),
    ]
    for line in {line for path in paths for line in path.read_bytes().splitlines()}:
        validator.validate(json.loads(line))
    for wrong in ({"type": "take"}, {"type": "attack", "seat": 0, "cards": ["1C"]}, {"type": "x"}):
        assert not validator.is_valid(wrong)
