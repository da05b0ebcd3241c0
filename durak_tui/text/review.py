"""The words for grades, chances, reasons, luck and skill."""

from collections.abc import Iterable
from typing import assert_never

from durak_tui.engine.moves import (
    Attack,
    Cover,
    Exchange,
    Move,
    Pass,
    Resign,
    Show,
    Take,
    Transfer,
    cards_of,
)
from durak_tui.review.grades import Grade, Verdict
from durak_tui.review.messages import Advice, Option
from durak_tui.review.results import Account
from durak_tui.review.story import MUCH
from durak_tui.text.cards import card_text, cards_text
from durak_tui.text.language import N_, Language
from durak_tui.text.reasons import why_text

GRADES: dict[Grade, str] = {
    "best": N_("best"),
    "good": N_("good"),
    "inaccuracy": N_("inaccuracy"),
    "mistake": N_("mistake"),
    "blunder": N_("blunder"),
}
SIGNS: dict[Grade, str] = {
    "best": "✓",
    "good": "",
    "inaccuracy": "?!",
    "mistake": "?",
    "blunder": "??",
}


def choice_text(lang: Language, move: Move, *, with_target: bool = False) -> str:
    """A move in a word or two."""
    cards = cards_text(lang, cards_of(move))
    match move:
        case Cover() if with_target:
            return lang("{card} on {on}").format(card=cards, on=card_text(lang, move.on))
        case Attack() | Cover():
            return cards
        case Transfer():
            return lang("transfer {cards}").format(cards=cards)
        case Show():
            return lang("show {card}").format(card=card_text(lang, move.card))
        case Exchange():
            return lang.within("move", "exchange")
        case Take():
            return lang.within("move", "take")
        case Pass():
            return lang.within("move", "done")
        case Resign():
            return lang("resign")
        case _:
            assert_never(move)


def option_name(lang: Language, option: Option, among: Iterable[Option]) -> str:
    targets = {each.move.on for each in among if isinstance(each.move, Cover)}
    return choice_text(lang, option.move, with_target=len(targets) > 1)


def chance_text(lang: Language, option: Option) -> str:
    """A proof in words, an estimate as a percentage."""
    if option.exact:
        return (
            lang("wins")
            if option.chance == 1
            else lang("draws")
            if option.chance
            else lang("loses")
        )
    return f"≈{option.chance:.0%}"


def grade_text(lang: Language, verdict: Verdict) -> str:
    proof = f" ({lang('proved')})" * verdict.exact
    return f"{SIGNS[verdict.grade]} {lang(GRADES[verdict.grade])}{proof}".strip()


def reason_text(lang: Language, verdict: Verdict) -> str:
    """Why the best move beats an error, or why a best move mattered. Empty if nothing shows it."""
    return why_text(lang, verdict.reason) if verdict.reason else ""


def verdict_text(lang: Language, verdict: Verdict, why: str | None = None) -> str:
    """A grade in one line. An error's has the better move and its reason, or else `why`."""
    text = f"{grade_text(lang, verdict)}, {chance_text(lang, verdict.played)}"
    if not verdict.is_error:
        return text
    better = lang("better: {move}, {chance}").format(
        move=option_name(lang, verdict.best, verdict.options),
        chance=chance_text(lang, verdict.best),
    )
    return f"{text}; {better}. {reason_text(lang, verdict) if why is None else why}".rstrip()


def hint_parts(lang: Language, advice: Advice) -> tuple[str, str]:
    """The move with its chance, and why it is best. The second may be empty."""
    best = advice.best
    hint = lang("Hint: {move} ({chance})").format(
        move=choice_text(lang, best.move, with_target=True), chance=chance_text(lang, best)
    )
    if advice.reason:
        return hint, why_text(lang, advice.reason)
    if best.exact and not best.chance:
        return hint, lang("Every move loses against best play, so hope for a slip.")
    return hint, lang("No other move is much worse.") * advice.close


def rounds_text(share: float) -> str:
    """A sum of chances, in rounds, with its sign."""
    return f"{round(share, 2) + 0.0:+.2f}".replace("-", "−")


def account_text(lang: Language, name: str, account: Account) -> str:
    return f"{name}: {figures_text(lang, account)}"


def figures_text(lang: Language, account: Account) -> str:
    """A seat's play and luck, in words that need no legend."""
    inaccuracies, mistakes, blunders = account.errors
    errors = [
        lang.plural("{n} blunder", "{n} blunders", blunders) * bool(blunders),
        lang.plural("{n} mistake", "{n} mistakes", mistakes) * bool(mistakes),
        lang.plural("{n} inaccuracy", "{n} inaccuracies", inaccuracies) * bool(inaccuracies),
    ]
    play = lang("Best moves found: {best} of {decisions}; {errors}.").format(
        best=account.best,
        decisions=account.decisions,
        errors=", ".join(filter(None, errors)) or lang("no errors"),
    )
    if account.lost:
        cost = lang("In rounds, the errors add up to {cost}.")
        play = f"{play} {cost.format(cost=rounds_text(-account.lost))}"
    if account.deal is None or account.draws is None:
        return play
    luck = lang("{cards}: the deal was worth {deal} of a round, the cards drawn {draws}.")
    if account.rounds > 1:
        luck = lang("{cards}: in all, the deals were worth {deal} rounds, the cards drawn {draws}.")
    cards, mean = lang("Average cards"), (account.deal + account.draws) / account.rounds
    if abs(mean) >= MUCH:
        cards = lang("Good cards") if mean > 0 else lang("Poor cards")
    deal, draws = rounds_text(account.deal), rounds_text(account.draws)
    return f"{play} {luck.format(cards=cards, deal=deal, draws=draws)}"


def legend(lang: Language) -> str:
    return lang("≈ is the chance of winning the round, estimated from what the player could see.")
