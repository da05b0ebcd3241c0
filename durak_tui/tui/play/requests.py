"""What a player can ask for, other than to play a card."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList

from durak_tui.engine.moves import Resign
from durak_tui.files.errors import UserError
from durak_tui.protocol.messages import MAX_CHAT, Action, Hint, Phrase, Say, TakeBack
from durak_tui.text.chat import PHRASES
from durak_tui.text.plain import clean, sentence
from durak_tui.tui.common.dialogs import Dialog
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.controller import SeatController
from durak_tui.tui.play.game_source import GameSource
from durak_tui.tui.play.selection import CardSelection, ChosenMove


class ChatDraft:
    """A line that has been typed and not sent. It outlasts the box, and the screen under that."""

    text = ""


class ChatBox(Dialog[Say]):
    """A line to type or a phrase to pick, beside a table that stays in sight."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next"),
        *(Binding(f"f{number}", f"phrase({number - 1})") for number in range(1, len(Phrase) + 1)),
    ]

    def __init__(self, title: str, draft: ChatDraft) -> None:
        super().__init__(title, "aside upper")
        self._draft = draft

    def compose(self) -> ComposeResult:
        with self.framed(Vertical()):
            line = Input(self._draft.text, max_length=MAX_CHAT, select_on_focus=False)
            line.cursor_blink = False
            yield line
            labels = enumerate(map(self.lang, PHRASES.values()), 1)
            yield OptionList(*(Content(f"F{number} {label}") for number, label in labels))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != clean(event.value):  # A paste can bring control characters.
            event.input.value = clean(event.input.value)
        self._draft.text = event.input.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.answer(Say(event.value) if event.value.strip() else None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_phrase(event.option_index)

    def action_phrase(self, index: int) -> None:
        self.answer(Say(phrase=list(PHRASES)[index]))


class Requests:
    def __init__(self, screen: BaseScreen, controller: SeatController, source: GameSource) -> None:
        self._screen, self._controller, self._source = screen, controller, source
        self.draft = ChatDraft()

    def hint(self) -> None:
        if selection := self._controller.selection:
            self._controller.say(self._source.delay() or self._screen.lang("Thinking…"))
            work = partial(self._give_hint, selection)
            self._screen.run_worker(work, group="hint", exclusive=True)  # type: ignore[arg-type]

    async def _give_hint(self, selection: CardSelection) -> None:
        screen, controller = self._screen, self._controller
        assert self._source.advise
        try:
            move, words, why = await self._source.advise(selection.view)
        except UserError as error:
            controller.say(sentence(screen.shell.explain(error)), alarm=True)
            return

        def give() -> None:
            selection.point_at(move)
            if screen.has_class("narrow"):
                controller.say(f"{words}. {why}")
            else:
                controller.say(words, why=why)

        if controller.selection is selection:
            controller.send(Hint(), give)

    def undo(self) -> None:
        lang, controller = self._screen.lang, self._controller
        if controller.may(Action.TAKE_BACK):
            controller.paced.skip()
            controller.send(TakeBack())
        else:
            controller.say(
                lang("There is no move of yours to take back in this round."), alarm=True
            )

    def resign(self) -> None:
        lang, controller = self._screen.lang, self._controller
        seat, number = controller.now.seat, controller.now.round

        def answered(sure: bool | None) -> None:
            if sure and controller.may(Action.RESIGN) and controller.now.round == number:
                controller.paced.skip()
                controller.choose(ChosenMove(Resign(seat)))

        options = [(lang("No, play on"), False), (lang("Yes, resign"), True)]
        text = lang("You will be the durak of this round.")
        self._screen.menu(lang("Resign?"), options, answered, text)

    def chat(self) -> None:
        """A line that is refused, as for coming too fast, is still there to send again."""

        def typed(say: Say | None) -> None:
            def sent() -> None:
                if say and say.text == self.draft.text:
                    self.draft.text = ""

            if say:
                self._controller.send(say, sent)

        self._screen.app.push_screen(ChatBox(self._screen.lang("Chat"), self.draft), typed)
