"""The words for a saved game in the library, and for the library's filters."""

from functools import partial

from durak_tui.engine.rules import Rules
from durak_tui.learn.own_games import preset_of
from durak_tui.learn.search import DAILY_DEALS, PUZZLES, Result, is_branch
from durak_tui.replay.lines import Header, Player
from durak_tui.storage.library import SavedGame
from durak_tui.text.cards import name_of, names, player_text
from durak_tui.text.errors import error_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clean
from durak_tui.text.rules import PRESET_NAMES, target_text, variant_text


def result_names(lang: Language) -> dict[Result | None, str]:
    return {
        "won": lang.within("a game", "won"),
        "lost": lang.within("a game", "lost"),
        "unfinished": lang("unfinished"),
    }


def filters(lang: Language) -> dict[str, tuple[str, dict[object, str]]]:
    """For each filter of a `Search`: its name, and the name of each of its values."""
    rules = {preset: lang(name) for preset, name in PRESET_NAMES.items()}
    kinds = {DAILY_DEALS: lang("Daily deals"), PUZZLES: lang("Puzzles")}
    days = {count: lang.plural("{n} day", "{n} days", count) for count in (7, 30, 365)}
    every = lang.within("filter", "all")
    return {
        "rules": (lang("Rules"), dict([(None, every), *rules.items(), *kinds.items()])),
        "result": (lang("Result"), dict([(None, every), *result_names(lang).items()])),
        "days": (lang("Date"), dict([(None, every), (1, lang("today")), *days.items()])),
    }


def game_cells(
    lang: Language, game: SavedGame, seat: int | None, result: Result | None
) -> tuple[str, ...]:
    """The date, players, rules, score and result. The user's own `seat` is left out of the
    players, and comes first in the score."""
    if game.summary is None:
        return str(game.date), clean(game.name), "", "", lang("damaged") if game.fault else "…"
    header, score = game.summary.header, game.summary.score
    seats = range(len(header.players))
    order = [*seats[seat or 0 :], *seats[: seat or 0]]
    players = list(map(partial(player_text, lang), header.players, names(lang, header)))
    return (
        str(game.date),
        "└ " * is_branch(game) + ", ".join(players[at] for at in order if at != seat),
        _kind(lang, header) or variant_text(lang, header.rules, brief=True),
        ":".join(str(score[at]) for at in order[: 2 if header.rules.teams else None]),
        result_names(lang).get(result, ""),
    )


def table_words(lang: Language, players: tuple[Player, ...], rules: Rules) -> str:
    """The players and the rules, as they are shown and as the file has them."""
    shown = (player_text(lang, each, name_of(lang, each)) for each in players)
    stored = (f"{each.name} {each.bot or ''}" for each in players)
    return " ".join((*shown, *stored, variant_text(lang, rules, brief=True), preset_of(rules)))


def _kind(lang: Language, header: Header) -> str:
    if header.is_puzzle:
        return lang("Puzzle")
    if header.origin and header.origin.kind == "branch":
        return lang("From move {number}").format(number=header.origin.move or 0)
    if header.is_study:
        return lang("Study")
    return lang("Daily deal") if header.is_daily else ""


def game_text(lang: Language, game: SavedGame) -> str:
    """The file's name, with the rules or with its fault."""
    facts = [clean(game.name)]
    if game.fault:
        return f"{facts[0]}:{'' if game.fault.line else ' '}{error_text(lang, game.fault)}"
    if game.summary:
        header = game.summary.header
        facts += [
            variant_text(lang, header.rules),
            target_text(lang, header.rules),
            lang("assisted") * header.assisted,
        ]
    return " · ".join(filter(None, facts))


def reading_text(lang: Language, unread: int) -> str:
    return lang.plural("reading {n} game…", "reading {n} games…", unread) if unread else ""
