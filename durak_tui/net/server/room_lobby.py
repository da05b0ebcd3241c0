"""A table as one visitor finds it, with what they may ask for."""

import time

from durak_tui.net.server.claims import SeatClaim
from durak_tui.net.server.visitors import Visitor, Visitors
from durak_tui.protocol.lobby import (
    Chair,
    Claimed,
    ClaimSeat,
    Handover,
    Lobby,
    NewLink,
    Private,
    Regroup,
    Stage,
    TakeOver,
    Vouch,
)
from durak_tui.protocol.messages import IDLE_AFTER, STAND_IN_AFTER, Say, is_slow
from durak_tui.storage.open_table import OpenTable

_MOST_LINKS = 50


def opener_replaceable_at(table: OpenTable, visitors: Visitors, seen: float) -> float | None:
    """When another may take a lobby over from an opener who was last `seen`. Never at `host`."""
    setup = table.setup
    if not table.served or table.stage is not Stage.WAITING or is_slow(setup.clock):
        return None
    if not visitors.holder(setup.opener_secret):
        return seen + STAND_IN_AFTER
    return None if None in setup.sitters else seen + IDLE_AFTER


def lobby_for(
    visitor: Visitor,
    table: OpenTable,
    visitors: Visitors,
    claim: SeatClaim | None,
    opener_seen: float,
) -> Lobby:
    setup, replay, stage = table.setup, table.open_replay.replay, table.stage
    seat = setup.seat_of(visitor.secret)
    own = None if seat is None else setup.sitters[seat]
    chairs = tuple(
        Chair(
            each.name, each.bot, not (each.bot or visitors.holder(each.secret)), bool(each.member)
        )
        if each
        else None
        for each in setup.sitters
    )
    claimed = None
    if claim and (wanted := setup.seat_of(claim.lost)) is not None:
        claimed = Claimed(wanted, claim.granting is not None, claim.secret == visitor.secret)
    opens = seat == setup.opener
    due = opener_replaceable_at(table, visitors, opener_seen)
    unled = table.served and not visitors.holder(setup.opener_secret)
    may = {
        Say: own and stage is Stage.WAITING,
        NewLink: opens and len(setup.later_codes) < _MOST_LINKS,
        Private: opens,
        TakeOver: own and not opens and due is not None and time.monotonic() >= due,
        Regroup: own and stage is Stage.OVER and (opens or unled),
        Handover: own and not own.member and (table.served or not opens),
        ClaimSeat: not own
        and any(chair and chair.away and not chair.member for chair in chairs)
        and bool(visitors.seated())
        and not (claim and visitors.holder(claim.secret)),
        Vouch: own and claim and not claim.granting and visitor.secret not in claim.agreed,
    }
    return Lobby(
        rules=replay.header.rules,
        clock=setup.clock,
        chairs=chairs,
        opener=setup.opener,
        watchers=visitors.watchers,
        stage=stage,
        you=visitors.role(visitor),
        may=tuple(str(kind.__struct_config__.tag) for kind, allowed in may.items() if allowed),
        code=setup.link_code,
        watching=tuple(each.name for each in visitors if each.watching and each.name),
        private=setup.private,
        chat=setup.chat if own or visitor.watching else (),
        score=replay.series.score if stage is Stage.OVER else None,
        claim=claimed,
        handover=visitor.handover,
        commitment=table.commitment,
        series=setup.series + (stage is not Stage.PLAYING),
        salted=bool(own and own.salt)
        if stage is Stage.WAITING
        else seat in dict(setup.standing.salts),
    )
