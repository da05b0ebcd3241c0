import random

import numpy as np
import pytest
from msgspec.structs import replace

from durak_tui import Attack, Card, Exchange, Show, Suit
from durak_tui.bots import endgame, hands
from durak_tui.bots.decision import Decision, _states, blank
from durak_tui.bots.kernel.bridge import card_bits, load_round
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.kernel.seat_chances import LEFT_LEADS, RIGHT_LEADS, seat_chances
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.master import appraise
from durak_tui.engine.bout import advance
from durak_tui.engine.cards import deck
from durak_tui.engine.guessing import is_possible
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import Timeline
from durak_tui.review.luck import luck
from durak_tui.review.messages import LuckRequest
from tests.support import CONFORMANCE, cards, minimax, position, series

THINKERS = ["easy", "medium", "hard", "master"]


def may_exchange():
    hands = "6H 7C 9D 10S QC KD / 7D 8C 9S JC QD KS"
    stock = " ".join(str(card) for card in deck(36) if str(card) not in f"{hands} AH".split())
    return position(hands, f"{stock} AH", exchange=True).view()


def may_show():
    """Two sevens are not worth picking up, nor a trump."""
    hands = "7C 7D 9D 10S QC KS / 7H 6D 6S 8S 8C AH"
    stock = " ".join(str(card) for card in deck(36) if str(card) not in f"{hands} 8H".split())
    game = position(hands, f"{stock} 8H", rules="perevodnoy", show=True)
    game.play(Attack(0, cards("7C 7D")))
    return game.view()


@pytest.mark.parametrize("level", THINKERS)
def test_a_level_takes_an_ace_for_its_six(level):
    assert LEVELS[level].load()(may_exchange()) == Exchange(0)


@pytest.mark.parametrize("level", THINKERS)
def test_a_level_shows_its_trump_in_place_of_spending_it(level):
    assert LEVELS[level].load()(may_show()) == Show(1, Card("7H"))


def test_medium_does_not_show_its_way_round_a_circle():
    game = position("6C 7H 9D 10S / 6H 7C 9S 10D", "QS 8H", rules="perevodnoy", show=True)
    while game.current:
        game.play(LEVELS["medium"].load()(game.view()))
    assert game.rounds[0].end.bout < 20


def test_greedy_does_neither():
    greedy = LEVELS["greedy"].load()
    assert not any(isinstance(greedy(v), Show | Exchange) for v in (may_exchange(), may_show()))


def test_a_hint_values_every_move_and_puts_the_exchange_first():
    estimates = appraise(Decision(may_exchange()))
    assert next(iter(estimates)) == Exchange(0)
    assert set(estimates) == set(may_exchange().legal)


def test_the_solver_agrees_with_minimax_where_the_last_card_can_be_exchanged():
    decisive = 0
    for number in range(60):
        rng = random.Random(number)
        turned = rng.choice(cards("7H 8H"))
        pool = [Card("6H"), *rng.sample(sorted(set(deck(36)[:12]) - {Card("6H"), turned}), 3)]
        rng.shuffle(pool)
        hands = "/".join(" ".join(map(str, pool[seat::2])) for seat in (0, 1))
        changes = {"transfer": number % 3 == 0, "show": number % 3 == 0, "draws": number % 2 == 0}
        game = position(hands, str(turned), rules="podkidnoy", exchange=True, **changes)
        while game.current and game.current.stock:
            decision, state = Decision(game.view()), game.current
            proved = endgame.prove(decision, every_move=True)
            worth = [minimax(advance(state, move), state.to_move) for move in decision.moves]
            assert [proved[at] / WIN for at in range(len(worth))] == worth
            decisive += Exchange(state.to_move) in decision.moves and len(set(worth)) > 1
            game.play(rng.choice(decision.moves))
    assert decisive > 5


def test_inference_follows_a_round_through_shows_and_exchanges(monkeypatch):
    retrace, traced, kinds = hands.retrace, [], set()
    monkeypatch.setattr(hands, "retrace", lambda *a: traced.append(retrace(*a)) or traced[-1])
    for path in sorted((CONFORMANCE / "house").glob("mixed-*")):
        for each in Timeline(read_file(path)):
            if isinstance(each.move, Show | Exchange) and len(traced) < 40:
                view = replace(each, before=each.state, offset=each.offset + 1).mover_view()
                assert is_possible(view)
                guesses = hands.likely_hands(Decision(view), 140_000)[:, each.move.seat]
                _seat, revealed = view.showing if isinstance(each.move, Show) else view.exchanged
                assert np.all(guesses & card_bits([revealed], view.trump))
                kinds.add(type(each.move))
    assert all(traced)
    assert kinds == {Show, Exchange}


@pytest.mark.parametrize(
    "forged",
    [
        {"showing": (1, Card("9H"))},
        {"exchanged": (7, Card("AH"))},
        {"exchanged": (1, Card("2H"))},
        {"exchanged": (1, Card("AS"))},
        {"lowest_played": True},
        {"history": (Show(1, Card("9H")),)},
    ],
    ids=str,
)
def test_a_request_whose_house_moves_do_not_fit_is_refused(forged):
    assert is_possible(may_exchange())
    assert not is_possible(replace(may_exchange(), **forged))


@pytest.mark.parametrize(("lead", "leader"), [(LEFT_LEADS, 1), (RIGHT_LEADS, 3)])
def test_the_deals_that_luck_is_measured_against_follow_the_rules(lead, leader):
    state = series("podkidnoy", 4, deck=24, redeal=True).series.deal()[1]
    brain, now = blank(state.rules, 4, 1)
    load_round(now, state)
    suits = [card_bits((c for c in deck(24) if c.suit is suit), state.trump) for suit in Suit]
    for _ in range(300):
        seat_chances(brain, now, lead, 0, 1, np.zeros(4, np.int64))
        dealt = _states()[1]
        assert dealt.mover == leader
        assert max(np.bitwise_count(dealt.hand & suit).max() for suit in suits) <= 4


def test_luck_is_worked_out_for_a_later_round_with_an_exchange():
    records = (
        record
        for path in sorted((CONFORMANCE / "house").glob("mixed-*"))
        for record in read_file(path).rounds[1:]
    )
    record = next(r for r in records if r.end.exchanged and r.end.rules.later_lead != "left")
    found = luck(LuckRequest(record.start, tuple(record.moves), dealt=True))
    assert all(-1 < share < 1 for share in found.deal)
    assert any(found.deal)
