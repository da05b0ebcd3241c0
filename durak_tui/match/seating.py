"""Who sits where at a hosted table. Each function makes a new `TableSetup`, and changes nothing."""

from collections.abc import Container, Sequence
from hashlib import sha256
from hmac import compare_digest
from typing import Annotated, Literal, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from durak_tui.bots.compiling import has_compiler
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import MAX_PLAYERS, conflict
from durak_tui.match.hooks import ResumeState
from durak_tui.match.new_series import FRIEND, bot_player
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_code, new_secret
from durak_tui.protocol.lobby import (
    SEAT_COUNT,
    Fill,
    Name,
    Plan,
    Remark,
    Remove,
    Seconds,
    Secret,
    Swap,
)
from durak_tui.protocol.messages import Salt, is_slow
from durak_tui.protocol.names import name_key, tidy_name
from durak_tui.replay.lines import DEFAULT_NAME, DEFAULT_NAMES, HUMAN, MAX_NAME, Player

_MOST_BARRED = 20


class Listen(Struct, frozen=True, omit_defaults=True):
    """Where a server listens. By default on every interface, at the first free port from 3636."""

    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    bind: str | None = None
    public_url: str | None = None


class Sitter(Struct, frozen=True, omit_defaults=True):
    """A bot, or a person with the `secret` of their seat."""

    name: Name
    bot: str | None = None
    secret: Secret | None = None
    automatic: bool = False
    salt: Salt | None = None
    """For the first deal."""
    member: int | None = None
    """A member's `secret` never leaves the server: their devices have secrets of their own."""


class TableSetup(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="hosted"):
    """All of a table but its series, which has the rules."""

    version: Literal[1] = 1
    code: str
    sitters: Annotated[tuple[Sitter | None, ...], SEAT_COUNT]
    opener: int
    clock: Seconds | None
    listen: Listen
    bot: str | None = None
    """The bot that plays the host's own seat."""
    standing: ResumeState = ResumeState()
    deal_secret: str | None = None
    """The next series' seed begins with it."""
    series: int = 0
    """How many have been dealt."""
    later_codes: tuple[str, ...] = ()
    """Those of the links that have replaced the first. The table is still known by `code`."""
    barred: tuple[tuple[str, str], ...] = ()
    """The `person_key` and the `name_key` of each guest who was removed."""
    private: bool = False
    chat: tuple[Remark, ...] = ()
    deals_itself: bool = False
    """The cards are dealt as soon as the last person sits down."""
    listed: bool = False
    challenged: int | None = None
    """The member for whom a seat is kept."""
    organiser: int | None = None
    """The member who has opened it without taking a seat."""

    def seat_of_member(self, member: int | None) -> int | None:
        seats = (at for at, each in enumerate(self.sitters) if each and each.member == member)
        return None if member is None else next(seats, None)

    @property
    def link_code(self) -> str:
        return self.later_codes[-1] if self.later_codes else self.code

    def bars(self, secret: str, name: str | None = None) -> bool:
        keys = {person_key(secret), name and name_key(name)}
        return any(keys.intersection(barred) for barred in self.barred)

    @property
    def opener_secret(self) -> str:
        sitter = self.sitters[self.opener] if 0 <= self.opener < len(self.sitters) else None
        return (sitter and sitter.secret) or ""

    def seat_of(self, secret: str) -> int | None:
        for seat, sitter in enumerate(self.sitters):
            if sitter and sitter.secret and compare_digest(sitter.secret, secret):
                return seat
        return None


def person_key(secret: str) -> str:
    """What a person is known by where their secret should not be kept."""
    return sha256(secret.encode()).hexdigest()[:32]


def built_in_bots() -> list[str]:
    """The only bots that a message from the network can name."""
    return [name for name, level in LEVELS.items() if has_compiler() or not level.compiled]


