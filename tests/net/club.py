"""Members of a club on loopback, and a calendar that can be moved on."""

import time
from contextlib import contextmanager
from unittest.mock import patch

from durak_tui.net.client.club import call
from durak_tui.net.client.joining import ask_for_table
from durak_tui.net.client.remote_seat import RemoteSeat
from durak_tui.protocol import club, wire
from durak_tui.storage.memberships import Membership
from durak_tui.storage.player_store import PlayerStore
from tests.net.support import first, plan, until
from tests.net.test_playing import resign

DAY = 86_400


@contextmanager
def later(seconds):
    now = time.time
    with patch("time.time", lambda: now() + seconds):
        yield


async def enrol(base, name, code=None):
    signed = await call(base, club.Enrol(name, "test", code), club.SignedIn)
    return Membership(base, signed.secret, signed.name)


def front(member, before=None):
    return call(member, club.GetFront(before), club.FrontPage)


async def open_table(member, table=None, **options):
    request = wire.Open(1, table or plan(), member=member.secret, **options)
    return (await ask_for_table(member.base, request))[0]


async def visit(net, member, link, bot=None):
    """A device with nothing stored but its membership."""
    seat = RemoteSeat(link, PlayerStore())
    seat.membership = member
    net.push_async_callback(seat.aclose)
    await seat.enter()
    await seat.sit(member.name, bot)
    return seat


async def challenge(net, one, other, table=None):
    """Their seats, once the cards are dealt."""
    link = await open_table(one, table, challenge=other.name)
    seats = [await visit(net, one, link)]
    await first(seats[0].lobbies(), lambda lobby: lobby.salted)
    seats.append(await visit(net, other, link))
    for seat in seats:
        await first(seat.updates())
    return seats


async def played(net, loser, winner):
    """The number of a game that the first has resigned."""
    seats = await challenge(net, loser, winner)
    await resign(seats[0])
    for seat in seats:
        await until(seat, lambda now: now.finished)
        await seat.aclose()
    return (await front(winner)).finished[0].id
