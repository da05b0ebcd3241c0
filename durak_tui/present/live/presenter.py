"""From a seat's snapshot to what is shown of it, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.engine.cards import Cards
from durak_tui.engine.events import BoutEnded, Dealt, Moved, RoundEnded, RoundEvent
from durak_tui.engine.moves import cards_needed, cards_of
from durak_tui.engine.view import Sight, View
from durak_tui.present.live.log import SeatLog, WordedLog
from durak_tui.present.live.move_menu import MoveMenu, move_menu
from durak_tui.present.scene import Absence, Ending, Log, Scene, Scoreline, ending, scene
from durak_tui.protocol.messages import Rejected, Snapshot, TimedOut, TooLate, Update
from durak_tui.text import prompts
from durak_tui.text.cards import LOG_NAME_WIDTH, NAME_WIDTH, cards_text, names
from durak_tui.text.chat import aside_text, rejection_text
from durak_tui.text.language import Language
from durak_tui.text.log import LogWriter, move_text, opening_text


class FinishedBout(NamedTuple):
    """The moment between a move and the clearing of the table, which no snapshot shows."""

    view: View
    ended: BoutEnded | None
    """None if the bout was cut short by the end of the round."""


class SeatPresenter(NamedTuple):
    """One snapshot, with all that its seat was told before it."""

    lang: Language
    now: Snapshot
    told: SeatLog
    name_width: int = NAME_WIDTH

    @property
    def names(self) -> tuple[str, ...]:
        return names(self.lang, self.now, self.name_width)

    @property
    def writer(self) -> LogWriter:
        return LogWriter(self.lang, self.names, self.now.view.rules)

    @property
    def scoreline(self) -> Scoreline:
        now = self.now
        return Scoreline(now.view.rules, now.players, now.round, now.score)

    def scene(
        self,
        bout: FinishedBout | None = None,
        *,
        own_hand: bool = True,
        others: Mapping[int, Cards] | None = None,
        by_suit: bool = False,
    ) -> Scene:
        """The table now, or as a `bout` lay. `others` are hands that are known, to show face up."""
        now = self.now
        sight = Sight(bout.view, None, None) if bout else now.sight
        hands = {now.seat: sight.view.hand} if own_hand and not now.watching else {}
        absences: list[Absence] = [
            None if not each.away else "bot" if each.stand_in else "away" for each in now.players
        ]
        return scene(
            self.lang,
            sight,
            now,
            {**hands, **(others or {})},
            awaited=() if bout or now.durak is not None else now.awaited,
            absences=absences,
            by_suit=by_suit,
        )

    @property
    def prompt(self) -> str:
        """Whose move it is."""
        lang, now = self.lang, self.now
        if now.legal:
            return prompts.own_turn(lang, now.view, now.legal)
        if now.durak is None:
            return self.others_prompt
        ready = now.seat not in now.awaited and not (now.watching and now.finished)
        if now.apart and now.awaited and ready:
            return prompts.waiting_for(lang, [self.names[seat] for seat in now.awaited])
        return lang("Game over") if now.finished else lang("Round over")

    @property
    def others_prompt(self) -> str:
        """The same for a round in progress, as it is said of any seat."""
        now, shown = self.now, self.names
        asked = now.awaited or (now.view.attacker,)
        return prompts.others_turn(self.lang, now.view, [shown[seat] for seat in asked])

    def bout_prompt(self, bout: FinishedBout) -> str:
        return self.latest([bout.ended]) if bout.ended else ""

    @property
    def menu(self) -> MoveMenu:
        """What may be played."""
        return move_menu(self.lang, self.now)

    def why_not(self, rejected: Rejected) -> str:
        return rejection_text(self.lang, rejected, self.names)

    @property
    def held(self) -> str:
        """What the seat has added in advance, if anything."""
        cards = cards_text(self.lang, cards_needed(self.now.held)) if self.now.held else ""
        return cards and self.lang("You add {cards} when your turn comes.").format(cards=cards)

    @property
    def stalled(self) -> str:
        """Why the whole table is waiting, if it is."""
        return prompts.waiting_for_disk(self.lang) * self.now.stalled

    def mishaps(self, update: Update) -> str:
        """What has just befallen this seat: a card that came too late, or a clock that ran out."""
        own = (e for e in update.events if isinstance(e, TooLate) or e == TimedOut(self.now.seat))
        return " ".join(aside_text(self.lang, event, self.names) for event in own)

    def latest(self, events: Sequence[RoundEvent]) -> str:
        """The last of the events in a line. A round's result has its `ending` instead."""
        lang, shown = self.lang, self.names
        match next((e for e in reversed(events) if not isinstance(e, RoundEnded)), None):
            case Dealt() as dealt:
                return opening_text(lang, dealt, shown)
            case Moved() as moved:
                return move_text(lang, moved, shown)
            case BoutEnded() as bout:
                return prompts.bout_end(lang, bout.taken, shown[bout.defender])
        return ""

    @property
    def ending(self) -> Ending | None:
        return ending(self.writer, self.told.ended) if self.told.ended else None

    def log(self, *, brief: bool) -> Log:
        """A `brief` one is worded for a narrow pane."""
        shown = names(self.lang, self.now, LOG_NAME_WIDTH) if brief else self.names
        lines, writer = self.told.lines, LogWriter(self.lang, shown, self.now.view.rules, brief)
        return Log(WordedLog(lines, writer), range(len(lines)), self.told.moves, len(lines) - 1)


def move_in(update: Update) -> Moved | None:
    """The move that an update brings, unless it tells of more than the latest moment."""
    first = next((event for event in update.events if not isinstance(event, TimedOut)), None)
    return first if isinstance(first, Moved) else None


def finished_bout(before: View, update: Update) -> FinishedBout | None:
    """The table as it lay for a moment, if the update's move clears it or ends the round."""
    moved = move_in(update)
    bout = next((event for event in update.events if isinstance(event, BoutEnded)), None)
    if moved and bout:
        seat, cards = moved.move.seat, cards_of(moved.move)
        view = replace(
            before,
            hand=tuple(card for card in before.hand if card not in cards),
            counts=tuple(held - len(cards) * (at == seat) for at, held in enumerate(before.counts)),
            table=bout.table,
            taking=bout.taken,
        )
        return FinishedBout(view, bout)
    ended = moved and any(isinstance(event, RoundEnded) for event in update.events)
    return FinishedBout(update.now.view, None) if ended and update.now.view.table else None
