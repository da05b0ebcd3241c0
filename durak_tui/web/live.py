"""Words what one browser's seat is sent. It reads only that seat's updates, so it cannot leak."""

import asyncio
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from durak_tui.engine.events import Moved, RoundEnded, RoundEvent
from durak_tui.engine.moves import Pass, Resign
from durak_tui.match.rebuilder import ReplayRebuilder
from durak_tui.present.live.log import SeatLog
from durak_tui.present.live.move_menu import MoveMenu
from durak_tui.present.live.presenter import FinishedBout, SeatPresenter, finished_bout, move_in
from durak_tui.present.lobby import Person, people
from durak_tui.present.manners import TableOption, game_notice, game_options
from durak_tui.present.recorded.presenter import Narrator, ReplayPresenter
from durak_tui.present.scene import card_numbers
from durak_tui.protocol.lobby import Lobby
from durak_tui.protocol.messages import Began, Event, Rejected, Said, Update
from durak_tui.replay.timeline import Timeline, positions_of
from durak_tui.text import chat
from durak_tui.text.language import Language
from durak_tui.text.log import LogEntry
from durak_tui.text.rules import variant_text
from durak_tui.web.frames import NAME_WIDTH, Frame, frame_of
from durak_tui.web.lobby import WordedLobby, word_lobby
from durak_tui.web.packed_frames import PackedFrames, packed_frames

CARD, BOUT, CLEARING, DONE = 600, 900, 650, 120
"""For how many milliseconds each stays in sight, unless the player moves."""
_BREATH = 0.002
"""The seconds left to a server's other tables between the wording of two rounds."""


class LiveFrame(Frame, kw_only=True):
    latest: str
    """What has just happened, or "" to leave the last such line in sight."""
    hold: int


class ChatLine(Struct):
    seat: int
    text: str


class LiveUpdate(Struct, kw_only=True):
    """An update, worded."""

    fresh: bool
    """It tells the series from its start, in place of all that was told before."""
    heading: str
    people: list[Person]
    frames: list[LiveFrame]
    """The table now; and before it, if the move ended a bout, that bout as it lay."""
    turn: MoveMenu
    notice: str
    asked: str
    """What the others have asked for or agreed to."""
    options: list[TableOption]
    stalled: str
    """Why the whole table is waiting, if it is."""
    said: list[ChatLine]
    rounds: list[PackedFrames]
    """Those that have just ended."""
    record: str
    """With those, the replay of every finished round, to keep until the host's file comes."""
    gone: list[int]
    known: list[list[int]]


