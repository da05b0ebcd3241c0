"""A frame: a scene as the script draws it, with how its cards came to lie so."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from durak_tui.engine.cards import SUITS, table_cards
from durak_tui.engine.events import BoutEnded, Dealt, Moved, RoundEnded, RoundEvent
from durak_tui.engine.moves import Show, Take, Transfer, cards_of
from durak_tui.present.lobby import TEAMS
from durak_tui.present.scene import Scene, Scoreline, card_numbers, ending
from durak_tui.text import log as story
from durak_tui.text.cards import card_text
from durak_tui.text.language import Language
from durak_tui.text.log import LogEntry, LogWriter
from durak_tui.text.rules import target_text

NAME_WIDTH = 20
"""The page has room for longer names than the terminal."""


class FrameEnding(Struct):
    duraks: Sequence[int]
    """The first is drawn, wearing the `epaulettes`."""
    epaulettes: list[int]
    title: str
    detail: list[str]


class Frame(Struct, kw_only=True):
    """Cards are plain numbers here: 4 * rank + suit."""

    round: int
    hands: list[list[int] | int]
    """Each seat's cards in the order shown, or only how many they are."""
    roles: list[tuple[str, str]]
    """Each seat's part in the bout: in English for the style sheet, and for the reader."""
    turn: Sequence[int]
    score: Sequence[int]
    standing: str
    trump: int
    turned: int | None
    stock: int
    discard: int
    table: list[list[int]]
    """Each attack card, with its cover if it has one."""
    faded: bool = False
    """The `table` is the bout that has just been cleared away."""
    prompt: str = ""
    ending: FrameEnding | None = None
    absent: Mapping[int, tuple[str, str]] = {}
    """For each seat whose person is not there, an icon's name and what it means."""
    log: Sequence[LogEntry] = ()
    # The rest says how the cards came to lie so.
    by: int | None = None
    played: Sequence[int] = ()
    call: str = ""
    """What the seat that moved calls out."""
    cleared: Sequence[int] = ()
    taker: int | None = None
    """Who picked up the `cleared` cards, unless they were discarded."""
    draws: Mapping[int, int] = {}
    """How many cards each seat got from the stock."""


def frame_of(
    writer: LogWriter, scene: Scene, scoreline: Scoreline, events: Sequence[RoundEvent]
) -> Frame:
    """The `scene`, just after the `events` of one move."""
    lang, seats = writer.lang, scene.seats
    absences = {"away": lang.within("a seat", "away"), "bot": lang.within("a seat", "bot plays")}
    frame = Frame(
        round=scoreline.round,
        hands=[seat.held if seat.cards is None else card_numbers(seat.cards) for seat in seats],
        roles=[(seat.part, seat.role) for seat in seats],
        turn=[at for at, seat in enumerate(seats) if seat.to_move],
        score=scoreline.score,
        standing=_standing(writer, scoreline.score),
        trump=SUITS.index(scene.trump),
        turned=scene.turned and int(scene.turned),
        stock=scene.stock,
        discard=scene.discard,
        table=list(map(card_numbers, scene.table)),
        faded=scene.faded,
        absent={at: (s.absence, absences[s.absence]) for at, s in enumerate(seats) if s.absence},
    )
    for event in events:
        match event:
            case Dealt():
                frame.draws = {at: seat.held for at, seat in enumerate(seats)}
            case Moved():
                frame.by, frame.call = event.move.seat, _call(lang, event)
                frame.played = card_numbers(cards_of(event.move))
            case BoutEnded():
                frame.cleared = card_numbers(table_cards(event.table))
                frame.taker = event.defender if event.taken else None
                frame.draws = {draw.seat: draw.count for draw in event.draws}
            case RoundEnded():
                frame.ending = _ending(writer, event)
    return frame


def _standing(writer: LogWriter, score: Sequence[int]) -> str:
    return " · ".join([*_score(writer, score), target_text(writer.lang, writer.rules)])


def _score(writer: LogWriter, score: Sequence[int]) -> list[str]:
    """A line has room for the score of two sides. More have theirs beside their names."""
    if writer.rules.teams:
        return [f"{TEAMS[0]} {score[0]} : {score[1]} {TEAMS[1]}"]
    return [story.score_text(score, writer.names, writer.rules)] * (len(score) == 2)


def _call(lang: Language, moved: Moved) -> str:
    """Words for a move that its cards alone would not make plain."""
    if moved.swap:
        given, taken = card_text(lang, moved.swap.given), card_text(lang, moved.swap.taken)
        return lang("I swap {given} for {taken}").format(given=given, taken=taken)
    if isinstance(moved.move, Show):
        return lang("I show {card}").format(card=card_text(lang, moved.move.card))
    if isinstance(moved.move, Transfer):
        return lang("I transfer")
    return lang("I take") if isinstance(moved.move, Take) else ""


def _ending(writer: LogWriter, ended: RoundEnded) -> FrameEnding:
    told = ending(writer, ended)
    title, *lines = filter(None, (told.winners, told.outcome, told.resigned, told.epaulettes))
    return FrameEnding(
        told.duraks, card_numbers(told.worn), title, lines + _score(writer, ended.score)
    )
