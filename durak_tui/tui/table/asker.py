"""What a player can ask for, other than to play a card."""

from functools import partial

from durak_tui.engine.moves import Resign
from durak_tui.files.errors import UserError
from durak_tui.table.messages import Action, Hint, Say, TakeBack
from durak_tui.text.plain import sentence
from durak_tui.tui.common.page import Page
from durak_tui.tui.table.player import Player
from durak_tui.tui.table.turn import Choice, Turn
from durak_tui.tui.table.venue import Venue


class Asker:
    def __init__(self, page: Page, player: Player, venue: Venue) -> None:
        self._page, self._player, self._venue = page, player, venue

    def hint(self) -> None:
        if turn := self._player.turn:
            self._player.say(self._venue.delay() or self._page.lang("Thinking…"))
            work = partial(self._give_hint, turn)
            self._page.run_worker(work, group="hint", exclusive=True)  # type: ignore[arg-type]

    async def _give_hint(self, turn: Turn) -> None:
        page, player = self._page, self._player
        assert self._venue.advise
        try:
            move, words, why = await self._venue.advise(turn.view)
        except UserError as error:
            player.say(sentence(page.shell.explain(error)), alarm=True)
            return

        def give() -> None:
            turn.point_at(move)
            if page.has_class("narrow"):
                player.say(f"{words}. {why}")
            else:
                player.say(words, why=why)

        if player.turn is turn:
            player.send(Hint(), give)

    def undo(self) -> None:
        lang, player = self._page.lang, self._player
        if player.may(Action.TAKE_BACK):
            player.follower.skip()
            player.send(TakeBack())
        else:
            player.say(lang("There is no move of yours to take back in this round."), alarm=True)

    def resign(self) -> None:
        lang, player = self._page.lang, self._player
        seat, number = player.now.seat, player.now.round

        def answered(sure: bool | None) -> None:
            if sure and player.may(Action.RESIGN) and player.now.round == number:
                player.follower.skip()
                player.choose(Choice(Resign(seat)))

        options = [(lang("No, play on"), False), (lang("Yes, resign"), True)]
        text = lang("You will be the durak of this round.")
        self._page.menu(lang("Resign?"), options, answered, text)

    def chat(self) -> None:
        from durak_tui.tui.table.chat import ChatBox

        def typed(say: Say | None) -> None:
            if say:
                self._player.send(say)

        self._page.app.push_screen(ChatBox(self._page.lang("Chat")), typed)
