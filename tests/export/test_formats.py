import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from msgspec.structs import replace
from PIL import Image
from syrupy.extensions.single_file import SingleFileSnapshotExtension

from durak_tui.engine.layout import Setup
from durak_tui.engine.view import unseen
from durak_tui.export.excerpt import Excerpt
from durak_tui.export.formats import FORMATS, REPLAYS, export
from durak_tui.replay.lines import Note, Player
from durak_tui.replay.reader import read_file
from durak_tui.text.language import ENGLISH
from tests.support import CLEAN, DUEL, HOSTILE, STUDY, numbers, random_game, series

SHOWN = [name for name in FORMATS if name not in REPLAYS]
TEXT_FORMATS = [name for name in SHOWN if name != "gif"]


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_golden_file(durak, snapshot, name):
    ran = durak("export", CLEAN, "--format", name.upper())
    # The page's style and script are the package's own files, and the browser tests run them.
    data = re.sub(
        rb'(?s)<style>.*?</style>|<script type="module">.*?</script>|sha256-[^\']*', b"", ran.data
    )
    assert data == snapshot(extension_class=SingleFileSnapshotExtension)


@pytest.mark.parametrize("name", TEXT_FORMATS)
@settings(max_examples=8)
@given(number=numbers)
def test_every_variant_exports(name, number):
    assert len(export(name, Excerpt(ENGLISH, random_game(number, 60)))) > 100


@pytest.mark.parametrize("name", FORMATS)
def test_what_a_seat_did_not_know_leaves_no_trace(name):
    """Two games that differ in hidden cards, seed and notes give the same bytes."""
    original = read_file(CLEAN)
    deal, *moves = original.lines
    hidden = unseen(original.view(0))

    def variant(seed, cards):
        swap = dict(zip(hidden, cards, strict=True))
        hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.hands)
        game = series(seed=seed)
        game.add(Setup(1, 1, 1, deal.trump, hands, tuple(swap.get(c, c) for c in deal.stock)))
        for line in (*moves, Note(seed)):
            game.add(line)
        return game

    one, other = variant("one", hidden), variant("other", hidden[::-1])
    assert export(name, Excerpt(ENGLISH, one, seat=0)) == export(
        name, Excerpt(ENGLISH, other, seat=0)
    )
    assert export(name, Excerpt(ENGLISH, one)) != export(name, Excerpt(ENGLISH, other))


@pytest.mark.parametrize("name", SHOWN)
def test_a_header_alone_exports_as_its_first_deal(name):
    assert export(name, Excerpt(ENGLISH, series())) == export(
        name, Excerpt(ENGLISH, series().dealt())
    )


def test_one_round(durak):
    rows = list(csv.DictReader(io.StringIO(durak("export", DUEL, "--format=csv", "--round=2").out)))
    assert {row["round"] for row in rows} == {"2"}
    assert "base64" not in durak("export", DUEL, "--format=html", "--round=2").out
    assert (
        durak("export", DUEL, "--round=8").status == durak("export", DUEL, "--seat=2").status == 2
    )


def test_hostile_text_stays_text(durak):
    out = {name: durak("export", HOSTILE, "--format", name).out for name in TEXT_FORMATS}
    assert not any("\x07" in text or "\x1b]" in text or "u001b]" in text for text in out.values())
    assert "Note: [/]<img src=x onerror=alert(1)> @SUM(A1)" in out["text"]
    assert "<img" not in out["html"]
    assert out["html"].count("</script>") == out["html"].count("<script") == 3
    picture = ElementTree.fromstring(out["svg"])
    assert {tag.tag.split("}")[1] for tag in picture.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "text",
    }
    assert {*re.findall(r"https?:[^\"]*", out["svg"] + out["html"])} == {
        "http://www.w3.org/2000/svg"
    }
    cells = [cell for row in csv.reader(io.StringIO(out["csv"])) for cell in row]
    assert "'=1+1</script><b>王" in cells
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    drawn = "".join(event[2] for event in map(json.loads, out["cast"].split("\n")[1:-1]))
    assert "\x1b" not in re.sub(r"\x1b\[[0-9;?]*[mHJlh]", "", drawn)


def test_csv_opens_in_excel():
    game = read_file(CLEAN)
    game.change_header(replace(game.header, players=(Player("a;=1"), Player("Борис"))))
    data = export("csv", Excerpt(ENGLISH, game))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbfmove,")
    assert [row["player"] for row in rows[:2]] == ["Борис", "a;'=1"]
    assert len(rows) == game.move_count


def test_a_gif_has_a_frame_for_each_position():
    assert Image.open(io.BytesIO(export("gif", Excerpt(ENGLISH, read_file(CLEAN))))).n_frames == 11


def test_a_gif_without_its_extra_says_how_to_install_it(durak, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "durak_tui.export.gif", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)
    ran = durak("export", CLEAN, "-o", tmp_path / "a.gif")
    assert (ran.status, list(tmp_path.iterdir())) == (1, [])
    assert 'pip install ".[gif]"' in ran.err


def test_a_failed_export_leaves_no_partial_file(durak, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = durak("export", CLEAN, "-o", tmp_path / "a.html")
    assert (ran.status, list(tmp_path.iterdir())) == (1, [])
    assert "No space left" in ran.err


def test_a_recording_has_a_marker_at_each_round(durak):
    events = map(json.loads, durak("export", DUEL, "--format", "cast").data.splitlines()[1:])
    assert [text for _time, kind, text in events if kind == "m"] == [
        f"Round {n}" for n in range(1, 8)
    ]


@pytest.mark.skipif(not shutil.which("asciinema"), reason="asciinema is not on the PATH")
def test_asciinema_plays_a_recording(durak, tmp_path):
    durak("export", CLEAN, "-o", tmp_path / "a.cast")
    command = ["asciinema", "play", "--speed", "1000", str(tmp_path / "a.cast")]
    environment = os.environ | {"LC_ALL": "C.UTF-8", "ASCIINEMA_CONFIG_HOME": str(tmp_path)}
    played = subprocess.run(command, capture_output=True, check=True, env=environment)
    assert "Move 10/10" in played.stdout.decode()


def test_the_transcript_sets_variations_off_from_the_game(durak):
    assert (
        "  ┌ Variation\n  │ 1. Gleb attacks 6♦ 6♠\nBout 1\n  1. Gleb attacks 6♥\n"
        in durak("export", STUDY / "variations-4.jsonl").out
    )
    assert "Variation" not in durak("export", STUDY / "variations-4.jsonl", "--seat", 3).out


@pytest.mark.parametrize("name", SHOWN)
def test_unknown_cards_are_exported_face_down(name):
    game = read_file(STUDY / "seen-0.jsonl")
    data = export(name, Excerpt(ENGLISH, game.prefix(4)))
    assert len(data) > 200 and b"None" not in data
    assert name != "text" or b"Boris: ? ? ? ? ? ?" in data
