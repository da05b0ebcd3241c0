"""The viewer: it joins a game, a playhead, the panes, the review and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from textual import events
from textual.app import ComposeResult

from durak_tui.engine.cards import Card
from durak_tui.engine.moves import Move
from durak_tui.engine.view import cards_chosen
from durak_tui.export.excerpt import Excerpt
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.recorded.variations import TreeLog
from durak_tui.present.scene import Log, PromptBar
from durak_tui.render.hand import Grip
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.replay.seedless import own_file
from durak_tui.replay.sketch import Sketch
from durak_tui.replay.timeline import Position, first_index
from durak_tui.replay.tree import Address, Outline
from durak_tui.text.cards import names
from durak_tui.text.review import SIGNS
from durak_tui.text.rules import house_rules, variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.keys import BACK, EVERYWHERE, Key, Section, help_screen
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play import keys as play_keys
from durak_tui.tui.play.panes import Panes
from durak_tui.tui.play.selection import Selection
from durak_tui.tui.viewer import keys
from durak_tui.tui.viewer.editing import Editing
from durak_tui.tui.viewer.mover import Mover
from durak_tui.tui.viewer.next_steps import offer_to_play_on
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.practice import Practice
from durak_tui.tui.viewer.review_mode import ReviewMode
from durak_tui.tui.viewer.review_view import ReviewView
from durak_tui.tui.viewer.sharing import copy_code, offer_export
from durak_tui.tui.viewer.viewed_game import ViewedGame

_HAND_ACTIONS = {
    name: action
    for key in play_keys.MOVES
    if key is not play_keys.NUMBER
    for name, action in key.actions.items()
}
_WIDE = 120
"""From this width on, the story has the table beside it."""


class ViewerScreen(BaseScreen):
    CSS_PATH = ["../play/play.tcss", "viewer.tcss"]  # noqa: RUF012
    KEYS = keys.VIEWER_KEYS

    def __init__(
        self, viewed: ViewedGame, index: int, view: int | None, *, review: bool, spoilers: bool
    ) -> None:
        super().__init__()
        self.viewed, self.spoilers = viewed, spoilers
        self.view = view
        """Whose view it is; None for all cards face up."""
        self._opens_on_review = review
        self._score = Picture("score", "bar")
        self.playhead = Playhead(viewed, index, self.redraw)
        self.editing = Editing(self, viewed, self.playhead)
        self.practice = Practice(self, self.playhead, self.editing)
        self.mover = Mover(self, viewed, self.playhead, self._try)
        self.review_mode = ReviewMode(
            self, viewed, self.playhead, lambda: self.presenter, self.practice, self.mover
        )
        panel = self.review_mode.panel
        self.panes = Panes(panel.story, panel.sheet, playing=False)

    def body(self) -> ComposeResult:
        yield self._score
        yield self.panes
        yield self.review_mode.panel.reason
        yield self.review_mode.panel.graph
        yield self.playhead

    def on_mount(self) -> None:
        position = self.position
        if not self._opens_on_review:
            return
        if self.playhead.at_end and self.mover.selection:
            self.review_mode.explain(None)
        elif position.move:
            self.review_mode.explain(position.index)
        else:
            self.review_mode.story()

    async def on_unmount(self) -> None:
        await self.review_mode.progress.aclose()
        await self.practice.aclose()

    def on_screen_suspend(self) -> None:
        self.playhead.pause()

    def refit(self) -> None:
        super().refit()
        self.set_class(self.app.size.width >= _WIDE, "wide")
        self.panes.fit(self.app.size.height)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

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
            self.lang,
            viewed.timeline,
            seat,
            by_suit=self.shell.settings.hand_order == "suit",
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
    def _hand_in_sight(self) -> Selection | None:
        """That of the seat to move, if the hand pane has it."""
        selection = None if self.review_mode.telling else self.mover.selection
        return selection if selection and selection.seat == self._facing.near else None

    def draw(self) -> None:
        review_mode, address = self.review_mode, self.playhead.address
        self.practice.keep_up()
        _, position, presenter, _ = review_view = review_mode.review_view
        panel, played = review_mode.panel, self.viewed.timeline[address.place]
        review_mode.telling &= review_view.may_tell
        self.set_class(review_mode.on, "reviewing")
        self.set_class(review_mode.telling, "telling")
        scoreline, review_mode.chosen = presenter.scoreline(position), None
        if review_mode.telling:
            panel.show_story(review_view)
            scoreline = scoreline._replace(score=played.record.score)
            if (told := panel.chosen(review_view)) and told.place:
                position = played = presenter.timeline[told.place - 1]
        elif review_mode.on:
            riddle, narrow = bool(self.practice.riddle), self.has_class("narrow")
            review_mode.chosen = panel.show_candidates(review_view, address, riddle, narrow)
        people, tries = self.viewed.replay.header.people, address.turns or self.mover.holding
        if not self.secret and (review_mode.on or tries or presenter.seat not in people):
            self.viewed.looked(self.shell, played.record)
        if review_mode.on:
            review_mode.keep_up()
            panel.show_graph(review_view, played)
        scene, prompt_bar = self._facing.scene(position), self._prompt_bar(review_view, position)
        self.panes.show(self.lang, scene, prompt_bar, self._log(review_view), self._grip(), False)
        self._score.paint(draw_score_bar, scoreline, self._status(presenter), self.viewed.unsaved)
        self.playhead.show(played, self.spoilers)

    def _grip(self) -> Grip | None:
        if not (selection := self._hand_in_sight):
            return None
        if self.mover.holding:
            return selection.grip
        chosen = self.review_mode.chosen
        cards = cards_chosen(selection.view, chosen.move) if chosen else ()
        return Grip(selection.playable, next(iter(cards), None), selection.marked.union(cards[1:]))

    @property
    def _outline(self) -> Outline:
        """Without spoilers, only the variations that the reader is in are listed."""
        place, turns = self.playhead.address
        if self.spoilers:
            return self.viewed.outline
        return Outline(self.viewed.timeline, [place] if turns else [])

    def _log(self, review_view: ReviewView) -> Log:
        """A mistake that is about to be made is kept in sight, with any note on it."""
        address, outline = self.playhead.address, self._outline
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
        lang, prompt_bar = self.lang, review_view.presenter.prompt_bar(position)
        if self.review_mode.telling:
            return prompt_bar
        if (notice := self.mover.notice).text:
            prompt_bar = prompt_bar._replace(notice=notice.text, alarm=notice.alarm)
        buttons = list(self.mover.buttons if self._hand_in_sight else ())
        if self.playhead.address.turns:
            buttons += [(lang("Back to the game"), "back")] * position.state.over
        elif review_view.graded and position.state.over:
            buttons.append((lang("Review"), "review('story')"))
        if self.playhead.at_end and review_view.graded and not self.viewed.replay.header.is_study:
            buttons.append((lang("What next?"), "review('onward')"))
        return prompt_bar._replace(buttons=tuple(buttons))

    def _status(self, presenter: ReplayPresenter) -> str:
        lang = self.lang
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
    def _is_holding(self) -> bool:
        return self.mover.holding and self._hand_in_sight is not None

    def keys_now(self) -> Sequence[Key]:
        if self.review_mode.telling:
            return keys.STORY_BAR
        if self._is_holding:
            return keys.HAND_BAR
        if self.playhead.address.turns:
            return keys.VARIATION_BAR
        return keys.REVIEW_BAR if self.review_mode.on else keys.TABLE_BAR

    def label(self, key: Key) -> str:
        lang, review_mode = self.lang, self.review_mode
        if key in play_keys.MOVES:
            return lang(key.label) * self.mover.keys.is_useful(key)
        if key is keys.ENTER:
            return step[0] if (step := review_mode.next_step()) else ""
        if key is keys.AUTOPLAY and self.playhead.speed:
            return lang("pause")
        if key is keys.SPOILERS and not self.spoilers:
            return lang("spoilers")
        if key is BACK and (self.playhead.address.turns or self.mover.holding):
            return lang("the game")
        if key is BACK and self._leads_back_to_story:
            return lang("story")
        if key is BACK and review_mode.telling and not self._opens_on_review:
            return lang("back")
        return super().label(key) * self._is_worth_listing(key)

    def _is_worth_listing(self, key: Key) -> bool:
        """These keys also answer at other times, with a refusal or by leading to their place."""
        review_mode = self.review_mode
        if key is keys.TRY_AGAIN:
            return bool(review_mode.review_view.error) and not self.practice.riddle
        if key is keys.READ:
            return review_mode.telling or review_mode.chosen is not None
        if key is keys.STORY:
            return not self._leads_back_to_story
        if key is keys.ROUND:
            return len(self.viewed.replay.rounds) > 1
        if key is keys.TRY:
            return self.mover.selection is not None
        return key is not keys.SPEED or bool(self.playhead.speed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        viewed = self.viewed
        match action:
            case "view":
                return not self.secret
            case "play_on":
                at_end = viewed.replay.finished and self.playhead.at_end
                ended = self.position.state.over and (at_end or self.playhead.address.turns)
                return not (viewed.in_play or ended)
            case "hand" | "hold" | "set_up":
                return not self.review_mode.telling and self.mover.selection is not None
            case "edit":
                return self.editing.can(str(parameters[0]))
            case "review":
                return self.review_mode.can(str(parameters[0]))
        return True

    def action_help(self) -> None:
        lang = self.lang
        others = [
            (lang(heading), [" · ".join(f"{key.shown} {lang(key.label)}" for key in listed)])
            for heading, listed in keys.OTHERS.items()
        ]
        sections = [*others, *self.help_sections()]
        self.app.push_screen(help_screen(lang, (*keys.CHIEF, *EVERYWHERE), sections))

    def help_sections(self) -> Iterable[Section]:
        lang, header = self.lang, self.viewed.replay.header
        variant = variant_text(lang, header.rules, brief=True)
        heading = lang("This game: {variant}").format(variant=variant)
        yield heading, house_rules(lang, header.rules, len(header.players))
        yield from super().help_sections()

    def seek(self, index: int | None) -> None:
        """Show the table at a place of the timeline."""
        if index is not None:
            self.review_mode.telling = self.mover.holding = False
            self.playhead.seek(index)

    def _go(self, address: Address) -> None:
        self.review_mode.telling = self.mover.holding = False
        self.playhead.go(address)

    def _try(self, moves: list[Move]) -> None:
        self.playhead.pause()
        if objection := self.practice.objection(moves[0]):
            self.mover.say(objection, alarm=True)
        else:
            self.practice.play(moves)

    def picked(self, target: object, secondary: bool) -> None:
        if isinstance(target, Address):
            self._go(target)
        elif isinstance(target, Card) and not self.review_mode.telling:
            self.mover.pick(target, mark=secondary)
        elif type(target) is int:
            self.seek(target)

    async def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        """While the hand is held, the keys of a game come before the viewer's."""
        if self._is_holding and not self.has_class("too-small") and event.key in _HAND_ACTIONS:
            event.stop()
            await self.run_action(_HAND_ACTIONS[event.key])

    def action_hold(self) -> None:
        self.mover.holding = not self.mover.holding
        self.playhead.pause()
        self.redraw()

    def action_number(self, at: int) -> None:
        """A hand that is out of sight is first picked up. Where none can be, it is a moment."""
        if selection := self._hand_in_sight:
            for card in selection.hand[at : at + 1]:
                self.mover.pick(card)
        elif self.check_action("hold", ()):
            self.action_hold()
        elif self.review_mode.on:
            self.action_review("moment", at)

    def action_hand(self, name: str, *arguments: int) -> None:
        if selection := self.mover.selection:
            getattr(self.mover.keys, name)(selection, *arguments)

    def action_enter(self) -> None:
        if selection := self.mover.selection:
            self.mover.keys.play(selection, selection.chosen())

    def action_edit(self, name: str) -> None:
        if self.is_active:
            self.playhead.pause()
            getattr(self.editing, name)()
            self.redraw()

    def action_read(self, step: int) -> None:
        if self.review_mode.telling or self.review_mode.chosen:
            self.action_review("read", step)
        else:
            self.action_walk(step)

    def action_walk(self, step: int) -> None:
        outline = self._outline
        row = outline.row_of(self.playhead.address) + step
        self._go(outline[min(max(row, 0), len(outline) - 1)])

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        if not self.review_mode.telling:
            self.action_move(event.step)

    def action_move(self, step: int) -> None:
        self._go(self.viewed.tree.step(self.playhead.address, step))

    def action_bout(self, step: int) -> None:
        self._go(self.viewed.tree.next_bout(self.playhead.address, step))

    def action_round(self, step: int) -> None:
        """From a story, to that round's story or, if it is being played, to where it stands."""
        timeline, rounds = self.viewed.timeline, self.viewed.replay.rounds
        record = rounds[min(max(self.position.state.number + step, 1), len(rounds)) - 1]
        if not self.review_mode.telling:
            self.seek(timeline.next_round(self.playhead.index, step))
        elif self.viewed.is_secret(record):
            self.review_mode.from_story = False
            self.action_end()
        else:
            self.playhead.seek(first_index(record))

    def action_start(self) -> None:
        self.seek(0)

    def action_end(self) -> None:
        self.seek(len(self.viewed.timeline))

    def action_go_to(self) -> None:
        lang, timeline = self.lang, self.viewed.timeline
        text = lang("A move from 0 to {last}, or ROUND:MOVE")
        text = text.format(last=timeline.replay.move_count if self.spoilers else "?")
        ask = Ask(lang("Go to"), text, lambda place: timeline.find(place).index)
        self.app.push_screen(ask, self.seek)

    def action_autoplay(self) -> None:
        self.review_mode.telling = False
        self.playhead.toggle()

    def action_speed(self, step: int) -> None:
        self.playhead.change_speed(step)

    def action_view(self) -> None:
        views = [None, *range(len(self.viewed.replay.header.players))]
        self.view = views[(views.index(self.view) + 1) % len(views)]
        self.redraw()

    def action_spoilers(self) -> None:
        self.spoilers = not self.spoilers
        self.redraw()

    def action_review(self, name: str, *arguments: int) -> None:
        if self.is_active:
            getattr(self.review_mode, name)(*arguments)
            self.redraw()

    def action_back(self) -> None:
        """From a variation to the game, from a moment to its story, and from there out."""
        review_mode = self.review_mode
        if self.playhead.address.turns or self.mover.holding:
            self.practice.sparring = None
            self.seek(self.playhead.index)
        elif review_mode.telling and not self._opens_on_review:
            review_mode.telling = review_mode.from_story = False
            self.redraw()
        elif self._leads_back_to_story:
            self.action_review("story")
        else:
            self.action_leave()

    def action_leave(self) -> None:
        super().action_back()

    @property
    def _leads_back_to_story(self) -> bool:
        review_mode = self.review_mode
        return (
            review_mode.from_story and not review_mode.telling and review_mode.review_view.may_tell
        )

    def action_play_on(self) -> None:
        offer_to_play_on(self, self.viewed, self.position)

    def action_set_up(self) -> None:
        self.viewed.looked(self.shell, self.position.record)
        shown = [player.name for player in self.viewed.replay.header.players]
        self.go(Route.EDITOR, Sketch.of(self.position, shown, self.presenter.seat))

    def action_export(self) -> None:
        viewed, position = self.viewed, self.viewed.timeline[self.playhead.index]
        seat = viewed.table.seat if viewed.table and viewed.in_play else self.view
        at = f"{position.state.number}:{position.offset}"
        excerpt = Excerpt(self.lang, viewed.replay, seat=seat, at=at)
        offer_export(app_of(self), excerpt, viewed.path, self.review_mode.on and not viewed.in_play)

    def action_copy_code(self) -> None:
        """Of a game that goes on, the code holds only what the user's seat has seen."""
        viewed, replay = self.viewed, self.viewed.replay
        if viewed.table and viewed.in_play:
            viewed.looked(self.shell, replay.rounds[-1])
            replay = own_file(replay, viewed.table.seat)
        copy_code(app_of(self), replay)
