"""Where a game that has been watched or reviewed leads: to playing on, a lesson, or home."""

from collections.abc import Callable
from functools import partial

from durak_tui.analysis.themes import Theme
from durak_tui.home.folder import save_new
from durak_tui.home.played import played_of
from durak_tui.play.branching import branch, same_table
from durak_tui.progress.record import own_seat
from durak_tui.replay.timeline import Position
from durak_tui.text.cards import names, player_text
from durak_tui.text.themes import theme_name
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.page import Page
from durak_tui.tui.common.places import Place
from durak_tui.tui.viewer.subject import Subject

Step = Callable[[], object]


def offer_next(page: Page, subject: Subject, theme: Theme | None, text: str = "") -> None:
    """`theme` is the idea that has cost most."""
    lang = page.lang
    steps: list[tuple[str, Step]] = [_more_play(page, subject)]
    if theme:
        label = lang("Take the lesson: {name}").format(name=theme_name(lang, theme))
        steps.append((label, partial(page.go, Place.LESSON_ON, theme)))
    steps.append((lang("Go to the home screen"), page.action_home))

    def chosen(step: Step | None) -> None:
        if step:
            step()

    page.app.push_screen(Menu(lang("What next?"), steps, text), chosen)


def _more_play(page: Page, subject: Subject) -> tuple[str, Step]:
    lang, replay, path = page.lang, subject.replay, subject.path
    play = partial(page.go, Place.GAME, in_place=True)
    if subject.table:
        return lang("Back to the game"), partial(Page.action_back, page)
    if path and not replay.finished and replay.header.people:
        return lang("Go on with this game"), partial(page.go, Place.SAVED_GAME, path, in_place=True)
    settings = app_of(page).settings
    seat = own_seat(path.name, replay.header, settings, played_of(replay.header)) if path else None
    series = same_table(replay.header, seat, settings.name)
    return lang("A new game with the same table"), partial(play, partial(save_new, series))


def offer_to_play_on(page: Page, subject: Subject, position: Position) -> None:
    replay = subject.replay

    def chosen(seat: int | None) -> None:
        if seat is not None:
            name = page.shell.settings.name
            page.go(Place.GAME, lambda: save_new(branch(replay, position, seat, name)))
            subject.looked(page.shell, position.record)

    lang, header = page.lang, replay.header
    labels = map(partial(player_text, lang), header.players, names(lang, header, 30))
    options = [(label, seat) for seat, label in enumerate(labels)]
    text = lang("Choose your seat. This makes a new file, and leaves this one as it is.")
    page.app.push_screen(Menu(lang("Play on from here"), options, text), chosen)
