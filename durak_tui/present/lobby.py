"""A table apart from its cards: who sits there, its rules, and what it is waiting for."""

from msgspec import Struct

from durak_tui.engine.rules import Rules, nearest_preset
from durak_tui.protocol.lobby import RESERVE, Lobby, Remark, Stage
from durak_tui.protocol.messages import is_slow
from durak_tui.text.cards import Party, name_of, names, player_text
from durak_tui.text.chat import said_text
from durak_tui.text.durations import duration_text
from durak_tui.text.language import Language
from durak_tui.text.log import score_text
from durak_tui.text.plain import clean
from durak_tui.text.rules import house_rules, meaning
from durak_tui.text.seating import kind_text

TEAMS = "AB"
CLOCKS = (10, 20, 30, 60, 3600, 8 * 3600, 86_400, 2 * 86_400, 3 * 86_400, 7 * 86_400, 14 * 86_400)
"""Those that a form offers."""


class Person(Struct):
    name: str
    title: str
    """The whole name, with a bot's level."""
    bot: bool
    team: int | None


class Rule(Struct):
    text: str
    special: bool
    """It differs from the preset that the game is named after."""


def rule_list(lang: Language, rules: Rules, players: int) -> list[Rule]:
    """The rules in force, with the special ones first."""
    special = {meaning(lang, rules, option) for option in nearest_preset(rules)[1]}
    lines = [Rule(line, line in special) for line in house_rules(lang, rules, players)]
    return sorted(lines, key=lambda rule: not rule.special)


def people(lang: Language, party: Party, rules: Rules, width: int) -> list[Person]:
    named = zip(party.players, names(lang, party, width), names(lang, party), strict=True)
    return [
        Person(name, player_text(lang, player, whole), player.bot is not None, team_of(rules, seat))
        for seat, (player, name, whole) in enumerate(named)
    ]


def team_of(rules: Rules, seat: int) -> int | None:
    return seat % 2 if rules.teams else None


def lobby_rules(lang: Language, lobby: Lobby) -> list[Rule]:
    """What a guest agrees to by sitting down."""
    clock = [Rule(clock_text(lang, lobby.clock), special=False)] if lobby.clock else []
    deal = (
        lang("The host is bound to a shuffle that each guest adds to, and checks at the end.")
        if lobby.commitment
        else lang("The host chose the deal, so it cannot be checked.")
    )
    return [*clock, *rule_list(lang, lobby.rules, len(lobby.chairs)), Rule(deal, special=False)]


def seconds_text(lang: Language, seconds: int) -> str:
    if is_slow(seconds):
        return lang("{time} a move").format(time=duration_text(lang, seconds))
    return lang("{n} seconds a move").format(n=seconds)


def clock_text(lang: Language, seconds: int) -> str:
    if is_slow(seconds):
        told = lang("A slow game: each decision has {time}, which runs while you are away.")
        return told.format(time=duration_text(lang, seconds))
    told = lang("Each decision has {seconds} s, and each round a reserve of {reserve} s.")
    return told.format(seconds=seconds, reserve=RESERVE * seconds)


def seated(lang: Language, lobby: Lobby, seat: int) -> Person | None:
    """None for a free seat."""
    if not (chair := lobby.chairs[seat]):
        return None
    name, team = name_of(lang, chair), team_of(lobby.rules, seat)
    return Person(name, player_text(lang, chair, name), chair.bot is not None, team)


def chair_notes(lang: Language, lobby: Lobby, seat: int) -> list[str]:
    """A few words on whoever has a seat."""
    chair = lobby.chairs[seat]
    bot = (chair.bot or "") if chair else ""
    notes = {
        lang.within("a seat", "you"): seat == lobby.you,
        lang.within("a seat", "host"): seat == lobby.opener,
        lang.within("a seat", "member"): chair and chair.member,
        lang.within("a seat", "away"): chair and chair.away,
        kind_text(lang, clean(bot)): bot,
    }
    return [note for note, applies in notes.items() if applies]


def lobby_status(lang: Language, lobby: Lobby) -> str:
    """What the table is waiting for."""
    opener = lobby.chairs[lobby.opener]
    if lobby.stage is Stage.OVER:
        status = f"{lang('This series is over.')} {_result(lang, lobby)}".rstrip()
    elif lobby.stage is Stage.PLAYING:
        status = lang("The table is full, and the game has begun.")
    elif lobby.full and not isinstance(lobby.you, int):
        status = lang("The table is full.")
    elif free := lobby.chairs.count(None):
        status = lang.plural("Waiting for {n} more player.", "Waiting for {n} more players.", free)
    elif lobby.yours or not opener:
        status = lang("Everybody is here.")
    else:
        status = lang("Waiting for {name} to deal.").format(name=clean(opener.name))
    return status


def _result(lang: Language, lobby: Lobby) -> str:
    shown = [name_of(lang, chair) if chair else "?" for chair in lobby.chairs]
    return score_text(lobby.score, shown, lobby.rules) if lobby.score else ""


def watchers_text(lang: Language, lobby: Lobby) -> str:
    """Who is watching, if anybody is."""
    unnamed = lobby.watchers - len(lobby.watching)
    told = [*map(clean, lobby.watching)]
    if unnamed > 0:
        told.append(lang.plural("{n} guest", "{n} guests", unnamed))
    return lang("Watching: {names}").format(names=", ".join(told)) * bool(told)


def remark_line(lang: Language, remark: Remark) -> tuple[str, str]:
    """Who said it, and what."""
    return clean(remark.name), said_text(lang, remark.text, remark.phrase)
