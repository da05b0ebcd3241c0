"""The viewer: it joins a game, a playhead, the panes, the review and the keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult

from durak_tui.export.excerpt import Excerpt
from durak_tui.render.bars import draw_score_bar
from durak_tui.render.onlooker import Onlooker
from durak_tui.render.table import Speech
from durak_tui.replay.timeline import Position, first_index
from durak_tui.text.cards import names
from durak_tui.text.rules import house_rules, variant_text
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Ask
from durak_tui.tui.common.help import Section
from durak_tui.tui.common.keys import BACK, Key
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.table.panes import Panes
from durak_tui.tui.viewer import keys
from durak_tui.tui.viewer.notes import ask_for_note
from durak_tui.tui.viewer.onward import offer_to_play_on
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.reading import Reading
from durak_tui.tui.viewer.reviewer import Reviewer
from durak_tui.tui.viewer.sharing import copy_code, offer_export
from durak_tui.tui.viewer.subject import Subject

_WIDE = 120
"""From this width on, the story has the table beside it."""


class ViewerScreen(Page):
    CSS_PATH = ["../table/table.tcss", "viewer.tcss"]  # noqa: RUF012
    KEYS = keys.VIEWER_KEYS

    def __init__(
        self, subject: Subject, index: int, view: int | None, *, review: bool, spoilers: bool
    ) -> None:
        super().__init__()
        self.subject, self.spoilers = subject, spoilers
        self.view = view
        """Whose view it is; None for all cards face up."""
        self._opens_on_review = review
        self._score = Picture("score", "bar")
        self.playhead = Playhead(subject, index, self.redraw)
        self.reviewer = Reviewer(self, subject, self.playhead, lambda: self.onlooker)
        self.panes = Panes(self.reviewer.panel.story, self.reviewer.panel.sheet, playing=False)

    def body(self) -> ComposeResult:
        yield self._score
        yield self.panes
        yield self.reviewer.panel.graph
        yield self.playhead

    def on_mount(self) -> None:
        if self._opens_on_review and self.position.move:
            self.reviewer.explain()
        elif self._opens_on_review:
            self.reviewer.story()

    async def on_unmount(self) -> None:
        await self.reviewer.grader.aclose()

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
        return self.subject.is_secret(self.position.record)

    @property
    def onlooker(self) -> Onlooker:
        subject, reviewer = self.subject, self.reviewer
        side = reviewer.hero(self.position.record, self.spoilers) if reviewer.on else subject.seat
        return Onlooker(
            self.lang,
            subject.timeline,
            subject.table.seat if subject.table and self.secret else self.view,
            by_suit=self.shell.settings.hand_order == "suit",
            side=side,
            spoilers=self.spoilers,
        )

    def draw(self) -> None:
        reviewer, panel = self.reviewer, self.reviewer.panel
        _, position, onlooker, _ = reading = reviewer.reading
        reviewer.telling &= reading.may_tell
        self._arrange(reviewer.on and reading.explained)
        standing = onlooker.standing(position)
        if reviewer.telling:
            panel.show_story(reading)
            standing = standing._replace(score=position.record.score)
            if (told := panel.chosen(reading)) and told.place:
                position = onlooker.timeline[told.place]
        elif reviewer.on:
            panel.show_move(reading, self.has_class("tall"))
        if reviewer.on or onlooker.seat not in self.subject.replay.header.people:
            self.subject.looked(self.shell, position.record)
        log = onlooker.log(position)
        if reviewer.on:
            reviewer.keep_up()
            panel.show_graph(reading, position)
            log = log._replace(mark=reading.sign)
        speech = self._speech(reading, position)
        self.panes.show(self.lang, onlooker.scene(position), speech, log, None, own=False)
        self._score.paint(draw_score_bar, standing, self._status(onlooker))
        self.playhead.show(position, self.spoilers)

    def _arrange(self, explaining: bool) -> None:
        """Scrubbing restyles two panes at most, as restyling the screen takes several frames."""
        self.set_class(self.reviewer.on, "reviewing")
        self.set_class(self.reviewer.telling, "telling")
        self.reviewer.panel.sheet.set_class(explaining, "long")
        self.panes.story.set_class(explaining, "covered")

    def _speech(self, reading: Reading, position: Position) -> Speech:
        lang, speech = self.lang, reading.onlooker.speech(position)
        if self.reviewer.telling:
            return speech
        if self.reviewer.on and self.has_class("narrow"):  # The review's pane is out of sight.
            speech = speech._replace(notice=reading.in_brief)
        buttons = [(lang("Review"), "review('story')")] * (position.state.over and reading.graded)
        if self.playhead.at_end and reading.graded:
            buttons.append((lang("What next?"), "review('onward')"))
        return speech._replace(buttons=tuple(buttons))

    def _status(self, onlooker: Onlooker) -> str:
        status = self.lang("all cards")
        if onlooker.seat is not None:
            name = names(self.lang, self.subject.replay.header, 10)[onlooker.seat]
            status = self.lang("view: {name}").format(name=name)
        return f"▶ {self.playhead.speed}x · {status}" if self.playhead.speed else status

    def keys_now(self) -> Sequence[Key]:
        return keys.STORY_BAR if self.reviewer.telling else keys.TABLE_BAR

    def label(self, key: Key) -> str:
        lang, reviewer = self.lang, self.reviewer
        if key is keys.ENTER:
            return step[0] if (step := reviewer.next_step()) else ""
        if key is keys.AUTOPLAY and self.playhead.speed:
            return lang("pause")
        if key is keys.SPOILERS and not self.spoilers:
            return lang("spoilers")
        if key is BACK and self._leads_back_to_story:
            return lang("story")
        if key is BACK and reviewer.telling and not self._opens_on_review:
            return lang("back")
        if key is keys.READ and not reviewer.telling:
            return lang("scroll") * (reviewer.on and reviewer.panel.sheet.overflows)
        return super().label(key) * self._is_worth_listing(key)

    def _is_worth_listing(self, key: Key) -> bool:
        """These keys also answer at other times, with a refusal or by leading to their place."""
        reviewer = self.reviewer
        if key is keys.TRY_AGAIN:
            reading = reviewer.reading
            return reviewer.on and bool(reading.error) and not reading.explained
        if key is keys.STORY:
            return reviewer.on and not self._leads_back_to_story
        if key is keys.MISTAKE:
            return reviewer.on
        if key is keys.ROUND:
            return len(self.subject.replay.rounds) > 1
        if key is keys.CODE:
            return not self.subject.in_play
        return key is not keys.SPEED or bool(self.playhead.speed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        subject = self.subject
        match action:
            case "view":
                return not self.secret
            case "play_on":
                return not (subject.in_play or (subject.replay.finished and self.playhead.at_end))
            case "note":
                return subject.takes_notes
            case "review":
                return self.reviewer.can(str(parameters[0]))
        return True

    def help_sections(self) -> Iterable[Section]:
        lang, header = self.lang, self.subject.replay.header
        variant = variant_text(lang, header.rules, brief=True)
        heading = lang("This game: {variant}").format(variant=variant)
        yield heading, house_rules(lang, header.rules, len(header.players))
        yield from super().help_sections()

    def seek(self, index: int | None) -> None:
        """Show the table at a place of the timeline."""
        if index is not None:
            self.reviewer.telling = False
            self.playhead.seek(index)

    def picked(self, target: object, secondary: bool) -> None:
        if type(target) is int:
            self.seek(target)

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        if not self.reviewer.telling:
            self.action_move(event.step)

    def action_move(self, step: int) -> None:
        self.seek(self.playhead.index + step)

    def action_bout(self, step: int) -> None:
        self.seek(self.subject.timeline.next_bout(self.playhead.index, step))

    def action_round(self, step: int) -> None:
        """From a story, to that round's story or, if it is being played, to where it stands."""
        timeline, rounds = self.subject.timeline, self.subject.replay.rounds
        record = rounds[min(max(self.position.state.number + step, 1), len(rounds)) - 1]
        if not self.reviewer.telling:
            self.seek(timeline.next_round(self.playhead.index, step))
        elif self.subject.is_secret(record):
            self.reviewer.from_story = False
            self.action_end()
        else:
            self.playhead.seek(first_index(record))

    def action_start(self) -> None:
        self.seek(0)

    def action_end(self) -> None:
        self.seek(len(self.subject.timeline))

    def action_go_to(self) -> None:
        lang, timeline = self.lang, self.subject.timeline
        text = lang("A move from 0 to {last}, or ROUND:MOVE")
        text = text.format(last=timeline.replay.move_count if self.spoilers else "?")
        ask = Ask(lang("Go to"), text, lambda place: timeline.find(place).index)
        self.app.push_screen(ask, self.seek)

    def action_autoplay(self) -> None:
        self.reviewer.telling = False
        self.playhead.toggle()

    def action_speed(self, step: int) -> None:
        self.playhead.change_speed(step)

    def action_view(self) -> None:
        views = [None, *range(len(self.subject.replay.header.players))]
        self.view = views[(views.index(self.view) + 1) % len(views)]
        self.redraw()

    def action_spoilers(self) -> None:
        self.spoilers = not self.spoilers
        self.redraw()

    def action_review(self, name: str, *arguments: int) -> None:
        if self.is_active:
            getattr(self.reviewer, name)(*arguments)
            self.redraw()

    def action_back(self) -> None:
        """From a moment to its story, and from there to wherever the review was opened."""
        reviewer = self.reviewer
        if reviewer.telling and not self._opens_on_review:
            reviewer.telling = reviewer.from_story = False
            self.redraw()
        elif self._leads_back_to_story:
            self.action_review("story")
        else:
            self.action_leave()

    def action_leave(self) -> None:
        super().action_back()

    @property
    def _leads_back_to_story(self) -> bool:
        reviewer = self.reviewer
        return reviewer.from_story and not reviewer.telling and reviewer.reading.may_tell

    def action_play_on(self) -> None:
        offer_to_play_on(self, self.subject, self.position)

    def action_export(self) -> None:
        subject, position = self.subject, self.position
        seat = subject.table.seat if subject.table and subject.in_play else self.view
        at = f"{position.state.number}:{position.offset}"
        excerpt = Excerpt(self.lang, subject.replay, seat=seat, at=at)
        offer_export(app_of(self), excerpt, subject.path, self.reviewer.on and not subject.in_play)

    def action_copy_code(self) -> None:
        if self.subject.in_play:
            told = self.lang(
                "A share code holds the hidden cards, so it waits until the game ends."
            )
            self.shell.tell(told)
        else:
            copy_code(app_of(self), self.subject.replay)

    def action_note(self) -> None:
        ask_for_note(self, self.subject, self.position)
