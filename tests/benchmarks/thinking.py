"""The parts of `master`, each by itself: python -m tests.benchmarks.thinking PART

nets      its nets against `hard`'s, with no search
guesses   how likely it finds the true hands of several kinds of opponent
hope      how far the two sides' raw estimates add up to more than a whole round
endgames  how often it proves the first decision of an endgame
"""

import sys
from statistics import fmean

import numpy as np

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision, blank
from durak_tui.bots.kernel.bits import TRUMPS, count
from durak_tui.bots.kernel.bridge import load_rules, numbering
from durak_tui.bots.kernel.compiler import _compile
from durak_tui.bots.kernel.dealing import deal, pick
from durak_tui.bots.kernel.net import judge_moves
from durak_tui.bots.kernel.records import PLAYING
from durak_tui.bots.kernel.rules import WIN, is_endgame, list_moves, payoff, play, side
from durak_tui.bots.kernel.solver import UNPROVED, solve
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.master import appraise
from durak_tui.bots.sampling import likely_hands
from durak_tui.engine.bout import advance
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.view import in_endgame, unseen
from tests.benchmarks.review import points
from tests.support import series

TABLES = {
    "duel": {},
    "podkidnoy": {"rules": "podkidnoy"},
    "perevodnoy": {"rules": "perevodnoy"},
    "any-suit": {"cover": "any-suit"},
    "teams": {"rules": "podkidnoy", "players": 4, "teams": True},
    "four": {"rules": "podkidnoy", "players": 4},
}


@_compile
def net_against_net(ours, theirs, s, number, seat):
    """The share of `seat` in a deal. The solver ends it, and a circle is a draw."""
    ours.dice = ours.salt = number
    deal(ours, s, pick(ours, s.deck & TRUMPS, 1), number % s.players)
    for _ in range(500):
        if s.durak != PLAYING:
            return payoff(s, seat)
        if is_endgame(s) and count(s.deck ^ s.discard) <= 11:
            worth = solve(ours, s, seat, 500)
            if worth != UNPROVED:
                return worth
        brain = ours if side(s, seat) >> s.mover & 1 else theirs
        play(s, s.moves[judge_moves(brain, s) if list_moves(s) > 1 else 0])
    return WIN // 2


def nets(deals=3000):
    for name, table in TABLES.items():
        game = series(seed="nets", **table)
        game.deal()
        rules, players = game.current.rules, len(game.current.hands)
        (ours, s), (theirs, _) = blank(rules, players, 0), blank(rules, players, 0, for_hard=True)
        load_rules(s, rules, players)
        seats = range(2 if rules.teams else players)
        gains = [
            fmean(net_against_net(ours, theirs, s, number, seat) / WIN for seat in seats)
            - fmean(net_against_net(theirs, theirs, s, number, seat) / WIN for seat in seats)
            for number in range(deals)
        ]
        print(f"{name}: {points(gains)} over an even match", flush=True)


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
    guessed = (likely_hands(Decision(view))[:, other, None] >> bits & 1).mean(0)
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


def endgames(rounds=50):
    for table in ("duel", "podkidnoy", "perevodnoy"):
        views = [list(decisions(table, "hard", number))[-1][1] for number in range(rounds)]
        for level in ("hard", "master"):
            settled = []
            for view in filter(in_endgame, views):
                decision = Decision(view, for_hard=level == "hard")
                proved = endgame.prove(decision, every_move=False)
                settled.append(WIN in proved.values() or len(proved) == len(decision.moves))
            print(f"{table}, {level}: {sum(settled)} of {len(settled)}", flush=True)


if __name__ == "__main__":
    parts = {"nets": nets, "guesses": guesses, "hope": hope, "endgames": endgames}
    parts[sys.argv[1]](*map(int, sys.argv[2:]))
