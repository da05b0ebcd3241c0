"""What `analyse` prints: each round's story, errors, luck and skill, in words or as JSON."""

from collections.abc import Iterator
from textwrap import wrap

from durak_tui.engine.cards import UNKNOWN
from durak_tui.engine.codec import encode
from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import ending_of, positions_of
from durak_tui.review.client import ReviewClient
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import Option
from durak_tui.review.story import Story, heroes, story
from durak_tui.text.language import ENGLISH, Language
from durak_tui.text.log import move_text, outcome_text
from durak_tui.text.prompts import others_turn
from durak_tui.text.review import chance_text, legend, option_name, reason_text, verdict_text
from durak_tui.text.story import StoryPart, moment_text, repeats_text
from durak_tui.workers.pool import running

_WIDTH = 79


def next_options(excerpt: Excerpt) -> list[Option] | None:
    """The candidates where the game stops in mid-round, unless that hand has an unknown card.

    Raises ChildError.
    """
    state = excerpt.replay.current
    if not state or UNKNOWN in state.hands[state.to_move]:
        return None
    client = ReviewClient()
    with running() as wait:
        try:
            options: list[Option] = wait(client.options(excerpt.replay.view()))
        finally:
            wait(client.aclose())
    return options


def in_words(excerpt: Excerpt, options: list[Option] | None = None) -> bytes:
    """A position that no move has been made from gets its `options` alone."""
    lang, state = excerpt.lang, excerpt.replay.current
    lines = [excerpt.title, excerpt.about, *(_rounds(excerpt) if excerpt.replay.move_count else ())]
    if state:
        name = excerpt.names[state.to_move]
        lines += ["", others_turn(lang, excerpt.replay.view(), [name])]
        unknown = lang("No chances for {name}, whose cards are not all known.").format(name=name)
        lines += _candidates(lang, options) if options else [unknown]
    return excerpt.as_text([*lines, "", *_wrapped(legend(lang))])


def _candidates(lang: Language, options: list[Option]) -> Iterator[str]:
    moves = [option_name(lang, option, options) for option in options]
    for move, option in zip(moves, options, strict=True):
        proof = f" ({lang('proved')})" * option.exact
        yield f"  {move:{max(map(len, moves))}}  {chance_text(lang, option)}{proof}"


def _rounds(excerpt: Excerpt) -> Iterator[str]:
    lang = excerpt.lang
    for record in excerpt.records:
        end = (
            outcome_text(lang, ending_of(record), excerpt.names)
            if record.end.over
            else lang("unfinished")
        )
        yield from ("", f"== {lang('Round {number}').format(number=record.start.number)}: {end} ==")
        stories = excerpt.stories(record)
        for lines in stories:
            yield from _story(lines)
        told = {each.place for lines in stories for each in lines if each.kind == "moment"}
        if errors := list(_errors(excerpt, record, told)):
            yield from (lang("All the errors"), *errors, "")
        yield from _wrapped(*excerpt.accounts([record]))
    if len(excerpt.records) > 1:
        yield from ("", f"== {lang('Series')} ==", *_wrapped(*excerpt.accounts(excerpt.records)))


def _story(lines: list[StoryPart]) -> Iterator[str]:
    for told in lines:
        if told.kind == "cause":
            yield from _wrapped(f"{told.title}: {told.text}")
        elif told.kind != "numbers":  # Every seat's follow the errors.
            yield from (f"  {told.title}", *_wrapped(told.text, indent=6))
    yield ""


def _errors(excerpt: Excerpt, record: RoundRecord, told: set[int | None]) -> Iterator[str]:
    """An entry a moment, at its costliest move. One that a story has `told` is not explained."""
    for position in positions_of(record):
        moment, verdict = excerpt.moments.get(position.index), excerpt.verdict(position)
        if moment and verdict and verdict is max(moment.verdicts, key=lambda each: each.loss):
            played = move_text(excerpt.lang, position.moved(), excerpt.names)
            yield f"{position.number:4}. {played}"
            repeats = repeats_text(excerpt.lang, moment, position.index)
            why = "" if moment.place in told else moment_text(excerpt.lang, moment)
            yield from _wrapped(verdict_text(excerpt.lang, verdict, repeats), why, indent=6)


def _wrapped(*paragraphs: str, indent: int = 0) -> Iterator[str]:
    for text in paragraphs:
        yield from wrap(
            text,
            _WIDTH,
            initial_indent=" " * indent,
            subsequent_indent=" " * (indent or 2),
            break_on_hyphens=False,
        )


def _lesson(verdict: Verdict) -> dict[str, str | None]:
    """Both are null for an error that has no reason."""
    return {"theme": verdict.theme, "why": reason_text(ENGLISH, verdict) or None}


def _told(found: Story) -> dict[str, object]:
    moments = [
        {
            "moves": [position.number for position in moment.positions],
            "theme": moment.theme,
            "why": moment_text(ENGLISH, moment),
        }
        for moment in found.moments
    ]
    praised = found.praise.position.number if found.praise else None
    return {"seat": found.seat, "cause": found.cause, "moments": moments, "well_played": praised}


def as_json(excerpt: Excerpt, options: list[Option] | None = None) -> bytes:
    review = excerpt.review
    assert review

    def seats(records: list[RoundRecord]) -> list[dict[str, object]]:
        accounts = (review.account(records, seat) for seat in range(len(excerpt.names)))
        return [
            {
                "seat": seat,
                "luck_deal": each.deal,
                "luck_draws": each.draws,
                "loss": each.lost,
                "decisions": each.decisions,
            }
            for seat, each in enumerate(accounts)
        ]

    moves = [
        {
            "move": position.number,
            "seat": verdict.played.move.seat,
            "played": verdict.played.move,
            "best": verdict.best.move,
            "chance": verdict.played.chance,
            "best_chance": verdict.best.chance,
            "exact": verdict.exact,
            "grade": verdict.grade,
            **(_lesson(verdict) if verdict.is_error else {}),
        }
        for position in excerpt.positions()
        if (verdict := excerpt.verdict(position))
    ]
    rounds = [
        {
            "round": record.start.number,
            "seats": seats([record]),
            "stories": [_told(story(review, record, seat)) for seat in heroes(review, record)],
        }
        for record in excerpt.records
    ]
    report: dict[str, object] = {"moves": moves, "rounds": rounds, "seats": seats(excerpt.records)}
    if state := excerpt.replay.current:
        listed = [{"move": o.move, "chance": o.chance, "exact": o.exact} for o in options or ()]
        report["next"] = {"seat": state.to_move, "options": listed} if options else None
    return encode(report) + b"\n"
