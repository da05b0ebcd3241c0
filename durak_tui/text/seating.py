"""Who sits at a table: the names that nobody has typed, and the seats in a few words."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from durak_tui.match.new_series import FRIEND, seat_players
from durak_tui.replay.lines import DEFAULT_NAME, DEFAULT_NAMES, HUMAN, Player
from durak_tui.text.cards import level_name
from durak_tui.text.language import Language


def named_players(lang: Language, seats: Sequence[str], own_name: str) -> tuple[Player, ...]:
    """As `seat_players`, with the names that it makes up for people in the user's language."""

    def translated(player: Player, seat: int) -> str:
        made_up = player.name == f"{DEFAULT_NAME} {seat + 1}" and seats[seat] == HUMAN
        return f"{DEFAULT_NAMES[lang.code]} {seat + 1}" if made_up else player.name

    players = enumerate(seat_players(seats, own_name))
    return tuple(replace(player, name=translated(player, seat)) for seat, player in players)


def kind_text(lang: Language, kind: str) -> str:
    """Who has a seat, other than a person at this keyboard."""
    if kind == FRIEND:
        return lang("a friend")
    return lang("bot: {level}").format(level=level_name(lang, kind))


def seats_text(lang: Language, seats: Sequence[str]) -> str:
    """Such as "2 people, 2 bots: easy, hard". One person goes without saying."""
    kinds = Counter(seat.partition(":")[0] for seat in seats)
    people = kinds.pop(HUMAN, 0) + kinds.pop(FRIEND, 0)
    parts = [lang.plural("{n} person", "{n} people", people)] if people > 1 else []
    if kinds:
        levels = ", ".join(level_name(lang, level) for level in kinds)
        parts.append(f"{lang.plural('{n} bot', '{n} bots', kinds.total())} ({levels})")
    return ", ".join(parts)
