"""Where a game that has been watched or reviewed leads: to playing on, a lesson, or home."""

from collections.abc import Callable
from functools import partial

from durak_tui.learn.own_games import own_seat
from durak_tui.match.branches import branch, same_table
from durak_tui.replay.timeline import Position
from durak_tui.review.themes import Theme
from durak_tui.storage.games import save_new
from durak_tui.storage.played import played_of
from durak_tui.text.cards import names, player_text
from durak_tui.text.study import DEALT_AT_RANDOM
from durak_tui.text.themes import theme_name
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Menu
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.viewer.viewed_game import ViewedGame

Step = Callable[[], object]


def offer_next(screen: BaseScreen, viewed: ViewedGame, theme: Theme | None, text: str = "") -> None:
    """`theme` is the idea that has cost most."""
    lang = screen.lang
    steps: list[tuple[str, Step]] = [_more_play(screen, viewed)]
    if theme:
        label = lang("Take the lesson: {name}").format(name=theme_name(lang, theme))
        steps.append((label, partial(screen.go, Route.LESSON_ON, theme)))
    steps.append((lang("Go to the home screen"), screen.action_home))

    def chosen(step: Step | None) -> None:
        if step:
            step()

    screen.app.push_screen(Menu(lang("What next?"), steps, text), chosen)


def _more_play(screen: BaseScreen, viewed: ViewedGame) -> tuple[str, Step]:
    lang, replay, path = screen.lang, viewed.replay, viewed.path
    play = partial(screen.go, Route.GAME, in_place=True)
    if viewed.table:
        return lang("Back to the game"), partial(BaseScreen.action_back, screen)
    if not replay.can_be_run and not (path and replay.current):
        return lang("Any position"), partial(screen.go, Route.EDITOR, in_place=True)
    if path and not replay.finished and replay.header.people:
        return lang("Go on with this game"), partial(
            screen.go, Route.SAVED_GAME, path, in_place=True
        )
    settings = app_of(screen).settings
    seat = own_seat(path.name, replay.header, settings, played_of(replay.header)) if path else None
    series = same_table(replay.header, seat, settings.name)
    return lang("A new game with the same table"), partial(play, partial(save_new, series))


def offer_to_play_on(screen: BaseScreen, viewed: ViewedGame, position: Position) -> None:
    replay = viewed.replay

    def chosen(seat: int | None) -> None:
        if seat is not None:
            name = screen.shell.settings.name
            screen.go(Route.GAME, lambda: save_new(branch(replay, position, seat, name)))
            viewed.looked(screen.shell, position.record)

    lang, header = screen.lang, replay.header
    labels = map(partial(player_text, lang), header.players, names(lang, header, 30))
    options = [(label, seat) for seat, label in enumerate(labels)]
    text = lang("Choose your seat. This makes a new file, and leaves this one as it is.")
    if replay.has_unknown:
        text = f"{text} {lang(DEALT_AT_RANDOM)}"
    screen.app.push_screen(Menu(lang("Play on from here"), options, text), chosen)
