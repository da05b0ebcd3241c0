"""A position of a replay as somebody looks at it: with every hand open, or as one seat."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.engine.events import Dealt, known_to
from durak_tui.engine.knowledge import sight_of
from durak_tui.present.scene import Log, LogStep, PromptBar, Scene, Scoreline, ending, scene
from durak_tui.replay.lines import STAND_IN
from durak_tui.replay.record import Replay
from durak_tui.replay.timeline import Position, Timeline, ending_of
from durak_tui.text import prompts
from durak_tui.text.cards import LOG_NAME_WIDTH, NAME_WIDTH, names
from durak_tui.text.language import Language
from durak_tui.text.log import LogEntry, LogWriter
from durak_tui.text.plain import clean


class Narrator(NamedTuple):
    """Only cards of the seats in `open_hands` are named."""

    lang: Language
    replay: Replay
    names: Sequence[str]
    open_hands: Container[int] = ()
    with_notes: bool = True
    brief: bool = False

    def entries(self, position: Position) -> list[LogEntry]:
        writer = LogWriter(self.lang, self.names, self.replay.header.rules, self.brief)
        earlier = position.record.moves[position.offset - 2] if position.offset > 1 else None
        events = [known_to(self.open_hands, event) for event in position.events()]
        if isinstance(first := events[0], Dealt) and self.replay.header.seed.startswith(STAND_IN):
            events[0] = replace(first, set_up=False)  # It is laid out only to hide the seed.
        entries = writer.entries(events, earlier)
        if self.with_notes:
            opening = self.replay.opening_notes if position.index == position.offset == 0 else []
            entries += [LogEntry("note", clean(note)) for note in opening + position.notes]
        return entries


class ReplayPresenter(NamedTuple):
    lang: Language
    timeline: Timeline
    seat: int | None = None
    with_notes: bool = True
    by_suit: bool = False
    side: int | None = None
    """With every hand open, the seat to sit at. By default the best known, or a person's."""
    spoilers: bool = True
    """Whether what is still to come may be shown."""

    @property
    def near(self) -> int:
        replay = self.timeline.replay
        first = replay.rounds[0].layout
        known = first.best_known if replay.header.is_study and first.has_unknown else None
        seats = (self.seat, self.side, known, *replay.header.people, 0)
        return next(seat for seat in seats if seat is not None)

    def scene(self, position: Position, *, keeps_bout: bool = True) -> Scene:
        """With `keeps_bout`, the last bout stays on an empty table past the move that ended it."""
        state = position.state
        bout = state.last_bout if keeps_bout or position.ends_bout else None
        hands = {at: hand for at, hand in enumerate(state.hands) if self.seat in (None, at)}
        return scene(
            self.lang,
            sight_of(state, self.near),
            self.timeline.replay.header,
            hands,
            cleared=bout.table if bout else (),
            by_suit=self.by_suit,
        )

    def scoreline(self, position: Position) -> Scoreline:
        header = self.timeline.replay.header
        return Scoreline(header.rules, header.players, position.state.number, position.score)

    def prompt(self, position: Position, width: int = NAME_WIDTH) -> str:
        """How a bout has just ended, and whose move it is. Names have at most `width` cells."""
        state, shown = position.state, names(self.lang, self.timeline.replay.header, width)
        said = []
        if position.ends_bout and (bout := state.last_bout):
            said.append(prompts.bout_end(self.lang, bout.taken, shown[bout.defender]))
        if not state.over:
            view = sight_of(state, self.near).view
            said.append(prompts.others_turn(self.lang, view, [shown[state.to_move]]))
        return " · ".join(said) or self.lang("Round over")

    def prompt_bar(self, position: Position) -> PromptBar:
        if not position.state.over:
            return PromptBar(self.prompt(position))
        header = self.timeline.replay.header
        writer = LogWriter(self.lang, names(self.lang, header, NAME_WIDTH), header.rules)
        told = ending(writer, ending_of(position.record))
        return PromptBar(told.outcome, urgent=True, notice=told.epaulettes)

    def log(self, position: Position) -> Log:
        """A seat is not told the moves to come, as they show cards that it has not seen."""
        ahead = self.spoilers and self.seat is None
        span = range(len(self.timeline) if ahead else position.index + 1)
        moves = self.timeline.replay.move_count if self.spoilers else position.number
        return Log(self, span, moves, position.index, position.index)

    @property
    def narrator(self) -> Narrator:
        replay = self.timeline.replay
        shown = names(self.lang, replay.header, LOG_NAME_WIDTH)
        return Narrator(self.lang, replay, shown, with_notes=self.with_notes, brief=True)

    def step(self, place: int) -> LogStep:
        position = self.timeline[place]
        return LogStep(position.number, self.narrator.entries(position))
