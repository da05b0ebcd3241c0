"""A member's front page and the club's standings, as lists of rows."""

from datetime import date
from typing import Literal

from msgspec import Struct

from durak_tui.present.lobby import seconds_text
from durak_tui.protocol.club import ArchivedGame, Device, FrontPage, ListedTable, Standings
from durak_tui.protocol.lobby import Stage
from durak_tui.text.cards import listing, name_of, player_text
from durak_tui.text.durations import duration_text
from durak_tui.text.language import Language
from durak_tui.text.plain import clean
from durak_tui.text.rules import variant_text


class GameRow(Struct, kw_only=True):
    """A table with its `code`, or a finished `game`."""

    title: str
    detail: str
    code: str = ""
    withdraw: str = ""
    """The words for closing or declining it, if the member may."""
    game: ArchivedGame | None = None


class GameList(Struct):
    kind: Literal["yours", "waiting", "open", "finished"]
    title: str
    rows: list[GameRow]


def game_lists(lang: Language, front: FrontPage) -> list[GameList]:
    """Those that are not empty."""

    def rows(tables: list[ListedTable] | tuple[ListedTable, ...]) -> list[GameRow]:
        return [_table_row(lang, table, front) for table in tables]

    lists = [
        GameList("yours", lang("Your move"), rows(front.to_move)),
        GameList(
            "waiting", lang("Waiting for others"), rows([t for t in front.tables if not t.yours])
        ),
        GameList("open", lang("Open tables"), rows(front.open)),
        GameList("finished", lang("Finished games"), [_game_row(lang, g) for g in front.finished]),
    ]
    return [each for each in lists if each.rows]


def _others(lang: Language, game: ListedTable | ArchivedGame) -> str:
    chairs = (chair for seat, chair in enumerate(game.chairs) if chair and seat != game.you)
    names = [player_text(lang, chair, name_of(lang, chair)) for chair in chairs]
    return listing(lang, names) if names else ""


def _table_row(lang: Language, table: ListedTable, front: FrontPage) -> GameRow:
    title, free = _others(lang, table), table.chairs.count(None)
    withdraw, state = lang("Close the table"), ""
    if table.challenged == front.name:
        title = lang("A challenge from {name}").format(name=title or "?")
        withdraw = lang("Decline")
    elif table.challenged:
        title = lang("Your challenge to {name}").format(name=clean(table.challenged))
    elif table.stage is Stage.OVER:
        state = lang("a rematch is on offer")
    elif free:
        state = lang.plural("{n} free seat", "{n} free seats", free)
    elif table.stage is Stage.WAITING:
        state = lang("not dealt yet")
    if table.due:
        clock = lang("{time} left").format(time=duration_text(lang, table.due - front.now))
    else:
        clock = seconds_text(lang, table.clock) if table.clock else ""
    return GameRow(
        title=title or lang("Your table"),
        detail=" · ".join(
            filter(None, [state, clock, variant_text(lang, table.rules, brief=True)])
        ),
        code=table.code,
        withdraw=withdraw * table.may_withdraw,
    )


def _game_row(lang: Language, game: ArchivedGame) -> GameRow:
    seats, teams = range(len(game.score)), game.rules.teams
    own = game.score[game.you] if game.you in seats else 0
    against = (at for at in seats if at != game.you and not (teams and at % 2 == game.you % 2))
    best = max((game.score[at] for at in against), default=0)
    outcome = lang("Won") if own > best else lang("Lost") if own < best else lang("Shared first")
    detail = [
        f"{outcome} {own}:{best}",
        "" if game.change is None else f"{game.change:+}",
        str(date.fromtimestamp(game.ended)),
        variant_text(lang, game.rules, brief=True),
    ]
    return GameRow(title=_others(lang, game), detail=" · ".join(filter(None, detail)), game=game)


class StandingRow(Struct):
    name: str
    title: str
    detail: str
    you: bool = False


def standing_lists(lang: Language, standings: Standings) -> list[tuple[str, list[StandingRow]]]:
    """The club's table and the member's own scores, each under its title, if it is not empty."""
    table = [
        StandingRow(
            each.name,
            f"{each.place}. {clean(each.name)}",
            f"{each.rating} · {lang.plural('{n} game', '{n} games', each.games)}",
            each.you,
        )
        for each in standings.table
    ]
    score = lang("won {wins}, drew {draws}, lost {losses}")
    rivals = [
        StandingRow(
            r.name, clean(r.name), score.format(wins=r.wins, draws=r.draws, losses=r.losses)
        )
        for r in standings.rivals
    ]
    lists = [(lang("Head to head"), rivals), (lang("By rating"), table)]
    return [(title, rows) for title, rows in lists if rows]


def device_text(lang: Language, device: Device) -> str:
    this = lang("this device") * device.this
    return " · ".join(
        filter(None, [clean(device.label), str(date.fromtimestamp(device.added)), this])
    )
