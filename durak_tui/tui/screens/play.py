"""Playing: what the screen shows, and what the keys and the mouse do."""

from __future__ import annotations

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from durak_tui.engine.cards import Card
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Cover, Move, Pass, Resign, Take, Transfer, cards_of
from durak_tui.engine.round import Round
from durak_tui.home.folder import save_new
from durak_tui.play.seating import new_series
from durak_tui.play.session import Session
from durak_tui.render.bars import draw_score_bar
from durak_tui.render.hand import Grip
from durak_tui.render.log import Log
from durak_tui.render.onlooker import LOG_NAME_WIDTH, NAME_WIDTH
from durak_tui.render.scene import scene
from durak_tui.render.table import Speech
from durak_tui.replay.faults import ReplayError
from durak_tui.text import prompts, story
from durak_tui.text.cards import card_text, cards_text, names
from durak_tui.text.errors import error_text, sentence
from durak_tui.text.language import _
from durak_tui.text.refusals import refusal_text
from durak_tui.tui.keys import EVERYWHERE, Key, bindings
from durak_tui.tui.screens import play_keys as keys
from durak_tui.tui.screens.dialogs import Menu
from durak_tui.tui.screens.play_flow import PlayFlow
from durak_tui.tui.screens.save_failed import offer_rescue
from durak_tui.tui.widgets.panes import Panes

_WORK_WHILE_WAITING = {
    name
    for binding in bindings((keys.UNDO, keys.REVIEW, keys.RESIGN, *EVERYWHERE))
    for name in binding.key.split(",")
}


