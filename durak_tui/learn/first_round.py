"""The guided first round: a deal on which `greedy` shows each idea in turn."""

from durak_tui.engine.cards import Card, Cards, Suit
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Attack, Cover, Move, Take
from durak_tui.engine.rules import Rules
from durak_tui.match.new_series import bot_player
from durak_tui.replay.lines import Header, Player
from durak_tui.replay.record import Replay


def _cards(text: str) -> Cards:
    return tuple(map(Card, text.split()))


STEPS: tuple[Move, ...] = (
    Take(0),
    Cover(0, *_cards("9S 7S")),
    Attack(0, _cards("6C")),
    Attack(0, _cards("10D")),
    Cover(0, *_cards("KH JC")),
    Cover(0, *_cards("KS JS")),
)
"""The moves that the learner is led through. After them they play freely."""


def lesson(name: str) -> Replay:
    players = (Player(name), bot_player("greedy", 1))
    game = Replay.new(Header(version=1, seed="lesson", rules=Rules(target=1), players=players))
    hands = (_cards("7D 9D 10D 9S KS AS"), _cards("6C 7S 10C JD JC QC"))
    game.add(Setup(1, 0, 1, Suit.HEARTS, hands, _cards("JS QS KH AH")))
    return game
