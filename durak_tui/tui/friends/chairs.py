"""A lobby's seats as rows, and what its opener can do with each."""

from collections.abc import Callable, Iterator
from functools import partial

from durak_tui.present.lobby import TEAMS, chair_notes, seated
from durak_tui.protocol.lobby import Arrangement, Fill, Lobby, Remove, Stage, Swap
from durak_tui.text.language import Language
from durak_tui.text.plain import clip
from durak_tui.text.seating import kind_text
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.form import Field

_LEVELS = ("easy", "medium", "hard", "master")
_NAME_WIDTH = 12


def chair_fields(lang: Language, lobby: Lobby, arrange: Callable[[int], object]) -> Iterator[Field]:
    may_arrange = lobby.yours and lobby.stage is Stage.WAITING
    meaning = lang("Seat a bot here, free the seat or change the order.")
    for seat in range(len(lobby.chairs)):
        name, about = _name(lang, lobby, seat), _about(lang, lobby, seat)
        if may_arrange:
            yield Field(name, about, meaning, partial(arrange, seat), verb=lang("change"))
        else:
            yield Field(f"  {name} · {about}" if about else f"  {name}")


def _name(lang: Language, lobby: Lobby, seat: int) -> str:
    person, team = seated(lang, lobby, seat), TEAMS[seat % 2] * lobby.rules.teams
    return f"{seat + 1}{team} {clip(person.name, _NAME_WIDTH) if person else lang('Free seat')}"


def _about(lang: Language, lobby: Lobby, seat: int) -> str:
    notes = chair_notes(lang, lobby, seat)
    return " · ".join(notes) or lang("ready") * bool(lobby.chairs[seat])


def chair_menu(lang: Language, lobby: Lobby, seat: int) -> Menu[Arrangement]:
    chair = lobby.chairs[seat]
    options: list[tuple[str, Arrangement]] = []
    if chair and chair.bot:
        options.append((lang("Free the seat for a friend"), Remove(seat)))
    if chair is None or chair.bot:
        options += [(kind_text(lang, level), Fill(seat, level)) for level in _LEVELS]
    if seat > 0:
        options.append((lang("Move up"), Swap(seat, seat - 1)))
    if seat + 1 < len(lobby.chairs):
        options.append((lang("Move down"), Swap(seat, seat + 1)))
    if chair and not chair.bot and seat != lobby.opener:
        options.append((lang("Take them off the table"), Remove(seat)))
    return Menu(_name(lang, lobby, seat), options)
