"""What the server says to a browser, checked without one."""

import asyncio
import gzip
import json
import re

import pytest
from hypothesis import given, settings

from durak_tui.engine.codec import encode
from durak_tui.engine.view import WATCHER, unseen
from durak_tui.match.hooks import MatchOptions
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.redaction import update_for
from durak_tui.match.referee import Referee
from durak_tui.protocol.messages import Began
from durak_tui.replay.record import Replay
from durak_tui.text.cards import card_text
from durak_tui.text.language import ENGLISH, LANGUAGES, language_for
from durak_tui.web import assets
from durak_tui.web.live import PageWriter
from durak_tui.web.site import respond
from durak_tui.web.words import words
from tests import page_types
from tests.support import numbers, random_game


@pytest.mark.parametrize(
    ("wanted", "spoken"),
    [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("de, EN;q=0.5, es-419;q=0.7", "es"),
        ("uk,ru;q=0", "en"),
        ("*;q=x,,;", "en"),
        ("", "en"),
    ],
)
def test_the_page_speaks_the_browsers_language(wanted, spoken):
    assert f'<html lang="{spoken}">' in respond("", wanted, "", front=False).body.decode()


def test_every_file_is_relative_and_nothing_else_is_served():
    page = respond("", "", "gzip, br", front=True)
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    paths = set(re.findall(r'(?:href|src)="([^#.].*?)"', gzip.decompress(page.body).decode()))
    assert len(paths) > 20
    assert all(path.startswith("static/") and respond(path, "", "", True) for path in paths)
    folder = min(paths).rpartition("/")[0]
    for path in ("live.js", f"{folder}/../site.py", f"{folder}/frames.d.ts", "static/", folder):
        assert respond(path, "", "", True) is None
    assert 'id="plan"' not in respond("", "", "", front=False).body.decode()


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_script_has_the_words_that_it_uses_and_no_others(code):
    script = "".join(map(assets.source, assets.modules("live.js", "account.js", "exported.js")))
    assert set(re.findall(r"\bwords\.(\w+)", script)) == set(words(language_for(code)))


@settings(max_examples=10)
@given(numbers)
def test_any_game_is_worded_move_by_move_with_no_hidden_card(number):
    whole = random_game(number, 80, extras=False)
    seat = (*range(len(whole.header.players)), WATCHER)[number % (len(whole.header.players) + 1)]
    referee = Referee(
        OpenReplay(None, Replay.new(whole.header).dealt()), MatchOptions(apart=True), False
    )
    wording, log, news = PageWriter(ENGLISH), [], [Began()]
    cut = referee.open_replay.timeline[0].events()[0].cut
    for move in (*whole.rounds[0].moves, None):
        update = update_for(seat, referee, news, 0)
        live = asyncio.run(wording.update(update))
        log += live.frames[-1].log
        assert {choice.move for choice in live.turn.choices} == set(update.now.legal)
        if update.now.durak is None:
            hidden = set(unseen(update.now.view)) - set(cut)
            assert not any(card_text(ENGLISH, card) in encode(live).decode() for card in hidden)
            hands = json.loads(encode(live.frames[-1].hands))
            assert [isinstance(hand, list) for hand in hands] == [
                at == seat for at in range(len(hands))
            ]
        if move:
            referee.take_news(0)
            referee.answer(move, 0)
            news = referee.take_news(0)
    again = asyncio.run(PageWriter(ENGLISH).update(update_for(seat, referee, [Began()], 0)))
    assert list(again.frames[-1].log) == log
    assert again.frames[-1].ending == live.frames[-1].ending
    assert again.rounds == live.rounds


def test_the_scripts_types_are_those_of_the_structs():
    """If not, run: python -m tests.page_types"""
    assert page_types.PATH.read_text("utf-8") == page_types.declarations()
