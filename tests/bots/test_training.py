import numpy as np

from durak_tui.bots.nets import hard_weights, read_weights
from durak_tui.bots.training.loop import train_term


def same(a, b):
    return all(np.array_equal(a[name], b[name]) for name in a)


def test_training_is_seeded_learns_and_goes_on_after_an_interruption(tmp_path):
    def trained(folder, *terms):
        for term in terms:
            train_term("duel", term, 20, "test", tmp_path / folder)
        return read_weights(tmp_path / folder / "duel.npz")

    straight, first = trained("straight", 0, 1), trained("stopped", 0)
    assert not same(first, hard_weights("duel"))
    assert not same(first, straight)
    assert same(trained("stopped", 0, 1), straight)
