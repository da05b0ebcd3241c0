"""The analysis board: its parts, whose cards it shows, and how it is drawn."""

from __future__ import annotations

from textual.app import ComposeResult

from durak_tui.engine.moves import Move
from durak_tui.engine.view import cards_chosen
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.recorded.variations import TreeLog
from durak_tui.present.scene import Log, PromptBar
from durak_tui.render.hand import Grip
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.replay.timeline import Position
from durak_tui.replay.tree import Address, Outline
from durak_tui.text.cards import names
from durak_tui.text.review import SIGNS
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.panes import Panes
from durak_tui.tui.play.selection import Selection
from durak_tui.tui.viewer.editing import Editing
from durak_tui.tui.viewer.mover import Mover
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.practice import Practice
from durak_tui.tui.viewer.review_mode import ReviewMode
from durak_tui.tui.viewer.review_view import ReviewView
from durak_tui.tui.viewer.viewed_game import ViewedGame


class AnalysisBoard:
    def __init__(
        self, screen: BaseScreen, viewed: ViewedGame, index: int, view: int | None, spoilers: bool
    ) -> None:
        self._screen, self.viewed, self.spoilers = screen, viewed, spoilers
        self.view = view
        """Whose view it is; None for all cards face up."""
        self.playhead = Playhead(viewed, index, screen.redraw)
        self.editing = Editing(screen, viewed, self.playhead)
        self.practice = Practice(screen, self.playhead, self.editing)
        self.mover = Mover(screen, viewed, self.playhead, self._try)
        self.review_mode = ReviewMode(
            screen, viewed, self.playhead, lambda: self.presenter, self.practice, self.mover
        )
        self._score, panel = Picture("score", "bar"), self.review_mode.panel
        self.panes = Panes(panel.story, panel.sheet, playing=False)

    def widgets(self) -> ComposeResult:
        panel = self.review_mode.panel
        yield from (self._score, self.panes, panel.reason, panel.graph, self.playhead)

    def _try(self, moves: list[Move]) -> None:
        self.playhead.pause()
        if objection := self.practice.objection(moves[0]):
            self.mover.say(objection, alarm=True)
        else:
            self.practice.play(moves)

    @property
    def position(self) -> Position:
        return self.playhead.position

    @property
    def secret(self) -> bool:
        """Whether the position is in the round that is being played."""
        return self.viewed.is_secret(self.position.record)

    @property
    def presenter(self) -> ReplayPresenter:
        viewed, review_mode = self.viewed, self.review_mode
        record = viewed.timeline[self.playhead.index].record
        side = review_mode.hero(record, self.spoilers) if review_mode.on else viewed.seat
        seat = viewed.table.seat if viewed.table and self.secret else self.view
        if self.practice.sparring:
            seat = self.practice.sparring[1]
        elif self.mover.holding and seat is not None and self.mover.selection:
            seat = self.position.state.to_move
        return ReplayPresenter(
            self._screen.lang,
            viewed.timeline,
            seat,
            by_suit=self._screen.shell.settings.hand_order == "suit",
            side=side,
            spoilers=self.spoilers,
        )

    @property
    def _facing(self) -> ReplayPresenter:
        """The table turns to the seat to move where a move is about to be tried."""
        presenter, position = self.presenter, self.position
        at_tip = self.playhead.address.turns and position.next_move is None
        if self.mover.selection and (self.mover.holding or at_tip):
            return presenter._replace(side=position.state.to_move)
        return presenter

    @property
    def hand_in_sight(self) -> Selection | None:
        """That of the seat to move, if the hand pane has it."""
        selection = None if self.review_mode.telling else self.mover.selection
        return selection if selection and selection.seat == self._facing.near else None

    def draw(self) -> None:
        review_mode, address = self.review_mode, self.playhead.address
        self.practice.keep_up()
        _, position, presenter, _ = review_view = review_mode.review_view
        panel, played = review_mode.panel, self.viewed.timeline[address.place]
        review_mode.telling &= review_view.may_tell
        self._screen.set_class(review_mode.on, "reviewing")
        self._screen.set_class(review_mode.telling, "telling")
        scoreline, review_mode.chosen = presenter.scoreline(position), None
        if review_mode.telling:
            panel.show_story(review_view)
            scoreline = scoreline._replace(score=played.record.score)
            if (told := panel.chosen(review_view)) and told.place:
                position = played = presenter.timeline[told.place - 1]
        elif review_mode.on:
            riddle, narrow = bool(self.practice.riddle), self._screen.has_class("narrow")
            review_mode.chosen = panel.show_candidates(review_view, address, riddle, narrow)
        people, tries = self.viewed.replay.header.people, address.turns or self.mover.holding
        if not self.secret and (review_mode.on or tries or presenter.seat not in people):
            self.viewed.looked(self._screen.shell, played.record)
        if review_mode.on:
            review_mode.keep_up()
            panel.show_graph(review_view, played)
        scene, prompt_bar = self._facing.scene(position), self._prompt_bar(review_view, position)
        self.panes.show(
            self._screen.lang, scene, prompt_bar, self._log(review_view), self._grip(), False
        )
        self._score.paint(draw_score_bar, scoreline, self._status(presenter), self.viewed.unsaved)
        self.playhead.show(played, self.spoilers)

    def _grip(self) -> Grip | None:
        if not (selection := self.hand_in_sight):
            return None
        if self.mover.holding:
            return selection.grip
        chosen = self.review_mode.chosen
        cards = cards_chosen(selection.view, chosen.move) if chosen else ()
        return Grip(selection.playable, next(iter(cards), None), selection.marked.union(cards[1:]))

    @property
    def outline(self) -> Outline:
        """Without spoilers, only the variations that the reader is in are listed."""
        place, turns = self.playhead.address
        if self.spoilers:
            return self.viewed.outline
        return Outline(self.viewed.timeline, [place] if turns else [])

    def _log(self, review_view: ReviewView) -> Log:
        """A mistake that is about to be made is kept in sight, with any note on it."""
        address, outline = self.playhead.address, self.outline
        ahead = self.review_mode.on and review_view.error is not None
        log = TreeLog(review_view.presenter, self.viewed.tree, outline).log(
            address, address.place + ahead
        )
        if ahead and self.viewed.timeline[address.place + 1].notes:
            log = log._replace(anchor=outline.row_of(Address(address.place + 1)))

        def sign(row: int) -> str:
            place, turns = outline[row]
            verdict = None if turns else review_view.verdict_at(place)
            return SIGNS[verdict.grade] if verdict else ""

        return log._replace(mark=sign) if self.review_mode.on else log

    def _prompt_bar(self, review_view: ReviewView, position: Position) -> PromptBar:
        lang, prompt_bar = self._screen.lang, review_view.presenter.prompt_bar(position)
        if self.review_mode.telling:
            return prompt_bar
        if (notice := self.mover.notice).text:
            prompt_bar = prompt_bar._replace(notice=notice.text, alarm=notice.alarm)
        buttons = list(self.mover.buttons if self.hand_in_sight else ())
        if self.playhead.address.turns:
            buttons += [(lang("Back to the game"), "back")] * position.state.over
        elif review_view.graded and position.state.over:
            buttons.append((lang("Review"), "review('story')"))
        if self.playhead.at_end and review_view.graded and not self.viewed.replay.header.is_study:
            buttons.append((lang("What next?"), "review('onward')"))
        return prompt_bar._replace(buttons=tuple(buttons))

    def _status(self, presenter: ReplayPresenter) -> str:
        lang = self._screen.lang
        status = lang("all cards")
        if presenter.seat is not None:
            name = names(lang, self.viewed.replay.header, 10)[presenter.seat]
            status = lang("view: {name}").format(name=name)
        if self.playhead.address.turns:
            status = lang("variation")
        if self.viewed.unsaved:
            status = lang("NOT SAVED")
        return f"▶ {self.playhead.speed}x · {status}" if self.playhead.speed else status

    @property
    def is_holding(self) -> bool:
        return self.mover.holding and self.hand_in_sight is not None
