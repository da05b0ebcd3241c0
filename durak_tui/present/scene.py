"""The parts of what is shown: the scene, the prompt, the score, the log and a round's ending.

A card that the viewer may not see is not in any of them.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit, Table, cost, named, table_cards
from durak_tui.engine.events import RoundEnded
from durak_tui.engine.moves import Cover, Move, Resign, cards_of
from durak_tui.engine.rules import Rules, side
from durak_tui.engine.view import Sight
from durak_tui.text import prompts
from durak_tui.text.cards import NAME_WIDTH, Named, Party, level_name, names
from durak_tui.text.language import ENGLISH, Language
from durak_tui.text.log import LogEntry, LogWriter, epaulettes_text, outcome_text, winners_text
from durak_tui.text.plain import clean

Buttons = tuple[tuple[str, str], ...]
"""Each button's label and the action that it runs."""


Absence = Literal["away", "bot"] | None
"""A person is not there, and perhaps a bot is playing for them."""


class SeatPanel(NamedTuple):
    name: str
    level: str
    role: str
    part: str
    """The role in English, for a style sheet."""
    held: int
    cards: Cards | None
    """The hand in the order shown, if it is face up."""
    to_move: bool
    partner: bool
    absence: Absence = None


class Scene(NamedTuple):
    near: SeatPanel
    """The seat whose cards are in the hand pane."""
    others: tuple[SeatPanel, ...]
    """The rest, clockwise."""
    trump: Suit
    turned: Card | None
    stock: int
    discard: int
    table: Table
    faded: bool
    """The table shows the bout that has just been cleared away."""
    showing: Card | None = None
    """The trump that was shown to transfer in this bout, for as long as it stays in hand."""
    near_seat: int = 0
    last_played: Cards = ()
    """Once the round is over, its last cards: a cover comes after the card that it beat."""

    @property
    def seats(self) -> list[SeatPanel]:
        """All of them, from seat 0."""
        clockwise = [self.near, *self.others]
        return clockwise[-self.near_seat :] + clockwise[: -self.near_seat]


def arrange(hand: Cards, trump: Suit, by_suit: bool = False) -> Cards:
    """A hand as it is held: by rank or by suit, then trumps, then unknown cards."""
    cards = sorted(named(hand), key=lambda card: cost(card, trump))
    if by_suit:
        cards.sort(key=lambda card: (card.suit is trump, "CDSH".index(card.suit)))
    return (*cards, *[UNKNOWN] * hand.count(UNKNOWN))


def scene(
    lang: Language,
    sight: Sight,
    party: Party,
    hands: Mapping[int, Cards],
    *,
    awaited: Container[int] | None = None,
    cleared: Table = (),
    absences: Sequence[Absence] = (),
    by_suit: bool = False,
) -> Scene:
    """The table from the seat of the sight, with `hands` face up.

    Those who are `awaited` are marked, by default the seat to move. A bout that has just been
    `cleared` away is drawn faded.
    """
    view, shown, count = sight.view, names(lang, party, NAME_WIDTH), len(party.players)
    near = max(view.seat, 0)  # A watcher looks over the first seat's shoulder.
    showing = view.showing[1] if view.showing else None

    def is_open(at: int) -> bool:
        return at in hands and set(hands[at]) != {UNKNOWN}

    def seat(at: int) -> SeatPanel:
        player = party.players[at]
        return SeatPanel(
            name=shown[at],
            level=""
            if player.bot is None or player.bot in player.name
            else clean(level_name(lang, player.bot)),
            role=prompts.role(lang, sight, at),
            part=prompts.role(ENGLISH, sight, at),
            held=view.counts[at],
            cards=arrange(hands[at], view.trump, by_suit) if is_open(at) else None,
            to_move=at == sight.to_move if awaited is None else at in awaited,
            partner=at != near and at in side(view.rules, count, near),
            absence=absences[at] if absences else None,
        )

    return Scene(
        near=seat(near),
        others=tuple(seat((near + step) % count) for step in range(1, count)),
        trump=view.trump,
        turned=view.turned,
        stock=view.stock,
        discard=len(view.discard),
        table=view.table or cleared,
        faded=bool(cleared and not view.table),
        showing=showing if showing not in table_cards(view.table) else None,
        near_seat=near,
        last_played=_last_played(view.history) if sight.durak is not None else (),
    )


def _last_played(history: Sequence[Move]) -> Cards:
    for move in reversed(history):
        if cards := cards_of(move):
            return (move.on, *cards) if isinstance(move, Cover) else cards
    return ()


def hand_title(lang: Language, seat: SeatPanel, own: bool) -> str:
    title = lang("Your hand") if own else lang("Hand: {name}").format(name=seat.name)
    return f"{title} · {seat.role}" if seat.role else title


class PromptBar(NamedTuple):
    """What the table says."""

    prompt: str = ""
    urgent: bool = False
    notice: str = ""
    alarm: bool = False
    buttons: Buttons = ()
    banner: tuple[str, ...] = ()
    """A headline and the lines under it, shown in place of the bout."""
    epaulettes: Cards = ()
    """Worn on the shoulders of the banner."""
    invites: bool = False
    """The notice tells of a move that is easily overlooked."""
    on_turned: str = ""
    """The action that a click on the turned-up card runs."""


class Scoreline(NamedTuple):
    rules: Rules
    players: Sequence[Named]
    round: int
    score: tuple[int, ...]


class LogStep(NamedTuple):
    """What is told at one place of a story, and the number of its move if it has one."""

    number: int
    entries: list[LogEntry]
    depth: int = 0
    """How many variations it lies within."""
    opens: bool = False
    """Whether it is the first of its variation."""
    target: object = None
    """What a click on it picks, if not its place."""


class LogSource(Protocol):
    def step(self, place: int) -> LogStep: ...


class Log(NamedTuple):
    story: LogSource
    span: range
    """The places to tell."""
    moves: int
    """The highest number of a move, which sets the width of the margin."""
    anchor: int
    """The place to keep in sight."""
    current: int | None = None
    """In a replay, the place to highlight. Later lines are faint."""
    mark: Callable[[int], str] | None = None
    """Gives the sign, if any, to put after the move at a place."""


class Ending(NamedTuple):
    """How a round ended, a sentence each. One that does not apply is empty."""

    winners: str
    outcome: str
    resigned: str
    epaulettes: str
    duraks: list[int]
    """The first wears the cards that are `worn`."""
    worn: Cards


def ending(writer: LogWriter, ended: RoundEnded) -> Ending:
    lang, shown, worn, last = writer.lang, writer.names, ended.epaulettes, ended.moves[-1]
    resigned = lang("{name} resigns").format(name=shown[last.seat])
    return Ending(
        winners_text(lang, ended.score, shown)
        if ended.finished and writer.rules.target > 1
        else "",
        outcome_text(lang, ended, shown),
        resigned if isinstance(last, Resign) else "",
        epaulettes_text(lang, worn, shown) if worn else "",
        sorted(ended.durak, key=lambda seat: not worn or seat != worn.seat),
        worn.cards if worn else (),
    )


def card_numbers(cards: Sequence[Card | None]) -> list[int]:
    """As the page's script has them: 4 * rank + suit."""
    return [int(card) for card in cards if card]
