"""Finding puzzles: small endgames in which exactly one move wins, and positions of the middle game
in which one move is clearly best."""

from collections.abc import Iterator
from itertools import count
from typing import assert_never

from msgspec.structs import replace

from durak_tui.bots import endgame
from durak_tui.bots.baselines import greedy
from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.rule_based import medium
from durak_tui.engine.layout import Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Cover, Move, Resign, Transfer
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View, defending, in_endgame
from durak_tui.match.new_series import bot_player
from durak_tui.replay.lines import DEFAULT_NAME, MAX_SEED, Header, Origin, Player
from durak_tui.replay.reader import read_bytes
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.seedless import as_first_round
from durak_tui.replay.timeline import Position, positions_of
from durak_tui.review.chances import appraisal
from durak_tui.review.grades import is_clearly_worse
from durak_tui.review.grading import explain
from durak_tui.review.messages import (
    HARDEST,
    BotsPuzzles,
    Option,
    OwnPuzzles,
    Puzzle,
    PuzzleRequest,
    SeededPuzzle,
)
from durak_tui.review.reasons import LOW_STOCK
from durak_tui.review.themes import Theme

SEVERAL_WAYS = (
    Theme.LOW_CARDS_FIRST,
    Theme.LEADING_PAIRS,
    Theme.CLOSING_RANKS,
    Theme.WEAK_SPOTS,
    Theme.HELPING_PARTNER,
)
"""Ideas that seldom leave a single best move: either card of a pair leads it, for one."""


def may_teach(view: View, theme: Theme | None) -> bool:
    """A quick test, which spares searching where a theme is unlikely to come up."""
    match theme:
        case Theme.COUNTING_ENDGAME:
            return in_endgame(view)
        case Theme.LAST_CARD:
            return 0 < view.stock <= LOW_STOCK
        case Theme.WEAK_SPOTS | Theme.LEADING_PAIRS:
            return not (view.table or in_endgame(view))
        case Theme.CLOSING_RANKS:
            return sum(isinstance(move, Cover) for move in view.legal) > 1
        case Theme.TRANSFERRING:
            return any(isinstance(move, Transfer) for move in view.legal)
        case Theme.BEATING_OFF | Theme.TAKING_EARLY:
            return defending(view)
        case Theme.HELPING_PARTNER | Theme.THROWING_IN:
            return not defending(view)
    return True


def teaching(puzzle: Puzzle, theme: Theme | None) -> Puzzle:
    """Each wrong move has a reason of its own, so one position may teach several themes."""
    if all(reason.theme is not theme for reason in puzzle.reasons):
        return puzzle
    reasons = sorted(puzzle.reasons, key=lambda reason: reason.theme is not theme)
    return replace(puzzle, theme=theme, reasons=tuple(reasons))


def from_its_deal(position: Position, seed: str) -> Replay:
    """The whole round up to just before `position`'s move, since its moves hint at hidden cards."""
    record = position.record
    lead_in = record.moves[: position.offset - 1]
    return _game(seed, record.start.rules, as_first_round(record), lead_in, position.before.to_move)


def from_its_bout(position: Position, seed: str) -> Replay:
    """The start of the bout as a set-up, and its moves up to just before `position`'s."""
    record = position.record
    began = max((end for end in record.bout_ends if end < position.offset), default=0)
    start = next(each.state for each in positions_of(record) if each.offset == began)
    # A set-up would forget that the lowest trump has been played.
    rules = replace(start.rules, exchange=start.rules.exchange and not start.lowest_played)
    setup = Setup(1, start.dealer, start.attacker, start.trump, start.hands, start.stock)
    lead_in = record.moves[began : position.offset - 1]
    return _game(seed, rules, setup, lead_in, position.before.to_move)


