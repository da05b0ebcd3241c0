"""Games and positions for tests."""

import random
import sys
from pathlib import Path

from hypothesis import strategies as st
from msgspec.structs import replace

from durak_tui.engine.bout import advance
from durak_tui.engine.cards import Card, Suit, deck
from durak_tui.engine.layout import Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Attack, Resign
from durak_tui.engine.rules import PRESETS, Rules, conflict
from durak_tui.engine.series import share
from durak_tui.replay.lines import Header, Note, Player, Variation
from durak_tui.replay.record import Replay
from durak_tui.replay.timeline import Timeline
from durak_tui.storage.library import Library

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
CONFORMANCE = DATA / "conformance"
STUDY = CONFORMANCE / "study"
DUEL = CONFORMANCE / "games" / "greedy-duel.jsonl"
CLEAN = CONFORMANCE / "ordinary" / "clean.jsonl"
HOSTILE = CONFORMANCE / "ordinary" / "hostile-text.jsonl"
NOTES = ("", "Бито!", 'a\u2028b\n"c"', " {x} \\n; (y) \x1b durak1:AA \\")
ANA_AND_BOT = (Player("Ana"), Player("Boris", "greedy"))


def cards(text):
    return tuple(map(Card, text.split()))


def series(rules="duel", players=ANA_AND_BOT, seed="42", **changes):
    """A replay of a header alone. `players` may be a number of people."""
    if isinstance(players, int):
        players = tuple(Player(f"P{'abcdef'[seat]}") for seat in range(players))
    rules = replace(PRESETS[rules] if isinstance(rules, str) else rules, **changes)
    return Replay.new(Header(version=1, seed=seed, rules=rules, players=players))


def position(hands, stock="", trump="H", attacker=0, rules="duel", players=None, **changes):
    """A replay that starts from hands written as "6C 7D / 8C AS"."""
    held = tuple(map(cards, hands.split("/")))
    replay = series(rules, players or (ANA_AND_BOT if len(held) == 2 else len(held)), **changes)
    replay.add(Setup(1, 1, attacker, Suit(trump), held, cards(stock)))
    return replay


def missed_win_game():
    """Ana wins by leading the ace of trumps, but leads the six and loses."""
    game = position("6C AH / 7C")
    game.play(Attack(0, cards("6C")))
    game.play(game.legal_moves()[0])
    return game


def random_table(rng, players=None, house=True):
    """Any rules that can be played, and a number of players. Without `house`, those of 1.0."""
    while True:
        rules = Rules(
            deck=rng.choice([24, 36, 52]),
            cover=rng.choice(["same-suit", "any-suit"]),
            lead=rng.choice(["single", "set"]),
            limit=rng.choice([None, 4, 6, 26]),
            first_limit=rng.choice([None, None, 4, 5, 8]),
            pile_on=rng.random() < 0.5,
            transfer=rng.random() < 0.4,
            throwers=rng.choice(["all", "all", "neighbours"]),
            teams=rng.random() < 0.4,
            ending=rng.choice(["first-out", "last-holder"]),
            target=rng.choice([1, 2]),
        )
        count = players or rng.choice([2, 2, 3, 4, 4, 5, 6, 6])
        if not conflict(rules, count):
            return (with_house_rules(rules, rng) if house else rules), count


def with_house_rules(rules, rng):
    return replace(
        rules,
        throwers=rng.choice([rules.throwers] * 3 + ["attacker"]),
        later_lead=rng.choice(["left", "right", "lowest-trump"]),
        draws=rng.random() < 0.6,
        first_transfer=rng.random() < 0.7,
        show=rules.transfer and rng.random() < 0.7,
        exchange=rng.random() < 0.5,
        redeal=rng.random() < 0.4,
    )


def random_game(number, most_moves=400, extras=True, house=True):
    """Random play under random rules. With `extras` there are notes and resignations."""
    rng = random.Random(number)
    replay = series(*random_table(rng, house=house), seed=f"seed {number}")
    while not replay.finished and replay.move_count < most_moves:
        if extras and rng.random() < 0.01:
            replay.add(Note(rng.choice(["", "Бито!", 'a\u2028b\n"c"'])))
        elif not replay.current:
            replay.deal()
        elif extras and rng.random() < 0.002:
            replay.play(Resign(replay.current.defender))
        else:
            replay.play(rng.choice(replay.legal_moves()))
    return replay


def random_variation(rng, state, depth=1):
    """A few random moves, with notes and variations of their own. It may have none of them."""
    lines = []
    for _ in range(rng.choice([0, 1, 2, 5, 12, 30])):
        if rng.random() < 0.1:
            lines.append(Note(rng.choice(NOTES)))
        elif rng.random() < 0.15 and depth < 4:
            lines.append(random_variation(rng, state, depth + 1))
        elif moves := legal_moves(state):
            lines.append(rng.choice(moves) if rng.random() < 0.98 else Resign(state.defender))
            state = advance(state, lines[-1])
    return Variation(tuple(lines))


def random_tree(number, most_moves=150):
    """A random game with variations."""
    rng, game = random.Random(number), random_game(number, most_moves).dealt()
    timeline = Timeline(game)
    for at in (rng.choice(timeline) for _ in range(5)):
        timeline.annotate(at.index, [*at.annotations, random_variation(rng, at.state)])
    return game


def small_endgame(number, rules_changes=None):
    """A few random cards each, and up to two moves made, under random two-player rules."""
    rng = random.Random(number)
    while True:
        rules = replace(random_table(rng, 2)[0], target=1, **rules_changes or {})
        rules = replace(rules, show=rules.show and rules.transfer)
        pool = rng.sample(
            deck(24)[: rng.choice([12, 24])], rng.randint(4, 5 if rules.transfer else 7)
        )
        stock = (pool.pop(),) if rng.random() < 0.3 else ()
        half = len(pool) // 2
        game = series(rules)
        trump = stock[0].suit if stock else rng.choice(list(Suit))
        game.add(Setup(1, 0, rng.randrange(2), trump, (pool[:half], pool[half:]), stock))
        for _ in range(rng.randrange(3)):
            if game.current:
                game.play(rng.choice(game.legal_moves()))
        if game.current:
            return game


def saved_library():
    """Every saved game, however long it takes to read those that are new."""
    library = Library()
    list(library.reading())
    return library.games


def minimax(state, seat, memory=None):
    """The seat's share of the round with best play, by trying every line with the engine."""
    memory = {} if memory is None else memory
    if state.over:
        return share(state, seat)
    key = replace(state, last_bout=None, bout=0, seen=frozenset(), discard=state.discard[:1])
    if key not in memory:
        pick, ideal = (max, 1) if state.to_move == seat else (min, 0)
        best = 1 - ideal
        for move in legal_moves(state):
            if best != ideal:
                best = pick(best, minimax(advance(state, move), seat, memory))
        memory[key] = best
    return memory[key]


sys.setrecursionlimit(5000)  # A line may circle for 100 bouts.
numbers = st.integers(0, 10**6)
games = numbers.map(random_game)
