"""The few words that the script puts together itself. All the rest reach it ready made."""

from durak_tui.engine.cards import RANK_NAMES, SUITS
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.replay.lines import DEFAULT_NAMES
from durak_tui.text.cards import rank_text, suit_text
from durak_tui.text.fair_deal import check_text
from durak_tui.text.language import Language
from durak_tui.text.net_errors import net_error_text


def words(lang: Language) -> dict[str, object]:
    return {
        "ranks": {rank: rank_text(lang, rank) for rank in RANK_NAMES},
        "rankNames": dict(zip(RANK_NAMES, _rank_names(lang), strict=True)),
        "ofSuit": [
            lang("{rank} of clubs"),
            lang("{rank} of diamonds"),
            lang("{rank} of hearts"),
            lang("{rank} of spades"),
        ],
        "trumpCard": lang("{card}, a trump"),
        "trumps": [lang("Trumps: {suit}").format(suit=suit_text(lang, suit)) for suit in SUITS],
        "trump": lang.within("under the suit's sign", "trump"),
        "table": lang("Cards on the table"),
        "held": lang("Cards in hand: {count}"),
        "stock": lang("Cards in the stock: {count}"),
        "discard": lang("Cards in the discard: {count}"),
        "points": lang("Points: {points}"),
        # Stepping through a game.
        "move": lang("Move {number}/{total}"),
        "round": lang("Round {number}"),
        "goTo": lang("A move from 0 to {last}, or ROUND:MOVE"),
        "allCards": lang("all cards"),
        "noMistakes": lang("There are no mistakes to show."),
        "storyLater": lang("In a seat's view, the story is told as far as the position shown."),
        "noStory": lang("There is no story to tell in this view."),
        # A live table.
        "yourMove": lang("Your move"),
        "nextRound": lang("Next round"),
        "rematch": lang("Rematch"),
        "stepThrough": lang("Step through it"),
        "save": lang("Save the game"),
        "saveMissed": lang("Save the game that ended while you were away"),
        "standIn": lang("Let a bot play for {name}"),
        "discardPile": lang("The discard"),
        "noneYet": lang("No cards yet."),
        "notYourMove": lang("It is not your move."),
        "notSent": lang("Not sent yet: it will go when the line is back."),
        "days": lang.within("a clock's days", "{n}d"),
        "hours": lang.within("a clock's hours", "{n}h"),
        "minutes": lang.within("a clock's minutes", "{n}m"),
        "checks": {check.value: check_text(lang, check) for check in DealCheck},
        # The lobby, and the line.
        "noSockets": net_error_text(lang, NetError(NetErrorCode.NO_WEBSOCKETS)),
        "lastTable": lang("Back to my last table"),
        "freeSeat": lang("Free seat"),
        "remove": lang("Remove {name}"),
        "moveOn": lang("Move {name} to the next seat"),
        "copied": lang("Copied"),
        "removed": lang("The host has taken you off the table. Ask them before you join again."),
        "reconnecting": lang("The line is down. Reconnecting…"),
        "unreachable": lang("The server does not answer. Try again in a moment."),
        "playHere": lang("Play here"),
        "tryAgain": lang("Try again"),
        # A club.
        "you": DEFAULT_NAMES[lang.code],
        "nextGame": lang("Next game ({n})"),
        "share": lang("Share"),
        "earlier": lang("Earlier games"),
        "challenge": lang.within("a button", "Challenge"),
        "noStandings": lang("No members have finished a game yet."),
        "ahead": lang("Games ahead of it: {n}"),
        "signIn": lang("Sign in as {name}"),
        "signedIn": lang("This device is signed in as {name}. Sign it out first."),
        "signOut": lang("Sign out"),
        "needsCookies": lang("Allow cookies for this site, to open a game's page."),
    }


def _rank_names(lang: Language) -> list[str]:
    """From two to ace, as they are said of a card."""
    names = lang("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace")
    return names.split(", ")


def key_list(lang: Language) -> list[tuple[str, str]]:
    """The live table's keys, which are the terminal's as far as a browser allows."""
    return [
        ("← →", lang("choose a card")),
        ("Enter", lang("play the chosen card; deal the next round")),
        ("1–9 0", lang("play one of the first ten cards (or click it)")),
        (lang("Space"), lang("mark cards of one rank to play together")),
        ("t", lang("take the cards on the table")),
        ("d", lang("be done: add no more cards")),
        ("x", lang("pass the attack on")),
        ("w", lang("pass the attack on by only showing the trump")),
        ("e", lang("swap the lowest trump for the turned-up card")),
        ("c", lang("Log and chat").lower()),
        ("s", lang("Seen cards").lower()),
        ("r", lang("Finished rounds").lower()),
        ("i ?", lang("Rules and keys").lower()),
        ("m", lang("Menu").lower()),
        ("g", lang("in a slow game: on to your next")),
    ]
