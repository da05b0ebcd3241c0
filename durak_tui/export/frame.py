"""A whole screen of the viewer as one canvas, for the formats that are pictures."""

from durak_tui.export.excerpt import Excerpt
from durak_tui.present.scene import hand_title
from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.hand import draw_hand
from durak_tui.render.log import draw_log
from durak_tui.render.palette import Surface, palette
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.render.table import draw_table
from durak_tui.render.timeline import draw_progress
from durak_tui.replay.timeline import Position, first_index
from durak_tui.text.plain import ASCII, clip

WIDTH, HEIGHT = 80, 24
COLOURS = palette()
_TABLE, _HAND, _LOG = Box(0, 1, 54, 16), Box(0, 17, 54, 6), Box(54, 1, 26, 22)


def frame(excerpt: Excerpt, position: Position) -> Canvas:
    canvas, presenter = Canvas(WIDTH, HEIGHT, COLOURS.page.text), excerpt.presenter
    scene = presenter.scene(position)
    # The log stays within the round, and does not tell what comes next.
    log = presenter.log(position)._replace(
        span=range(first_index(position.record), position.index + 1)
    )
    canvas.paste(
        0, 0, draw_score_bar(WIDTH, 1, COLOURS, excerpt.lang, presenter.scoreline(position))
    )
    table = draw_table(
        *_inside(_TABLE), COLOURS, excerpt.lang, scene, presenter.prompt_bar(position)
    )
    _pane(canvas, _TABLE, COLOURS.felt, excerpt.lang("Table"), table)
    hand = draw_hand(*_inside(_HAND), COLOURS, excerpt.lang, scene.near, scene.trump)
    _pane(canvas, _HAND, COLOURS.felt, hand_title(excerpt.lang, scene.near, own=False), hand)
    _pane(
        canvas,
        _LOG,
        COLOURS.page,
        excerpt.lang("Log"),
        draw_log(*_inside(_LOG), COLOURS, excerpt.lang, log),
    )
    canvas.paste(
        0, HEIGHT - 1, draw_progress(WIDTH, 1, COLOURS, excerpt.lang, excerpt.timeline, position)
    )
    if excerpt.ascii:
        canvas.chars = [[cell.translate(ASCII) for cell in row] for row in canvas.chars]
    return canvas


def seconds_on(position: Position) -> float:
    """How long an animation stays on a position."""
    if position.state.over or position.offset == 0:
        return 2.5
    return 1.2 if position.ends_bout else 0.7


def _inside(box: Box) -> tuple[int, int]:
    return box.width - 2, box.height - 2


def _pane(canvas: Canvas, box: Box, surface: Surface, title: str, content: Canvas) -> None:
    canvas.outline(box, surface.faint)
    canvas.put(box.x + 2, box.y, f" {clip(title, box.width - 6)} ", surface.text.strong)
    canvas.paste(box.x + 1, box.y + 1, content)
