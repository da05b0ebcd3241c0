"""Words what one browser's seat is sent. It reads only that seat's updates, so it cannot leak."""

import asyncio
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from durak_tui.engine.events import BoutEnded, Dealt, Moved, RoundEnded, RoundEvent, known_to
from durak_tui.engine.moves import Move, Pass, Resign, cards_of
from durak_tui.engine.sight import Sight
from durak_tui.replay.timeline import positions_of
from durak_tui.table.lingering import lingering, move_in
from durak_tui.table.lobby import Lobby
from durak_tui.table.messages import (
    Began,
    Event,
    Rejected,
    Said,
    Snapshot,
    TimedOut,
    TooLate,
    Update,
)
from durak_tui.table.witness import Witness
from durak_tui.text import company, prompts, story
from durak_tui.text.cards import cards_text, names
from durak_tui.text.language import Language
from durak_tui.text.narrator import Narrator
from durak_tui.text.plain import clean
from durak_tui.text.rules import variant_text
from durak_tui.text.story import Entry, Teller
from durak_tui.web.frames import NAME_WIDTH, Frame, Person, frame_of, numbers, people
from durak_tui.web.lobby import WordedLobby, word_lobby
from durak_tui.web.reel import Reel, reel_of
from durak_tui.web.turn import Turn, turn_of

CARD, BOUT, CLEARING, DONE = 600, 900, 650, 120
"""For how many milliseconds each stays in sight, unless the player moves."""
_BREATH = 0.002
"""The seconds left to a server's other tables between the wording of two rounds."""


class LiveFrame(Frame, kw_only=True):
    latest: str
    """What has just happened, or "" to leave the last such line in sight."""
    hold: int


class Line(Struct):
    seat: int
    text: str


class Live(Struct, kw_only=True):
    """An update, worded."""

    fresh: bool
    """It tells the series from its start, in place of all that was told before."""
    heading: str
    people: list[Person]
    frames: list[LiveFrame]
    """The table now; and before it, if the move ended a bout, that bout as it lay."""
    turn: Turn
    notice: str
    stalled: str
    """Why the whole table is waiting, if it is."""
    said: list[Line]
    rounds: list[Reel]
    """Those that have just ended."""
    record: str
    """With those, the replay of every finished round, to keep until the host's file comes."""
    gone: list[int]
    known: list[list[int]]


class Wording:
    """For one connection, whose updates must all pass through it, in order."""

    def __init__(self, lang: Language) -> None:
        self._lang = lang
        self._witness = Witness()
        self._now: Snapshot | None = None
        self._earlier: Move | None = None
        self._ended: RoundEnded | None = None

    def lobby(self, lobby: Lobby, link: str) -> WordedLobby:
        return word_lobby(self._lang, lobby, link)

    def rejected(self, rejected: Rejected) -> str:
        shown = names(self._lang, self._now, NAME_WIDTH) if self._now else ()
        return company.rejection_text(self._lang, rejected, shown)

    async def update(self, update: Update) -> Live:
        """It gives way to other tasks only between rounds, of which a retelling has many."""
        lang, now, events = self._lang, update.now, update.events
        teller = Teller(lang, names(lang, now, NAME_WIDTH), now.view.rules)
        fresh = any(isinstance(event, Began) for event in events)
        log, reels = list[Entry](), list[Reel]()
        for part in _by_round(events):
            if reels:
                await asyncio.sleep(_BREATH)
            self._witness.see(Update(part, now))
            log += self._log(teller, part)
            if any(isinstance(event, RoundEnded) for event in part):
                reels.append(self._last_round(teller))
        frames = self._frames(teller, update, log, fresh)
        self._now, replay = now, self._witness.replay
        late = (
            e for e in events if not fresh and (isinstance(e, TooLate) or e == TimedOut(now.seat))
        )
        number = lang("Round {number}").format(number=now.round)
        return Live(
            fresh=fresh,
            heading=f"{number} · {variant_text(lang, now.view.rules, brief=True)}",
            people=people(self._lang, now, now.view.rules),
            frames=frames,
            turn=turn_of(lang, now),
            notice=" ".join(company.aside_text(lang, event, teller.names) for event in late),
            stalled=prompts.waiting_for_disk(lang) * now.stalled,
            said=[_line(lang, event) for event in events if isinstance(event, Said)],
            rounds=reels,
            record=replay.to_bytes().decode() if replay and reels and not now.finished else "",
            gone=numbers(now.view.discard),
            known=[numbers(cards) * (at != now.seat) for at, cards in enumerate(now.view.known)],
        )

    def _frames(
        self, teller: Teller, update: Update, log: list[Entry], fresh: bool
    ) -> list[LiveFrame]:
        now = update.now
        played = [event for event in update.events if isinstance(event, RoundEvent)]
        moving = [] if fresh and len(played) > 1 else played  # A first deal is worth seeing.
        lying = self._last_card(teller, update)
        if lying:
            moving = moving[1:]
        frame = _frame(teller, now, now.sight, [*moving, *filter(None, [self._ended])])
        frame.turn, frame.prompt, frame.log = now.awaited, _prompt(teller, now), log
        latest = _latest(teller, played) or "".join(entry.text for entry in log[-1:])
        return [*lying, LiveFrame(**asdict(frame), latest=latest, hold=_hold(moving))]

    def _last_card(self, teller: Teller, update: Update) -> list[LiveFrame]:
        """The bout as it lay, if it is cleared or the round ends before the move can be seen."""
        before, moved = self._now, move_in(update)
        if not before or not moved or isinstance(moved.move, Pass | Resign):
            return []
        if not (view := lingering(before.view, update)):
            return []
        frame = _frame(teller, before, Sight(view, None, None), [moved])
        outcome = _latest(teller, [e for e in update.events if isinstance(e, BoutEnded)])
        frame.prompt = outcome or self._lang("Round over")
        return [LiveFrame(**asdict(frame), latest=_latest(teller, [moved]), hold=BOUT)]

    def _log(self, teller: Teller, events: Sequence[Event]) -> list[Entry]:
        """The lines that events add. They name no card in a hand, as in the terminal."""
        log: list[Entry] = []
        told: list[list[RoundEvent] | Entry] = []
        for event in events:
            if isinstance(event, Dealt | Moved):
                told.append([event])
            elif isinstance(event, BoutEnded | RoundEnded):
                next(each for each in reversed(told) if isinstance(each, list)).append(event)
            elif isinstance(event, company.Aside) and not isinstance(event, Said):
                told.append(Entry("aside", company.aside_text(self._lang, event, teller.names)))
        for each in told:
            if isinstance(each, Entry):
                log.append(each)
                continue
            log += teller.entries([known_to((), event) for event in each], self._earlier)
            self._earlier = each[0].move if isinstance(each[0], Moved) else None
            self._ended = each[-1] if isinstance(each[-1], RoundEnded) else None
        return log

    def _last_round(self, teller: Teller) -> Reel:
        replay = self._witness.replay
        assert replay
        narrator = Narrator(self._lang, replay, teller.names)
        told = ((at, narrator.entries(at)) for at in positions_of(replay.rounds[-1]))
        return reel_of(teller, told, range(len(teller.names)))


