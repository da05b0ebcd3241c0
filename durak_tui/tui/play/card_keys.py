"""From the keys and clicks on a hand to the move that they mean."""

from typing import Protocol

from durak_tui.engine.cards import Card, Cards
from durak_tui.engine.moves import Exchange, Pass, Show, Take, Transfer
from durak_tui.text.prompts import choice_label
from durak_tui.tui.common.keys import Key
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play import keys
from durak_tui.tui.play.selection import ChosenMove, Selection

_KINDS = (
    (keys.TAKE, Take),
    (keys.DONE, Pass),
    (keys.TRANSFER, Transfer),
    (keys.SHOW, Show),
    (keys.EXCHANGE, Exchange),
)


class Chooser(Protocol):
    """Whoever has the turn: a seat's controller, or the analysis board."""

    @property
    def selection(self) -> Selection | None: ...

    def choose(self, choice: ChosenMove) -> None: ...

    def say(self, text: str, *, alarm: bool = False) -> None: ...


class CardKeys:
    """A key's action names one of these methods, which is called only during a turn."""

    def __init__(self, screen: BaseScreen, controller: Chooser) -> None:
        self._screen, self._controller = screen, controller

    def is_useful(self, key: Key) -> bool:
        """Whether a key can make a move now. If not it still answers, with the rule at fault."""
        if not (selection := self._controller.selection):
            return False
        if key in (keys.ALL, keys.MARK):
            return bool(selection.all_of_rank())
        kind = next((kind for each, kind in _KINDS if each is key), None)
        return bool(selection.of_kind(kind) if kind else selection.playable)

    def step(self, selection: Selection, by: int) -> None:
        selection.step(by)
        self._controller.say("")

    def mark(self, selection: Selection, card: Card | None = None) -> None:
        if (card := card or selection.cursor) and self._has_a_set(selection):
            selection.mark(card)
            self._controller.say("")

    def all_of_rank(self, selection: Selection) -> None:
        if self._has_a_set(selection):
            self.play(selection, selection.all_of_rank())

    def _has_a_set(self, selection: Selection) -> bool:
        if not selection.all_of_rank():
            self._controller.say(
                self._screen.lang("No cards can be played together now."), alarm=True
            )
        return bool(selection.all_of_rank())

    def number(self, selection: Selection, at: int) -> None:
        if at < len(selection.hand):
            self.play_card(selection, selection.hand[at])

    def play_card(self, selection: Selection, card: Card) -> None:
        if card in selection.playable:
            selection.cursor = card
        self.play(selection, selection.chosen(card))

    def play(self, selection: Selection, cards: Cards) -> None:
        if cards:
            self._choose(selection, selection.meanings(cards))
        elif selection.pointed:
            self._controller.choose(ChosenMove(selection.pointed))
        elif tuple(selection.legal) == (Pass(selection.seat),):
            self.done(selection)
        else:
            lang = self._screen.lang
            told = lang("No card can be played now.")
            if Take(selection.seat) in selection.legal:
                told = lang("None of your cards will do. Press t to take.")
            self._controller.say(told, alarm=True)

    def take(self, selection: Selection) -> None:
        self._controller.choose(ChosenMove(Take(selection.seat)))

    def done(self, selection: Selection) -> None:
        self._controller.choose(ChosenMove(Pass(selection.seat)))

    def exchange(self, selection: Selection) -> None:
        self._controller.choose(ChosenMove(Exchange(selection.seat)))

    def show(self, selection: Selection) -> None:
        tried = Show(selection.seat, selection.cursor or selection.hand[0])
        self._controller.choose(ChosenMove(selection.of_kind(Show) or tried))

    def transfer(self, selection: Selection) -> None:
        if selection.of_kind(Show) and not selection.of_kind(Transfer):
            self.show(selection)
        else:
            self._choose(selection, selection.transfers())

    def _choose(self, selection: Selection, choices: list[ChosenMove]) -> None:
        """Make the one move that was meant, or ask which."""

        def chosen(choice: ChosenMove | None) -> None:
            if choice and self._controller.selection is selection:
                self._controller.choose(choice)

        if len(choices) == 1:
            chosen(choices[0])
            return
        screen = self._screen
        screen.redraw()
        options = [
            (choice_label(screen.lang, selection.view, choice.move), choice) for choice in choices
        ]
        screen.menu(screen.lang("Which move?"), options, chosen, aside=True)
