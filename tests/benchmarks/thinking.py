"""The parts of `master`, each by itself: python -m tests.benchmarks.thinking PART

guesses   how likely it finds the true hands of several kinds of opponent
hope      how far the two sides' raw estimates add up to more than a whole round
endgames  how often it proves the first decision of an endgame
"""

import gzip
import sys
from time import process_time

import numpy as np

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision
from durak_tui.bots.hands import likely_hands
from durak_tui.bots.kernel.bridge import numbering
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.master import appraise, warm_up
from durak_tui.engine.bout import advance
from durak_tui.engine.codec import decoder
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.rules import PRESETS
from durak_tui.engine.view import View, in_endgame, unseen
from tests.benchmarks.review import points
from tests.support import DATA, series

TABLES = {
    "duel": {},
    "podkidnoy": {"rules": "podkidnoy"},
    "perevodnoy": {"rules": "perevodnoy"},
    "teams": {"rules": "podkidnoy", "players": 4, "teams": True},
}
GUESS_EFFORT = 240_000
"""What `master` gives to guessing, until late in the stock."""


def decisions(table, level, number):
    """Each position and view with a choice in a round of `level`, up to the endgame's first."""
    game = series(seed=f"thinking/{number}", **TABLES[table])
    game.deal()
    while game.current:
        view = game.view()
        if len(view.legal) > 1:
            yield game.current, view
            if in_endgame(view):
                return
        game.play(LEVELS[level].load()(view))


def guess(state, view):
    """Bits gained over an even guess, card by card, and the trumps guessed less the true ones."""
    other, cards = 1 - view.seat, unseen(view)
    even = (view.counts[other] - len(view.known[other])) / len(cards)
    bits = np.array([numbering(view.trump)[card] for card in cards])
    guessed = (likely_hands(Decision(view), GUESS_EFFORT)[:, other, None] >> bits & 1).mean(0)
    held = np.array([card in state.hands[other] for card in cards])
    said = 0.95 * guessed + 0.05 * even  # A card that no sample had is still not impossible.
    gained = np.log2(np.where(held, said, 1 - said) / np.where(held, even, 1 - even))
    return gained.sum(), (guessed - held)[bits & 3 == 3].sum()


def guesses(rounds=30):
    for table in ("duel", "podkidnoy"):
        for level in ("greedy", "easy", "medium", "hard"):
            found = [
                guess(state, view)
                for number in range(rounds)
                for state, view in list(decisions(table, level, number))[5::7]
                if view.stock > 1
            ]
            bits, trumps = np.mean(found, 0)
            print(f"{table}, {level}: {bits:.2f} bits, {trumps:+.2f} trumps", flush=True)


def excess(state, view):
    """A lead's estimate and that of its answer, on average, less a half."""
    lead, first = next(iter(appraise(Decision(view)).items()))
    after = advance(state, lead)
    answers = appraise(Decision(view_of(after, [*view.history, lead], after.to_move)))
    return (first.chance + max(answers.values()).chance) / WIN / 2 - 0.5


def hope(rounds=30):
    for table in ("duel", "podkidnoy", "perevodnoy", "teams"):
        games = [list(decisions(table, "hard", number)) for number in range(rounds)]
        for stock in (range(6, 25), range(2, 6)):
            leads = [[d for d in game if d[1].stock in stock and not d[1].table] for game in games]
            found = [excess(*each[len(each) // 2]) for each in leads if each]
            print(f"{table}, stock from {stock[0]}: {points(found)}", flush=True)


def endgames():
    """Always the same 50 a preset, which arose between nets and not between the present levels."""
    lines = gzip.decompress((DATA / "endgames.jsonl.gz").read_bytes()).splitlines()
    for table, rules in PRESETS.items():
        settled, began = [], process_time()
        for view in map(decoder(View).decode, lines):
            if view.rules == rules:
                decision = Decision(view)
                proved = endgame.prove(decision, every_move=False)
                settled.append(WIN in proved.values() or len(proved) == len(decision.moves))
        print(f"{table}: {sum(settled)} of {len(settled)}, {process_time() - began:.1f} s")


if __name__ == "__main__":
    warm_up()
    parts = {"guesses": guesses, "hope": hope, "endgames": endgames}
    parts[sys.argv[1]](*map(int, sys.argv[2:]))
