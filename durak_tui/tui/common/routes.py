"""Where a screen can send the user."""

from enum import Enum
from pkgutil import resolve_name
from typing import Any


class Route(Enum):
    """Each value names what makes the screen, within `durak_tui.tui`.

    The app imports it on the first visit, so features need not import each other, and starting
    costs only the first screen.
    """

    HOME = "home.screen:HomeScreen"
    NEW_GAME = "new_game.screen:NewGameScreen"
    HOUSE_RULES = "new_game.screen:HouseRulesScreen"
    SETTINGS = "settings.screen:SettingsScreen"

    GAME = "solo.opening:game_screen"
    """Takes a function that gives the `OpenReplay`."""

    SAVED_GAME = "solo.opening:saved_screen"
    """Takes a path, which may be that of a table with friends."""

    FRIENDS = "friends.screen:FriendsScreen"
    OPEN_TABLE = "friends.screen:hosting"
    JOIN_TABLE = "friends.screen:joining"
    PASTED = "study.opening:pasted"
    """Takes a text that was pasted on the home screen."""
    BACK_TO_TABLE = "friends.screen:returning"

    LESSON = "lessons.first_round:first_round"
    COURSE = "lessons.course:CourseScreen"
    LESSON_ON = "lessons.course:CourseScreen.at"
    """Takes a `Theme`, and comes back when its lesson is done."""

    PUZZLE = "puzzles.screen:PuzzlesScreen"
    SAVED_PUZZLE = "puzzles.screen:saved_puzzle"
    """Takes its `OpenReplay`."""

    VIEWER = "viewer.opening:viewer"
    LOOK_BACK = "viewer.opening:look_back"

    EDITOR = "study.editor:EditorScreen"
    WRITE_DOWN = "study.editor:EditorScreen.for_writing"
    WRITING = "study.writing:WritingScreen"
    """Takes the file's path, and its game."""
    LIBRARY = "library.screen:LibraryScreen"
    PROGRESS = "progress.screen:ProgressScreen"

    DAILY = "daily.screen:todays_deal"
    DAILY_RESULT = "daily.screen:DailyScreen"

    def screen(self, *args: Any, **options: Any) -> Any:
        """Make the screen. `Shell.go` does this and shows it."""
        return resolve_name(f"durak_tui.tui.{self.value}")(*args, **options)
