"""The line above the panes, with the round and the score."""

from rich.cells import cell_len

from durak_tui.present.scene import Scoreline
from durak_tui.render.canvas import Canvas
from durak_tui.render.palette import Palette
from durak_tui.text.cards import names
from durak_tui.text.language import Language
from durak_tui.text.log import score_text
from durak_tui.text.plain import clip
from durak_tui.text.rules import target_text


def draw_score_bar(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    scoreline: Scoreline,
    status: str = "",
    alarm: bool = False,
) -> Canvas:
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    right = width - 1 - cell_len(status)
    canvas.put(right, 0, status, page.alarm if alarm else page.faint)
    about = [
        lang("round {number}").format(number=scoreline.round),
        target_text(lang, scoreline.rules),
    ]
    if scoreline.rules.target == scoreline.round == 1:
        about.clear()
    elif len(scoreline.players) > 2 and width < 110:
        about.pop()
    x = canvas.put(1, 0, lang("Durak"), page.accent)
    x = canvas.put(x, 0, "".join(f" · {part}" for part in about), page.faint) + 2
    room = right - x - 2
    for name_width in (20, 12, 8, 6, 4, 3):
        score = score_text(scoreline.score, names(lang, scoreline, name_width), scoreline.rules)
        if cell_len(score) <= room:
            break
    score = clip(score, room)
    canvas.put(x + (room - cell_len(score)) // 2, 0, score, page.text.strong)
    return canvas
