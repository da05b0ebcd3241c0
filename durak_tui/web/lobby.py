"""A table before its first deal, worded: its rules, who sits there, and its link as a QR code."""

from functools import lru_cache
from itertools import groupby

import segno
from msgspec import Struct

from durak_tui.present.lobby import (
    TEAMS,
    Person,
    Rule,
    chair_notes,
    lobby_rules,
    lobby_status,
    remark_line,
    seated,
    seconds_text,
    watchers_text,
)
from durak_tui.present.manners import TableOption, lobby_notice, lobby_options
from durak_tui.protocol.links import Link
from durak_tui.protocol.lobby import Lobby
from durak_tui.text.language import Language
from durak_tui.text.rules import target_text, variant_text

_QUIET_ZONE = 4


class QrCode(Struct):
    """A link, and its QR code as an SVG path to stroke in a square of this `size`."""

    link: str
    size: int
    path: str


class WordedLobby(Struct):
    about: str
    rules: list[Rule]
    chairs: list[Person | None]
    notes: list[str]
    """A few words on each chair."""
    status: str
    watchers: str
    notice: str
    options: list[TableOption]
    chat: list[tuple[str, str]]
    invitation: QrCode | None
    handover: QrCode | None


def word_lobby(lang: Language, lobby: Lobby, base: str) -> WordedLobby:
    """`base` is the address for its links."""
    rules = lobby.rules
    about = [variant_text(lang, rules), target_text(lang, rules)]
    if lobby.clock:
        about.append(seconds_text(lang, lobby.clock))
    seats = range(len(lobby.chairs))
    invites = isinstance(lobby.you, int) or not lobby.chairs[lobby.opener]  # As an organiser does.
    teams = [lang("team {letter}").format(letter=TEAMS[at % 2]) * rules.teams for at in seats]
    return WordedLobby(
        about=" · ".join(about),
        rules=lobby_rules(lang, lobby),
        chairs=[seated(lang, lobby, at) for at in seats],
        notes=[
            " · ".join(filter(None, [*chair_notes(lang, lobby, at), teams[at]])) for at in seats
        ],
        status=lobby_status(lang, lobby),
        watchers=watchers_text(lang, lobby),
        notice=lobby_notice(lang, lobby),
        options=lobby_options(lang, lobby),
        chat=[remark_line(lang, remark) for remark in lobby.chat],
        invitation=_invitation(lobby, base) if invites else None,
        handover=qr_code(str(Link(base, lobby.handover))) if lobby.handover else None,
    )


def _invitation(lobby: Lobby, base: str) -> QrCode:
    """A full table's link goes without the picture."""
    link = str(Link(base, lobby.code or ""))
    return QrCode(link, 0, "") if lobby.full else qr_code(link)


@lru_cache(maxsize=64)
def qr_code(link: str) -> QrCode:
    """Making one takes milliseconds, and a lobby is worded again at every change."""
    matrix, strokes = segno.make_qr(link).matrix, []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        runs = (
            f"{'h' if dark else 'm'}{len(list(run))}{'' if dark else ' 0'}"
            for dark, run in groupby(row)
        )
        strokes.append(f"M{_QUIET_ZONE} {y}.5{''.join(runs)}")
    return QrCode(link, len(matrix) + 2 * _QUIET_ZONE, "".join(strokes))
