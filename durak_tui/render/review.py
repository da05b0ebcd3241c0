"""The review: the graph of a seat's chance, and what is said of a move or a round."""

from collections.abc import Iterator, Sequence

from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.palette import Palette
from durak_tui.render.sheet import Part
from durak_tui.render.timeline import LABEL_WIDTH, round_track
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import Option
from durak_tui.review.reasons import Continuation
from durak_tui.review.story import Moment
from durak_tui.text import review as words
from durak_tui.text.language import Language
from durak_tui.text.plain import clip
from durak_tui.text.story import StoryPart, line_note, moment_text
from durak_tui.text.themes import theme_advice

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
    canvas.put(1, 0, clip(name, LABEL_WIDTH - 2), page.text)
    canvas.put(1, 1, _chance_text(lang, curve[position.offset], position.state.over), page.faint)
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
    for x in wrong:
        canvas.put(x, 0, "▼", page.alarm)
    canvas.target(Box(track.left, 0, track.width, height), track)
    return canvas


def _chance_text(lang: Language, chance: float | None, over: bool) -> str:
    if chance is None:
        return "…"
    sure = over or chance in (0, 1)
    figure = f"{chance:.0%}" if sure else f"≈{min(max(chance, 0.01), 0.99):.0%}"
    return lang("{chance} to win").format(chance=figure)


def riddle_parts(lang: Language, verdict: Verdict) -> Iterator[Part]:
    """An error whose better move is kept back, so that it can still be found."""
    yield from _choices(lang, verdict, 0)
    better = words.chance_text(lang, verdict.best)
    yield Part(lang("a better move"), margin="  ", value=f" {better}", close=True)


def verdict_parts(lang: Language, verdict: Verdict, most: int, why: bool) -> Iterator[Part]:
    """A move that was no error, among the `most` best."""
    yield from _choices(lang, verdict, most)
    if why and verdict.reason:
        yield Part(text=words.reason_text(lang, verdict))


def error_parts(lang: Language, moment: Moment, place: int, most: int) -> Iterator[Part]:
    """The error at `place`. An idea is told at one of its moves, and the others point there."""
    verdict = moment.verdicts[moment.places.index(place)]
    yield from _choices(lang, verdict, most)
    if place == moment.place:
        yield Part(text=moment_text(lang, moment))
        return
    number = moment.positions[moment.places.index(moment.place)].number
    same = lang("The same idea as move {number}.").format(number=number)
    advice = theme_advice(lang, moment.theme) if moment.theme else ""
    why = words.reason_text(lang, verdict) or advice
    yield Part(same, why, "accent", action=f"review('explain', {moment.place})")


def _choices(lang: Language, verdict: Verdict, most: int) -> Iterator[Part]:
    yield Part(words.grade_text(lang, verdict), tone="alarm" if verdict.is_error else "accent")
    listed = list(verdict.options[:most])
    if verdict.played not in listed:
        listed[-1:] = [verdict.played]
    for option in listed:
        yield _option(lang, verdict, option, marked=option == verdict.played)


def _option(lang: Language, verdict: Verdict, option: Option, marked: bool) -> Part:
    return Part(
        words.option_name(lang, option, verdict),
        tone="strong" if marked else "plain",
        margin="▶ " if marked else "  ",
        value=f" {words.chance_text(lang, option)}",
        close=True,
    )


def line_parts(lang: Language, verdict: Verdict, line: Continuation, why: bool) -> Iterator[Part]:
    """The two moves that a line compares, and how far it can be trusted."""
    yield _option(lang, verdict, verdict.best, marked=True)
    yield _option(lang, verdict, verdict.played, marked=False)
    if why and verdict.reason:
        yield Part(text=words.reason_text(lang, verdict))
    yield Part(text=line_note(lang, line), tone="accent" if line.proved else "faint")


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
