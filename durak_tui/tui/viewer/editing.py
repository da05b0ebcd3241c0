"""Changing the tree from where the playhead stands: moves, notes, and taking a change back."""

from collections.abc import Sequence

from durak_tui.engine.moves import Move
from durak_tui.files.errors import FileError
from durak_tui.replay import edits
from durak_tui.replay.edits import Edit
from durak_tui.replay.lines import MAX_NOTE
from durak_tui.replay.tree import Address
from durak_tui.text.plain import clean, clip, sentence
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.viewed_game import ViewedGame


class Editing:
    """A key's action names one of the methods from `delete` on."""

    def __init__(self, screen: BaseScreen, viewed: ViewedGame, playhead: Playhead) -> None:
        self._screen, self._viewed, self._playhead = screen, viewed, playhead
        self._undos: list[Edit] = []

    def can(self, action: str) -> bool:
        viewed, turns = self._viewed, self._playhead.address.turns
        match action:
            case "delete":
                return bool(turns)
            case "move_up":
                return bool(turns) and turns[-1].number > 0
            case "undo":
                return bool(self._undos)
            case "save":
                return viewed.unsaved or not (viewed.path or viewed.table)
        return True

    def play(self, moves: Sequence[Move], *, in_game: bool = True) -> list[Address]:
        """Follow legal `moves` through the tree, and add those that it lacks as a variation.

        Returns where each leads; none if they could not be added. Unless `in_game`, even the move
        that was played makes a variation.
        """
        tree, way = self._viewed.tree, [self._playhead.address]
        for at, move in enumerate(moves):
            if known := tree.after(way[-1], move, in_game=in_game):
                way.append(known)
                continue
            edit = edits.with_moves(tree, way[-1], moves[at:])
            added = [edit.address.along(-back) for back in range(len(moves) - at)]
            return way[1:] + added[::-1] if self._make(edit) else []
        return way[1:]

    def _make(self, edit: Edit, *, undoable: bool = True) -> bool:
        undo = Edit(self._viewed.timeline[edit.address.place].annotations, self._playhead.address)
        try:
            self._viewed.change(self._screen, edit)
        except FileError as error:
            self._screen.shell.tell(sentence(self._screen.shell.explain(error)), error=True)
            return False
        if undoable:
            here = undo.address.place == edit.address.place
            self._undos.append(undo if here else undo._replace(address=Address(edit.address.place)))
        self._playhead.address = edit.address
        return True

    def delete(self) -> None:
        if self._make(edits.without_variation(self._viewed.tree, self._playhead.address)):
            self._screen.shell.repeats.moved_on()
            self._screen.shell.tell(self._screen.lang("Variation deleted. Press u to undo."))

    def move_up(self) -> None:
        self._make(edits.moved_up(self._viewed.tree, self._playhead.address))

    def undo(self) -> None:
        self._make(self._undos.pop(), undoable=False)

    def save(self) -> None:
        self._viewed.save_copy(self._screen)

    def note(self) -> None:
        """Add a note or, where there are some, choose between that and changing one."""
        lang, notes = self._screen.lang, self._playhead.position.notes
        if not notes:
            self._ask(0)
            return
        options = [(clip(clean(text), 44), at) for at, text in enumerate(notes)]
        options.append((lang("Add a note"), len(notes)))
        self._screen.menu(lang("Change or delete a note"), options, self._ask)

    def _ask(self, number: int | None) -> None:
        if number is None:
            return
        screen, address, position = self._screen, self._playhead.address, self._playhead.position
        lang, old = screen.lang, position.notes[number : number + 1]

        def typed(text: str | None) -> None:
            if text is not None and [text] != list(map(clean, old)):
                which = number if old else None
                self._make(edits.with_note(self._viewed.tree, address, which, text))
                screen.redraw()

        title = lang("Change or delete a note") if old else lang("Add a note")
        asked = lang("A comment on position {number}:").format(number=position.number)
        if old:
            asked = lang("Leave it empty to delete it.")
        screen.app.push_screen(
            Ask(title, asked, str, "".join(old), MAX_NOTE, optional=bool(old)), typed
        )
