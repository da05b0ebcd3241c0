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
    seated,
    seconds_text,
)
from durak_tui.protocol.lobby import Lobby
from durak_tui.text.language import Language
from durak_tui.text.rules import target_text, variant_text

_QUIET_ZONE = 4


class QrCode(Struct):
    """A QR code, as an SVG path to stroke in a square of this `size`."""

    size: int
    path: str


class WordedLobby(Struct):
    about: str
    rules: list[Rule]
    chairs: list[Person | None]
    notes: list[str]
    """A few words on each chair."""
    status: str
    link: str
    qr: QrCode


def word_lobby(lang: Language, lobby: Lobby, link: str) -> WordedLobby:
    rules = lobby.rules
    about = [variant_text(lang, rules), target_text(lang, rules)]
    if lobby.clock:
        about.append(seconds_text(lang, lobby.clock))
    seats, link = range(len(lobby.chairs)), "" if lobby.full else link
    teams = [lang("team {letter}").format(letter=TEAMS[at % 2]) * rules.teams for at in seats]
    watching = lang("Watching: {count}").format(count=lobby.watchers) * bool(lobby.watchers)
    return WordedLobby(
        about=" · ".join(about),
        rules=lobby_rules(lang, lobby),
        chairs=[seated(lang, lobby, at) for at in seats],
        notes=[
            " · ".join(filter(None, [*chair_notes(lang, lobby, at), teams[at]])) for at in seats
        ],
        status=f"{lobby_status(lang, lobby)} {watching}".rstrip(),
        link=link,
        qr=_code(link),
    )


@lru_cache(maxsize=64)
def _code(link: str) -> QrCode:
    """Making one takes milliseconds, and a lobby is worded again at every change."""
    if not link:
        return QrCode(0, "")
    matrix, strokes = segno.make_qr(link).matrix, []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        runs = (
            f"{'h' if dark else 'm'}{len(list(run))}{'' if dark else ' 0'}"
            for dark, run in groupby(row)
        )
        strokes.append(f"M{_QUIET_ZONE} {y}.5{''.join(runs)}")
    return QrCode(len(matrix) + 2 * _QUIET_ZONE, "".join(strokes))
