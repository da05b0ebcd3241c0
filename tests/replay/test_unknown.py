"""Unknown cards, and a seat's own file."""

import json
import random

import pytest
from hypothesis import given

from durak_tui.engine.cards import UNKNOWN, named, table_cards
from durak_tui.engine.deal import lowest_trump
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Attack, Cover
from durak_tui.export.excerpt import Excerpt
from durak_tui.match.branches import branch, challenge
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.seedless import own_file
from durak_tui.replay.share import from_code, to_code
from durak_tui.replay.timeline import Timeline, positions_of
from durak_tui.review.results import Review
from durak_tui.text.language import ENGLISH
from tests.support import CLEAN, DATA, STUDY, cards, numbers, random_game, random_tree


def game_and_seat(number):
    game = random_tree(number, 250)
    return game, random.Random(number).randrange(len(game.header.players))


@given(numbers)
def test_a_seats_own_file_holds_no_card_that_it_did_not_see(number):
    game, seat = game_and_seat(number)
    own = read_bytes(own_file(game, seat).to_bytes())
    assert (own.header.seed, own.notes, own.series.score) == ("unknown", [], game.series.score)
    for whole, record in zip(game.rounds, own.rounds, strict=True):
        views = [view_of(each.state, (), seat) for each in positions_of(whole)]
        seen = {c for v in views for c in (v.turned, *v.hand, *table_cards(v.table))}
        assert set(named(record.layout.in_play)) <= seen.union(*views[0].known)
    assert from_code(to_code(own)).to_bytes() == own.to_bytes()
    assert own_file(game, seat, notes=True).notes == game.notes


@given(numbers)
def test_it_asks_the_review_just_what_the_whole_file_asks_for_that_seat(number):
    """A grade is a function of the request."""
    game, seat = game_and_seat(number)
    reviews = [Review(each, each.rounds, seat) for each in (game, own_file(game, seat))]
    whole, own = (
        [review.request(q) for record in review.records for q in review.questions(record)]
        for review in reviews
    )
    assert own == whole


def test_it_gets_the_same_grades_but_no_luck_and_none_for_an_unknown_hand(in_process):
    game = read_file(DATA / "lost-bout.jsonl")
    game = game.prefix(Timeline(game).lines_through(Timeline(game)[12]))
    whole, own = (Excerpt(ENGLISH, each).reviewed().review for each in (game, own_file(game, 0)))
    assert own.verdicts == whole.of_round(game.rounds[0], 0) != {}
    finished = own_file(read_file(DATA / "lost-bout.jsonl"), 0)
    assert all(q.move for q in Review(finished, finished.rounds).questions(finished.rounds[0]))


def test_counting_settles_the_last_unknown_cards_of_a_duel():
    whole = read_file(DATA / "lost-bout.jsonl")
    for true, seen in zip(Timeline(whole), Timeline(own_file(whole, 0)), strict=True):
        if not true.state.stock:
            assert seen.state.hands == true.state.hands
        elif not true.offset:
            assert UNKNOWN in seen.state.hands[1]


@given(numbers)
def test_playing_on_deals_the_unknown_cards_to_fit_all_that_was_seen(number):
    game = random_game(number, 60).dealt()
    own = own_file(game, 0)
    position = random.Random(number).choice(Timeline(own))
    dealt = branch(own, position, 0, "Ana")
    there, layout = Timeline(dealt)[-1], dealt.rounds[-1].layout
    assert not dealt.has_unknown and not dealt.header.is_study
    assert view_of(there.state, (), 0) == view_of(position.state, (), 0)
    assert layout.shown in (None, lowest_trump(layout.hands, layout.trump))
    for move in position.record.moves[position.offset :]:
        dealt.play(move)
    assert not challenge(own, 1, "Ana").has_unknown


@pytest.mark.parametrize("command", [("share",), ("export", "--format", "jsonl")])
def test_the_commands_write_it(durak, command):
    written = read_bytes(durak(*command, CLEAN, "--seat", 0).data)
    assert written.to_bytes() == own_file(read_file(CLEAN), 0).to_bytes()
    assert read_bytes(durak(*command, CLEAN, "--seat", 0, "--round", 1).data).lines == written.lines


def test_analyse_gives_the_candidates_of_a_position(durak, in_process):
    typed = "Trump: H; Me: 7C 9H AH; Dad: 8C QS ?"
    found = json.loads(durak("analyse", typed, "--json").out)["next"]
    chances = [option["chance"] for option in found["options"]]
    assert (found["seat"], len(chances), chances) == (0, 3, sorted(chances, reverse=True))
    assert found["options"][-1]["move"]["cards"] == ["AH"]
    assert "Me to lead\n  9♥  " in durak("analyse", typed).out
    assert json.loads(durak("analyse", f"{typed}; 1. Me: 7C", "--json").out)["next"] is None


def test_an_unknown_discard_is_averaged_over_and_an_error_has_its_reason(in_process):
    """After 7♣ the one unknown card wins if it covers, as 15 of the 34 that it may be do."""
    game = read_bytes(b"Trump: H; Me: 7C AH; Dad: ?; 1. Me: 7C")
    (found,) = Excerpt(ENGLISH, game).reviewed().review.verdicts.values()
    assert (found.best.move, found.best.chance, found.best.exact) == (
        Attack(0, cards("AH")),
        1,
        True,
    )
    assert (found.played.chance, found.played.exact) == (round(19 / 34, 2), False)
    assert found.reason


def test_an_unknown_card_is_no_move():
    game = read_file(STUDY / "kitchen.jsonl")
    game.play(Attack(0, cards("7S")))
    assert game.legal_moves()[:-1] == [Cover(1, *cards("QS 7S"))]
    with pytest.raises(Exception, match="is not a card"):
        read_bytes(game.to_bytes() + b'{"type":"cover","seat":1,"card":"?","on":"7S"}\n')
