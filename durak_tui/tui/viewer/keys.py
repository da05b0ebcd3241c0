"""The keys of the analysis board. The help explains the chief ones, and only lists the others."""

from durak_tui.render.hand import NUMBER_KEYS
from durak_tui.text.language import N_
from durak_tui.tui.common.keys import Key
from durak_tui.tui.play import keys as play

MOVE = Key("←→", {"left": "move(-1)", "right": "move(1)"}, N_("move"), N_("a move back or on"))
TRY = Key(
    "1-9",
    {key: f"number({at})" for at, key in reversed(list(enumerate(NUMBER_KEYS)))},
    N_("try a card"),
    N_("play a card (or click it) for the seat to move, in a variation; t takes, d is done"),
)
HOLD = Key(
    "tab",
    {"tab": "hold"},
    N_("hand"),
    N_("pick up the hand to move, to play it with all the keys of a game"),
)
REVIEW = Key(
    "r",
    {"r": "review('toggle')"},
    N_("review"),
    N_("show or hide the review: the story, and every move with its chance"),
)
MISTAKE = Key(
    "m M",
    {"M": "review('mistake', -1)", "m": "review('mistake', 1)"},
    N_("mistake"),
    N_("the next or the previous mistake"),
)
READ = Key(
    "↑↓",
    {"up": "read(-1)", "down": "read(1)"},
    N_("choose"),
    N_("choose a move of the review or, with the review off, walk the log and its variations"),
)
ENTER = Key(
    "enter",
    {"enter": "review('enter')"},
    N_("show"),
    N_("play the chosen move, or open the chosen moment"),
)
NOTE = Key("n", {"n": "edit('note')"}, N_("note"), N_("add, change or delete a note"))
CHIEF = (MOVE, TRY, HOLD, REVIEW, MISTAKE, READ, ENTER, NOTE)


def _listed(shown: str, label: str, action: str | dict[str, str]) -> Key:
    return Key(shown, {shown: action} if isinstance(action, str) else action, label, "")


WALK = _listed("j k", N_("walk the log"), {"k": "walk(-1)", "j": "walk(1)"})
DELETE = _listed("del", N_("delete"), dict.fromkeys(("backspace", "delete"), "edit('delete')"))
MOVE_UP = _listed(
    "^", N_("move up"), dict.fromkeys(("shift+up", "circumflex_accent"), "edit('move_up')")
)
UNDO = _listed("u", N_("undo"), "edit('undo')")
SAVE = _listed("ctrl+s", N_("save a copy"), "edit('save')")

STORY = _listed("s", N_("story"), "review('story')")
TRY_AGAIN = _listed("a", N_("try again"), "review('try_again')")
LINE = _listed("b", N_("line"), "review('line')")
PLAY_OUT = _listed("o", N_("play it out"), "review('play_out')")
WHY = _listed("h", N_("why"), "review('why')")
LESSON = _listed("l", N_("lesson"), "review('lesson')")
NUMBERS = _listed("i", N_("numbers"), "review('numbers')")

BOUT = _listed(
    "[ ]", N_("bout"), {"left_square_bracket": "bout(-1)", "right_square_bracket": "bout(1)"}
)
ROUND = _listed("pgup pgdn", N_("round"), {"pageup": "round(-1)", "pagedown": "round(1)"})
ENDS = _listed("home end", N_("the start, the end"), {"home": "start", "end": "end"})
GO_TO = _listed("g", N_("go to"), "go_to")
AUTOPLAY = _listed("space", N_("autoplay"), "autoplay")
SPEED = _listed(
    "+ -", N_("speed"), {"minus": "speed(-1)", "equals_sign": "speed(1)", "plus": "speed(1)"}
)
VIEW = _listed("v", N_("view"), "view")
SPOILERS = _listed("x", N_("no spoilers"), "spoilers")

PLAY_ON = _listed("p", N_("play on"), "play_on")
SET_UP = _listed("f", N_("edit the position"), "set_up")
EXPORT = _listed("e", N_("export"), "export")
CODE = _listed("c", N_("code"), "copy_code")
ONWARD = _listed("w", N_("what next"), "review('onward')")

OTHERS = {
    N_("Variations"): (WALK, DELETE, MOVE_UP, UNDO, SAVE),
    N_("Review"): (STORY, TRY_AGAIN, LINE, PLAY_OUT, WHY, LESSON, NUMBERS),
    N_("Moving about"): (BOUT, ROUND, ENDS, GO_TO, AUTOPLAY, SPEED, VIEW, SPOILERS),
    N_("The game"): (PLAY_ON, SET_UP, EXPORT, CODE, ONWARD),
}
VIEWER_KEYS = (*CHIEF, play.TAKE, play.DONE, *(key for each in OTHERS.values() for key in each))

# The key bar leaves out from the end those that it has no room for.
_LAST = (VIEW, PLAY_ON, EXPORT, SAVE, BOUT, SPOILERS, CODE)
TABLE_BAR = (MOVE, SPEED, TRY, REVIEW, AUTOPLAY, NOTE, *_LAST)
REVIEW_BAR = (MOVE, READ, ENTER, MISTAKE, TRY_AGAIN, NOTE, LINE, PLAY_OUT, STORY, REVIEW, *_LAST)
VARIATION_BAR = (MOVE, ENTER, TRY, NOTE, DELETE, MOVE_UP, REVIEW, UNDO, HOLD, PLAY_OUT, *_LAST)
HAND_BAR = (*play.MOVES, UNDO, NOTE)
STORY_BAR = (ENTER, LESSON, MOVE, ONWARD, ROUND, NUMBERS, READ, VIEW, MISTAKE, EXPORT)
