"""The line that says whose move it is, and what they can do."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from durak_tui.engine.cards import open_cards, table_cards
from durak_tui.engine.events import CardSwap
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.engine.rules import exchange_card
from durak_tui.engine.view import Sight, View, cards_chosen, defending
from durak_tui.text.cards import card_text, cards_text, listing
from durak_tui.text.language import Language
from durak_tui.text.log import show_text, swap_text

_NEWS = 6
"""For how many moves something stays news, to a seat that does not move."""


def own_turn(lang: Language, view: View, moves: Sequence[Move]) -> str:
    """The choice before a seat that has these `moves`, which only that seat may see."""
    kinds = set(map(type, moves))
    if not view.table:
        choice = lang("lead a card")
    elif view.seat != view.defender and view.taking and Attack in kinds:
        choice = lang.within("the defender takes", "add a card or be done")
    elif view.seat != view.defender:
        idle = lang("exchange or be done") if Exchange in kinds else lang("nothing to add")
        choice = lang("add a card or be done") if Attack in kinds else idle
    else:
        count, waiting = len(table_cards(view.table)), open_cards(view.table)
        if kinds & {Transfer, Show}:
            choice = lang("cover, transfer or take") if Cover in kinds else lang("transfer or take")
        elif Cover not in kinds:
            choice = lang.plural("no cover, take {n} card", "no cover, take {n} cards", count)
        elif len(waiting) > 1:
            choice = lang.plural("cover or take {n} card", "cover or take {n} cards", count)
        else:
            choice = lang.plural(
                "cover {card} or take {n} card", "cover {card} or take {n} cards", count
            ).format(card=cards_text(lang, waiting))
    return lang("Your move: {choice}").format(choice=choice)


def choice_label(lang: Language, view: View, move: Move) -> str:
    """A legal move, as a button or a menu offers it."""
    cards = cards_text(lang, cards_chosen(view, move))
    match move:
        case Attack():
            told = lang("Add {cards}") if view.table else lang("Lead {cards}")
            return told.format(cards=cards)
        case Cover():
            return lang("Cover {card}").format(card=card_text(lang, move.on))
        case Transfer():
            return lang("Transfer {cards}").format(cards=cards)
        case Show():
            return lang("Show {card}").format(card=cards)
        case Exchange():
            assert view.turned
            return lang("Swap {given} for {taken}").format(
                given=cards, taken=card_text(lang, view.turned)
            )
        case Take():
            return lang("Take")
        case Pass():
            return lang("No more") if view.taking else lang("Done")
        case Resign():
            return lang("Resign the round")
        case _:
            assert_never(move)


def invitation(lang: Language, view: View, move: Show | Exchange, key: str) -> str:
    """Point out a move that only a house rule allows, and that `key` makes."""
    card = cards_text(lang, cards_chosen(view, move))
    if isinstance(move, Show):
        return lang("Press {key} to transfer by only showing {card}.").format(key=key, card=card)
    assert view.turned
    told = lang("Press {key} to exchange your {given} for {taken}.")
    return told.format(key=key, given=card, taken=card_text(lang, view.turned))


def house_news(lang: Language, view: View, names: Sequence[str]) -> list[str]:
    """Others' exchanges and shows since the seat last moved, which add no card to the table."""
    news = []
    for move in takewhile(lambda move: move.seat != view.seat, view.history[: -_NEWS - 1 : -1]):
        if isinstance(move, Show) and view.showing:
            news.append(show_text(lang, names[move.seat], move.card))
        elif isinstance(move, Exchange) and view.exchanged:
            swap = CardSwap(exchange_card(view.rules, view.trump), view.exchanged[1])
            news.append(swap_text(lang, names[move.seat], swap))
    return news[::-1]


def others_turn(lang: Language, view: View, awaited: Sequence[str]) -> str:
    """What those whose names are `awaited` have to do."""
    if len(awaited) > 1:
        return waiting_for(lang, awaited)
    if not view.table:
        told = lang("{name} to lead")
    else:
        told = lang("{name} to defend") if defending(view) else lang("{name} to add or be done")
    return told.format(name="".join(awaited))


def waiting_for(lang: Language, awaited: Sequence[str]) -> str:
    return lang("Waiting for {names}").format(names=listing(lang, awaited))


def bout_end(lang: Language, taken: bool, defender: str) -> str:
    told = lang("{name} takes the cards") if taken else lang("{name} beats off the attack")
    return told.format(name=defender)


def role(lang: Language, sight: Sight, seat: int) -> str:
    view = sight.view
    if sight.durak is not None:
        return lang("durak") if seat in sight.durak else ""
    if seat in view.out:
        return lang("out")
    if seat == view.defender:
        return lang("takes") if view.taking else lang("defends")
    if seat in view.passed:
        return lang("done")
    return lang("attacks") if seat == view.attacker else ""


def own_role(lang: Language, sight: Sight) -> str:
    """The role of the seat whose sight it is, as it is said to that seat."""
    view = sight.view
    if sight.durak is not None:
        return lang("you are the durak") if view.seat in sight.durak else ""
    if view.seat in view.out:
        return lang("you are out")
    if view.seat == view.defender:
        return lang("you take") if view.taking else lang("you defend")
    return lang("you attack") if view.seat == view.attacker else ""


def waiting_for_disk(lang: Language) -> str:
    return lang("The host's disk cannot be written. The game and its clocks wait until it can.")