class PlayScreen(PlayFlow):
    KEYS = keys.PLAY_KEYS
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(KEYS)]

    def __init__(self, session: Session) -> None:
        super().__init__(session, Panes(playing=True))

    def body(self) -> ComposeResult:
        yield self.score_bar
        yield self.panes

    @property
    def names(self) -> tuple[str, ...]:
        return names(self.replay.header, NAME_WIDTH)

    def draw(self) -> None:
        session, header = self.session, self.replay.header
        position = session.timeline[-1]
        state = self.lingering or position.state
        own = self.seat in session.people
        shown = scene(state, header, self.names, self.seat, [self.seat] * own, by_suit=self.by_suit)
        narrator = story.Narrator(
            self.replay, names(header, LOG_NAME_WIDTH), with_notes=False, brief=True
        )
        grip = self.turn.grip if self.turn else Grip()
        log = Log(session.timeline, narrator, position.index)
        self.panes.show(shown, self.speech(state), log, grip, own)
        unsaved = session.save_error is not None
        status = _("NOT SAVED") if unsaved else _("saved")
        self.score_bar.paint(draw_score_bar, header, position, status, unsaved)

    def speech(self, state: Round) -> Speech:
        if self.lingering:
            ended = self.session.timeline[-1].ends_bout
            return Speech(prompts.bout_end(state.taking, self.names[state.defender]) * ended)
        if state.over:
            return self.ending(state)
        notice = self.notice
        if not notice and state.bout == 1 and len(self.replay.rounds[-1].moves) < 2:
            notice = story.shown_text(self.replay.rounds[-1].start, self.names)
        if not self.turn:
            mine = state.to_move in self.session.people
            prompt = _("Nothing to add") if mine else prompts.others_turn(state, self.names)
            return Speech(prompt, notice=notice, alarm=self.alarm)
        offers = (
            (_("Transfer"), "transfer", Transfer),
            (_("Take"), "take", Take),
            (_("Done"), "done", Pass),
        )
        buttons = tuple((label, action) for label, action, kind in offers if self.turn.allows(kind))
        return Speech(
            prompts.own_turn(state), True, notice, self.alarm and bool(self.notice), buttons
        )

    def ending(self, state: Round) -> Speech:
        score, rules = self.replay.series.score, state.rules
        banner = [story.outcome_text(state, self.names), story.score_text(score, self.names, rules)]
        if self.replay.finished and rules.target > 1:
            banner.insert(0, story.winners_text(score, self.names))
        onward = ((self.onward_label().capitalize(), "enter"),) if self.onward_label() else ()
        prompt = _("Game over") if self.replay.finished else _("Round over")
        return Speech(
            prompt, True, buttons=(*onward, (_("Review"), "review")), banner=tuple(banner)
        )

    def onward_label(self) -> str:
        """What Enter does once a round is over."""
        return _("play again") if self.replay.finished else _("next round")

    def label(self, key: Key) -> str:
        turn, state = self.turn, self.replay.current
        if key is keys.ENTER and not state and not self.lingering:
            return self.onward_label()
        works = {
            keys.CHOOSE.action: turn and turn.playable,
            keys.ENTER.action: turn and turn.playable,
            keys.TAKE.action: turn and turn.allows(Take),
            keys.DONE.action: turn and turn.allows(Pass),
            keys.TRANSFER.action: turn and turn.allows(Transfer),
            keys.MARK.action: turn and turn.has_sets,
            keys.UNDO.action: self._may_undo(),
            keys.RESIGN.action: self._may_resign(),
        }
        return super().label(key) if works.get(key.action, True) else ""

    def on_key(self, event: events.Key) -> None:
        if self.waiting and event.key not in _WORK_WHILE_WAITING:
            event.stop()
            self.hurry()

    def picked(self, target: object, secondary: bool) -> None:
        if not self.turn:
            self.hurry()
        elif isinstance(target, Card) and target in self.turn.hand:
            if secondary:
                self._mark(target)
            else:
                self._play_card(target)

    def action_step(self, by: int) -> None:
        if self.turn:
            self.turn.step(by)
            self.say("")

    def action_mark(self) -> None:
        if self.turn and self.turn.cursor:
            self._mark(self.turn.cursor)

    def _mark(self, card: Card) -> None:
        if self.turn and self.turn.has_sets:
            self.turn.mark(card)
            self.say("")
        else:
            self.say(_("No cards can be played together now."), alarm=True)

    def action_number(self, at: int) -> None:
        if self.turn and at < len(self.turn.hand):
            self._play_card(self.turn.hand[at])

    def _play_card(self, card: Card) -> None:
        if self.turn:
            self.turn.cursor = card
            self._choose(self.turn.meanings(card))

    def action_enter(self) -> None:
        if self.waiting:
            self.hurry()
        elif self.turn and not (self.turn.cursor or self.turn.marked):
            self.say(_("No card can be played now."), alarm=True)
        elif self.turn:
            self._choose(self.turn.meanings())
        elif not self.replay.finished:
            self.session.deal()
            self.restart()
        elif self.onward_label():
            self.play_again()

    def play_again(self) -> None:
        header = self.replay.header
        try:
            session = save_new(new_series(header.rules, header.players))
        except ReplayError as error:
            self.durak.tell(error_text(error), error=True)
        else:
            session.bots |= self.session.bots
            self.app.switch_screen(PlayScreen(session))

    def action_take(self) -> None:
        self._choose([Take(self.seat)])

    def action_done(self) -> None:
        self._choose([Pass(self.seat)])

    def action_transfer(self) -> None:
        self._choose(self.turn.transfers() if self.turn else [])

    def _choose(self, moves: list[Move]) -> None:
        """Make the one move that was meant, or ask which."""
        if len(moves) > 1:
            self.redraw()
            options = [(_option(move), move) for move in moves]
            self.app.push_screen(Menu(_("Which move?"), options, aside=True), self.attempt)
        elif moves:
            self.attempt(moves[0])

    def attempt(self, move: Move | None) -> None:
        if move is None or self.turn is None:
            return
        if refused := refusal(self.turn.state, move):
            self.say(sentence(refusal_text(refused, self.names)), alarm=True)
        else:
            self.make(move)

    def _may_undo(self) -> bool:
        return self.seat in self.session.people and bool(self.session.last_choice(self.seat))

    def action_undo(self) -> None:
        if self._may_undo():
            self.session.take_back(self.seat)
            self.restart()
            self.panes.story.repaint()
        else:
            self.say(_("There is no move of yours to take back in this round."), alarm=True)

    def _may_resign(self) -> bool:
        state = self.replay.current
        return bool(state and self.seat in self.session.people and self.seat not in state.out)

    def action_resign(self) -> None:
        def answered(sure: bool | None) -> None:
            if sure and self._may_resign():
                self.make(Resign(self.seat))

        if self._may_resign():
            options = [(_("No, play on"), False), (_("Yes, resign"), True)]
            text = _("You will be the durak of this round.")
            self.app.push_screen(Menu(_("Resign?"), options, text), answered)

    def action_review(self) -> None:
        from durak_tui.tui.screens.viewer import ViewerScreen

        self.app.push_screen(ViewerScreen.inside(self.session, self.seat))

    def action_back(self) -> None:
        if self.turn and self.turn.marked:
            self.turn.marked = frozenset()
            self.redraw()
        elif self.session.save_error:
            offer_rescue(self.app, self.session)
        else:
            super().action_back()


def _option(move: Move) -> str:
    if isinstance(move, Cover):
        return _("Cover {card}").format(card=card_text(move.on))
    return _("Transfer {cards}").format(cards=cards_text(cards_of(move)))
