"""The hand of the seat to move, from which any move can be tried."""

from collections.abc import Callable

from msgspec.structs import replace

from durak_tui.engine.bout import advance
from durak_tui.engine.cards import UNKNOWN, Card, named
from durak_tui.engine.legality import legal_moves, refusal
from durak_tui.engine.moves import Attack, Move, Pass, Take
from durak_tui.engine.round import Round
from durak_tui.engine.unknown import with_names
from durak_tui.engine.view import likely_meant
from durak_tui.files.errors import UserError
from durak_tui.present.scene import Buttons, arrange
from durak_tui.replay.timeline import Position
from durak_tui.replay.tree import Address
from durak_tui.replay.typed_cards import read_card
from durak_tui.text.cards import NAME_WIDTH, names
from durak_tui.text.language import N_
from durak_tui.text.plain import sentence
from durak_tui.text.prompts import choice_label
from durak_tui.text.refusals import refusal_text
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play import keys
from durak_tui.tui.play.card_keys import CardKeys
from durak_tui.tui.play.coach import Notice
from durak_tui.tui.play.selection import ChosenMove, Selection
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.viewed_game import ViewedGame


def with_forced_passes(state: Round, choice: ChosenMove) -> list[Move]:
    """A legal choice, and the moves after it that need no asking."""
    moves, waiting = [choice.move], list(choice.then)
    state = advance(state, choice.move)
    while legal := legal_moves(state):
        if waiting and state.table and (add := Attack(choice.move.seat, (waiting[0],))) in legal:
            moves.append(add)
            del waiting[0]
        elif legal == [Pass(state.to_move)] and UNKNOWN not in state.hands[state.to_move]:
            moves += legal
        else:
            break
        state = advance(state, moves[-1])
    return moves


class Mover:
    """It stands to `CardKeys` as a seat's controller does in a game."""

    def __init__(
        self,
        screen: BaseScreen,
        viewed: ViewedGame,
        playhead: Playhead,
        play: Callable[[list[Move]], object],
    ) -> None:
        self._screen, self._viewed, self._playhead, self._play = screen, viewed, playhead, play
        self.keys = CardKeys(screen, self)
        self.holding = False
        """Whether the hand has been picked up, so that the keys are those of a game."""
        self._selection: tuple[Round, Selection] | None = None
        self._notice: tuple[Address, Notice] | None = None

    @property
    def selection(self) -> Selection | None:
        """None where no move can be tried."""
        position = self._playhead.position
        if position.state.over or self._viewed.is_secret(position.record):
            return None
        if self._selection and self._selection[0] == position.state:
            return self._selection[1]
        return self._select(position)

    def _select(self, position: Position) -> Selection:
        view, by_suit = position.view(), self._screen.shell.settings.hand_order == "suit"
        selection = Selection(view, view.legal, arrange(view.hand, view.trump, by_suit))
        self._selection = self._playhead.position.state, selection
        return selection

    @property
    def notice(self) -> Notice:
        address, notice = self._notice or (None, Notice())
        return notice if address == self._playhead.address else Notice()

    @property
    def buttons(self) -> Buttons:
        """For the moves that play no card."""
        if not (selection := self.selection):
            return ()
        return tuple(
            (choice_label(self._screen.lang, selection.view, move), key.action)
            for key, kind in ((keys.TAKE, Take), (keys.DONE, Pass))
            if (move := selection.of_kind(kind))
        )

    def say(self, text: str, *, alarm: bool = False) -> None:
        self._notice = self._playhead.address, Notice(text, alarm)
        self._screen.redraw()

    def choose(self, choice: ChosenMove) -> None:
        state, lang = self._playhead.position.state, self._screen.lang
        self._selection = None
        if refused := refusal(state, choice.move):
            shown = names(lang, self._viewed.replay.header, NAME_WIDTH)
            self.say(sentence(refusal_text(lang, refused, shown)), alarm=True)
        else:
            self._notice = None
            self._play(with_forced_passes(state, choice))

    def pick(self, card: Card, *, mark: bool = False) -> None:
        """Play or mark a card of the hand. An unknown one is asked for by name."""
        selection = self.selection
        if selection and card is UNKNOWN and card in selection.hand:
            lang = self._screen.lang
            ask = Ask(lang("Which card?"), lang("Its rank and suit, such as 10H:"), _typed_card)
            self._screen.app.push_screen(ask, self._named)
        elif selection and card in named(selection.hand):
            (self.keys.mark if mark else self.keys.play_card)(selection, card)

    def _named(self, card: Card | None) -> None:
        if not card:
            return
        position = self._playhead.position
        state = with_names(position.state, position.state.to_move, (card,))
        selection = self._select(replace(position, state=state))
        if card in selection.playable:
            self.keys.play_card(selection, card)
        else:
            self.choose(ChosenMove(likely_meant(selection.view, (card,))))


def _typed_card(text: str) -> Card:
    if not (card := read_card(text)):
        raise UserError(N_("This is not a card."))
    return card
