"""Carrying out what a visitor asks of a room: a change to the table, or a command in its game."""

import asyncio
import time
from contextlib import suppress
from typing import assert_never

from msgspec.structs import replace

from durak_tui.match import seating
from durak_tui.match.presence import CHAT_KEPT
from durak_tui.net.server.claims import SeatClaim, play_out_round
from durak_tui.net.server.room import Room
from durak_tui.net.server.visitors import Visitor
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_code
from durak_tui.protocol.lobby import (
    Arrangement,
    ClaimSeat,
    Fill,
    Handover,
    NewLink,
    Private,
    Regroup,
    Remark,
    Remove,
    Request,
    Stage,
    Start,
    Swap,
    TakeOver,
    Vouch,
)
from durak_tui.protocol.messages import Command, Rejected, RejectionCause, Say

_TOO_LATE, _NOT_ALLOWED = Rejected(RejectionCause.TOO_LATE), Rejected(RejectionCause.NOT_ALLOWED)


async def carry_out(
    room: Room, visitor: Visitor, command: Command | Arrangement, seen: int = 0
) -> Rejected | None:
    """None means that it was accepted. Raises NetError if a change to the table cannot be saved."""
    if isinstance(command, Arrangement) or not room.match:
        async with room.changing:
            if visitor not in room.visitors:
                return _NOT_ALLOWED
            if isinstance(command, Request):
                allowed = room.lobby_for(visitor).allows(command)
                return await _grant(room, visitor, command) if allowed else _NOT_ALLOWED
            if isinstance(command, Arrangement):
                return await _arrange(room, visitor, command)
            if isinstance(command, Say) and not room.match:
                return await _remark(room, visitor, command)
    seat = room.seat_of(visitor)
    if seat is None or visitor not in room.visitors or not room.match:
        return _NOT_ALLOWED
    room.last_active = time.monotonic()
    return await room.match.runner.seat(seat).send(command, seen)


async def _arrange(
    room: Room, visitor: Visitor, change: Swap | Remove | Fill | Start
) -> Rejected | None:
    if room.seat_of(visitor) != room.setup.opener:
        return _NOT_ALLOWED
    if room.stage is not Stage.WAITING:
        return _TOO_LATE
    if isinstance(change, Start):
        if None in room.setup.sitters:
            return _NOT_ALLOWED
        await room.deal()
    elif setup := seating.arranged(room.setup, change):
        await room.change(setup)
    else:
        return _NOT_ALLOWED
    return None


async def _remark(room: Room, visitor: Visitor, say: Say) -> Rejected | None:
    setup, seat = room.setup, room.seat_of(visitor)
    if seat is None or not (speaker := setup.sitters[seat]):
        return _NOT_ALLOWED
    if cause := room.chat_limit.speak(seat, say, time.monotonic()):
        return Rejected(cause)
    if seat == setup.opener:
        room.opener_seen = time.monotonic()
    remark = Remark(speaker.name, "" if say.phrase else say.text.strip(), say.phrase)
    await room.change(replace(setup, chat=(*setup.chat, remark)[-CHAT_KEPT:]))
    return None


async def _grant(room: Room, visitor: Visitor, request: Request) -> Rejected | None:
    setup, seat = room.setup, room.seat_of(visitor) or 0
    match request:
        case NewLink():
            later = replace(setup, later_codes=(*setup.later_codes, new_code()), barred=())
            await _shut_out(room, later, NetErrorCode.LINK_CHANGED, watchers_only=False)
        case Private(on=True):
            private = replace(setup, private=True)
            await _shut_out(room, private, NetErrorCode.NO_WATCHING, watchers_only=True)
        case Private():
            await room.change(replace(setup, private=False))
        case TakeOver():
            await room.change(replace(setup, opener=seat))
        case Regroup():
            return await _regroup(room, seat)
        case Handover():
            visitor.handover = room.premises.handovers.offer(setup.code, visitor.secret)
            visitor.tell(room.lobby_for(visitor))
        case ClaimSeat(wanted):
            owner = setup.sitters[wanted] if wanted in range(len(setup.sitters)) else None
            if not (owner and owner.secret and not owner.member and room.is_away(wanted)):
                return _NOT_ALLOWED
            room.drop_claim()
            room.claim = SeatClaim(owner.secret, visitor.secret, visitor.member)
            room.show_lobby()
        case Vouch():
            return _vouch(room, visitor, request)
        case _:
            assert_never(request)
    return None


async def _shut_out(
    room: Room, setup: seating.TableSetup, why: NetErrorCode, *, watchers_only: bool
) -> None:
    """They go before the others are told, so that none of them learns a new link."""
    with room.saving():
        await room.table.save_setup(setup)
    for visitor in room.visitors:
        if room.seat_of(visitor) is None and (visitor.watching or not watchers_only):
            room.visitors.send_away(visitor, why)
    if not watchers_only:
        room.drop_claim()
    room.show_lobby()


async def _regroup(room: Room, opener: int) -> Rejected | None:
    if room.match and room.table.open_replay.replay.header.seed != room.table.seed:
        return _TOO_LATE  # A rematch is on its way to the disk.
    await room.stop_match()
    try:
        with room.saving():
            await room.table.regroup(opener)
    except NetError:
        room.begin()
        raise
    room.show_lobby()
    return None


def _vouch(room: Room, visitor: Visitor, vouch: Vouch) -> Rejected | None:
    claim = room.claim
    if not claim or room.setup.seat_of(claim.lost) != vouch.seat:
        return _TOO_LATE
    claim.agreed.add(visitor.secret)
    if not vouch.agree:
        room.drop_claim()
    elif claim.has_all(room.visitors.seated()):
        claim.granting = asyncio.create_task(_readmit(room, claim, vouch.seat))
    room.show_lobby()
    return None


async def _readmit(room: Room, claim: SeatClaim, seat: int) -> None:
    """It is cancelled if the owner of the old secret comes back first."""
    safe = not room.match or await play_out_round(room.match.runner, seat)
    async with room.changing:
        room.claim, setup = None, room.setup
        if safe and setup.seat_of(claim.lost) == seat and setup.seat_of(claim.secret) is None:
            if visitor := room.visitors.holder(claim.secret):
                visitor.stop_relay()
                visitor.watching = False
            member = claim.member.id if claim.member else None
            with suppress(NetError):
                await room.change(seating.resat(setup, seat, secret=claim.secret, member=member))
                if visitor := room.visitors.holder(claim.secret):
                    room.visitors.took_seat(visitor)
                    room.came_or_went(visitor)
        room.show_lobby()
