"""The line after a better move, as the seat that could have played it sees it."""

from durak_tui.engine.events import known_to
from durak_tui.engine.knowledge import moved, sight_of
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.scene import Log, LogStep, PromptBar, Scene, scene
from durak_tui.replay.timeline import Position
from durak_tui.review.reasons import Continuation
from durak_tui.text import prompts
from durak_tui.text.cards import LOG_NAME_WIDTH, NAME_WIDTH, listing, names
from durak_tui.text.log import LogEntry, LogWriter
from durak_tui.text.review import choice_text


class ContinuationPresenter:
    """Each step is a number of the line's moves. Guessed cards of other seats stay face down."""

    def __init__(self, presenter: ReplayPresenter, mistake: Position, line: Continuation) -> None:
        self.line, self._states, self._mistake = line, line.states(), mistake
        self._lang, self._by_suit = presenter.lang, presenter.by_suit
        self._header = presenter.timeline.replay.header
        self.scoreline = presenter.scoreline(presenter.timeline[mistake.index - 1])

    def scene(self, step: int) -> Scene:
        state, line = self._states[step], self.line
        hands = {at: hand for at, hand in enumerate(state.hands) if line.open or at == line.seat}
        return scene(
            self._lang,
            sight_of(state, line.seat),
            self._header,
            hands,
            cleared=state.last_bout.table if state.last_bout else (),
            by_suit=self._by_suit,
        )

    def prompt_bar(self, step: int) -> PromptBar:
        lang, state, shown = (
            self._lang,
            self._states[step],
            names(self._lang, self._header, NAME_WIDTH),
        )
        if state.over:
            return PromptBar(self._outcome(), urgent=True)
        view = sight_of(state, self.line.seat).view
        prompt = prompts.others_turn(lang, view, [shown[state.to_move]])
        bout = state.last_bout
        if step and bout and bout is not self._states[step - 1].last_bout:
            return PromptBar(
                prompt, notice=prompts.bout_end(lang, bout.taken, shown[bout.defender])
            )
        return PromptBar(prompt)

    def _outcome(self) -> str:
        lang, durak, shown = (
            self._lang,
            self._states[-1].durak,
            names(self._lang, self._header, NAME_WIDTH),
        )
        if not durak:
            return lang("A draw: nobody is the durak")
        told = lang("{name} is the durak") if len(durak) == 1 else lang("{name} are the duraks")
        return told.format(name=listing(lang, [shown[seat] for seat in durak]))

    def log(self, step: int) -> Log:
        last = self._mistake.number - 1 + len(self.line.moves)
        return Log(self, range(len(self._states)), last, step, step)

    def step(self, place: int) -> LogStep:
        lang, moves, number = self._lang, self.line.moves, self._mistake.number - 1 + place
        if not place:
            assert self._mistake.move
            played = choice_text(lang, self._mistake.move)
            return LogStep(
                number, [LogEntry("round", lang("In place of: {move}").format(move=played))]
            )
        events = moved(number, self._states[place - 1], moves[place - 1], self._states[place])
        writer = LogWriter(
            lang, names(lang, self._header, LOG_NAME_WIDTH), self._header.rules, brief=True
        )
        told = writer.entries([known_to((), event) for event in events])
        entries = [entry for entry in told if entry.kind != "bout"]
        return LogStep(
            number, entries + [LogEntry("result", self._outcome())] * self._states[place].over
        )