def _game(seed: str, rules: Rules, setup: Setup, lead_in: list[Move], seat: int) -> Replay:
    count = len(setup.hands)
    players = [bot_player("master", (at - seat) % count) for at in range(count)]
    players[seat] = Player(DEFAULT_NAME)
    header = Header(
        version=1,
        seed=seed,
        rules=replace(rules, target=1),
        players=tuple(players),
        origin=Origin("puzzle", move=len(lead_in)),
    )
    game = Replay.new(header)
    game.add(setup)
    for move in lead_in:
        game.play(move)
    return game


_FEWEST_CARDS, _MANY_CARDS, _MOST_CARDS = 6, 10, 12
"""In an endgame: for a person to work out, and few enough that the defence is proved too."""
_CLEAR, _GLARING = 0.06, 0.12
"""How far, as a share of the round, the best move is ahead of the next."""
_MISTAKE = 0.1
_PROMISING = WIN // 25
"""A position is searched only if the net's first impression already shows a gap of this much."""
_A_ROUND = 2
"""The most puzzles that one of the user's rounds gives."""


def find(request: PuzzleRequest) -> list[Puzzle]:
    match request:
        case SeededPuzzle(seed):
            return [_set(generate(seed), None)]
        case BotsPuzzles():
            return list(_among_bots(request))
        case OwnPuzzles(game, seat, prefix):
            return _mistakes(read_bytes(game.encode()).rounds[0], seat, prefix)
        case _:
            assert_never(request)


def solution(puzzle: Replay) -> Move | None:
    """The winning move, if there is a choice and exactly one is proved to win."""
    decision = Decision(puzzle.view())
    proved = endgame.prove(decision, every_move=True)
    wins = [decision.moves[move] for move, worth in proved.items() if worth == WIN]
    return wins[0] if len(proved) == len(decision.moves) > 1 and len(wins) == 1 else None


def generate(seed: str) -> Replay:
    """The first endgame, in bots' games from `seed`, that the cheapest card does not solve."""
    for number in count():
        for position in _choices(_bots_round(f"{number}/{seed}"[:MAX_SEED], Rules(), 2)):
            before = position.before
            if _is_worth_counting(position) and not (before.table or before.stock):
                puzzle = from_its_bout(position, seed)
                view = puzzle.view()
                if len(view.legal) >= 3 and solution(puzzle) not in (None, greedy(view)):
                    return puzzle
    raise AssertionError("count() never ends")


def _bots_round(seed: str, rules: Rules, seats: int) -> RoundRecord:
    players = tuple(bot_player("medium", seat) for seat in range(seats))
    game = Replay.new(Header(version=1, seed=seed, rules=rules, players=players))
    game.deal()
    while game.current:
        game.play(medium(game.view()))
    return game.rounds[0]


def _choices(record: RoundRecord) -> Iterator[Position]:
    """The positions just after each move that had an alternative."""
    for position in positions_of(record):
        move = position.move
        if move and not isinstance(move, Resign) and len(legal_moves(position.before)) > 1:
            yield position


def _is_small_endgame(position: Position) -> bool:
    before = position.before
    few = before.rules.deck - len(before.discard) <= _MOST_CARDS
    return few and len(before.hands) == 2 and len(before.stock) <= 1


def _is_worth_counting(position: Position) -> bool:
    return _is_small_endgame(position) and sum(map(len, position.before.hands)) >= _FEWEST_CARDS


def _among_bots(request: BotsPuzzles) -> Iterator[Puzzle]:
    """One a bout at most, and one endgame, so that no two are nearly the same."""
    last_bout, theme = None, request.theme
    for position in _choices(_bots_round(request.seed, request.rules, request.players)):
        name, view = f"{request.seed}/{position.offset}", position.mover_view()
        if not may_teach(view, theme):
            continue
        if _is_worth_counting(position):
            if solution(game := from_its_bout(position, name)):
                yield teaching(_set(game, None), theme)
                return
        elif position.before.bout != last_bout and not in_endgame(view):
            most = len(view.legal) // 2 if theme in SEVERAL_WAYS else 1
            impressions = sorted(Decision(view).impressions, reverse=True)
            if impressions[0] - impressions[most] >= _PROMISING:
                puzzle = teaching(_set(from_its_deal(position, name), None), theme)
                if _is_clear(puzzle, most if puzzle.theme is theme else 1):
                    last_bout = position.before.bout
                    yield puzzle


