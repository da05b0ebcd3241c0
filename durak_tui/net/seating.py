"""Who sits where at a hosted table. Each function makes new keys, and changes nothing."""

from collections.abc import Container, Sequence
from typing import assert_never

from msgspec.structs import replace

from durak_tui.bots.compiling import has_compiler
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import conflict
from durak_tui.home.settings import DEFAULT_NAMES
from durak_tui.home.tables import Listen, Sitter, TableSetup
from durak_tui.net.links import new_code, new_secret
from durak_tui.play.seating import FRIEND, bot_player
from durak_tui.replay.lines import DEFAULT_NAME, HUMAN, MAX_NAME, Player
from durak_tui.table.lobby import Fill, Plan, Remove, Swap
from durak_tui.table.trouble import NetError, Trouble


def built_in_bots() -> list[str]:
    """The only bots that a message from the network can name."""
    return [name for name, level in LEVELS.items() if has_compiler() or not level.compiled]


def planned(plan: Plan, listen: Listen, bots: Container[str], *, automatic: bool) -> TableSetup:
    """The keys of a new table. Raises NetError if it cannot be played with these `bots`."""
    known = all(seat in (HUMAN, FRIEND) or seat in bots for seat in plan.seats)
    if not known or plan.seats.count(HUMAN) != 1:
        raise NetError(Trouble.BAD_PLAN)
    if problem := conflict(plan.rules, len(plan.seats)):
        raise NetError(Trouble.BAD_PLAN, conflict=problem)
    opener, free = plan.seats.index(HUMAN), (None,) * len(plan.seats)
    keys = TableSetup(code=new_code(), sitters=free, opener=opener, clock=plan.clock, listen=listen)
    keys = seated(keys, opener, Sitter(plan.name, secret=new_secret(), automatic=automatic))
    for seat, bot in enumerate(plan.seats):
        if bot not in (HUMAN, FRIEND):
            keys = seated(keys, seat, Sitter(bot_player(bot, seat).name, bot))
    return keys


def seated(keys: TableSetup, seat: int, sitter: Sitter | None) -> TableSetup:
    """With `sitter` in `seat`, under a name that nobody else at the table has."""
    sitters = list(keys.sitters)
    sitters[seat] = None
    sitters[seat] = sitter and replace(sitter, name=_distinct(sitter.name, sitters))
    return replace(keys, sitters=tuple(sitters))


def _distinct(typed: str, sitters: Sequence[Sitter | None]) -> str:
    name, defaults = " ".join(typed.split()) or DEFAULT_NAME, DEFAULT_NAMES.values()
    # The default name is always numbered: in a guest's library it would pass for their own.
    taken = {each.casefold() for each in (*defaults, *(s.name for s in sitters if s))}
    first = 1 if name in defaults else 2
    numbered = (f"{name[: MAX_NAME - 2]} {number}" for number in range(first, len(sitters) + 3))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)


def arranged(keys: TableSetup, change: Swap | Remove | Fill) -> TableSetup | None:
    """After the opener's `change`, or None if it cannot be made."""
    seats, sitters = range(len(keys.sitters)), list(keys.sitters)
    if change.seat not in seats:
        return None
    match change:
        case Swap(seat, to):
            if to not in seats:
                return None
            sitters[seat], sitters[to] = sitters[to], sitters[seat]
            opener = {seat: to, to: seat}.get(keys.opener, keys.opener)
            return replace(keys, sitters=tuple(sitters), opener=opener)
        case Remove(seat):
            return None if seat == keys.opener else seated(keys, seat, None)
        case Fill(seat, bot):
            sitter = sitters[seat]
            if bot not in built_in_bots() or (sitter and sitter.bot is None):
                return None
            return seated(keys, seat, Sitter(bot_player(bot, seat).name, bot))
        case _:
            assert_never(change)


def players_of(keys: TableSetup) -> tuple[Player, ...]:
    """The players for the replay's header. A free seat has a stand-by name until the deal."""
    return tuple(
        Player(f"{DEFAULT_NAME} {seat + 1}")
        if sitter is None
        else bot_player(sitter.bot, seat, sitter.name)
        if sitter.bot
        else Player(sitter.name)
        for seat, sitter in enumerate(keys.sitters)
    )
