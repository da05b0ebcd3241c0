"""The game in the viewer: how much of it may be seen, and where a change to it is saved."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from durak_tui.files.errors import FileError
from durak_tui.match.open_replay import annotate
from durak_tui.replay.edits import Edit
from durak_tui.replay.lines import Annotation
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.seedless import without_seed
from durak_tui.replay.timeline import Timeline
from durak_tui.replay.tree import Outline, Tree
from durak_tui.review.client import RememberingClient
from durak_tui.storage.games import save_new
from durak_tui.storage.played import record_a_look
from durak_tui.text.plain import clean, sentence
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.common.shell import Shell

Annotate = Callable[[int, tuple[Annotation, ...]], Awaitable[None]]
"""Takes a place on the timeline, and all the notes and variations that it is to have."""


class LiveGame(NamedTuple):
    """The table under the viewer, at which the game is being played."""

    seat: int
    """The only one whose view of the round in progress may be shown."""
    annotate: Annotate | None = None
    client: RememberingClient | None = None
    """It has been grading the game as it went."""


class ViewedGame:
    def __init__(
        self, replay: Replay, path: Path | None, seat: int | None, table: LiveGame | None = None
    ) -> None:
        self._show(Timeline(replay))
        self.path = path
        """The file that holds it. A share code, the notation or a salvaged file has none."""
        self.seat = seat
        """The user's own, if that is known."""
        self.table = table
        self.unsaved = False
        """Whether it has changes that no file has."""
        self._looked = False

    def _show(self, timeline: Timeline) -> None:
        self.timeline, self.tree, self.outline = timeline, Tree(timeline), Outline(timeline)

    @property
    def replay(self) -> Replay:
        return self.timeline.replay

    @property
    def in_play(self) -> bool:
        """Whether the series goes on, so that its seed and hidden cards must not get out."""
        return self.table is not None and not self.replay.finished

    def is_secret(self, record: RoundRecord) -> bool:
        """Whether a round is the one that is being played."""
        return self.in_play and not self.replay.record(record.start.number).end.over

    def looked(self, shell: Shell, record: RoundRecord) -> None:
        """More of a round is shown than the user's seat knows. If it goes on, that is help."""
        if self._looked or self.replay.record(record.start.number).end.over:
            return
        self._looked = True
        try:
            if record_a_look(self.replay, self.path):
                shell.tell(
                    shell.lang("This round is not over, so it now counts as having had help.")
                )
        except FileError as error:
            shell.tell(shell.explain(error), error=True)

    def change(self, screen: BaseScreen, edit: Edit) -> None:
        """Make and save an edit or, the first time that it cannot be saved, offer a copy.

        Raises ReplayFileError if it goes past a limit of the file, and then changes nothing.
        """
        place, lang = edit.address.place, screen.lang
        why = lang("This game has no file to save your changes in.")
        if self.path and not (self.table or self.unsaved):
            try:
                saved = annotate(self.path, self.replay, place, *edit.annotations)
                self._show(self.timeline if saved is self.replay else Timeline(saved))
                return
            except FileError as error:
                why = sentence(screen.shell.explain(error))
        self.timeline.annotate(place, edit.annotations)
        self._show(self.timeline)
        if self.table and self.table.annotate:
            screen.app.run_worker(self.table.annotate(place, edit.annotations))
        elif not self.unsaved:
            self.unsaved = True
            options = [(lang("Save a copy in the library"), True), (lang("Not now"), False)]
            screen.menu(lang("Not saved"), options, partial(self._answered, screen), why)

    def _answered(self, screen: BaseScreen, save: bool | None) -> None:
        if save:
            self.save_copy(screen)

    def save_copy(self, screen: BaseScreen) -> None:
        """Go on in a new file of the library."""
        copy = without_seed(self.replay) if self.in_play else self.replay
        try:
            with closing(save_new(copy)) as saved:
                self._show(saved.timeline)
                self.path, self.table, self.unsaved = saved.path, None, False
            screen.shell.tell(screen.lang("Saved as {path}").format(path=clean(str(self.path))))
        except FileError as error:
            screen.shell.tell(screen.shell.explain(error), error=True)
        screen.redraw()
