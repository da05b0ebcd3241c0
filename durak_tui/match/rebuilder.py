"""A seat's own record of a series, made only from what it was told."""

import datetime

from msgspec.structs import astuple

from durak_tui.engine.bout import advance
from durak_tui.engine.events import BoutEnded, Dealt, Moved, RoundEnded, RoundEvent, known_to
from durak_tui.engine.knowledge import moved
from durak_tui.engine.rules import Rules
from durak_tui.match.new_series import new_seed
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.messages import Began, Update
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import STAND_IN, Header, Player
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay, RoundRecord


class ReplayRebuilder:
    """Follows one seat's updates, and holds the host to what it has told."""

    def __init__(self) -> None:
        self.replay: Replay | None = None
        """The finished rounds, as set-ups under a seed of its own. None before the first update."""
        self._round: list[RoundEvent] = []

    def see(self, update: Update) -> bool:
        """Whether `replay` has changed. Raises NetError if a round is not the one that was seen."""
        changed = False
        for event in update.events:
            if isinstance(event, Began):
                players = tuple(Player(each.name, each.bot) for each in update.now.players)
                self.replay = before_the_deal(update.now.view.rules, players)
                self._round, changed = [], True
            elif self.replay is None:
                break
            elif isinstance(event, RoundEnded):
                self._add(self.replay, event, update.now.seat)
                self._round, changed = [], True
            elif isinstance(event, Dealt | Moved | BoutEnded):
                self._round.append(event)
        if self.replay is None:
            raise NetError(NetErrorCode.GARBLED)
        return changed

    def _add(self, replay: Replay, ended: RoundEnded, seat: int) -> None:
        before = len(replay.lines)
        try:
            replay.add(ended.setup)
            for move in ended.moves:
                replay.play(move)
            honest = not replay.current and _fits(self._round, replay.rounds[-1], seat)
        except ReplayFileError:
            honest = False
        if not honest:
            replay.truncate(before)
            raise NetError(NetErrorCode.FILE_DIFFERS)

    def accept(self, text: str) -> Replay:
        """Take the host's file as `replay`. Raises NetError unless it is what was seen."""
        try:
            theirs, ours = read_bytes(text.encode()), self.replay
        except ReplayFileError:
            raise NetError(NetErrorCode.FILE_DIFFERS) from None
        if not (ours and theirs.finished and _table(ours) == _table(theirs)):
            raise NetError(NetErrorCode.FILE_DIFFERS)
        if rounds_played(ours) != rounds_played(theirs):
            raise NetError(NetErrorCode.FILE_DIFFERS)
        self.replay = theirs
        return theirs


def rounds_played(replay: Replay) -> list[object]:
    """The cards and moves of each round, alike whether it is written as a deal or a set-up."""
    return [(astuple(record.layout), record.moves) for record in replay.rounds]


def _table(replay: Replay) -> object:
    return replay.header.rules, [player.name for player in replay.header.players]


def before_the_deal(rules: Rules, players: tuple[Player, ...]) -> Replay:
    """A series under a seed that stands in for the host's. Its bots need not run here."""
    seed, today = STAND_IN + new_seed(), datetime.date.today()
    return Replay.new(Header(version=1, seed=seed, rules=rules, players=players, date=today))


def _fits(told: list[RoundEvent], record: RoundRecord, seat: int) -> bool:
    """Whether `record` deals and draws the cards, and makes the moves, that `seat` was `told`."""
    state, deal = record.start, told[0] if told else None
    if not isinstance(deal, Dealt) or (deal.trump, deal.attacker) != (state.trump, state.attacker):
        return False
    if any(hand not in (None, held) for hand, held in zip(deal.hands, state.hands, strict=False)):
        return False
    expected: list[RoundEvent] = []
    for number, move in enumerate(record.moves, record.moves_before + 1):
        before, state = state, advance(state, move)
        expected += (known_to([seat], event) for event in moved(number, before, move, state))
    return told[1:] == expected
