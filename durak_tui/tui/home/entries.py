"""What the home screen offers. An entry is all that a new feature needs here."""

from typing import NamedTuple

from durak_tui.text.language import N_
from durak_tui.tui.common.routes import Route


class HomeEntry(NamedTuple):
    key: str
    name: str
    meaning: str
    leads_to: Route | str
    """A place, or else an action of the home screen."""


CONTINUE = HomeEntry("c", N_("Continue"), N_("Go on with your latest unfinished game."), "continue")
QUICK_GAME = HomeEntry(
    "p", N_("Quick game"), N_("Play at once, as you did last time."), "quick_game"
)
HOW_TO_PLAY = HomeEntry("h", N_("How to play"), N_("The rules, and a guided first round."), "learn")

COLUMNS = {
    N_("Play"): (
        CONTINUE,
        QUICK_GAME,
        HomeEntry("n", N_("New game"), N_("Choose the rules and the opponents."), Route.NEW_GAME),
        HomeEntry(
            "f",
            N_("Play with friends"),
            N_("Open a table, or paste a friend's link."),
            Route.FRIENDS,
        ),
        HomeEntry(
            "w",
            N_("Write a game down"),
            N_("Enter a game with real cards, and review it."),
            Route.WRITE_DOWN,
        ),
    ),
    N_("Practise"): (
        HOW_TO_PLAY,
        HomeEntry("o", N_("Course"), N_("Twelve short lessons on playing well."), Route.COURSE),
        HomeEntry("z", N_("Puzzles"), N_("Find the best move, again and again."), Route.PUZZLE),
        HomeEntry(
            "d", N_("Daily deal"), N_("One round, on the same cards for everybody."), "daily"
        ),
        HomeEntry(
            "a", N_("Any position"), N_("Set up the cards, and see what to play."), Route.EDITOR
        ),
    ),
    N_("Yours"): (
        HomeEntry(
            "l",
            N_("Library"),
            N_("Search, watch and replay your games."),
            Route.LIBRARY,
        ),
        HomeEntry("y", N_("Progress"), N_("Your rating, results and habits."), Route.PROGRESS),
        HomeEntry("s", N_("Settings"), N_("Your name, language, look and speed."), Route.SETTINGS),
    ),
}
ENTRIES = {entry.key: entry for column in COLUMNS.values() for entry in column}