def _by_round(events: tuple[Event, ...]) -> Iterator[tuple[Event, ...]]:
    """The events, cut after the end of each round."""
    start = 0
    for end, event in enumerate(events, 1):
        if isinstance(event, RoundEnded) or end == len(events):
            yield events[start:end]
            start = end


def _frame(teller: Teller, now: Snapshot, sight: Sight, events: Sequence[RoundEvent]) -> Frame:
    lang, hands = teller.lang, {} if now.watching else {now.seat: sight.view.hand}
    frame = frame_of(teller, sight, hands, now.round, now.score, events)
    away, bot = lang.within("a seat", "away"), lang.within("a seat", "bot plays")
    frame.absent = {
        seat: ("bot", bot) if player.stand_in else ("away", away)
        for seat, player in enumerate(now.players)
        if player.away
    }
    if now.watching:
        frame.standing = f"{lang('You are watching')} · {frame.standing}"
    return frame


def _latest(teller: Teller, events: Sequence[RoundEvent]) -> str:
    """The last of the events in a line. A round's result is drawn large, so it needs none."""
    lang, shown = teller.lang, teller.names
    match next((e for e in reversed(events) if not isinstance(e, RoundEnded)), None):
        case Dealt() as dealt:
            return story.opening_text(lang, dealt, shown)
        case Moved() as moved:
            return story.move_text(lang, moved, shown)
        case BoutEnded() as bout:
            return prompts.bout_end(lang, bout.taken, shown[bout.defender])
    return ""


def _line(lang: Language, said: Said) -> Line:
    return Line(said.seat, lang(company.PHRASES[said.phrase]) if said.phrase else clean(said.text))


def _prompt(teller: Teller, now: Snapshot) -> str:
    lang, awaited = teller.lang, [teller.names[seat] for seat in now.awaited]
    if now.durak is not None:
        if awaited and now.seat not in now.awaited and not (now.watching and now.finished):
            return prompts.waiting_for(lang, awaited)
        return lang("Game over") if now.finished else lang("Round over")
    if now.legal:
        return prompts.own_turn(lang, now.view, now.legal)
    if now.held and (held := cards_text(lang, cards_of(now.held))):
        return lang("You add {cards} when your turn comes.").format(cards=held)
    return prompts.others_turn(lang, now.view, awaited or [teller.names[now.view.attacker]])


def _hold(events: Sequence[RoundEvent]) -> int:
    match events:
        case []:
            return 0
        case [Moved(move=Pass())]:
            return DONE
        case [Moved()]:
            return CARD
    return CLEARING
