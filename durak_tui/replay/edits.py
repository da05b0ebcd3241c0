"""Changes to the notes and variations of a tree. Each is a value, which changes nothing itself."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from durak_tui.engine.moves import Move
from durak_tui.replay.lines import Annotation, Note, Variation
from durak_tui.replay.tree import Address, Tree, Turn, split

_Change = Callable[[list[Annotation]], object]
"""Alters the annotations of one position, in place."""


class Edit(NamedTuple):
    annotations: tuple[Annotation, ...]
    """All that the game's position at `address.place` is to have."""
    address: Address
    """Where the reader is afterwards."""


def with_moves(tree: Tree, address: Address, moves: Sequence[Move]) -> Edit:
    """`moves` go on with the variation that ends at `address`, or else begin a new one."""
    position = tree[address]
    if address.turns and position.next_move is None:

        def extend(here: list[Annotation]) -> None:
            at = _where(here, Variation)[address.turns[-1].number]
            old = here[at]
            assert isinstance(old, Variation)
            here[at] = Variation((*old.lines, *moves))

        return _edit(tree, address.parent, extend, address.along(len(moves)))
    end = address.into(len(position.variations), len(moves))
    return _edit(tree, address, lambda here: here.append(Variation(tuple(moves))), end)


def without_variation(tree: Tree, address: Address) -> Edit:
    """The innermost variation that `address` is in goes, with all that is in it."""
    number, start = address.turns[-1].number, address.parent
    while start.turns and not start.turns[-1].made:
        start = start.parent
    return _edit(
        tree, address.parent, lambda here: here.pop(_where(here, Variation)[number]), start
    )


def moved_up(tree: Tree, address: Address) -> Edit:
    """The innermost variation, which is not the first, changes places with the one before it."""
    number, made = address.turns[-1]

    def swap(here: list[Annotation]) -> None:
        first, second = _where(here, Variation)[number - 1 : number + 1]
        here[first], here[second] = here[second], here[first]

    return _edit(tree, address.parent, swap, address.parent.into(number - 1, made))


def with_note(tree: Tree, address: Address, number: int | None, text: str) -> Edit:
    """Note `number` of a position gets `text`, or goes if that is empty. None is a new note."""

    def change(here: list[Annotation]) -> None:
        notes = _where(here, Note)
        at = notes[number] if number is not None else notes[-1] + 1 if notes else 0
        here[at : at + (number is not None)] = [Note(text)] * bool(text)

    stays = not address.turns or address.turns[-1].made or text
    return _edit(tree, address, change, address if stays else tree.step(address, -1))


def _where(annotations: Sequence[Annotation], kind: type) -> list[int]:
    return [at for at, each in enumerate(annotations) if isinstance(each, kind)]


def _edit(tree: Tree, address: Address, change: _Change, then: Address) -> Edit:
    annotations = list(tree.timeline[address.place].annotations)
    _change_within(annotations, address.turns, change)
    return Edit(tuple(annotations), then)


def _change_within(annotations: list[Annotation], turns: Sequence[Turn], change: _Change) -> None:
    if not turns:
        change(annotations)
        return
    at = _where(annotations, Variation)[turns[0].number]
    variation = annotations[at]
    assert isinstance(variation, Variation)
    moves, within = split(variation)
    _change_within(within.setdefault(turns[0].made, []), turns[1:], change)
    lines: list[Move | Annotation] = [*within.get(0, ())]
    for made, move in enumerate(moves, 1):
        lines += [move, *within.get(made, ())]
    annotations[at] = Variation(tuple(lines))
