"""A game told line by line from its events: the log on screen and in exports."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, assert_never

from durak_tui.engine.cards import Card, named, open_cards, table_cards
from durak_tui.engine.events import (
    BoutEnded,
    CardSwap,
    Dealt,
    Epaulettes,
    Moved,
    RoundEnded,
    RoundEvent,
)
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.rules import Rules
from durak_tui.text.cards import card_text, cards_text, listing, suit_text
from durak_tui.text.language import Language


class LogEntry(NamedTuple):
    kind: Literal["round", "bout", "move", "aside", "result", "note", "grade", "error"]
    text: str


class LogWriter(NamedTuple):
    """Words events. It names every card that they hold, so cut them down first."""

    lang: Language
    names: Sequence[str]
    rules: Rules
    brief: bool = False
    """For a narrow pane: leave out what the table shows anyway."""

    def entries(self, events: Sequence[RoundEvent], earlier: Move | None = None) -> list[LogEntry]:
        """Tell a deal, or one move with what it led to. `earlier` is the move before it."""
        entries: list[LogEntry] = []
        for event in events:
            match event:
                case Dealt():
                    entries += self._dealt(event)
                case Moved():
                    entries += self._moved(event, earlier)
                    earlier = event.move
                case BoutEnded():
                    entries += self._bout_ended(event, earlier, last=event is events[-1])
                case RoundEnded():
                    entries += self._round_ended(event)
                case _:
                    assert_never(event)
        return entries

    def _dealt(self, dealt: Dealt) -> Iterator[LogEntry]:
        lang, names = self.lang, self.names
        yield LogEntry("round", lang("Round {number}").format(number=dealt.round))
        for name, card in zip(names, dealt.cut, strict=False):
            told = lang("{name} cuts {card}").format(name=name, card=card_text(lang, card))
            yield LogEntry("aside", told)
        if dealt.set_up:
            yield LogEntry("aside", lang("From a set position"))
        else:
            yield LogEntry("aside", lang("{name} deals").format(name=names[dealt.dealer]))
        if dealt.redeals:
            yield LogEntry("aside", lang("Five of a suit: dealt again"))
        turned = f" ({card_text(lang, dealt.turned)})" if dealt.turned else ""
        trumps = lang("Trumps: {suit}").format(suit=suit_text(lang, dealt.trump))
        yield LogEntry("aside", trumps + turned)
        if dealt.shown:
            yield LogEntry("aside", opening_text(lang, dealt, names))
        for name, hand in zip(names, dealt.hands, strict=True):
            if hand is not None:
                yield LogEntry("aside", f"{name}: {cards_text(lang, hand)}")

    def _moved(self, moved: Moved, earlier: Move | None) -> Iterator[LogEntry]:
        if not moved.table and not isinstance(earlier, Exchange):
            yield LogEntry("bout", self.lang("Bout {number}").format(number=moved.bout))
        yield LogEntry("move", move_text(self.lang, moved, self.names, self.brief))

    def _bout_ended(self, bout: BoutEnded, move: Move | None, last: bool) -> Iterator[LogEntry]:
        lang, names = self.lang, self.names
        if bout.taken and not isinstance(move, Take):
            count = len(table_cards(bout.table))
            picks = lang.plural("{name} picks up {n} card", "{name} picks up {n} cards", count)
            yield LogEntry("aside", picks.format(name=names[bout.defender]))
        for draw in bout.draws:
            drawn = cards_text(lang, draw.cards) if draw.cards and named(draw.cards) else draw.count
            told = lang("{name} draws {cards}").format(name=names[draw.seat], cards=drawn)
            yield LogEntry("aside", told)
        for seat in bout.out if last else ():  # The end of the round says it better.
            yield LogEntry("aside", lang("{name} is out").format(name=names[seat]))

    def _round_ended(self, ended: RoundEnded) -> Iterator[LogEntry]:
        lang, names = self.lang, self.names
        yield LogEntry("result", outcome_text(lang, ended, names))
        if ended.epaulettes:
            yield LogEntry("result", epaulettes_text(lang, ended.epaulettes, names))
        yield LogEntry("aside", score_text(ended.score, names, self.rules))
        if ended.finished and self.rules.target > 1:
            yield LogEntry("result", winners_text(lang, ended.score, names))


def move_text(lang: Language, moved: Moved, names: Sequence[str], brief: bool = False) -> str:
    move, name = moved.move, names[moved.move.seat]
    match move:
        case Attack():
            told = lang("{name} adds {cards}") if moved.table else lang("{name} attacks {cards}")
            return told.format(name=name, cards=cards_text(lang, move.cards))
        case Cover():
            obvious = brief and len(open_cards(moved.table)) == 1
            told = (
                lang("{name} covers {card}") if obvious else lang("{name} covers {on} with {card}")
            )
            return told.format(
                name=name, card=card_text(lang, move.card), on=card_text(lang, move.on)
            )
        case Transfer():
            told = lang("{name} transfers {cards}")
            return told.format(name=name, cards=cards_text(lang, move.cards))
        case Show():
            return show_text(lang, name, move.card)
        case Exchange():
            assert moved.swap
            return swap_text(lang, name, moved.swap)
        case Take():
            return lang("{name} takes").format(name=name)
        case Pass():
            told = lang("{name} adds no more") if moved.taking else lang("{name} is done")
            return told.format(name=name)
        case Resign():
            return lang("{name} resigns").format(name=name)
        case _:
            assert_never(move)


def show_text(lang: Language, name: str, card: Card) -> str:
    return lang("{name} shows {card} to transfer").format(name=name, card=card_text(lang, card))


def swap_text(lang: Language, name: str, swap: CardSwap) -> str:
    given, taken = card_text(lang, swap.given), card_text(lang, swap.taken)
    return lang("{name} exchanges {given} for {taken}").format(name=name, given=given, taken=taken)


def epaulettes_text(lang: Language, worn: Epaulettes, names: Sequence[str]) -> str:
    told = lang("Epaulettes for {name}: {cards}")
    return told.format(name=names[worn.seat], cards=cards_text(lang, worn.cards))


def opening_text(lang: Language, dealt: Dealt, names: Sequence[str]) -> str:
    """Who leads a round, and why."""
    if not dealt.shown:
        return lang("{name} leads").format(name=names[dealt.attacker])
    seat, card = dealt.shown
    return lang("{name} shows the lowest trump, {card}").format(
        name=names[seat], card=card_text(lang, card)
    )


def outcome_text(lang: Language, ended: RoundEnded, names: Sequence[str]) -> str:
    if not ended.durak:
        if ended.stalled:
            return lang("A draw: 100 bouts without a discard")
        return lang("A draw: nobody is the durak")
    told = lang("{name} is the durak") if len(ended.durak) == 1 else lang("{name} are the duraks")
    return told.format(name=listing(lang, [names[seat] for seat in ended.durak]))


def standings(score: Sequence[int], names: Sequence[str], rules: Rules) -> list[tuple[str, int]]:
    """Each side's name and points: two sides in seat order, more with the leaders first."""
    if rules.teams:
        return [("+".join(names[team::2]), score[team]) for team in (0, 1)]
    sides = list(zip(names, score, strict=True))
    return sides if len(sides) == 2 else sorted(sides, key=lambda side: -side[1])


def score_text(score: Sequence[int], names: Sequence[str], rules: Rules) -> str:
    sides = standings(score, names, rules)
    if any(name[-1].isdigit() for name, _points in sides):  # Or the points would run into it.
        return ", ".join(f"{name}: {points}" for name, points in sides)
    if len(sides) == 2:
        return f"{sides[0][0]} {sides[0][1]} : {sides[1][1]} {sides[1][0]}"
    return ", ".join(f"{name} {points}" for name, points in sides)


def winners_text(lang: Language, score: Sequence[int], names: Sequence[str]) -> str:
    best = [name for name, points in zip(names, score, strict=True) if points == max(score)]
    told = lang("{name} wins the series") if len(best) == 1 else lang("{name} win the series")
    return told.format(name=listing(lang, best))
