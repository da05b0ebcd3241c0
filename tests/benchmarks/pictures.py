"""Pictures of the real app: python -m tests.benchmarks.pictures FOLDER

It remakes the README's screenshot and GIF, and puts each snapshot scene in FOLDER to look at.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import pytest

from durak_tui.export.excerpt import Excerpt
from durak_tui.export.gif import export, paint
from durak_tui.match.new_series import seat_players
from durak_tui.render.canvas import Canvas, Ink
from durak_tui.replay.reader import read_file
from durak_tui.text.language import ENGLISH
from durak_tui.tui.viewer.opening import viewer
from tests.support import ROOT, series
from tests.tui.driver import playing, running
from tests.tui.test_tables import SCENES, scene


def screenshot(user):
    canvas = Canvas(*user.app.size, Ink())
    for y, strip in enumerate(user.screen._compositor.render_strips()):
        x = 0
        for text, style, _control in strip:
            fg = style.color.get_truecolor().hex if style.color else "#cccccc"
            bg = style.bgcolor.get_truecolor(foreground=False).hex if style.bgcolor else "#000000"
            x = canvas.put(
                x, y, text, Ink(*((bg, fg) if style.reverse else (fg, bg)), bool(style.bold))
            )
    return paint(canvas)


async def main(folder):
    async with playing(series(players=seat_players(["human", "medium"], "Ana"), seed="7")) as user:
        while len(user.replay.current.table) < 3 or not user.replay.current.defending:
            await user.make_move()
        screenshot(user).save(ROOT / "docs" / "play.png")
    example = read_file(ROOT / "replays" / "duel.jsonl")
    (ROOT / "docs" / "round.gif").write_bytes(export(Excerpt(ENGLISH, example, round=1)))
    lost = read_file(ROOT / "tests" / "data" / "lost-bout.jsonl")
    async with running(lambda: viewer(lost, review=True)) as user:
        screenshot(user).save(ROOT / "docs" / "story.png")
        await user.press("enter")
        screenshot(user).save(ROOT / "docs" / "review.png")
    for name in SCENES:
        async with scene(name, pytest.MonkeyPatch()) as user:
            screenshot(user).save(folder / f"{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DURAK_TUI_HOME"]:
        asyncio.run(main(Path(sys.argv[1])))
