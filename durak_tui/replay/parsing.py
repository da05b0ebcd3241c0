"""One line's text to its struct, and back."""

import re
from itertools import accumulate
from typing import Any, get_args

import msgspec

from durak_tui.engine.cards import card_or_unknown
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.layout import Setup
from durak_tui.engine.rules import OPTIONS
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_DEPTH, MAX_NESTING, VERSION, Header, Line, Variation

_decode_line, _decode_setup = decoder(Line).decode, decoder(Line, card_or_unknown).decode
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_LINE_TYPES = [kind.__struct_config__.tag for kind in get_args(Line)]


def decoded(row: bytes) -> str:
    try:
        return row.decode()
    except UnicodeDecodeError:
        raise ReplayFileError(Fault.NOT_UTF8) from None


def _check_depth(text: str) -> None:
    """A limit of our own, because how deep a decoder can go varies with the Python version."""
    if len(text) > MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        marks = re.findall(r'"(?:\\.|[^"\\])*"?|([][{}])', text)
        if (
            max(accumulate(1 if mark in "[{" else -1 for mark in marks if mark), default=0)
            > MAX_DEPTH
        ):
            raise ReplayFileError(Fault.TOO_DEEP)


def parse_line(text: str) -> Line:
    _check_depth(text)
    try:
        line: Line = _decode_line(text)
    except msgspec.DecodeError as error:
        kind = _object(text).get("type")
        if kind == "setup":
            return _with_unknown_cards(text)
        if kind == "durak":
            raise ReplayFileError(Fault.SECOND_HEADER) from None
        if isinstance(kind, str) and kind not in _LINE_TYPES:
            raise ReplayFileError(Fault.UNKNOWN_TYPE, kind) from None
        raise ReplayFileError(Fault.MALFORMED, str(error)) from None
    if isinstance(line, Variation) and any(at > MAX_NESTING for at, _line in line.everything()):
        raise ReplayFileError(Fault.TOO_NESTED)
    return line


def _with_unknown_cards(text: str) -> Setup:
    try:
        setup: Setup = _decode_setup(text)
    except msgspec.DecodeError as error:
        raise ReplayFileError(Fault.MALFORMED, str(error)) from None
    return setup


def parse_header(text: str) -> Header:
    _check_depth(text)
    fields = _object(text)
    if fields.get("type") != "durak":
        raise ReplayFileError(Fault.NO_HEADER)
    version, rules = fields.get("version"), fields.get("rules")
    if isinstance(version, int | float) and version > VERSION:
        raise ReplayFileError(Fault.NEWER_VERSION, str(version))
    for option in rules if isinstance(rules, dict) else ():
        if option not in OPTIONS:
            raise ReplayFileError(Fault.UNKNOWN_RULE, option)
    if type(fields.get("seed")) is int:
        fields["seed"] = str(fields["seed"])
    try:
        return msgspec.convert(fields, Header)
    except msgspec.ValidationError as error:
        raise ReplayFileError(Fault.MALFORMED, str(error)) from None


def _object(text: str) -> dict[str, Any]:
    """The line as plain JSON, with no keys if it is not an object."""
    try:
        value = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise ReplayFileError(Fault.NOT_JSON, str(error)) from None
    return value if isinstance(value, dict) else {}


def line_text(line: Header | Line) -> str:
    try:
        return encode(line).decode()
    except UnicodeError:
        raise ReplayFileError(Fault.NOT_UTF8) from None


def rewritten_header(text: str, header: Header) -> str:
    """The line for `header`, keeping the keys of the line `text` that this version ignores."""
    old, new, before = _decode_fields(text), _decode_fields(line_text(header)), parse_header(text)
    for key, value in old.items():
        if key not in Header.__struct_fields__:
            new.setdefault(key, value)
        elif key in ("players", "origin") and getattr(before, key) == getattr(header, key):
            new[key] = value
    return encode(new).decode()
