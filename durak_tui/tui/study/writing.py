"""The screen on which a real game is written down."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from textual import events
from textual.app import ComposeResult

from durak_tui.engine.cards import UNKNOWN, Card, deck
from durak_tui.engine.moves import cards_of
from durak_tui.engine.unknown import unplaced
from durak_tui.files.errors import FileError
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.scene import PromptBar
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.render.study import draw_deck
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.reader import read_file
from durak_tui.replay.record import Replay
from durak_tui.replay.scribe import Reading, Scribe
from durak_tui.replay.timeline import Timeline, first_index
from durak_tui.replay.writer import ReplayFile
from durak_tui.text import study as words
from durak_tui.text.cards import NAME_WIDTH, cards_text, names
from durak_tui.text.language import N_
from durak_tui.text.prompts import others_turn
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.keys import Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.play.panes import Panes
from durak_tui.tui.study.typing_screen import TypingScreen

CARD = Key(
    "7h",
    {"7": ""},
    N_("a card"),
    N_("type or click each card as it is played, and yours as you draw them"),
)
TAKE = Key("t", {"t": "take"}, N_("take"), N_("the defender takes"))
DONE = Key(
    "enter",
    dict.fromkeys(("full_stop", "d", "enter"), "done"),
    N_("bout over"),
    N_("the bout is over; press it again if you forget what you drew"),
)
SWAP = Key("e", {"e": "swap"}, N_("exchange"), N_("swap the lowest trump for the turned-up card"))
UNDO = Key(
    "u", {"backspace": "undo", "u": "undo"}, N_("undo"), N_("take back what was entered last")
)
REVIEW = Key("r", {"r": "review"}, N_("review"), N_("review the game so far"))


class _WhichMove(Menu[Reading]):
    def on_key(self, event: events.Key) -> None:
        if event.key == "q":  # Somebody who types on has a queen in mind, not quitting.
            event.stop()


class WritingScreen(TypingScreen):
    CSS_PATH = ["../play/play.tcss", "study.tcss"]  # noqa: RUF012
    KEYS = (CARD, TAKE, DONE, SWAP, UNDO, REVIEW)

    def __init__(self, path: Path, game: Replay) -> None:
        """The file is locked only while it is saved, so that the viewer can add to it."""
        super().__init__()
        self._path, self.scribe = path, Scribe(game)
        self._refusal = ""
        self._score, self._deck = Picture("score", "bar"), Picture("deck", "pane")
        self.panes = Panes(self._deck, playing=False)

    def body(self) -> ComposeResult:
        yield from (self._score, self.panes)

    def refit(self) -> None:
        super().refit()
        self.panes.fit(self.app.size.height)

    def on_screen_resume(self) -> None:
        self._attempt(self._reload)

    def _reload(self) -> None:
        game = read_file(self._path).dealt()
        if game.lines != self.scribe.game.lines:
            self.scribe = Scribe(game)

    @property
    def _names(self) -> tuple[str, ...]:
        return names(self.lang, self.scribe.game.header, NAME_WIDTH)

    def draw(self) -> None:
        lang, state, timeline = self.lang, self.scribe.state, Timeline(self.scribe.game)
        by_suit = self.shell.settings.hand_order == "suit"
        presenter, position = ReplayPresenter(lang, timeline, by_suit=by_suit), timeline[-1]
        prompt_bar = self._prompt_bar(presenter.prompt_bar(position))
        self.panes.show(
            lang, presenter.scene(position), prompt_bar, presenter.log(position), None, False
        )
        free = {*unplaced(state), *(card for hand in state.hands for card in hand)}
        self._deck.paint(draw_deck, state.rules.deck, frozenset(deck(state.rules.deck)) - free)
        self._score.paint(draw_score_bar, presenter.scoreline(position), lang("saved"))

    def _prompt_bar(self, usual: PromptBar) -> PromptBar:
        lang, scribe, state = self.lang, self.scribe, self.scribe.state
        prompt, early = (
            usual.prompt,
            [card for move, _ in scribe.waiting for card in cards_of(move)],
        )
        if scribe.drawer is not None:
            told = lang("What did {name} draw? {count} to go")
            count = state.hands[scribe.drawer].count(UNKNOWN)
            prompt = told.format(name=self._names[scribe.drawer], count=count)
        elif not state.over:
            prompt = others_turn(lang, scribe.game.view(), [self._names[state.to_move]])
        waits = lang("Also down: {cards}").format(cards=cards_text(lang, early)) * bool(early)
        buttons = [
            (label, key.action)
            for key, label in ((TAKE, lang("Take")), (DONE, lang("Done")))
            if self.label(key) and state.table
        ]
        return PromptBar(
            f"{prompt} {self.half_typed}".rstrip(),
            urgent=True,
            notice=self._refusal or waits or usual.notice,
            alarm=bool(self._refusal),
            buttons=((lang("Review"), REVIEW.action),) if state.over else tuple(buttons),
        )

    def label(self, key: Key) -> str:
        state = self.scribe.state
        useful = {
            CARD.shown: True,
            TAKE.shown: state.defending,
            DONE.shown: bool(state.table) and not state.defending,
            SWAP.shown: state.rules.exchange,
        }
        if key is DONE and self.scribe.drawer is not None:
            return self.lang("not known")
        return super().label(key) * (
            key.shown not in useful or (useful[key.shown] and not state.over)
        )

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            step()
        except FileError as error:
            self._refusal = words.problem_text(self.lang, error, self._names)
        self.redraw()

    def _go_on(self, step: Callable[[], Scribe]) -> None:
        self._refusal = ""
        self._attempt(lambda: self._save(step()))

    def _save(self, scribe: Scribe) -> None:
        """It is on the disk before it is shown."""
        old = self.scribe.game
        file, found = ReplayFile.open(self._path, old)
        with closing(file):
            if found.dealt().lines != old.lines:
                self.scribe = Scribe(found.dealt())
                raise ReplayFileError(Fault.CHANGED, source=str(self._path))
            file.save(scribe.game)
        if len(scribe.game.notes) < len(old.notes):
            self.shell.tell(
                self.lang("A note or a variation no longer fits, and is gone."), error=True
            )
        self.scribe = scribe

    def _choose(self, find: Callable[[], list[Reading]]) -> None:
        def chosen(reading: Reading | None) -> None:
            if reading:
                self._go_on(lambda: reading.after)

        def ask() -> None:
            readings = find()
            if not readings[1:]:
                chosen(readings[0])
                return
            options = [
                (words.reading_text(self.lang, r.move, self._names), r) for r in readings if r.move
            ]
            self.app.push_screen(_WhichMove(self.lang("Which move?"), options, aside=True), chosen)

        self._refusal = ""
        self._attempt(ask)

    def entered(self, card: Card) -> None:
        self._choose(lambda: self.scribe.readings(card))

    def action_swap(self) -> None:
        self._choose(self.scribe.swaps)

    def action_take(self) -> None:
        self._go_on(self.scribe.take)

    def action_done(self) -> None:
        if self.scribe.state.over:
            self.action_review()
        else:
            self._go_on(self.scribe.end_bout)

    def action_undo(self) -> None:
        self._go_on(self.scribe.undo)

    def action_review(self) -> None:
        game = self.scribe.game.prefix(len(self.scribe.game.lines))
        index = first_index(game.rounds[-1]) + len(game.rounds[-1].moves) * bool(game.current)
        self.go(Route.VIEWER, game, self._path, index, review=True)
