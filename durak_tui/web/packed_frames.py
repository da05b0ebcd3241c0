"""Rounds that are already played, as frames to step through."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct, json
from msgspec.structs import asdict, astuple

from durak_tui.engine.cards import UNKNOWN
from durak_tui.present.lobby import Person
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.replay.timeline import Position
from durak_tui.text.cards import names
from durak_tui.text.log import LogEntry, LogWriter
from durak_tui.web.frames import NAME_WIDTH, Frame, frame_of


class RecordedFrame(Frame, kw_only=True):
    number: int
    """How many moves the series has had."""
    offset: int
    """How many the round has."""
    rest: bool
    """Whether it lies between two bouts."""


class PackedFrames(Struct):
    """Neighbouring frames have most values in common, so each value is stored once."""

    fields: Sequence[str]
    values: list[object]
    rows: list[list[int]]
    """For each frame, where the value of each field stands in `values`."""


class Viewing(Struct):
    """Who plays, and whose views a reader can choose. None stands for all cards face up."""

    people: list[Person]
    near: int
    views: list[int | None]
    view: int | None
    curves: dict[int, list[int | None]]
    """For each reviewed seat, its chance in percent at every frame."""


class PageStoryPart(Struct):
    kind: str
    title: str
    text: str
    index: int | None
    """The frame that it leads to."""


class PageStory(Struct):
    round: int
    seat: int
    parts: list[PageStoryPart]


class PageVariationStep(Struct):
    """How a position of a variation hangs in the tree. Its links are indexes among its like."""

    place: int
    """The game's frame that it is reached from."""
    depth: int
    opens: bool
    back: int | None
    """None if going back leads to the game."""
    on: int | None


class ExportedGame(Struct):
    """All that an exported page is given."""

    show: Viewing
    frames: PackedFrames
    start: int
    stories: list[PageStory]
    variations: list[PageVariationStep]
    variation_frames: PackedFrames
    """One for each of the `variations`."""


def packed_frames(
    presenter: ReplayPresenter, told: Iterable[tuple[Position, Sequence[LogEntry]]]
) -> PackedFrames:
    """A frame for each position, with the lines of the log that tell it."""
    lang, header = presenter.lang, presenter.timeline.replay.header
    writer = LogWriter(lang, names(lang, header, NAME_WIDTH), header.rules)
    packed, places = PackedFrames(RecordedFrame.__struct_fields__, [], []), dict[bytes, int]()
    for position, log in told:
        row = []
        for value in astuple(_frame(presenter, writer, position, log)):
            row.append(places.setdefault(json.encode(value), len(places)))
            if row[-1] == len(packed.values):
                packed.values.append(value)
        packed.rows.append(row)
    return packed


def _frame(
    presenter: ReplayPresenter, writer: LogWriter, position: Position, log: Sequence[LogEntry]
) -> RecordedFrame:
    scene = presenter.scene(position, keeps_bout=False)
    frame = frame_of(writer, scene, presenter.scoreline(position), position.events())
    frame.log, frame.prompt = log, presenter.prompt(position, NAME_WIDTH)
    spare = count(UNKNOWN)  # The script tells cards apart by their numbers.
    frame.hands = [
        hand if isinstance(hand, int) else [next(spare) if c == UNKNOWN else c for c in hand]
        for hand in frame.hands
    ]
    rest = not position.state.table or position.state.over
    return RecordedFrame(**asdict(frame), number=position.number, offset=position.offset, rest=rest)
