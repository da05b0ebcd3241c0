"""The log of a game with its variations, as a tree."""

from typing import NamedTuple

from durak_tui.present.recorded.presenter import Narrator, ReplayPresenter
from durak_tui.present.scene import Log, LogStep
from durak_tui.replay.tree import Address, Outline, Tree
from durak_tui.text.log import LogEntry
from durak_tui.text.plain import clean


def variation_entries(narrator: Narrator, tree: Tree, address: Address) -> list[LogEntry]:
    """A variation's position in brief: its move, how the round ends, and its notes."""
    position = tree[address]
    if not address.turns[-1].made:
        return [LogEntry("note", clean(note)) for note in position.notes or ["…"]]
    return [each for each in narrator.entries(position) if each.kind in ("move", "result", "note")]


def opens_variation(tree: Tree, address: Address) -> bool:
    """Whether it is the first position of its variation to be listed."""
    made = address.turns[-1].made
    return not made or (made == 1 and not tree[address.along(-1)].notes)


class TreeLog(NamedTuple):
    """Its places are the rows of the outline."""

    presenter: ReplayPresenter
    tree: Tree
    outline: Outline

    def log(self, address: Address, through: int) -> Log:
        """A log that hides the moves to come still lists the game up to the place `through`."""
        whole = self.presenter.log(self.tree.timeline[address.place])
        row = self.outline.row_of(address)
        end = self.outline.row_of(Address(max(whole.span.stop, through + 1)))
        return Log(self, range(end), whole.moves, row, row)

    def step(self, place: int) -> LogStep:
        address = self.outline[place]
        if not address.turns:
            return self.presenter.step(address.place)._replace(target=address)
        entries = variation_entries(self.presenter.narrator, self.tree, address)
        opens = opens_variation(self.tree, address)
        return LogStep(self.tree[address].number, entries, len(address.turns), opens, address)
