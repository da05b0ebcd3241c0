"""The words for the result of a daily deal."""

from durak_tui.engine.series import share
from durak_tui.learn.daily import DailyResult, figures
from durak_tui.learn.streak import Streak, next_deal_in
from durak_tui.replay.lines import DAILY
from durak_tui.replay.record import Replay
from durak_tui.review.grades import Grade
from durak_tui.text.cards import level_name
from durak_tui.text.language import Language
from durak_tui.text.plain import clean, clip

_MARKS = {False: "🟩🔶❌", True: "+?x"}
"""For a bout with no error, an inaccuracy and worse: as emoji, and as plain text."""
_MARK_OF: dict[Grade, int] = {"inaccuracy": 1, "mistake": 2, "blunder": 2}


def title(lang: Language, result: DailyResult) -> str:
    return f"{lang('Daily deal')} {_day(result)}"


def _day(result: DailyResult) -> str:
    return clip(clean(result.replay.header.seed.removeprefix(DAILY)), 10)


def _outcome(lang: Language, replay: Replay, seat: int) -> str:
    names = {1: lang("won"), 0.5: lang("drew"), 0: lang("lost")}
    return names[share(replay.rounds[0].end, seat)]


def comparison(lang: Language, result: DailyResult) -> list[tuple[str, str, str]]:
    """Rows of a name, the user's figure and `master`'s, under a row of headings."""
    names = (
        lang("Result"),
        lang("Bouts"),
        lang("Cards picked up"),
        lang("Trumps played"),
        lang("Cards left in hand"),
    )

    def column(replay: Replay | None) -> list[str]:
        if replay is None:
            return ["…"] * len(names)
        found = figures(replay.rounds[0], result.seat)
        return [_outcome(lang, replay, result.seat), *map(str, found)]

    account = result.account
    return [
        ("", lang("You"), level_name(lang, "master")),
        *zip(names, column(result.replay), column(result.masters), strict=True),
        (lang("Best moves found"), f"{account.best}/{account.decisions}" if account else "…", ""),
    ]


def streak_title(lang: Language, streak: Streak | None) -> str:
    if streak is None:
        return lang("Streak")
    return f"{lang('Streak')}: {lang.plural('{n} day', '{n} days', streak.streak)}"


def streak_text(lang: Language, streak: Streak) -> str:
    told = lang("Longest: {best} · Played: {played} · Next deal in {hours} h")
    return told.format(best=streak.best, played=streak.played, hours=next_deal_in())


def pasted(lang: Language, result: DailyResult, *, plain: bool) -> str:
    """The result for a chat. It names no card, suit or move."""
    header, seat = result.replay.header, result.seat
    rivals = ", ".join(level_name(lang, clean(each.bot)) for each in header.players if each.bot)
    notes = [
        lang("against {level}").format(level=clip(rivals, 20)),
        lang("with help") * (header.assisted or result.helped),
        lang("not the first try") * (not result.first_try),
    ]
    outcomes = f"{lang('Me')}: {_outcome(lang, result.replay, seat)}"
    if result.masters:
        outcomes += f" · {level_name(lang, 'master')}: {_outcome(lang, result.masters, seat)}"
    facts = [streak_title(lang, result.streak)] if result.streak and result.streak.streak else []
    if account := result.account:
        facts.insert(0, f"{lang('Best moves found')}: {account.best}/{account.decisions}")
    lines = (
        f"{lang('Durak')} {_day(result)} ({', '.join(filter(None, notes))})",
        outcomes,
        "".join(
            _MARKS[plain][max(_MARK_OF.get(grade, 0) for grade in grades)]
            for grades in result.grades_by_bout()
        ),
        " · ".join(facts),
        "durak-tui new --daily",
    )
    return "\n".join(filter(None, lines))


def legend(lang: Language, *, plain: bool) -> str:
    told = lang("A mark for each bout: {good} well played, {fair} a small slip, {bad} a mistake.")
    return told.format(**dict(zip(("good", "fair", "bad"), _MARKS[plain], strict=True)))
