"""A lesson's positions, solved one after another at the real table."""

from collections.abc import Callable, Mapping, Sequence

from durak_tui.engine.cards import Cards
from durak_tui.engine.moves import Move
from durak_tui.engine.view import in_endgame, unseen
from durak_tui.learn.lesson import LEARNER, Exercise, lesson_on
from durak_tui.match.open_replay import OpenReplay
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.messages import Snapshot
from durak_tui.replay.record import Replay
from durak_tui.review.themes import Theme
from durak_tui.text.cards import localised
from durak_tui.text.language import Language
from durak_tui.text.themes import theme_name
from durak_tui.tui.play.coach import Coach, Notice, Offer
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.solo.game import SoloGame


class Teacher(Coach):
    """Answers each wrong move, and lets only the right one be played."""

    allows_help = False

    def __init__(self, theme: Theme, number: int, name: str, done: Callable[[], object]) -> None:
        """`done` is called as the last position is solved."""
        self._theme, self._number, self._name, self._done = theme, number, name, done
        self._lesson = lesson_on(theme)
        self._exercise = self._lesson.exercises[number]
        self._solved = False

    @property
    def _is_last(self) -> bool:
        return self._number == len(self._lesson.exercises) - 1

    def _say(self, text: str) -> str:
        return localised(self.lang, self.lang(text))

    def status(self, now: Snapshot) -> str:
        told = self.lang("position {number} of {total}")
        return told.format(number=self._number + 1, total=len(self._lesson.exercises))

    def panel(self, now: Snapshot) -> tuple[str, str] | None:
        if self.screen.shell.settings.seen_cards:
            return None
        return theme_name(self.lang, self._theme), self._say(self._lesson.text)

    def open_hands(self, now: Snapshot) -> Mapping[int, Cards]:
        """With the stock gone, the other hand can be worked out anyway."""
        view = now.view
        if len(view.counts) != 2 or not in_endgame(view) or self._exercise.stock:
            return {}
        return {1 - view.seat: view.known[1 - view.seat] + unseen(view)}

    def notice(self, now: Snapshot) -> Notice:
        return Notice(self._say(self._exercise.task))

    def objection(self, now: Snapshot, move: Move) -> str:
        if self._solved:
            return self._say(self._exercise.right.text)
        answer = self._exercise.answer(move)
        if answer is not self._exercise.right:
            return self._say(answer.text)
        self._solved = True
        if self._is_last:
            self._done()
        return ""

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        if not self._solved:
            return (
                prompt_bar._replace(prompt=self.lang("Try another move."))
                if prompt_bar.alarm
                else prompt_bar
            )
        right = f"✓ {self.lang('Right!')}"
        return PromptBar(
            right, True, self._say(self._exercise.right.text), buttons=prompt_bar.buttons[:1]
        )

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        label = self.lang("finish the lesson") if self._is_last else self.lang("next position")
        return [Offer("enter", label, self._go_on)] * self._solved

    def _go_on(self) -> None:
        if self._is_last:
            self.screen.action_back()
        elif self.screen.is_active:
            table = exercise_table(self.lang, self._theme, self._name, self._done, self._number + 1)
            self.screen.app.switch_screen(table)


def exercise_game(lang: Language, exercise: Exercise, name: str) -> Replay:
    """The learner is called `name`."""
    if not exercise.teams:
        return exercise.game((name, lang("Opponent")))
    return exercise.game((name, lang("Boris"), lang("Vera"), lang("Grisha")))


def exercise_table(
    lang: Language, theme: Theme, name: str, done: Callable[[], object], number: int = 0
) -> PlayScreen:
    """The other seats are people who never move."""
    replay = exercise_game(lang, lesson_on(theme).exercises[number], name)
    game = SoloGame(OpenReplay(None, replay), LEARNER)
    return PlayScreen(game, [Teacher(theme, number, name, done)])
