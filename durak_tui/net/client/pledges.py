"""A guest's side of a deal that can be checked: the commitments that it saw, and its salts."""

from contextlib import suppress

from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.protocol.fair_deal import DealCheck, Pledge, check_deal, commitment_to, new_salt
from durak_tui.protocol.lobby import Lobby, Stage
from durak_tui.replay.record import Replay
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import keep_pledge

_KEPT = 5


class Pledges:
    """They are stored with the seat. The first commitment seen for a series is the one to hold."""

    def __init__(self, files: PlayerStore) -> None:
        self._files = files

    @property
    def _known(self) -> dict[int, Pledge]:
        return dict(self._files.seat.pledges if self._files.seat else ())

    async def note(self, lobby: Lobby) -> None:
        if lobby.commitment and lobby.series not in self._known and self._files.seat:
            await self._store(lobby.series, Pledge(lobby.commitment))

    async def salt_for(self, lobby: Lobby) -> str | None:
        """The salt to send for the next series, which is stored first.

        None if there is no commitment, or another of the player's devices has given one.
        """
        await self.note(lobby)
        pledge = self._known.get(lobby.series)
        if pledge and not (pledge.salt or lobby.salted):
            await self._store(lobby.series, pledge := Pledge(pledge.commitment, new_salt()))
        return pledge.salt if pledge else None

    async def check(self, replay: Replay, lobby: Lobby | None) -> DealCheck | None:
        """With no `lobby`, it is an earlier series. None if no commitment to it was seen."""
        seed, known = replay.header.seed, self._known
        if lobby:
            pledge = known.get(lobby.series - (lobby.stage is not Stage.PLAYING))
        else:
            pledge = next((p for p in known.values() if p.commitment == commitment_to(seed)), None)
        if not pledge:
            return None
        with suppress(FileError):
            await on_disk(lambda: keep_pledge(seed, pledge))
        return check_deal(replay, pledge)

    async def _store(self, series: int, pledge: Pledge) -> None:
        pledges = tuple((self._known | {series: pledge}).items())[-_KEPT:]
        await on_disk(lambda: self._files.change_seat(pledges=pledges))
