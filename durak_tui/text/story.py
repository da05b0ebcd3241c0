"""The words for the story of a round, its moments, and the line after a better move."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from durak_tui.engine.cards import ACE
from durak_tui.review.reasons import LOW_STOCK, Contrast
from durak_tui.review.story import Defence, Moment, RoundCause, Story
from durak_tui.review.themes import Theme
from durak_tui.text.cards import listing
from durak_tui.text.language import N_, Language
from durak_tui.text.move_phrases import move_phrases
from durak_tui.text.reasons import cue_text, trumps_text, why_text
from durak_tui.text.review import chance_text, figures_text, grade_text, option_name, reason_text
from durak_tui.text.themes import advice_text, theme_advice, theme_name

_LOST = {
    RoundCause.PLAY: N_("Errors lost this round, more than the cards did."),
    RoundCause.CARDS: N_("Poor cards lost this round, more than any error."),
    RoundCause.BOTH: N_("Poor cards and errors lost this round together."),
    RoundCause.NEITHER: N_("You lost this round, but not through poor cards or any big error."),
    RoundCause.UNKNOWN: N_("You lost this round."),
}
_WON = {
    RoundCause.PLAY: N_("The loser's errors won you this round, more than your cards did."),
    RoundCause.CARDS: N_("Good cards won this round, more than the play."),
    RoundCause.BOTH: N_("Good cards and the loser's errors won this round together."),
    RoundCause.NEITHER: N_("You won this round with no great luck, and no big error by the loser."),
    RoundCause.UNKNOWN: N_("You won this round."),
}


class StoryPart(NamedTuple):
    """One part of a story."""

    kind: Literal["cause", "moment", "praise", "numbers"]
    title: str
    text: str
    place: int | None = None
    """Where on the timeline its move has just been made."""
    theme: Theme | None = None


def story_lines(lang: Language, story: Story, names: Sequence[str]) -> list[StoryPart]:
    """What decided the round, its moments, one thing done well, and only then the numbers."""
    return [
        StoryPart("cause", names[story.seat], _cause_text(lang, story)),
        *_moments(lang, story),
        *_praise(lang, story),
        StoryPart("numbers", lang("In numbers"), figures_text(lang, story.account)),
    ]


def moment_title(lang: Language, moment: Moment) -> str:
    first, last = moment.positions[0].number, moment.positions[-1].number
    moves = lang("Move {number}").format(number=first)
    if last != first:
        moves = lang("Moves {first}-{last}").format(first=first, last=last)
    return f"{moves} · {theme_name(lang, moment.theme)}" if moment.theme else moves


def moment_text(lang: Language, moment: Moment) -> str:
    """What went wrong, told once, and what to do next time."""
    return f"{_what(lang, moment)} {_next_time(lang, moment)}".rstrip()


def why_at(lang: Language, moment: Moment, place: int) -> str:
    """For a log, which has a line for every move: a moment is told at one of its errors only."""
    if place == moment.place:
        return moment_text(lang, moment)
    return lang("The same error as at move {number}.").format(number=moment.position.number)


def mistake_text(lang: Language, moment: Moment, place: int) -> str:
    """The error at `place`, with its grade. An idea is told once, and its repeats point there."""
    verdict = moment.verdicts[moment.places.index(place)]
    played = f"{option_name(lang, verdict.played, verdict.options)} {grade_text(lang, verdict)}."
    if place == moment.place:
        return f"{played} {moment_text(lang, moment)}"
    same = lang("The same idea as move {number}.").format(number=moment.position.number)
    return f"{played} {same} {reason_text(lang, verdict)}".rstrip()


def repeats_text(lang: Language, moment: Moment, place: int) -> str:
    """Where else in the bout the error at `place` was made, if anywhere."""
    others = [str(each.number) for each in moment.positions if each.index != place]
    if not others:
        return ""
    told = (
        lang("The same goes for moves {numbers}.")
        if others[1:]
        else lang("The same goes for move {number}.")
    )
    return told.format(numbers=listing(lang, others), number=others[0])


def _cause_text(lang: Language, story: Story) -> str:
    if story.result is None:
        told = lang("This round is not over.")
    elif story.result == 0.5:
        told = lang("This round was drawn.")
    else:
        told = lang((_WON if story.result else _LOST)[story.cause])
    if story.moments or not story.account.decisions:
        return told
    if story.result == 0 and story.cause in (RoundCause.PLAY, RoundCause.BOTH):
        return f"{told} {lang('None of them was yours.')}"
    return f"{told} {lang('You made no errors.')}"


def _moments(lang: Language, story: Story) -> Iterator[StoryPart]:
    advised = set()
    for moment in story.moments:
        advice = _next_time(lang, moment)
        parts = _choice(lang, moment), _what(lang, moment), advice * (advice not in advised)
        text = " ".join(filter(None, parts))
        advised.add(advice)
        yield StoryPart("moment", moment_title(lang, moment), text, moment.place, moment.theme)


def _choice(lang: Language, moment: Moment) -> str:
    """The better move, as a story is read away from the table. A costly defence names its own."""
    if moment.defence:
        return ""
    verdict, leading = moment.verdict, not moment.position.before.table
    better, _ = move_phrases(lang, verdict.best.move, verdict.played.move, leading)
    return lang("It was better {to_do}.").format(to_do=better.to)


def _what(lang: Language, moment: Moment) -> str:
    reason = moment.verdict.reason
    if moment.defence:
        return _defence_text(lang, moment.defence, len(moment.position.before.stock))
    if reason is None:
        return lang("The better move wins more often, but for no one simple reason.")
    counted = cue_text(lang, reason.cue) if isinstance(reason.evidence, Contrast) else ""
    return f"{counted} {why_text(lang, reason)}".lstrip()


def _next_time(lang: Language, moment: Moment) -> str:
    if moment.defence:
        advice = theme_advice(lang, Theme.TAKING_EARLY)
    elif reason := moment.verdict.reason:
        advice = advice_text(lang, reason)
    else:
        return ""
    return lang("Next time, {advice}").format(advice=advice[0].lower() + advice[1:])


def _defence_text(lang: Language, defence: Defence, stock: int) -> str:
    trumps, high = defence
    cost = [trumps_text(lang, len(trumps))] if trumps else []
    if high and high[0].rank == ACE:
        cost.append(lang.plural("{n} ace", "{n} aces", len(high)))
    elif high:
        cost.append(lang.plural("{n} high card", "{n} high cards", len(high)))
    held = lang("You beat off this attack, but it cost you {cost}.")
    lesson = lang("So costly a defence is worse than taking.")
    if 0 < stock <= LOW_STOCK:
        lesson = lang.plural(
            "With only {n} card left to draw, so costly a defence is worse than taking.",
            "With only {n} cards left to draw, so costly a defence is worse than taking.",
            stock,
        )
    return f"{held.format(cost=listing(lang, cost))} {lesson}"


def _praise(lang: Language, story: Story) -> Iterator[StoryPart]:
    if story.praise is None:
        return
    position, verdict, worse = story.praise
    title = lang("Move {number} · Well played").format(number=position.number)
    good, bad = move_phrases(lang, verdict.played.move, worse.move, not position.before.table)
    right = lang("You were right {to_do}.").format(to_do=good.to)
    if verdict.reason:
        why, theme = why_text(lang, verdict.reason), verdict.reason.theme
        yield StoryPart("praise", title, f"{right} {why}", position.index, theme)
        return
    why = lang("Your chance of winning: {chance}; {if_you}, {worse}.").format(
        chance=chance_text(lang, verdict.played), if_you=bad.if_you, worse=chance_text(lang, worse)
    )
    yield StoryPart("praise", title, f"{right} {why}", position.index)
