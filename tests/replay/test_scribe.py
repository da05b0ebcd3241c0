"""Writing a game down from what one seat saw, and setting a position up."""

import random

import pytest
from hypothesis import given, settings

from durak_tui.engine.cards import Card
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Attack, Cover, Exchange, Take, cards_needed
from durak_tui.replay.errors import NotationError
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.scribe import Scribe
from durak_tui.replay.sketch import Sketch
from durak_tui.replay.timeline import Timeline, positions_of
from tests.support import cards, numbers, random_game
from tests.writing_down import at_the_deal


def meant(readings, move):
    """The reading that is `move`, or a part of it."""
    fitting = [
        each.after
        for each in readings
        if (type(each.move), each.move.seat) == (type(move), move.seat)
        and getattr(each.move, "on", None) == getattr(move, "on", None)
    ]
    return fitting[0] if fitting else None


@settings(max_examples=12)
@given(numbers)
def test_any_round_can_be_written_down_and_taken_back_to_its_deal(number):
    game = random_game(number, 70, extras=False)
    scribe = first = Scribe(at_the_deal(game, 0))
    for position in list(positions_of(game.rounds[0]))[1:]:
        move = position.move
        if isinstance(move, Take):
            scribe = scribe.take()
        elif isinstance(move, Exchange):
            scribe = meant(scribe.swaps(), move)
        for card in cards_needed(move):
            readings = scribe.readings(card)
            if not (scribe := meant(readings, move)):  # The other cover comes to the same.
                assert isinstance(move, Cover) and isinstance(readings[0].move, Cover)
                return
        if position.ends_bout and scribe.state.table:
            scribe = scribe.end_bout()
        drawn = dict(position.state.last_bout.draws).get(0, ()) if position.ends_bout else ()
        for card in drawn:
            if scribe.drawer == 0 and card not in scribe.state.hands[0]:
                scribe = scribe.readings(card)[0].after
        if not position.state.table:
            assert scribe.record.moves == game.rounds[0].moves[: position.offset]
            assert view_of(scribe.state, (), 0) == view_of(position.state, (), 0)
    scribe = Scribe(read_bytes(scribe.game.to_bytes()))
    while scribe.record.moves:
        scribe = scribe.undo()
    assert scribe.game.to_bytes() == first.game.to_bytes()


def entered(scribe, typed):
    for card in cards(typed):
        (reading,) = scribe.readings(card)
        scribe = reading.after
    return scribe


def test_an_early_card_waits_and_a_card_that_fits_no_more_is_a_draw_or_a_lead():
    scribe = Scribe(read_bytes(b"Trump: 8H; Me: 7C 7S 9H JD KS AH; Dad: ??????"))
    early = entered(scribe, "7C 7S 10S")
    assert (early.record.moves, len(early.waiting)) == ([Attack(0, cards("7C"))], 2)
    done = entered(early, "8C 6D")
    assert (done.state.bout, done.drawer, Card("6D") in done.state.hands[0]) == (2, 0, True)
    assert entered(done, "QD KC").record.moves[-1] == Attack(1, cards("KC"))
    assert done.end_bout().drawer is None
    with pytest.raises(NotationError):
        done.readings(Card("7C"))


def test_after_a_take_a_card_of_another_rank_is_the_next_lead():
    position = b"Rules: podkidnoy; Trump: H; Me: ????; Dad: 6C 7C 8C; 1. Me: 9S take"
    scribe = entered(Scribe(read_bytes(position)), "9D QC")
    assert (scribe.waiting, scribe.state.bout) == ((), 2)
    assert scribe.record.moves[-1] == Attack(0, cards("QC"))


def test_a_card_that_the_taker_has_no_room_for_is_the_next_lead():
    position = b"Trump: H; A: ???; B: 6C 7C; C: 9D 9C 6D; 1. A: 9S take"
    scribe = entered(Scribe(read_bytes(position)), "9D")
    lead = scribe.readings(Card("9C"))[0]
    assert (lead.move, lead.after.state.bout) == (Attack(2, cards("9C")), 2)


@given(numbers)
def test_a_position_comes_through_the_editor_as_its_mover_knew_it(number):
    game = random_game(number, 90).dealt()
    position = random.Random(number).choice(Timeline(game))
    if not (position.state.over or position.state.out):
        seat, names = position.state.to_move, [player.name for player in game.header.players]
        for shown in (seat, None):
            new, old = Sketch.of(position, names, shown).game().view(), position.view()
            facts = (
                "seat",
                "hand",
                "counts",
                "known",
                "table",
                "discard",
                "stock",
                "turned",
                "taking",
            )
            assert [getattr(new, each) for each in facts] == [getattr(old, each) for each in facts]