def planned(
    plan: Plan, listen: Listen, bots: Container[str], *, automatic: bool, member: int | None = None
) -> TableSetup:
    """The setup of a new table. Raises NetError if it cannot be played with these `bots`.

    A `member` need not take a seat.
    """
    organised = member is not None and HUMAN not in plan.seats and FRIEND in plan.seats
    known = all(seat in (HUMAN, FRIEND) or seat in bots for seat in plan.seats)
    if not known or not (organised or plan.seats.count(HUMAN) == 1):
        raise NetError(NetErrorCode.BAD_PLAN)
    if problem := conflict(plan.rules, len(plan.seats)):
        raise NetError(NetErrorCode.BAD_PLAN, conflict=problem)
    opener, free = plan.seats.index(FRIEND if organised else HUMAN), (None,) * len(plan.seats)
    setup = TableSetup(
        code=new_code(),
        sitters=free,
        opener=opener,
        clock=plan.clock,
        listen=listen,
        deals_itself=organised or is_slow(plan.clock),
        organiser=member if organised else None,
    )
    if not organised:
        own = Sitter(plan.name, secret=new_secret(), automatic=automatic, member=member)
        setup = seated(setup, opener, own)
    for seat, bot in enumerate(plan.seats):
        if bot not in (HUMAN, FRIEND):
            setup = with_bot(setup, seat, bot)
    return setup


def with_bot(setup: TableSetup, seat: int, bot: str) -> TableSetup:
    """With a bot in `seat`, under a name that no guest here has had."""
    others = (each for at, each in enumerate(setup.sitters) if each and at != seat)
    taken = {*(name_key(each.name) for each in others), *(name for _key, name in setup.barred)}
    names = [bot_player(bot, (seat + step) % MAX_PLAYERS).name for step in range(MAX_PLAYERS)]
    name = next((name for name in names if name_key(name) not in taken), names[0])
    return seated(setup, seat, Sitter(name, bot))


def seated(setup: TableSetup, seat: int, sitter: Sitter | None) -> TableSetup:
    """With `sitter` in `seat`, under a name that nobody else at the table has."""
    sitters = list(setup.sitters)
    sitters[seat] = None
    sitters[seat] = sitter and replace(sitter, name=_distinct(sitter.name, sitters))
    return replace(setup, sitters=tuple(sitters))


def resat(setup: TableSetup, seat: int, **changes: object) -> TableSetup:
    """With those `changes` to whoever is in `seat`."""
    sitters = list(setup.sitters)
    sitters[seat] = (sitter := sitters[seat]) and replace(sitter, **changes)
    return replace(setup, sitters=tuple(sitters))


def _distinct(typed: str, sitters: Sequence[Sitter | None]) -> str:
    name, defaults = tidy_name(typed) or DEFAULT_NAME, DEFAULT_NAMES.values()
    # The default name is always numbered: in a guest's library it would pass for their own.
    taken = {name_key(each) for each in (*defaults, *(s.name for s in sitters if s))}
    first = 1 if name in defaults else 2
    numbered = (f"{name[: MAX_NAME - 2]} {number}" for number in range(first, len(sitters) + 3))
    return next(each for each in (name, *numbered) if name_key(each) not in taken)


def arranged(setup: TableSetup, change: Swap | Remove | Fill) -> TableSetup | None:
    """After the opener's `change`, or None if it cannot be made."""
    seats, sitters = range(len(setup.sitters)), list(setup.sitters)
    if change.seat not in seats:
        return None
    match change:
        case Swap(seat, to):
            if to not in seats:
                return None
            sitters[seat], sitters[to] = sitters[to], sitters[seat]
            opener = {seat: to, to: seat}.get(setup.opener, setup.opener)
            return replace(setup, sitters=tuple(sitters), opener=opener)
        case Remove(seat):
            if seat == setup.opener:
                return None
            if (guest := sitters[seat]) and guest.secret:
                barred = (*setup.barred, (person_key(guest.secret), name_key(guest.name)))
                setup = replace(setup, barred=barred[-_MOST_BARRED:])
            return seated(setup, seat, None)
        case Fill(seat, bot):
            sitter = sitters[seat]
            if bot not in built_in_bots() or (sitter and sitter.bot is None):
                return None
            return with_bot(setup, seat, bot)
        case _:
            assert_never(change)


def players_of(setup: TableSetup) -> tuple[Player, ...]:
    """The players for the replay's header. A free seat has a stand-by name until the deal."""
    return tuple(
        Player(f"{DEFAULT_NAME} {seat + 1}")
        if sitter is None
        else bot_player(sitter.bot, seat, sitter.name)
        if sitter.bot
        else Player(sitter.name)
        for seat, sitter in enumerate(setup.sitters)
    )
