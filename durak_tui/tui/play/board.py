"""The score bar and the panes of a game in progress."""

from collections.abc import Sequence
from math import ceil

from textual.app import ComposeResult

from durak_tui.engine.cards import Cards
from durak_tui.engine.moves import cards_needed
from durak_tui.engine.view import Sight
from durak_tui.present.live.presenter import SeatPresenter
from durak_tui.present.scene import PromptBar, Scene
from durak_tui.protocol.messages import Snapshot
from durak_tui.render.hand import Grip, draw_seen
from durak_tui.render.prose import draw_paragraphs
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.text.cards import LOG_NAME_WIDTH, names
from durak_tui.text.durations import duration_text
from durak_tui.text.language import Language
from durak_tui.text.prompts import own_role
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.shell import shell_of
from durak_tui.tui.play.coach import Coach
from durak_tui.tui.play.controller import SeatController
from durak_tui.tui.play.panes import Panes

_HURRY = 5
"""Seconds before a decision starts on the reserve."""
_SLOW_HURRY = 120
"""A slow game's clock counts seconds only below this."""


class Board:
    def __init__(self) -> None:
        self._score_bar, self._seen = Picture("score", "bar"), Picture("seen", "pane")
        self._panel = Picture("panel", "pane")
        self.panes = Panes(self._seen, self._panel, playing=True)

    def widgets(self) -> ComposeResult:
        yield self._score_bar
        yield self.panes

    def show(
        self, controller: SeatController, prompt_bar: PromptBar, coaches: Sequence[Coach]
    ) -> None:
        shell, presenter, bout = (
            shell_of(self.panes),
            controller.presenter,
            controller.paced.finished_bout,
        )
        lang, now = shell.lang, presenter.now
        view, others = bout.view if bout else now.view, dict[int, Cards]()
        for coach in () if bout else coaches:
            others |= coach.open_hands(now)
        by_suit = shell.settings.hand_order == "suit"
        shown = presenter.scene(bout, own_hand=controller.revealed, others=others, by_suit=by_suit)
        shown = _absences_as_roles(lang, shown)
        if own := controller.revealed and not controller.shared:
            role = own_role(lang, Sight(view, None, None if bout else now.durak))
            shown = shown._replace(near=shown.near._replace(role=role))
        log = presenter.log(brief=True)
        self.panes.show(lang, shown, prompt_bar, log, _grip(controller), own=own)

        panel = next(filter(None, (coach.panel(now) for coach in coaches)), None)
        if controller.notice.why:
            panel = lang("Why"), controller.notice.why
        self._panel.display, self.panes.story.display = bool(panel), not panel
        if panel:
            self._panel.entitle(panel[0])
            self._panel.paint(draw_paragraphs, panel[1])
        self._seen.display = shell.settings.seen_cards and not panel
        if self._seen.display:
            short = names(lang, now, LOG_NAME_WIDTH)
            known = tuple((short[s], cards) for s, cards in enumerate(view.known) if s != view.seat)
            self._seen.entitle(lang("Seen cards"))
            self._seen.paint(draw_seen, view.rules.deck, view.discard, known)

    def show_score(
        self, presenter: SeatPresenter, elapsed: float, coaches: Sequence[Coach]
    ) -> None:
        """`elapsed` is how many seconds ago the snapshot was sent."""
        lang, now = presenter.lang, presenter.now
        status, alarm = _clock_text(lang, now, elapsed)
        if now.saved is False:
            status, alarm = lang("NOT SAVED"), True
        said = (coach.status(now) for coach in coaches)
        idle = lang("watching") if now.watching and now.apart else lang("saved") * bool(now.saved)
        self._score_bar.paint(
            draw_score_bar, presenter.scoreline, status or next(filter(None, said), idle), alarm
        )


def _grip(controller: SeatController) -> Grip:
    """A card that is on its way, or held by the referee, is seen to be raised."""
    if controller.selection:
        return controller.selection.grip
    move = (controller.sending or controller.now.held) if controller.now.apart else None
    return Grip(marked=frozenset(cards_needed(move) if move else ()))


def _absences_as_roles(lang: Language, shown: Scene) -> Scene:
    """A seat has room for only one of the two."""
    words = {"away": lang("away"), "bot": lang("a bot")}
    near, *others = (
        seat._replace(role=words[seat.absence]) if seat.absence else seat
        for seat in (shown.near, *shown.others)
    )
    return shown._replace(near=near, others=tuple(others))


def _clock_text(lang: Language, now: Snapshot, elapsed: float) -> tuple[str, bool]:
    """The seat's own running clock or else another's, and whether the seat must hurry."""
    running = [seat for seat, left in enumerate(now.clocks) if left.running]
    if not running:
        return "", False
    seat = now.seat if now.seat in running else running[0]
    spare = now.clocks[seat].decision - elapsed
    reserve = max(now.clocks[seat].reserve + min(spare, 0), 0)
    who = lang("You") if seat == now.seat else names(lang, now, 8)[seat]
    if not now.clocks[seat].reserve and spare > _SLOW_HURRY:
        return f"{who}: {duration_text(lang, spare)}", False
    told = lang("{name}: {seconds} s + {reserve}")
    text = told.format(name=who, seconds=f"{ceil(max(spare, 0)):2}", reserve=f"{ceil(reserve):2}")
    return text, seat == now.seat and spare <= _HURRY
