"""The keys for playing."""

from durak_tui.protocol.messages import Phrase
from durak_tui.render.hand import NUMBER_KEYS
from durak_tui.text.language import N_
from durak_tui.tui.common.keys import Key

CHOOSE = Key(
    "←→",
    {"left": "hand('step', -1)", "right": "hand('step', 1)"},
    N_("choose"),
    N_("choose a card"),
)
ENTER = Key(
    "enter", {"enter": "enter"}, N_("play"), N_("play the chosen card; deal the next round")
)
NUMBER = Key(
    "1-9 0",
    {key: f"hand('number', {at})" for at, key in enumerate(NUMBER_KEYS)},
    "",
    N_("play one of the first ten cards (or click it)"),
)
TAKE = Key("t", {"t": "hand('take')"}, N_("take"), N_("take the cards on the table"))
DONE = Key("d", {"d": "hand('done')"}, N_("done"), N_("be done: add no more cards"))
TRANSFER = Key("x", {"x": "hand('transfer')"}, N_("transfer"), N_("pass the attack on"))
SHOW = Key(
    "w",
    {"w": "hand('show')"},
    N_("show a trump"),
    N_("pass the attack on by only showing the trump"),
)
EXCHANGE = Key(
    "e",
    {"e": "hand('exchange')"},
    N_("exchange"),
    N_("swap the lowest trump for the turned-up card"),
)
ALL = Key(
    "a",
    {"a": "hand('all_of_rank')"},
    N_("all of a rank"),
    N_("lead, add or transfer all your cards of the chosen rank"),
)
MARK = Key(
    "space",
    {"space": "hand('mark')"},
    N_("mark"),
    N_("mark some cards of one rank to play together (or right-click them)"),
)
HINT = Key("h", {"h": "hint"}, N_("hint"), N_("ask for a hint; the round is not rated"))
UNDO = Key("u", {"u": "undo"}, N_("undo"), N_("take back your last move; the round is not rated"))
CHAT = Key("c", {"c": "chat"}, N_("chat"), N_("with friends: write to the table"))
PHRASE = Key(
    "f1-f6",
    {f"f{number}": f"phrase({phrase.value!r})" for number, phrase in enumerate(Phrase, 1)},
    "",
    N_("with friends: say hello, good luck, well played, oops, one moment, thanks"),
)
STAND_IN = Key(
    "b",
    {"b": "stand_in"},
    N_("call a bot"),
    N_("with friends: let a bot play for somebody who has been away for a minute"),
)
REVIEW = Key("r", {"r": "review"}, N_("review"), N_("review the game so far"))
SEEN = Key("s", {"s": "seen"}, N_("seen"), N_("show or hide the cards that have gone by"))
RULES = Key("i", {"i": "rules"}, N_("rules"), N_("show the rules of this game"))
RESIGN = Key("ctrl+r", {"ctrl+r": "resign"}, N_("resign"), N_("resign this round"))

_FIRST = (CHOOSE, ENTER, NUMBER, TAKE, DONE, TRANSFER, SHOW, EXCHANGE, ALL)
MOVES = (*_FIRST, MARK)
KEYS = (*_FIRST, STAND_IN, CHAT, PHRASE, HINT, UNDO, REVIEW, MARK, SEEN, RULES, RESIGN)
"""Those that the key bar has no room for are left out from the end."""
