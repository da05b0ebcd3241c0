"""The review: the graph of a seat's chance, and what is said of a move or a round."""

from collections.abc import Container, Iterator, Sequence

from durak_tui.engine.moves import Move
from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.palette import Palette
from durak_tui.render.prose import draw_message
from durak_tui.render.sheet import Part
from durak_tui.render.timeline import LABEL_WIDTH, round_track
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import Option
from durak_tui.text import review as words
from durak_tui.text.language import Language
from durak_tui.text.plain import clip
from durak_tui.text.story import StoryPart

_BARS = " ▁▂▃▄▅▆▇█"


def draw_graph(
    width: int,
    height: int,
    palette: Palette,
    lang: Language,
    position: Position,
    name: str,
    curve: Sequence[float | None],
    errors: Sequence[int],
    spoilers: bool,
) -> Canvas:
    """Bars over the round's track, marked at the places of the seat's `errors`."""
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    track = round_track(width, position, spoilers)
    last = track.last if spoilers else position.index
    canvas.put(1, 0, clip(lang("{name}'s chance").format(name=name), LABEL_WIDTH - 1), page.text)
    canvas.put(1, 1, _chance_text(curve[position.offset], position.state.over), page.text.strong)
    canvas.put(LABEL_WIDTH - 5, height // 2, "50%▔▔", page.faint)
    wrong, here = {track.column(at) for at in errors if at <= last}, track.column(position.index)
    columns = range(track.left, track.column(last) + 1)
    chances = [curve[min(track.place(x), last) - track.first] for x in columns]
    eighths = [0 if each is None else max(round(each * 8 * height), 1) for each in chances]
    inks = dict.fromkeys(wrong, page.alarm._replace(bold=False)) | {here: page.text}
    for y in range(height):
        bars = "".join(_BARS[min(max(each - 8 * (height - 1 - y), 0), 8)] for each in eighths)
        canvas.put(track.left, y, bars, palette.graph)
        for x, ink in inks.items():
            canvas.put(x, y, bars[x - track.left], ink)
    for x, level in zip(columns, eighths, strict=True):
        if level <= 4 * height:  # The line at a half lies on the floor of the row above it.
            canvas.put(x, height // 2 - 1, "_", page.text if x == here else page.faint)
    for x in wrong:
        canvas.put(x, 0, "▼", page.alarm)
    canvas.target(Box(track.left, 0, track.width, height), track)
    return canvas


def _chance_text(chance: float | None, over: bool) -> str:
    return "…" if chance is None else f"{'≈' * (not over and 0 < chance < 1)}{chance:.0%}"


def candidate_parts(
    lang: Language, options: Sequence[Option], verdict: Verdict | None, tried: Container[Move]
) -> Iterator[Part]:
    """A row a move. The one played has a dot and its grade's sign, and those `tried` a plus."""
    for at, option in enumerate(options):
        played = verdict is not None and option.move == verdict.played.move
        sign = words.SIGNS[verdict.grade] if verdict and played else "+" * (option.move in tried)
        proof = f" ({lang('proved')})" * option.exact
        yield Part(
            f"{words.option_name(lang, option, options)} {sign}".rstrip(),
            tone="plain" if not played else "alarm" if verdict and verdict.is_error else "strong",
            margin=f" {'●' if played else ' '}",
            value=f" {words.chance_text(lang, option)}{proof}",
            action=f"review('pick', {at})",
            close=True,
        )


def draw_reason(width: int, height: int, palette: Palette, lang: Language, text: str) -> Canvas:
    """As much of a text as fits. A click opens all of it."""
    canvas = draw_message(width, height, palette, lang, text, alarm=False)
    canvas.target(Box(0, 0, width, height), "review('why')")
    return canvas


def story_parts(
    lang: Language, story: Sequence[StoryPart], costliest: int | None
) -> Iterator[Part]:
    """Each moment is numbered by the key that leads to it. `costliest` is the place of one."""
    number = 0
    for told in story:
        if told.kind == "cause":
            yield Part(told.text, tone="strong")
        elif told.place is None:
            yield Part(text=f"{told.title}: {told.text}", tone="faint")
        else:
            number += 1
            value = f" {lang('this cost the most')} " * (told.place == costliest)
            yield _link(told, number)._replace(text=told.text, value=value)


def contents_parts(story: Sequence[StoryPart]) -> Iterator[Part]:
    """The story's moments, by their titles alone."""
    linked = (told for told in story if told.place is not None)
    for number, told in enumerate(linked, 1):
        yield _link(told, number)._replace(close=True)


def _link(told: StoryPart, number: int) -> Part:
    return Part(
        told.title,
        tone="accent" if told.kind == "praise" else "alarm",
        margin=f" {number} ",
        action=f"review('moment', {number - 1})",
    )
