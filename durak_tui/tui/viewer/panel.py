"""The review's panes and its graph."""

from collections.abc import Iterator

from durak_tui.present.scene import Buttons
from durak_tui.render import review as render
from durak_tui.render.sheet import Part
from durak_tui.replay.timeline import Position
from durak_tui.review.themes import Theme
from durak_tui.text.bots import COMPILING, failure_text
from durak_tui.text.cards import names
from durak_tui.text.language import Language
from durak_tui.text.plain import sentence
from durak_tui.text.review import account_text, legend
from durak_tui.text.story import StoryPart
from durak_tui.text.themes import theme_name
from durak_tui.tui.common.keys import Section
from durak_tui.tui.common.sheet import Sheet
from durak_tui.tui.viewer.playhead import Scrubber
from durak_tui.tui.viewer.review_view import ReviewView


class Panel:
    def __init__(self) -> None:
        self.sheet, self.story, self.graph = Sheet("verdict"), Sheet("story"), Scrubber("graph")

    def show_graph(self, review_view: ReviewView, position: Position) -> None:
        review, presenter = review_view.progress.review, review_view.presenter
        seat, record = presenter.near, position.record
        errors = [at for at, verdict in review.of_round(record, seat).items() if verdict.is_error]
        name, curve = (
            names(presenter.lang, review.replay.header, 12)[seat],
            review.curve(record, seat),
        )
        self.graph.paint(render.draw_graph, position, name, curve, errors, presenter.spoilers)

    def show_move(self, review_view: ReviewView, tall: bool) -> None:
        lang, verdict, theme = review_view.presenter.lang, review_view.verdict, review_view.theme
        most = 5 if tall or not review_view.explained else 2
        buttons: Buttons = ((lang("Lesson"), "review('lesson')"),) * bool(theme)
        if not verdict:
            parts, buttons = _overview(lang, review_view)
        elif not (moment := review_view.moment):
            parts = list(render.verdict_parts(lang, verdict, most, review_view.explained or tall))
            if verdict.reason and not (review_view.explained or tall):
                buttons = ((lang("Why?"), "review('enter')"),)
        elif review_view.explained:
            parts = list(render.error_parts(lang, moment, review_view.position.index, most))
            buttons = ((lang("What follows"), "review('line')"), *buttons)
        else:
            parts = list(render.riddle_parts(lang, verdict))
            buttons = (
                (lang("Try again"), "review('try_again')"),
                (lang("Show it"), "review('enter')"),
            )
        title = theme_name(lang, theme) if theme else lang("Review")
        if verdict and (seat := verdict.played.move.seat) != review_view.presenter.near:
            title = f"{names(lang, review_view.progress.review.replay.header, 10)[seat]} · {title}"
        self.sheet.entitle(title, lang("analysing…") * review_view.progress.busy)
        self.sheet.show(review_view.position.index, parts)
        self.sheet.offer(buttons)

    def show_story(self, review_view: ReviewView) -> None:
        lang, number, seat = (
            review_view.presenter.lang,
            review_view.position.state.number,
            review_view.presenter.near,
        )
        replay, story = review_view.progress.review.replay, review_view.story
        title = lang("The story of round {number} · {name}")
        self.story.entitle(title.format(number=number, name=names(lang, replay.header, 20)[seat]))
        if not story:
            self.story.show(None, [_wait(lang, review_view)])
            self.story.offer(())
            return
        places = [told.place for told in review_view.links]
        worst = review_view.costliest.place if review_view.costliest else None
        several = sum(told.kind == "moment" for told in story) > 1
        parts = render.story_parts(lang, story, worst if several else None)
        first = places.index(worst) if worst in places else 0 if places else None
        self.story.show((number, seat), parts, first)
        buttons = [(lang("Numbers"), "review('numbers')"), (lang("What next?"), "review('onward')")]
        if theme := self.lesson(review_view):
            label = lang("Lesson: {name}").format(name=theme_name(lang, theme))
            buttons.insert(0, (label, "review('lesson')"))
        for step, label in ((-1, "◀ {}"), (1, "{} ▶")):
            if 0 < number + step <= len(replay.rounds) and review_view.presenter.spoilers:
                other = lang("Round {number}").format(number=number + step)
                buttons.append((label.format(other), f"round({step})"))
        self.story.offer(buttons)

    def chosen(self, review_view: ReviewView) -> StoryPart | None:
        """The moment of the story that has the cursor."""
        chosen, links = self.story.chosen, review_view.links
        return links[chosen] if chosen is not None and chosen < len(links) else None

    def lesson(self, review_view: ReviewView) -> Theme | None:
        """The theme of the chosen moment, or else of any."""
        told = (self.chosen(review_view), *review_view.links)
        return next((each.theme for each in told if each and each.theme), None)


def _overview(lang: Language, review_view: ReviewView) -> tuple[list[Part], Buttons]:
    """For a position that no choice led to."""
    if not review_view.graded:
        number = review_view.position.state.number - 1
        earlier = lang("Review round {number}").format(number=number), "review('story')"
        buttons = (*[earlier] * bool(number), (lang("Back to the game"), "leave"))
        return [Part(text=lang("No grades until this round is over."))], buttons
    if review_view.progress.waiting(review_view.position.record):
        return [_wait(lang, review_view)], ()
    parts = list(render.contents_parts(review_view.story)) or [
        Part(text=legend(lang), tone="faint")
    ]
    return parts, ((lang("The story"), "review('story')"),) * review_view.may_tell


def _wait(lang: Language, review_view: ReviewView) -> Part:
    progress = review_view.progress
    if progress.failure:
        return Part(text=sentence(failure_text(lang, progress.failure)), tone="alarm")
    if progress.compiling:
        return Part(text=lang(COMPILING))
    share = f"{progress.done_share(review_view.position.record):.0%}"
    return Part(text=lang("Going through the round: {share}").format(share=share))


def figures(review_view: ReviewView) -> Iterator[Section]:
    """Each seat's play and luck in the round and, once all is graded, over the series."""
    progress, position, presenter, _ = review_view
    lang, review = presenter.lang, progress.review
    shown = names(lang, review.replay.header, 20)
    everybody = presenter.seat is None or review.replay.finished
    seats = range(len(shown)) if everybody else [presenter.near]
    spans = [(lang("Round {number}").format(number=position.state.number), [position.record])]
    if (
        len(review.records) > 1
        and presenter.spoilers
        and not any(map(progress.waiting, review.records))
    ):
        spans.append((lang("Series"), review.records))
    for title, records in spans:
        yield title, [account_text(lang, shown[at], review.account(records, at)) for at in seats]
