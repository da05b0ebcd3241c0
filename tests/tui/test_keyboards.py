"""Keys as terminals really send them."""

import pytest
from textual._xterm_parser import XTermParser

from durak_tui.storage.settings import load_settings
from durak_tui.tui.common.keyboard_layouts import meant_key
from durak_tui.tui.home.screen import HomeScreen
from tests.tui.driver import running


def parsed(sequence):
    return list(XTermParser().feed(sequence))


@pytest.mark.parametrize(
    ("sequence", "meant"),
    [
        *[(letter, "t") for letter in "tTеЕ"],
        *[(letter, "s") for letter in "ыЫіІ"],
        *[(letter, "right_square_bracket") for letter in "]ъЪїЇ"],
        *[("m", "m"), ("ь", "m"), ("M", "M"), ("Ь", "M")],
        (",", "question_mark"),
        # The kitty keyboard protocol.
        ("\x1b[116;65;84u", "t"),
        ("\x1b[109;2u", "M"),
        ("\x1b[1089;5u", "ctrl+c"),
        ("\x1b[1103;69u", "ctrl+z"),
        ("\x1b[57413u", "plus"),
        ("\x1b[57412u", "minus"),
        ("\x1b[9;2u", "shift+tab"),
        ("\x1b[57441;2u", None),
        ("\x1b[57358;65u", None),
    ],
)
def test_a_key_means_the_same_on_every_keyboard(sequence, meant):
    (event,) = parsed(sequence)
    assert meant_key(event.key, {"t", "m", "M"}.__contains__) == meant


async def test_commands_follow_the_key_and_typing_follows_the_letter():
    async with running(HomeScreen) as user:
        await user.press("І", "enter")
        await user.type("Йося Q")
        assert load_settings()[0].name == "Йося Q"
        user.app.post_message(*parsed("\x1b[1089;5u"))
        await user.app._task
        assert user.app.return_code == 0
