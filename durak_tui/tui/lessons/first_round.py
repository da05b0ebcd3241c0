"""The guided first round. It is played like any other, but is not kept."""

from collections.abc import Sequence
from functools import partial

from durak_tui.engine.moves import Move, Pass
from durak_tui.files.errors import UserError
from durak_tui.learn.first_round import STEPS, lesson
from durak_tui.learn.progress_file import finish_lesson
from durak_tui.match.open_replay import OpenReplay
from durak_tui.protocol.messages import Snapshot, Update
from durak_tui.text.cards import localised
from durak_tui.text.language import N_
from durak_tui.text.plain import clean
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.shell import Shell
from durak_tui.tui.play.coach import Coach, Notice, Offer
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.solo.game import SoloGame

FIRST_ROUND = "first-round"
"""The guided round's name in the record. Every other lesson goes by its theme."""


def mark_done(shell: Shell, name: str) -> None:
    """The user is told of any trouble with the file, and goes on regardless."""
    try:
        if kept := finish_lesson(str(name)):
            told = shell.lang("The damaged record of your progress was kept as {path}")
            shell.tell(told.format(path=clean(str(kept))))
    except UserError as error:
        shell.tell(shell.explain(error), error=True)


ADVICE = (
    N_(
        "The aim is to get rid of your cards. You are attacked with 6♣. Only a higher club or a"
        " trump beats it, and you have neither: press t to take."
    ),
    N_(
        "Taking cost you your turn. Now 7♠ attacks, and a higher spade covers it. Choose 9♠ "
        "with the arrows and press Enter, or click it."
    ),
    N_(
        "Covered cards leave the game, and everybody draws back up to six. Now you attack. Low "
        "cards are the hardest to lose, so lead 6♣."
    ),
    N_(
        "An attacker may add a card of any rank on the table, or press d to be done. There is a"
        " ten on the table: add 10♦."
    ),
    N_(
        "You drew trumps, marked ★. Hearts are trumps here, and any trump beats any other suit."
        " You have no clubs, so cover with K♥."
    ),
    N_("Your opponent can add cards too. Save your ace of trumps, and cover with K♠."),
)
FREE_PLAY = N_("The stock is gone, so nobody draws. Be the first to run out of cards!")


def _step(now: Snapshot) -> int:
    return sum(move.seat == now.seat and not isinstance(move, Pass) for move in now.view.history)


class Guide(Coach):
    def watch(self, update: Update) -> None:
        if update.now.finished and update.events:
            mark_done(self.screen.shell, FIRST_ROUND)

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        return [lines[0], self.lang("Now you know the rules. The course teaches how to win.")]

    def notice(self, now: Snapshot) -> Notice:
        advice = ADVICE[_step(now)] if _step(now) < len(STEPS) else FREE_PLAY
        choosing = now.legal not in ((), (Pass(now.seat),))
        return Notice(localised(self.lang, self.lang(advice)) * choosing)

    def objection(self, now: Snapshot, move: Move) -> str:
        astray = _step(now) < len(STEPS) and move != STEPS[_step(now)]
        return self.notice(now).text * astray

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        go = partial(self.screen.go, in_place=True)
        course = Offer("enter", self.lang("the course"), partial(go, Route.COURSE))
        game = Offer("p", self.lang("a real game"), partial(go, Route.NEW_GAME))
        return [course, game] * now.finished


def first_round(name: str) -> PlayScreen:
    return PlayScreen(SoloGame(OpenReplay(None, lesson(name))), [Guide()])
