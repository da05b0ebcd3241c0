"""Going back to a mistake at a real table: to find the better move, or to play it out.

The round is set up afresh and is not saved, so the seed of a game in progress cannot get out.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import astuple, replace

from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Move
from durak_tui.match.new_series import bot_player, new_series
from durak_tui.match.open_replay import OpenReplay
from durak_tui.present.scene import PromptBar
from durak_tui.protocol.messages import Snapshot
from durak_tui.replay.lines import Player
from durak_tui.replay.timeline import Position, Timeline
from durak_tui.review.grades import Verdict, judge
from durak_tui.text.review import chance_text, option_name
from durak_tui.tui.play.coach import Coach, Notice, Offer
from durak_tui.tui.play.screen import PlayScreen
from durak_tui.tui.solo.game import SoloGame


class _Practice(Coach):
    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        back = Offer("enter", self.lang("back to the review"), self.screen.action_back)
        return [back] * (now.durak is not None)


class Examiner(_Practice):
    """Lets no move through, and closes the table at the first that is good."""

    allows_help = False

    def __init__(self, verdict: Verdict, solved: Callable[[], object]) -> None:
        super().__init__(verdict)
        self._solved = solved

    def status(self, now: Snapshot) -> str:
        return self.lang("Try again")

    def notice(self, now: Snapshot) -> Notice:
        lang, played = self.lang, self._verdict.played
        task = lang("The game went on with {move} ({chance}). Find a better move.")
        move, chance = option_name(lang, played, self._verdict), chance_text(lang, played)
        return Notice(task.format(move=move, chance=chance))

    def objection(self, now: Snapshot, move: Move) -> str:
        lang, tried = self.lang, judge(now.view, move, self._verdict.options)
        name, chance = option_name(lang, tried.played, tried), chance_text(lang, tried.played)
        if tried.is_error or tried.played.chance <= self._verdict.played.chance:
            return lang("Not {move} ({chance}). Try another.").format(move=name, chance=chance)
        found = lang("Well found: {move} ({chance}).").format(move=name, chance=chance)
        self.screen.shell.tell(found)
        self._solved()
        self.screen.action_back()
        return found


class Sparring(_Practice):
    def __init__(self, timeline: Timeline, position: Position, verdict: Verdict) -> None:
        super().__init__(verdict)
        self._timeline, self._position = timeline, position

    def offers(self, now: Snapshot) -> Sequence[Offer]:
        again = Offer("a", self.lang("try again"), self._again)
        return [*super().offers(now), again] * (now.durak is not None)

    def _again(self) -> None:
        if self.screen.is_active:
            self.screen.app.switch_screen(play_out(self._timeline, self._position, self._verdict))

    def prompt_bar(self, now: Snapshot, prompt_bar: PromptBar) -> PromptBar:
        """Beside the way back to the review, a button for this game's own would only confuse."""
        return prompt_bar._replace(buttons=tuple(b for b in prompt_bar.buttons if b[1] != "review"))

    def status(self, now: Snapshot) -> str:
        return self.lang("practice")

    def notice(self, now: Snapshot) -> Notice | None:
        if len(now.view.history) >= self._position.offset:
            return None
        better = option_name(self.lang, self._verdict.best, self._verdict)
        told = self.lang("The same cards, against the strongest bot. The better move was: {move}.")
        return Notice(told.format(move=better))

    def banner(self, now: Snapshot, lines: Sequence[str]) -> Sequence[str]:
        lang, durak = self.lang, self._position.record.end.durak
        if not now.durak:
            result = lang("This time it is a draw.")
        else:
            result = lang("This time you lose.") if now.seat in now.durak else lang("You win!")
        if durak and now.seat in durak:
            return [result, lang("In the game you lost this round.")]
        return [result]


def _table(timeline: Timeline, position: Position, bot: str | None, coach: Coach) -> PlayScreen:
    """At the choice that led to `position`, with `bot` in every other seat, or else nobody."""
    header, record, seat = timeline.replay.header, position.record, position.before.to_move
    players = tuple(
        bot_player(bot, at, player.name) if bot and at != seat else Player(player.name)
        for at, player in enumerate(header.players)
    )
    game = new_series(replace(header.rules, target=1), players)
    game.add(Setup(1, *astuple(record.layout)[1:]))
    for move in record.moves[: position.offset - 1]:
        game.play(move)
    return PlayScreen(SoloGame(OpenReplay(None, game), seat), [coach])


def try_again(
    timeline: Timeline, position: Position, verdict: Verdict, solved: Callable[[], object]
) -> PlayScreen:
    """`position` is the one after the move that `verdict` is on."""
    return _table(timeline, position, None, Examiner(verdict, solved))


def play_out(timeline: Timeline, position: Position, verdict: Verdict) -> PlayScreen:
    return _table(timeline, position, "master", Sparring(timeline, position, verdict))
