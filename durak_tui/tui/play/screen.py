"""The play screen: it joins a seat, a board and the keys."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer
from textual.worker import Worker, WorkerError

from durak_tui.engine.cards import Card
from durak_tui.protocol.messages import (
    Action,
    Began,
    NextRound,
    Phrase,
    Rematch,
    Said,
    Say,
    StandIn,
    Update,
)
from durak_tui.text.chat import aside_text
from durak_tui.text.rules import house_rules, variant_text
from durak_tui.tui.common.keys import Key, Section, help_screen
from durak_tui.tui.common.screen import LIVE, BaseScreen
from durak_tui.tui.play import keys
from durak_tui.tui.play.board import Board
from durak_tui.tui.play.card_keys import CardKeys
from durak_tui.tui.play.coach import Coach, Offer
from durak_tui.tui.play.controller import SeatController
from durak_tui.tui.play.game_source import GameSource
from durak_tui.tui.play.prompt_bar import PromptBarBuilder
from durak_tui.tui.play.requests import Requests

_FIRST_UPDATE, _NOTICEABLE, _TICK = 0.2, 0.4, 0.25
_HELPS = ("hint", "undo", "resign", "review")
_MOVE_KEYS = {name for key in (*keys.MOVES, keys.HINT) for name in key.actions}


class PlayScreen(BaseScreen):
    CSS_PATH = "play.tcss"
    KEYS = keys.KEYS

    def __init__(self, source: GameSource, coaches: Sequence[Coach] = ()) -> None:
        super().__init__()
        self.source, self.coaches = source, coaches
        self.controller, self.board = SeatController(self, source.seat, coaches), Board()
        self.hand = CardKeys(self, self.controller)
        self.requests = Requests(self, self.controller, source)
        self._live: list[Worker[None]] = []
        self._seated = asyncio.Event()
        self._shown_at = 0.0
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        return self.board.widgets()

    async def on_mount(self) -> None:  # type: ignore[override]
        for coach in self.coaches:
            coach.screen = self
            coach.begin()
        following = partial(self.controller.paced.follow, self._show)
        for work in (partial(self.source.run, self), following):
            self._live.append(self.run_worker(work, group=LIVE))
        with suppress(TimeoutError):  # So that the first frame is the table, and not a blank.
            async with asyncio.timeout(_FIRST_UPDATE):
                await self._seated.wait()

    async def on_unmount(self) -> None:
        for worker in self._live:
            worker.cancel()
            with suppress(WorkerError):
                await worker.wait()
        for coach in self.coaches:
            await coach.end()

    def on_screen_resume(self) -> None:
        self.controller.paced.in_sight.set()

    def on_screen_suspend(self) -> None:
        self.controller.paced.in_sight.clear()

    def _show(self, update: Update | None) -> None:
        controller = self.controller
        asked = controller.asked
        if update is None or controller.take_in(update):
            self.shell.repeats.moved_on()
        self._seated.set()
        if update:
            self._shown_at = monotonic()
            for coach in self.coaches:
                coach.watch(update)
            self._call_attention(update, asked)
            self._redraw_later(update)
        self.redraw()

    def _call_attention(self, update: Update, asked: bool) -> None:
        if update.now.apart and self.controller.selection and not asked:
            if self.shell.settings.bell:
                self.app.bell()
            if not self.is_current:
                self.shell.tell(self.lang("It is your move at the table."))
        for event in () if Began() in update.events[:1] else update.events:
            if isinstance(event, Said) and (self.has_class("narrow") or not self.is_active):
                self.shell.tell(aside_text(self.lang, event, self.controller.names))

    def _redraw_later(self, update: Update) -> None:
        """For a clock that runs, or to say that a bot is thinking."""
        if self._timer:
            self._timer.stop()
        if running := [left.decision for left in update.now.clocks if left.running]:
            self._timer = self.set_interval(1 if min(running) > 600 else _TICK, self.redraw)
        elif not update.now.legal and update.now.durak is None:
            self._timer = self.set_timer(self._patience + 0.05, self.redraw)

    @property
    def _patience(self) -> float:
        return 2 * self.shell.settings.beat + _NOTICEABLE

    def refit(self) -> None:
        super().refit()
        self.board.panes.fit(self.app.size.height)

    def draw(self) -> None:
        if self._seated.is_set():
            controller, elapsed = self.controller, monotonic() - self._shown_at
            slow = elapsed > self._patience
            speaker = PromptBarBuilder(
                self.lang, controller, self.source, self.coaches, self._offers(), slow
            )
            prompt_bar = speaker.prompt_bar()
            for coach in () if controller.paced.finished_bout else self.coaches:
                prompt_bar = coach.prompt_bar(controller.now, prompt_bar)
            self.board.show(controller, prompt_bar, self.coaches)
            self.board.show_score(controller.presenter, elapsed, self.coaches)

    def _offers(self) -> list[Offer]:
        """The coaches' offers and, at the end of a round, what Enter leads to."""
        controller = self.controller
        if not self._seated.is_set() or controller.paced.finished_bout:
            return []
        now = controller.now
        offers = [offer for coach in self.coaches for offer in coach.offers(now)]
        others = [offer for offer in offers if offer.key != "enter"]
        if controller.may(Action.NEXT_ROUND):
            offers.append(
                Offer("enter", self.lang("next round"), partial(controller.send, NextRound()))
            )
        elif controller.may(Action.REMATCH):
            label = self.lang("rematch") if now.apart else self.lang("play again")
            offers.append(Offer("enter", label, partial(controller.send, Rematch())))
        elif now.finished and not now.apart:
            offers.append(Offer("enter", self.lang("home"), self.action_home))
        return [offer for offer in offers if offer.key == "enter"][:1] + others

    def keys_now(self) -> Sequence[Key]:
        offers = self._offers()
        offered = [Key(o.key, {o.key: f"offer({o.key!r})"}, o.label, o.label) for o in offers]
        taken = {offer.key for offer in offers}
        first = [key for key, offer in zip(offered, offers, strict=True) if offer.button]
        own = [key for key in self.KEYS if key.name not in taken]
        moves = [key for key in own if key in keys.MOVES[:-1]]
        rest = [key for key in (*offered, *own) if key not in (*first, *moves)]
        return [*first, *moves, *rest]

    def label(self, key: Key) -> str:
        if key not in self.KEYS:
            return key.label if key.action.startswith("offer") else super().label(key)
        if not self._seated.is_set():
            return ""
        if key is keys.ENTER and not self.controller.selection:
            skip = self.lang("skip to the result") * self.controller.may_skip
            return self.lang("show my cards") if self.controller.curtained else skip
        if key is keys.DONE and self.controller.now.view.taking:
            return self.lang.within("the defender takes", "done") * self.hand.is_useful(key)
        if key is keys.UNDO:  # Like the keys for moves, it answers even when it cannot work.
            return super().label(key) * self.controller.may(Action.TAKE_BACK)
        return super().label(key) * (key not in keys.MOVES or self.hand.is_useful(key))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        controller = self.controller
        if not self._seated.is_set():
            return action in ("back", "help")
        if action in _HELPS and not all(coach.allows_help for coach in self.coaches):
            return False
        match action:
            case "hint":
                return bool(controller.selection and self.source.advise) and controller.may(
                    Action.HINT
                )
            case "undo":
                return not controller.now.apart
            case "resign":
                return controller.may(Action.RESIGN)
            case "chat" | "phrase":
                return controller.may(Action.SAY)
            case "stand_in":
                return controller.replaceable is not None
            case "review":
                hidden = (
                    controller.shared and not controller.revealed and controller.now.durak is None
                )
                return self.source.may_review() and not hidden
        return True

    def help_sections(self) -> Iterable[Section]:
        if self._seated.is_set():
            yield self._rules()
        yield from super().help_sections()

    def _rules(self) -> Section:
        lang, now = self.lang, self.controller.now
        variant = variant_text(lang, now.view.rules, brief=True)
        heading = lang("This game: {variant}").format(variant=variant)
        return heading, house_rules(lang, now.view.rules, len(now.players))

    def on_key(self, event: events.Key) -> None:
        if not self._seated.is_set() or self.has_class("too-small"):
            return
        if event.key in [offer.key for offer in self._offers()]:
            event.stop()
            self.action_offer(event.key)
        elif self.controller.waiting and event.key != "enter":
            bound = event.key in self._bindings.key_to_bindings
            if event.key in _MOVE_KEYS or not bound:
                event.stop()
                self.controller.paced.hurry()

    def picked(self, target: object, secondary: bool) -> None:
        if not self._seated.is_set():
            return
        if self.controller.waiting:
            self.controller.paced.hurry()
        elif (
            (selection := self.controller.selection)
            and isinstance(target, Card)
            and target in selection.hand
        ):
            (self.hand.mark if secondary else self.hand.play_card)(selection, target)

    def action_offer(self, key: str) -> None:
        for offer in self._offers():
            if offer.key == key:
                offer.act()

    def action_enter(self) -> None:
        controller = self.controller
        if selection := controller.selection:
            self.hand.play(selection, selection.chosen())
        elif controller.curtained:
            controller.lift_curtain()
            self.shell.repeats.moved_on()
            self.redraw()
        elif controller.may_skip:
            controller.paced.skip()
        else:
            controller.paced.hurry()

    def action_hand(self, name: str, *arguments: int) -> None:
        if selection := self.controller.selection:
            getattr(self.hand, name)(selection, *arguments)

    def action_hint(self) -> None:
        self.requests.hint()

    def action_undo(self) -> None:
        self.requests.undo()

    def action_resign(self) -> None:
        self.requests.resign()

    def action_chat(self) -> None:
        self.requests.chat()

    def action_phrase(self, phrase: str) -> None:
        self.controller.send(Say(phrase=Phrase(phrase)))

    def action_stand_in(self) -> None:
        if (seat := self.controller.replaceable) is not None:
            self.controller.send(StandIn(seat))

    def action_review(self) -> None:
        self.source.review(self.controller.now)

    def action_seen(self) -> None:
        self.shell.prefer(seen_cards=not self.shell.settings.seen_cards)
        self.redraw()

    def action_rules(self) -> None:
        self.app.push_screen(help_screen(self.lang, (), [self._rules()], self.lang("Rules")))

    def action_back(self) -> None:
        if self._seated.is_set() and (selection := self.controller.selection) and selection.marked:
            selection.marked = frozenset()
            self.redraw()
        else:
            super().action_back()

    def may_close(self) -> bool:
        return self.source.may_leave()
