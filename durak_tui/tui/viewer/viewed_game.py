"""The game in the viewer: how much of it may be seen, and where a note on it goes."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from durak_tui.files.errors import FileError
from durak_tui.match.open_replay import annotate
from durak_tui.replay.lines import MAX_NOTE
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Position, Timeline
from durak_tui.storage.games import save_new
from durak_tui.storage.played import record_a_look
from durak_tui.text.plain import clean
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.common.shell import Shell

AddNote = Callable[[int, str], Awaitable[None]]
"""Takes a place on the timeline, and the note."""


class LiveGame(NamedTuple):
    """The table under the viewer, at which the game is being played."""

    seat: int
    """The only one whose view of the round in progress may be shown."""
    add_note: AddNote | None


@dataclass
class ViewedGame:
    timeline: Timeline
    path: Path | None
    """The file that holds it. A share code or a salvaged file has none."""
    seat: int | None
    """The user's own, if that is known."""
    table: LiveGame | None = None
    _looked: bool = False

    @property
    def replay(self) -> Replay:
        return self.timeline.replay

    @property
    def in_play(self) -> bool:
        """Whether the series goes on, so that its seed and hidden cards must not get out."""
        return self.table is not None and not self.replay.finished

    def is_secret(self, record: RoundRecord) -> bool:
        """Whether a round is the one that is being played."""
        return self.in_play and not record.end.over

    def looked(self, shell: Shell, record: RoundRecord) -> None:
        """More of a round is shown than the user's seat knows. If it goes on, that is help."""
        if record.end.over or self.table or self._looked:
            return
        self._looked = True
        try:
            if record_a_look(self.replay, self.path):
                shell.tell(
                    shell.lang("This round is not over, so it now counts as having had help.")
                )
        except FileError as error:
            shell.tell(shell.explain(error), error=True)

    @property
    def takes_notes(self) -> bool:
        return self.table is None or self.table.add_note is not None

    def with_note(self, index: int, text: str) -> Replay:
        """A copy of the game. Raises ReplayFileError."""
        copy = self.replay.prefix(len(self.replay.lines))
        copy.insert_note(self.timeline.lines_through(self.timeline[index]), text)
        return copy

    def save_note(self, index: int, text: str) -> Path | None:
        """For a game at no table. Returns the new file if it needed one. Raises FileError."""
        if self.path:
            self.timeline = Timeline(annotate(self.path, self.replay, index, text))
            return None
        with closing(save_new(self.with_note(index, text))) as open_replay:
            self.timeline, self.path = open_replay.timeline, open_replay.path
        return self.path


def ask_for_note(screen: BaseScreen, viewed: ViewedGame, position: Position) -> None:
    lang, index = screen.lang, position.index

    def add(text: str) -> None:
        if viewed.table and viewed.table.add_note:
            screen.run_worker(hand_over(viewed.table.add_note, text, viewed.with_note(index, text)))
        elif made := viewed.save_note(index, text):
            screen.shell.tell(lang("Saved as {path}").format(path=clean(str(made))))

    async def hand_over(add_note: AddNote, text: str, noted: Replay) -> None:
        await add_note(index, text)
        viewed.timeline = Timeline(noted)
        screen.redraw()

    asked = lang("A comment on position {number}:").format(number=position.number)
    screen.app.push_screen(Ask(lang("Add a note"), asked, add, most=MAX_NOTE))
