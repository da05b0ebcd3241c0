"""The review's panes and its graph."""

from collections.abc import Iterator

from durak_tui.present.scene import Buttons
from durak_tui.render import review as render
from durak_tui.render.sheet import Part
from durak_tui.replay.timeline import Position
from durak_tui.replay.tree import Address, split
from durak_tui.review.messages import Option
from durak_tui.review.themes import Theme
from durak_tui.text.bots import COMPILING, failure_text
from durak_tui.text.cards import names
from durak_tui.text.language import Language
from durak_tui.text.plain import sentence
from durak_tui.text.review import account_text, chance_text, grade_text, legend, option_name
from durak_tui.text.story import StoryPart
from durak_tui.text.themes import theme_name
from durak_tui.tui.common.keys import Section
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.sheet import Sheet
from durak_tui.tui.viewer.playhead import Scrubber
from durak_tui.tui.viewer.review_view import ReviewView


class Panel:
    def __init__(self) -> None:
        self.sheet, self.story, self.graph = Sheet("verdict"), Sheet("story"), Scrubber("graph")
        self.reason = Picture("reason")
        self.said = ""
        """The whole of the reason, which may not all be in sight."""

    def show_graph(self, review_view: ReviewView, position: Position) -> None:
        """`position` is one of the game's own."""
        review, presenter = review_view.progress.review, review_view.presenter
        seat, record = presenter.near, position.record
        errors = [
            at - 1
            for at, verdict in review.of_round(record, seat).items()
            if verdict.is_error and (presenter.spoilers or at <= position.index)
        ]
        name = names(presenter.lang, review.replay.header, 7)[seat]
        curve = review.curve(record, seat)
        if review_view.position.state.to_move == seat and curve[position.offset] is None:
            curve[position.offset] = next((each.chance for each in review_view.options), None)
        self.graph.paint(render.draw_graph, position, name, curve, errors, presenter.spoilers)

    def show_candidates(
        self, review_view: ReviewView, about: Address, riddle: bool, narrow: bool
    ) -> Option | None:
        """Returns the one that has the cursor. A `riddle` keeps them back, to be found."""
        progress, position, presenter, _ = review_view
        lang, options, error = presenter.lang, review_view.options, review_view.error
        title, chosen = lang("Review"), None
        buttons: Buttons = ()
        if not position.state.over:
            name = names(lang, progress.review.replay.header, 12)[position.state.to_move]
            title = f"{lang('Move {number}').format(number=position.number + 1)} · {name}"
        if riddle and error:
            self.sheet.show(None, [Part(grade_text(lang, error), tone="alarm")])
            buttons = ((lang("Show it"), "review('enter')"),)
            self.said = lang("The game went on with {move} ({chance}). Find a better move.").format(
                move=option_name(lang, error.played, options),
                chance=chance_text(lang, error.played),
            )
        elif options:
            tried = [move for each in position.variations for move in split(each)[0][:1]]
            parts = render.candidate_parts(lang, options, review_view.verdict, tried)
            self.sheet.show((about, len(options)), parts, 0)
            chosen = options[self.sheet.chosen or 0]
            self.said = review_view.why(chosen)
            if narrow:  # The list is out of sight.
                move = f"{option_name(lang, chosen, options)} {chance_text(lang, chosen)}"
                self.said = f"▶ {move} · {self.said}"
            if error:
                buttons = (
                    (lang("Line"), "review('line')"),
                    (lang("Play out"), "review('play_out')"),
                    *[(lang("Lesson"), "review('lesson')")] * bool(review_view.theme),
                )
        else:
            overview, buttons = _overview(lang, review_view)
            self.sheet.show(None, overview)
            self.said = overview[0].text if narrow else legend(lang)
        self.sheet.entitle(title, lang("analysing…") * progress.busy)
        self.sheet.offer(buttons)
        self.reason.paint(render.draw_reason, self.said)
        return chosen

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
    """For a position with no candidates to list."""
    progress, position, presenter, _ = review_view
    state = position.state
    if not review_view.graded:
        earlier = lang("Review round {number}").format(number=state.number - 1), "review('story')"
        buttons = (*[earlier] * (state.number > 1), (lang("Back to the game"), "leave"))
        return [Part(text=lang("No grades until this round is over."))], buttons
    if review_view.has_candidates:
        held_up = progress.on_demand.failure or progress.compiling
        return [_wait(lang, review_view) if held_up else Part(text=lang("analysing…"))], ()
    if not state.over:
        told = lang("No chances for {name}, whose cards are not all known.")
        if presenter.seat not in (None, state.to_move):
            told = lang("The moves of {name} are not listed in this view.")
        name = names(lang, progress.review.replay.header, 16)[state.to_move]
        return [Part(text=told.format(name=name), tone="faint")], ()
    if progress.waiting(review_view.record):
        return [_wait(lang, review_view)], ()
    parts = list(render.contents_parts(review_view.story)) or [Part(text=lang("Round over"))]
    return parts, ((lang("The story"), "review('story')"),) * review_view.may_tell


def _wait(lang: Language, review_view: ReviewView) -> Part:
    progress = review_view.progress
    if failure := progress.failure or progress.on_demand.failure:
        return Part(text=sentence(failure_text(lang, failure)), tone="alarm")
    if progress.compiling:
        return Part(text=lang(COMPILING))
    share = f"{progress.done_share(review_view.record):.0%}"
    return Part(text=lang("Going through the round: {share}").format(share=share))


def figures(review_view: ReviewView) -> Iterator[Section]:
    """Each seat's play and luck in the round and, once all is graded, over the series."""
    progress, position, presenter, _ = review_view
    lang, review = presenter.lang, progress.review
    shown = names(lang, review.replay.header, 20)
    everybody = presenter.seat is None or review.replay.finished
    seats = range(len(shown)) if everybody else [presenter.near]
    spans = [(lang("Round {number}").format(number=position.state.number), [review_view.record])]
    if (
        len(review.records) > 1
        and presenter.spoilers
        and not any(map(progress.waiting, review.records))
    ):
        spans.append((lang("Series"), review.records))
    for title, records in spans:
        yield title, [account_text(lang, shown[at], review.account(records, at)) for at in seats]
