"""Writes the script's types from the structs that Python sends it: python -m tests.page_types"""

import json

from msgspec import inspect

from durak_tui.present.club import GameList, StandingRow
from durak_tui.protocol import club, wire
from durak_tui.protocol.lobby import Lobby
from durak_tui.protocol.messages import Update
from durak_tui.text.language import ENGLISH
from durak_tui.text.log import LogEntry
from durak_tui.web.frames import Frame
from durak_tui.web.live import LiveUpdate
from durak_tui.web.lobby import QrCode, WordedLobby
from durak_tui.web.packed_frames import ExportedGame, RecordedFrame
from durak_tui.web.words import words
from tests.support import ROOT

PATH = ROOT / "durak_tui" / "web" / "script" / "frames.d.ts"
_PAGES = {Update: LiveUpdate, Lobby: WordedLobby, wire.Answer: str | None}
_PAGES |= {
    club.FrontPage: list[GameList],
    club.Standings: list[tuple[str, list[StandingRow]]],
    club.DeviceList: list[str],
    club.LinkCode: QrCode,
}
"""What a message gains, as `page`, on its way to a browser."""
_ANSWERS = {
    "enrol": club.SignedIn,
    "sign_in": club.SignedIn,
    "peek": club.Peeked,
    "review": club.ReviewState,
    "front": club.FrontPage,
    "standings": club.Standings,
    "devices": club.DeviceList,
    "add_device": club.LinkCode,
    "share": club.LinkCode,
    **dict.fromkeys(("sign_out", "withdraw", "leave_club"), club.Acknowledged),
}
"""What a club answers to each type of call."""
_PLAIN = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.AnyType: "unknown",
}
_HEAD = """\
// Made from the Python structs of the same names by `python -m tests.page_types`. Do not edit.

export type Presets = Record<string, { rules: Record<string, unknown>; players: number[] }>;
"""


def _union(names):
    return " | ".join(dict.fromkeys(names))


def _type(info, declared):
    match info:
        case inspect.Metadata():
            return _type(info.type, declared)
        case inspect.StructType() | inspect.NamedTupleType():
            if info.cls not in declared:
                declared[info.cls] = ""
                declared[info.cls] = _declaration(info, declared)
            return info.cls.__name__
        case inspect.UnionType():
            return _union(_type(each, declared) for each in info.types)
        case inspect.LiteralType():
            return _union(map(json.dumps, info.values))
        case inspect.EnumType():
            return _union(json.dumps(member.value) for member in info.cls)
        case inspect.TupleType():
            return f"[{', '.join(_type(each, declared) for each in info.item_types)}]"
        case inspect.CollectionType():
            item = _type(info.item_type, declared)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<{_type(info.key_type, declared)}, {_type(info.value_type, declared)}>"
        case inspect.CustomType():
            return "unknown" if info.cls is object else "string"  # A card, as in a file.
    return _PLAIN[type(info)]


def _declaration(info, declared):
    name = info.cls.__name__
    if isinstance(info, inspect.NamedTupleType):
        items = (f"{field.name}: {_type(field.type, declared)}" for field in info.fields)
        return f"export type {name} = [{', '.join(items)}];\n"
    omits = info.cls.__struct_config__.omit_defaults
    fields = [f'{info.tag_field}: "{info.tag}"'] * bool(info.tag)
    fields += (
        f"{field.encode_name}{'?' * (omits and not field.required)}: {_type(field.type, declared)}"
        for field in info.fields
    )
    if info.cls in _PAGES:
        fields.append(f"page: {_type(inspect.type_info(_PAGES[info.cls]), declared)}")
    return "".join([f"export interface {name} {{\n", *(f"  {each};\n" for each in fields), "}\n"])


def declarations():
    declared, kinds = {}, {str: "string", list: "string[]", dict: "Record<string, string>"}
    for root in (ExportedGame, RecordedFrame, Frame, LogEntry):
        _type(inspect.type_info(root), declared)
    from_host = _type(inspect.type_info(wire.FromHost), declared)
    answers = "".join(
        f"  {call}: {_type(inspect.type_info(kind), declared)};\n"
        for call, kind in _ANSWERS.items()
    )
    assert len({cls.__name__ for cls in declared}) == len(declared), "two structs share a name"
    told = "".join(f"  {key}: {kinds[type(value)]};\n" for key, value in words(ENGLISH).items())
    ours = (f"export interface Words {{\n{told}}}\n", f"export type FromHost = {from_host};\n")
    return "\n".join(
        [
            _HEAD,
            *ours,
            f"export interface ClubAnswers {{\n{answers}}}\n",
            *sorted(declared.values()),
        ]
    )


if __name__ == "__main__":
    PATH.write_bytes(declarations().encode())
