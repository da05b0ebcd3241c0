"""Asking everybody who may add cards at once, although the rules ask them in turn."""

from msgspec.structs import replace

from durak_tui.engine.cards import table_cards
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Attack, Move, Pass
from durak_tui.engine.round import Round


def may_add(state: Round) -> list[int]:
    """The seats that the rules will ask in turn, if each before them is done."""
    if state.over or not state.table or state.defending:
        return []
    return [seat for seat in state.throwers() if state.hands[seat] and seat not in state.passed]


def early_answers(state: Round, seat: int) -> list[Move]:
    """What `seat` could answer if it were asked now, with every open card already covered."""
    asked = replace(state, to_move=seat, taking=True)
    return [move for move in legal_moves(asked) if isinstance(move, Attack | Pass)]


def asks_anew(before: Round, after: Round) -> bool:
    """Whether a move ends every "done": by a new rank, a take or the end of the bout."""

    def question(state: Round) -> object:
        return {card.rank for card in table_cards(state.table)}, state.taking, state.over

    return question(before) != question(after)


class HeldAnswers:
    """Answers that wait for their seat's turn. A card is played once, and a "done" stands."""

    def __init__(self) -> None:
        self._held: dict[int, Move] = {}

    def of(self, seat: int) -> Move | None:
        return self._held.get(seat)

    def all(self) -> tuple[Move, ...]:
        return tuple(self._held.values())

    def hold(self, move: Move) -> None:
        self._held[move.seat] = move

    def played(self, move: Move, before: Round, after: Round) -> list[Move]:
        """Take note of a move, and return the held cards that it has left no place for."""
        self._held.pop(move.seat, None)
        if isinstance(move, Pass):
            self.hold(move)
        if asks_anew(before, after):
            self._held = {seat: m for seat, m in self._held.items() if not isinstance(m, Pass)}
        if after.table and not after.over:
            return []
        late, self._held = list(self._held.values()), {}
        return late
