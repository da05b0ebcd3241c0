"""The two ways into the viewer: from a file, and from a table at which a game is being played."""

from pathlib import Path

from durak_tui.replay.record import Replay
from durak_tui.replay.timeline import first_index
from durak_tui.review.client import RememberingClient
from durak_tui.tui.viewer.screen import ViewerScreen
from durak_tui.tui.viewer.viewed_game import Annotate, LiveGame, ViewedGame


def viewer(
    replay: Replay,
    path: Path | None = None,
    index: int = 0,
    *,
    review: bool = False,
    spoilers: bool = True,
    seat: int | None = None,
) -> ViewerScreen:
    """A `review` opens on the story if `index` is a deal, and else on that move's explanation.

    `seat` is the user's own. With no `path`, as for a salvaged file, a change offers a copy.
    """
    path = path if replay.rounds and not replay.from_code else None
    people = replay.header.people
    view = None
    if (people and not (replay.finished or replay.header.is_study)) or not spoilers:
        view = seat if seat is not None else people[0] if people else 0
    viewed = ViewedGame(replay.dealt(), path, seat)
    return ViewerScreen(viewed, index, view, review=review, spoilers=spoilers)


def look_back(
    replay: Replay,
    seat: int | None,
    path: Path | None = None,
    annotate: Annotate | None = None,
    client: RememberingClient | None = None,
    *,
    shared: bool = False,
) -> ViewerScreen:
    """The story of the last finished round or, if there is none, the position now.

    It shows a copy, so the game may go on meanwhile. Of a round in progress it shows only what
    `seat` knows; a watcher has no seat. At a `shared` keyboard every person's play is reviewed.
    Raises ReplayFileError if there is no round at all.
    """
    replay.record(1)
    copy, table = replay.prefix(len(replay.lines)), LiveGame(seat or 0, annotate, client)
    viewed = ViewedGame(copy, path, None if shared else seat, table)
    over = [record for record in replay.rounds if record.end.over]
    index = first_index(over[-1]) if over else len(viewed.timeline) - 1
    return ViewerScreen(viewed, index, None, review=bool(over), spoilers=True)