class PageWriter:
    """For one connection, whose updates must all pass through it, in order."""

    def __init__(self, lang: Language) -> None:
        self._lang = lang
        self._rebuilder = ReplayRebuilder()
        self._told = SeatLog()
        self._presenter: SeatPresenter | None = None

    def lobby(self, lobby: Lobby, base: str) -> WordedLobby:
        return word_lobby(self._lang, lobby, base)

    def rejected(self, rejected: Rejected) -> str:
        if self._presenter:
            return self._presenter.why_not(rejected)
        return chat.rejection_text(self._lang, rejected, ())

    async def update(self, update: Update) -> LiveUpdate:
        """It gives way to other tasks only between rounds, of which a retelling has many."""
        lang, now, events = self._lang, update.now, update.events
        presenter = SeatPresenter(lang, now, self._told, NAME_WIDTH)
        fresh = any(isinstance(event, Began) for event in events)
        log, rounds = list[LogEntry](), list[PackedFrames]()
        for part in _by_round(events):
            if rounds:
                await asyncio.sleep(_BREATH)
            self._rebuilder.see(Update(part, now))
            log += self._add_to_log(presenter, part)
            if any(isinstance(event, RoundEnded) for event in part):
                rounds.append(self._last_round(presenter))
        frames = self._frames(presenter, update, log, fresh)
        self._presenter, replay = presenter, self._rebuilder.replay
        number = lang("Round {number}").format(number=now.round)
        return LiveUpdate(
            fresh=fresh,
            heading=f"{number} · {variant_text(lang, now.view.rules, brief=True)}",
            people=people(lang, now, now.view.rules, NAME_WIDTH),
            frames=frames,
            turn=presenter.menu,
            notice="" if fresh else presenter.mishaps(update),
            asked=game_notice(lang, now, presenter.names),
            options=game_options(lang, now),
            stalled=presenter.stalled,
            said=[_line(lang, event) for event in events if isinstance(event, Said)],
            rounds=rounds,
            record=replay.to_bytes().decode() if replay and rounds and not now.finished else "",
            gone=card_numbers(now.view.discard),
            known=[card_numbers(held) * (at != now.seat) for at, held in enumerate(now.view.known)],
        )

    def _frames(
        self, presenter: SeatPresenter, update: Update, log: list[LogEntry], fresh: bool
    ) -> list[LiveFrame]:
        played = [event for event in update.events if isinstance(event, RoundEvent)]
        moving = [] if fresh and len(played) > 1 else played  # A first deal is worth seeing.
        lying = self._last_card(update)
        if lying:
            moving = moving[1:]
        frame = _frame(presenter, None, [*moving, *filter(None, [self._told.ended])])
        frame.turn, frame.log = update.now.awaited, log
        frame.prompt = presenter.held or presenter.prompt
        latest = presenter.latest(played) or "".join(entry.text for entry in log[-1:])
        return [*lying, LiveFrame(**asdict(frame), latest=latest, hold=_hold(moving))]

    def _last_card(self, update: Update) -> list[LiveFrame]:
        """The bout as it lay, if it is cleared or the round ends before the move can be seen."""
        before, moved = self._presenter, move_in(update)
        if not before or not moved or isinstance(moved.move, Pass | Resign):
            return []
        if not (bout := finished_bout(before.now.view, update)):
            return []
        frame = _frame(before, bout, [moved])
        frame.prompt = before.bout_prompt(bout) or self._lang("Round over")
        return [LiveFrame(**asdict(frame), latest=before.latest([moved]), hold=BOUT)]

    def _add_to_log(self, presenter: SeatPresenter, events: Sequence[Event]) -> list[LogEntry]:
        """Returns the lines that they add, but for chat. The page keeps the earlier ones itself."""
        self._told.add(events)
        log = presenter.log(brief=False)
        entries = [entry for place in log.span for entry in log.story.step(place).entries]
        self._told.lines.clear()
        return [entry for entry in entries if entry.kind != "note"]

    def _last_round(self, presenter: SeatPresenter) -> PackedFrames:
        replay = self._rebuilder.replay
        assert replay
        narrator = Narrator(self._lang, replay, presenter.names)
        told = ((at, narrator.entries(at)) for at in positions_of(replay.rounds[-1]))
        return packed_frames(ReplayPresenter(self._lang, Timeline(replay)), told)


def _by_round(events: tuple[Event, ...]) -> Iterator[tuple[Event, ...]]:
    """The events, cut after the end of each round."""
    start = 0
    for end, event in enumerate(events, 1):
        if isinstance(event, RoundEnded) or end == len(events):
            yield events[start:end]
            start = end


def _frame(
    presenter: SeatPresenter, bout: FinishedBout | None, events: Sequence[RoundEvent]
) -> Frame:
    frame = frame_of(presenter.writer, presenter.scene(bout), presenter.scoreline, events)
    if presenter.now.watching:
        frame.standing = f"{presenter.lang('You are watching')} · {frame.standing}"
    return frame


def _line(lang: Language, said: Said) -> ChatLine:
    return ChatLine(said.seat, chat.said_text(lang, said.text, said.phrase))


def _hold(events: Sequence[RoundEvent]) -> int:
    match events:
        case []:
            return 0
        case [Moved(move=Pass())]:
            return DONE
        case [Moved()]:
            return CARD
    return CLEARING
