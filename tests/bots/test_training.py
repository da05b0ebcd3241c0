from random import Random

import numpy as np
import pytest

from durak_tui.bots.nets import READER, WEIGHTS, read_weights
from durak_tui.bots.training.course import PLANS, Course
from durak_tui.bots.training.descent import Descent
from durak_tui.bots.training.league import League
from durak_tui.bots.training.learner import Learner, random_weights
from durak_tui.bots.training.reading import train_reader


def same(a, b):
    return all(np.array_equal(a[name], b[name]) for name in a)


def test_training_is_seeded_learns_and_goes_on_after_an_interruption(tmp_path):
    def trained(folder, *terms):
        costs = [Course(tmp_path / folder, "test", 15_000).advance("duel", each) for each in terms]
        return read_weights(tmp_path / folder / "duel.npz"), costs[-1].positions

    (straight, positions), (first, fewer) = trained("straight", 2), trained("stopped", 1)
    assert not same(first, random_weights("test/duel"))
    assert not same(first, straight)
    resumed, in_all = trained("stopped", 1, 2)
    assert same(resumed, straight)
    assert fewer < in_all == positions


def test_a_course_makes_every_shipped_net_and_needs_none_of_them(tmp_path):
    assert {path.stem for path in WEIGHTS.iterdir()} == PLANS.keys()
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10**7
    assert [net for net in PLANS if Course(tmp_path, "test").can_begin(net)] == ["piling", "duel"]
    for parent, terms in (plan.parent for plan in PLANS.values() if plan.parent):
        assert terms <= PLANS[parent].terms


def test_the_reader_learns_and_a_narrow_net_stays_narrow():
    start = random_weights("test", 32, 4)
    learner = Learner(start, {})
    players = {net: [read_weights(WEIGHTS / f"{net}.npz")] for net in PLANS if net != READER}
    train_reader(learner, players, 1, Random(1))
    learned = learner.average_weights()
    assert not same(learned, start)
    assert (learned["w1"].any(0).sum(), learned["w2"].any(1).sum()) == (32, 4)


@pytest.mark.parametrize(("players", "teams"), [(2, False), (4, True), (5, False)])
def test_the_league_brings_every_kind_of_rival_and_leaves_the_learner_a_seat(players, teams):
    league, dice = League([random_weights("a")], [random_weights("b")]), Random(1)
    manners, seats = zip(*(league.draw(dice, players, teams) for _ in range(200)), strict=True)
    assert len(set(manners)) == 5
    assert 100 < seats.count(0) < 180
    assert not any(each & 1 for each in seats)


def test_descent_finds_what_tells_nearly_equal_inputs_apart():
    rng = np.random.default_rng(1)
    inputs = rng.normal(size=(500, 1)) + 0.05 * rng.normal(size=(500, 8))
    truth, memory = rng.normal(size=(8, 2)), {"w": np.zeros((8, 2), np.float32)}
    descent = Descent(memory, "w")
    for step in range(1, 400):
        descent.step((inputs.T @ inputs @ (memory["w"] - truth)).astype(np.float32), 0.02, step)
    assert abs(memory["w"] - truth).max() < 0.2
