"""The viewer: it joins the analysis board and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from textual import events
from textual.app import ComposeResult

from durak_tui.engine.cards import Card
from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.seedless import own_file
from durak_tui.replay.sketch import Sketch
from durak_tui.replay.timeline import Position, first_index
from durak_tui.replay.tree import Address
from durak_tui.text.rules import house_rules, variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.keys import BACK, EVERYWHERE, Key, Section, help_screen
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play import keys as play_keys
from durak_tui.tui.viewer import keys
from durak_tui.tui.viewer.analysis_board import AnalysisBoard
from durak_tui.tui.viewer.next_steps import offer_to_play_on
from durak_tui.tui.viewer.sharing import copy_code, offer_export
from durak_tui.tui.viewer.viewed_game import ViewedGame

_HAND_ACTIONS = {
    name: action
    for key in play_keys.MOVES
    if key is not play_keys.NUMBER
    for name, action in key.actions.items()
}


class ViewerScreen(BaseScreen):
    CSS_PATH = ["../play/play.tcss", "viewer.tcss"]  # noqa: RUF012
    KEYS = keys.VIEWER_KEYS

    def __init__(
        self, viewed: ViewedGame, index: int, view: int | None, *, review: bool, spoilers: bool
    ) -> None:
        super().__init__()
        self._opens_on_review = review
        self.board = board = AnalysisBoard(self, viewed, index, view, spoilers)
        self.viewed, self.playhead, self.review_mode = viewed, board.playhead, board.review_mode
        self.editing, self.practice, self.mover = board.editing, board.practice, board.mover

    def body(self) -> ComposeResult:
        return self.board.widgets()

    def draw(self) -> None:
        self.board.draw()

    @property
    def position(self) -> Position:
        return self.playhead.position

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
        self.board.panes.fit(self.app.size.height)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    def keys_now(self) -> Sequence[Key]:
        if self.review_mode.telling:
            return keys.STORY_BAR
        if self.board.is_holding:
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
        if key is keys.SPOILERS and not self.board.spoilers:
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
                return not self.board.secret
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

    def picked(self, target: object, secondary: bool) -> None:
        if isinstance(target, Address):
            self._go(target)
        elif isinstance(target, Card) and not self.review_mode.telling:
            self.mover.pick(target, mark=secondary)
        elif type(target) is int:
            self.seek(target)

    async def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        """While the hand is held, the keys of a game come before the viewer's."""
        if self.board.is_holding and not self.has_class("too-small") and event.key in _HAND_ACTIONS:
            event.stop()
            await self.run_action(_HAND_ACTIONS[event.key])

    def action_hold(self) -> None:
        self.mover.holding = not self.mover.holding
        self.playhead.pause()
        self.redraw()

    def action_number(self, at: int) -> None:
        """A hand that is out of sight is first picked up. Where none can be, it is a moment."""
        if selection := self.board.hand_in_sight:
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
        outline = self.board.outline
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
        text = text.format(last=timeline.replay.move_count if self.board.spoilers else "?")
        ask = Ask(lang("Go to"), text, lambda place: timeline.find(place).index)
        self.app.push_screen(ask, self.seek)

    def action_autoplay(self) -> None:
        self.review_mode.telling = False
        self.playhead.toggle()

    def action_speed(self, step: int) -> None:
        self.playhead.change_speed(step)

    def action_view(self) -> None:
        views = [None, *range(len(self.viewed.replay.header.players))]
        self.board.view = views[(views.index(self.board.view) + 1) % len(views)]
        self.redraw()

    def action_spoilers(self) -> None:
        self.board.spoilers = not self.board.spoilers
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
        self.go(Route.EDITOR, Sketch.of(self.position, shown, self.board.presenter.seat))

    def action_export(self) -> None:
        viewed, position = self.viewed, self.viewed.timeline[self.playhead.index]
        seat = viewed.table.seat if viewed.table and viewed.in_play else self.board.view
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