def _is_clear(puzzle: Puzzle, most_answers: int) -> bool:
    """Whether it has few answers, a reason that is worth learning, and something to think about."""
    if not puzzle.reasons or len(puzzle.answers) > most_answers:
        return False
    wrong = puzzle.options[1].move if most_answers == 1 else puzzle.reasons[0].worse
    return _loss(puzzle, wrong) >= _CLEAR and (len(puzzle.options) > 2 or puzzle.level > 1)


def _mistakes(record: RoundRecord, seat: int, prefix: str) -> list[Puzzle]:
    """The seat's dearest mistakes, each from a bout of its own."""
    dearest: dict[int, Puzzle] = {}
    for position in _choices(record):
        bout, name = position.before.bout, f"{prefix}{position.offset}"
        if position.before.to_move == seat and (puzzle := _mistake(position, name)):
            dearest[bout] = max(dearest.get(bout, puzzle), puzzle, key=_loss)
    return sorted(dearest.values(), key=_loss, reverse=True)[:_A_ROUND]


def _mistake(position: Position, name: str) -> Puzzle | None:
    played, view = position.move, position.mover_view()
    assert played
    if _is_small_endgame(position):
        game = from_its_bout(position, name)
        return _set(game, played) if solution(game) not in (None, played) else None
    if in_endgame(view):
        return None
    decision = Decision(view)
    if max(decision.impressions) - decision.impressions[decision.moves.index(played)] < _PROMISING:
        return None
    puzzle = _set(from_its_deal(position, name), played)
    by_chance = 2 * len(puzzle.answers) > len(puzzle.options)
    sure = played not in puzzle.answers and _loss(puzzle) >= _MISTAKE
    return puzzle if sure and puzzle.theme and not by_chance else None


def _loss(puzzle: Puzzle, move: Move | None = None) -> float:
    """What a move gives away: by default, the one that the user played."""
    chosen = next(option for option in puzzle.options if option.move == (move or puzzle.played))
    return puzzle.options[0].chance - chosen.chance


def _set(game: Replay, played: Move | None) -> Puzzle:
    """Work out all that there is to say about any first move, so that nobody has to wait for it."""
    view = game.view()
    options, decision = appraisal(view, view.legal)
    assert decision
    best, *others = options
    wrong = [option for option in others if is_clearly_worse(option, best)]
    wrong.sort(key=lambda option: (option.move != played, option.move != greedy(view)))
    reasons = tuple(filter(None, (explain(view, decision, best, option)[0] for option in wrong)))
    answers = tuple(option.move for option in options if option not in wrong)
    unexplained = Theme.COUNTING_ENDGAME if in_endgame(view) else None
    return Puzzle(
        id=game.header.seed,
        game=game.to_bytes().decode(),
        theme=reasons[0].theme if reasons else unexplained,
        level=_level(decision, answers, [best, *wrong]),
        options=tuple(options),
        answers=answers,
        reasons=reasons,
        played=played,
    )


def _level(decision: Decision, answers: tuple[Move, ...], options: list[Option]) -> int:
    """The first level if the natural move is right. Otherwise one more for each player that goes
    wrong, and for each thing that hides the answer. `options` has the best first."""
    view = decision.view
    trapped = sum(move not in answers for move in (greedy(view), medium(view), decision.moves[0]))
    if in_endgame(view):
        deep = view.rules.deck - len(view.discard) >= _MANY_CARDS
    else:
        deep = any(options[0].chance - wrong.chance < _GLARING for wrong in options[1:])
    return min(1 + trapped + deep + (len(view.legal) >= 4), HARDEST) if trapped else 1
