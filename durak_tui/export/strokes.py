"""Box-drawing characters as lines, which join up whatever the font. Units are a cell's sides."""

Line = tuple[tuple[float, float], ...]

_ACROSS: Line = ((0, 0.5), (1, 0.5))
_DOWN: Line = ((0.5, 0), (0.5, 1))


def _corner(x: float, y: float) -> Line:
    """From the middle of a cell's side at `x`, round to the middle of that at `y`."""
    across, down = x - 0.5, y - 0.5
    bend = ((1, 0), (0.62, 0.04), (0.29, 0.15), (0.08, 0.31), (0, 0.5), (0, 1))
    return tuple((0.5 + across * a, 0.5 + down * d) for a, d in bend)


STROKES: dict[str, tuple[tuple[Line, int], ...]] = {
    "─": ((_ACROSS, 1),),
    "━": ((_ACROSS, 3),),
    "│": ((_DOWN, 1),),
    "╌": ((((0.2, 0.5), (0.8, 0.5)), 1),),
    "╎": ((((0.5, 0.1), (0.5, 0.4)), 1), (((0.5, 0.6), (0.5, 0.9)), 1)),
    "┼": ((_ACROSS, 1), (((0.5, 0.25), (0.5, 0.75)), 1)),
    "┿": ((_ACROSS, 3), (((0.5, 0.25), (0.5, 0.75)), 1)),
    "╭": ((_corner(1, 1), 1),),
    "╮": ((_corner(0, 1), 1),),
    "╰": ((_corner(1, 0), 1),),
    "╯": ((_corner(0, 0), 1),),
    "▒": ((((0, 0), (1, 0.5), (0, 1)), 1), (((1, 0), (0, 0.5), (1, 1)), 1)),
}
"""Each character's lines, with their thickness."""
