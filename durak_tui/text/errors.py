"""What is wrong with a file, with a choice of rules or with a save."""

from enum import Enum

from durak_tui.engine.refusal import Refusal
from durak_tui.engine.rules import Conflict
from durak_tui.engine.series import SetupFault
from durak_tui.files.errors import FileError, UserError, WriteFault
from durak_tui.replay.errors import Fault, NotationError
from durak_tui.replay.record import Replay
from durak_tui.storage.settings import SettingsError, SettingsFault
from durak_tui.text.bots import failure_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean, clip
from durak_tui.text.refusals import refusal_text
from durak_tui.workers.errors import ChildError

CAUSES: dict[Enum, str] = {
    Fault.NOT_FOUND: N_("no such file"),
    Fault.FOLDER: N_("this is a folder, not a replay file"),
    Fault.UNREADABLE: N_("cannot be read: {detail}"),
    Fault.EMPTY: N_("the file is empty"),
    Fault.TOO_BIG: N_("too big: a replay is at most 16 MiB"),
    Fault.TORN_HEADER: N_(
        "not a whole header: the file is cut short, is not a replay, "
        "or its lines do not end in LF or CRLF"
    ),
    Fault.DAMAGED_CODE: N_("this share code is damaged or cut short: copy all of it again"),
    Fault.OUTSIDE_ROUND: N_("that position is not in that round"),
    Fault.LINE_TOO_LONG: N_("the line is too long: a line is at most 64 KiB"),
    Fault.NOT_UTF8: N_("this is not UTF-8 text: save it again with the encoding UTF-8"),
    Fault.NOT_JSON: N_("each line must be one whole JSON object ({detail})"),
    Fault.TOO_DEEP: N_("the line is nested too deeply"),
    Fault.TOO_NESTED: N_("variations are nested more than 20 deep"),
    Fault.NO_HEADER: N_('not a Durak replay: the first line must be a header of type "durak"'),
    Fault.NEWER_VERSION: N_("this file has format version {detail}: upgrade durak-tui to open it"),
    Fault.UNKNOWN_RULE: N_('unknown rule "{detail}": a typo, or written by a newer version'),
    Fault.UNKNOWN_TYPE: N_('unknown line type "{detail}": a typo, or written by a newer version'),
    Fault.MALFORMED: N_("a value is missing or wrong: {detail}"),
    Fault.SECOND_HEADER: N_("a second header: a file holds one series"),
    Fault.NO_DEAL: N_("a move with no round in progress: a deal must come first"),
    Fault.ROUND_NOT_OVER: N_("a new round begins before this one has ended"),
    Fault.SERIES_OVER: N_("the series is already over"),
    Fault.WRONG_DEAL: N_("this deal is not the one that the seed and the rules give"),
    Fault.STRAY_RESULT: N_("a result where no round has just ended"),
    Fault.WRONG_RESULT: N_("the result does not agree with the moves, which give {detail}"),
    Fault.UNKNOWN_ITEM: N_("this is no card, move or line of the notation"),
    Fault.NOT_A_CARD: N_("a card is needed here: its rank and suit, such as 10H"),
    Fault.BAD_VALUE: N_("this value cannot be read: expected {detail}"),
    Fault.UNKNOWN_FLAG: N_("expected duel, podkidnoy or perevodnoy, and then flags of `new`"),
    Fault.NO_SUCH_PLAYER: N_("nobody has this name: the players are {detail}"),
    Fault.LINE_TWICE: N_("this line is given twice; a bout begins with its number, as in 1."),
    Fault.LINE_TOO_LATE: N_("this must come before the moves, and outside any variation"),
    Fault.NO_TRUMP: N_("the trump is missing: add a line such as Trump: 8H"),
    Fault.WRONG_TURNED: N_("the stock must end with the turned-up card, {detail}"),
    Fault.UNCLOSED: N_("its closing {detail} is missing"),
    Fault.WRONG_LEADER: N_("this bout is led by {detail}"),
    Fault.BOUT_OVER: N_("the bout has already ended, so nothing more can be added to it"),
    Fault.STILL_OPEN: N_("the bout cannot end: {detail} is neither covered nor taken"),
    Fault.NO_MOMENT: N_("there is no moment in this bout at which the rules allow this card"),
    Fault.WRONG_DRAW: N_("too many cards: this player drew {detail} here"),
    Fault.DRAWN_ELSEWHERE: N_("{detail} cannot have been drawn: it has been seen elsewhere"),
    Fault.NO_SUCH_POSITION: N_("no such position: give a move N or ROUND:MOVE, at most {detail}"),
    Fault.NO_SUCH_ROUND: N_("no such round: the game has {detail}"),
    Fault.NO_SUCH_SEAT: N_("no such seat: the seats are 0 to {detail}"),
    Fault.ROUND_IS_SECRET: N_(
        "round {detail} is not over, so it would give away hidden cards: --seat K leaves those out"
    ),
    WriteFault.EXISTS: N_("this file already exists"),
    WriteFault.LOCKED: N_("this game is open in another durak-tui: quit that one first"),
    Fault.CHANGED: N_("the file has changed since it was opened: open it again"),
    WriteFault.UNWRITABLE: N_("cannot be written: {detail}"),
    SettingsFault.TOO_BIG: N_("too big: settings are at most 64 KiB"),
    SettingsFault.EMPTY: N_("the file is empty"),
    SettingsFault.NOT_UTF8: N_("this is not UTF-8 text: save it again with the encoding UTF-8"),
    SettingsFault.NOT_JSON: N_("the file must be one JSON object ({detail})"),
    SettingsFault.WRONG_VALUE: N_("a value is missing or wrong: {detail}"),
    SettingsFault.UNREADABLE: N_("cannot be read: {detail}"),
    SettingsFault.TOO_MANY_TABLES: N_(
        "another durak-tui has filled all {detail} places for tables"
    ),
    SetupFault.ROUND_NUMBER: N_("a set-up must have the next round's number"),
    SetupFault.NO_SUCH_SEAT: N_("the dealer and the attacker of a set-up must be seats"),
    SetupFault.HANDS: N_("a set-up needs one hand a seat, each with at least one card"),
    SetupFault.CARD_TWICE: N_("the set-up has the same card twice"),
    SetupFault.OUTSIDE_DECK: N_("the set-up has a card that is not in this deck"),
    SetupFault.TURNED_NOT_TRUMP: N_("the last card of the stock must be a trump"),
    SetupFault.TURNED_UNKNOWN: N_("a stock needs its turned-up card, which cannot be unknown"),
    SetupFault.TOO_MANY_CARDS: N_("the set-up has more cards than the deck"),
    SetupFault.KNOWN_NOT_HELD: N_("a card that is known to all must be named in a hand"),
    SetupFault.NOT_LOWEST_TRUMP: N_("the card shown must be the lowest trump, in its seat's hand"),
    Conflict.PLAYER_COUNT: N_("Durak takes 2 to 6 players"),
    Conflict.DECK_TOO_SMALL: N_("too many players for this deck: each needs six cards"),
    Conflict.FIRST_OUT_NEEDS_TWO: N_('the ending "first out wins" is for two players only'),
    Conflict.TEAMS_NEED_FOUR_OR_SIX: N_("teams need 4 or 6 players"),
    Conflict.TEAMS_WITH_TRANSFER: N_("teams cannot be combined with transfers"),
    Conflict.TEAMS_WITH_NEIGHBOURS: N_("in teams, adding cards cannot be kept to the neighbours"),
    Conflict.SHOW_NEEDS_TRANSFER: N_(
        "showing a trump is a way to transfer, so it needs transfers to be on"
    ),
}


