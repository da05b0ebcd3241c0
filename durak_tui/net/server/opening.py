"""The setup of a table that a club is asked to open, within what its asker may have."""

from msgspec.structs import replace

from durak_tui.match import seating
from durak_tui.match.seating import Listen, TableSetup
from durak_tui.net.server.desk import Desk
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Stage
from durak_tui.storage.archive import MOST_TABLES
from durak_tui.storage.members import Member

MOST_CHALLENGES = 10
"""Those of one member that wait for an answer, and as many listed tables."""


def setup_for(request: wire.Open, member: Member | None, desk: Desk, listen: Listen) -> TableSetup:
    """It waits for the disk. Raises NetError or FileError."""
    if not member and (request.listed or request.challenge or desk.members.closed):
        raise NetError(NetErrorCode.MEMBERS_ONLY)
    plan = replace(request.plan, name=member.name) if member else request.plan
    bots, number = seating.built_in_bots(), member.id if member else None
    setup = seating.planned(plan, listen, bots, automatic=request.automatic, member=number)
    deals = setup.deals_itself or request.deal or bool(request.challenge)
    setup = replace(setup, listed=request.listed, deals_itself=deals)
    if not member:
        return setup
    tables = desk.archive.setups(member.id)
    # Challenges from others are not counted, or those could use up a member's room.
    own = [
        (each, stage)
        for each, stage in tables
        if each.organiser == member.id or each.seat_of_member(member.id) is not None
    ]
    lobbies = [each for each, stage in own if stage is Stage.WAITING]
    challenges = sum(each.challenged not in (None, member.id) for each in lobbies)
    listed = sum(each.listed for each in lobbies)
    if (
        len(own) >= MOST_TABLES
        or (request.challenge and challenges >= MOST_CHALLENGES)
        or (request.listed and listed >= MOST_CHALLENGES)
    ):
        raise NetError(NetErrorCode.TOO_MANY_GAMES)
    if not request.challenge:
        return setup
    other = desk.members.by_name(request.challenge)
    if not other or other.id == member.id:
        raise NetError(NetErrorCode.NO_SUCH_MEMBER)
    if None not in setup.sitters:
        raise NetError(NetErrorCode.BAD_PLAN)
    return replace(setup, challenged=other.id)
