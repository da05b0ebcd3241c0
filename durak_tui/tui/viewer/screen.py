"""The viewer: it joins a game, a playhead, the panes, the review and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult

from durak_tui.export.excerpt import Excerpt
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.present.scene import PromptBar
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.replay.timeline import Position, first_index
from durak_tui.text.cards import names
from durak_tui.text.rules import house_rules, variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.keys import BACK, Key, Section
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.panes import Panes
from durak_tui.tui.viewer import keys
from durak_tui.tui.viewer.next_steps import offer_to_play_on
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.review_mode import ReviewMode
from durak_tui.tui.viewer.review_view import ReviewView
from durak_tui.tui.viewer.sharing import copy_code, offer_export
from durak_tui.tui.viewer.viewed_game import ViewedGame, ask_for_note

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
        self.review_mode = ReviewMode(self, viewed, self.playhead, lambda: self.presenter)
        self.panes = Panes(
            self.review_mode.panel.story, self.review_mode.panel.sheet, playing=False
        )

    def body(self) -> ComposeResult:
        yield self._score
        yield self.panes
        yield self.review_mode.panel.graph
        yield self.playhead

    def on_mount(self) -> None:
        if self._opens_on_review and self.position.move:
            self.review_mode.explain()
        elif self._opens_on_review:
            self.review_mode.story()

    async def on_unmount(self) -> None:
        await self.review_mode.progress.aclose()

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
        side = (
            review_mode.hero(self.position.record, self.spoilers) if review_mode.on else viewed.seat
        )
        return ReplayPresenter(
            self.lang,
            viewed.timeline,
            viewed.table.seat if viewed.table and self.secret else self.view,
            by_suit=self.shell.settings.hand_order == "suit",
            side=side,
            spoilers=self.spoilers,
        )

    def draw(self) -> None:
        review_mode, panel = self.review_mode, self.review_mode.panel
        _, position, presenter, _ = review_view = review_mode.review_view
        review_mode.telling &= review_view.may_tell
        self._arrange(review_mode.on and review_view.explained)
        scoreline = presenter.scoreline(position)
        if review_mode.telling:
            panel.show_story(review_view)
            scoreline = scoreline._replace(score=position.record.score)
            if (told := panel.chosen(review_view)) and told.place:
                position = presenter.timeline[told.place]
        elif review_mode.on:
            panel.show_move(review_view, self.has_class("tall"))
        if review_mode.on or presenter.seat not in self.viewed.replay.header.people:
            self.viewed.looked(self.shell, position.record)
        log = presenter.log(position)
        if review_mode.on:
            review_mode.keep_up()
            panel.show_graph(review_view, position)
            log = log._replace(mark=review_view.sign)
        prompt_bar = self._prompt_bar(review_view, position)
        self.panes.show(self.lang, presenter.scene(position), prompt_bar, log, None, own=False)
        self._score.paint(draw_score_bar, scoreline, self._status(presenter))
        self.playhead.show(position, self.spoilers)

    def _arrange(self, explaining: bool) -> None:
        """Scrubbing restyles two panes at most, as restyling the screen takes several frames."""
        self.set_class(self.review_mode.on, "reviewing")
        self.set_class(self.review_mode.telling, "telling")
        self.review_mode.panel.sheet.set_class(explaining, "long")
        self.panes.story.set_class(explaining, "covered")

    def _prompt_bar(self, review_view: ReviewView, position: Position) -> PromptBar:
        lang, prompt_bar = self.lang, review_view.presenter.prompt_bar(position)
        if self.review_mode.telling:
            return prompt_bar
        if self.review_mode.on and self.has_class("narrow"):  # The review's pane is out of sight.
            prompt_bar = prompt_bar._replace(notice=review_view.in_brief)
        buttons = [(lang("Review"), "review('story')")] * (
            position.state.over and review_view.graded
        )
        if self.playhead.at_end and review_view.graded:
            buttons.append((lang("What next?"), "review('onward')"))
        return prompt_bar._replace(buttons=tuple(buttons))

    def _status(self, presenter: ReplayPresenter) -> str:
        status = self.lang("all cards")
        if presenter.seat is not None:
            name = names(self.lang, self.viewed.replay.header, 10)[presenter.seat]
            status = self.lang("view: {name}").format(name=name)
        return f"▶ {self.playhead.speed}x · {status}" if self.playhead.speed else status

    def keys_now(self) -> Sequence[Key]:
        return keys.STORY_BAR if self.review_mode.telling else keys.TABLE_BAR

    def label(self, key: Key) -> str:
        lang, review_mode = self.lang, self.review_mode
        if key is keys.ENTER:
            return step[0] if (step := review_mode.next_step()) else ""
        if key is keys.AUTOPLAY and self.playhead.speed:
            return lang("pause")
        if key is keys.SPOILERS and not self.spoilers:
            return lang("spoilers")
        if key is BACK and self._leads_back_to_story:
            return lang("story")
        if key is BACK and review_mode.telling and not self._opens_on_review:
            return lang("back")
        if key is keys.READ and not review_mode.telling:
            return lang("scroll") * (review_mode.on and review_mode.panel.sheet.overflows)
        return super().label(key) * self._is_worth_listing(key)

    def _is_worth_listing(self, key: Key) -> bool:
        """These keys also answer at other times, with a refusal or by leading to their place."""
        review_mode = self.review_mode
        if key is keys.TRY_AGAIN:
            review_view = review_mode.review_view
            return review_mode.on and bool(review_view.error) and not review_view.explained
        if key is keys.STORY:
            return review_mode.on and not self._leads_back_to_story
        if key is keys.MISTAKE:
            return review_mode.on
        if key is keys.ROUND:
            return len(self.viewed.replay.rounds) > 1
        if key is keys.CODE:
            return not self.viewed.in_play
        return key is not keys.SPEED or bool(self.playhead.speed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        viewed = self.viewed
        match action:
            case "view":
                return not self.secret
            case "play_on":
                return not (viewed.in_play or (viewed.replay.finished and self.playhead.at_end))
            case "note":
                return viewed.takes_notes
            case "review":
                return self.review_mode.can(str(parameters[0]))
        return True

    def help_sections(self) -> Iterable[Section]:
        lang, header = self.lang, self.viewed.replay.header
        variant = variant_text(lang, header.rules, brief=True)
        heading = lang("This game: {variant}").format(variant=variant)
        yield heading, house_rules(lang, header.rules, len(header.players))
        yield from super().help_sections()

    def seek(self, index: int | None) -> None:
        """Show the table at a place of the timeline."""
        if index is not None:
            self.review_mode.telling = False
            self.playhead.seek(index)

    def picked(self, target: object, secondary: bool) -> None:
        if type(target) is int:
            self.seek(target)

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        if not self.review_mode.telling:
            self.action_move(event.step)

    def action_move(self, step: int) -> None:
        self.seek(self.playhead.index + step)

    def action_bout(self, step: int) -> None:
        self.seek(self.viewed.timeline.next_bout(self.playhead.index, step))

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
        """From a moment to its story, and from there to wherever the review was opened."""
        review_mode = self.review_mode
        if review_mode.telling and not self._opens_on_review:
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

    def action_export(self) -> None:
        viewed, position = self.viewed, self.position
        seat = viewed.table.seat if viewed.table and viewed.in_play else self.view
        at = f"{position.state.number}:{position.offset}"
        excerpt = Excerpt(self.lang, viewed.replay, seat=seat, at=at)
        offer_export(app_of(self), excerpt, viewed.path, self.review_mode.on and not viewed.in_play)

    def action_copy_code(self) -> None:
        if self.viewed.in_play:
            told = self.lang(
                "A share code holds the hidden cards, so it waits until the game ends."
            )
            self.shell.tell(told)
        else:
            copy_code(app_of(self), self.viewed.replay)

    def action_note(self) -> None:
        ask_for_note(self, self.viewed, self.position)