def cause_text(lang: Language, error: FileError[Refusal | Enum]) -> str:
    """Of the notation, it begins with the item at fault."""
    item, names = (error.item, error.names) if isinstance(error, NotationError) else ("", ())
    if isinstance(error.reason, Refusal):
        cause = refusal_text(lang, error.reason, [*map(clean, names)], as_in_files=True)
    else:
        cause = lang(CAUSES[error.reason]).format(detail=clip(clean(error.detail), 200))
    return f"{clip(clean(item.rstrip(':')), 40)}: {cause}" if item else cause


def error_text(lang: Language, error: UserError) -> str:
    """The file, the line and the cause, as in `game.jsonl:7: the series is already over`."""
    if isinstance(error, ChildError):
        return failure_text(lang, error)
    if isinstance(error, FileError):
        place = ":".join(str(part) for part in (clean(error.source), error.line) if part)
        if isinstance(error, NotationError) and not error.source:
            place = lang("line {line}").format(line=error.line) if error.line else ""
        return f"{place}: {cause_text(lang, error)}" if place else cause_text(lang, error)
    from durak_tui.protocol.errors import NetError  # Solo play does without these at the start.
    from durak_tui.text.net_errors import net_error_text

    return net_error_text(lang, error) if isinstance(error, NetError) else lang(str(error))


def settings_warning(lang: Language, error: SettingsError) -> str:
    return lang("Using the default settings. {cause}").format(cause=error_text(lang, error))


def salvage_hint(lang: Language, sound: Replay) -> str:
    return lang.plural(
        "{n} move before it is sound: `durak-tui replay --salvage` opens it",
        "{n} moves before it are sound: `durak-tui replay --salvage` opens them",
        sound.move_count,
    )


def warnings(lang: Language, replay: Replay) -> list[str]:
    if replay.torn_line is None:
        return []
    message = lang("line {line} is cut short, as after a crash, and was left out")
    return [message.format(line=replay.torn_line)]
