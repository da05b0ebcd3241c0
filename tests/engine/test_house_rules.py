"""What the conformance files leave out: the bytes written, the events, and epaulettes."""

import json

import pytest
from hypothesis import given
from msgspec.structs import replace

from durak_tui import Attack, Card, Cover, Exchange, Pass, Resign, Rules, Show, Take
from durak_tui.engine.bout import play
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.events import CardSwap, Epaulettes
from durak_tui.engine.knowledge import epaulettes
from durak_tui.engine.rules import PRESETS
from durak_tui.engine.view import View
from durak_tui.replay.reader import read_file
from durak_tui.replay.seedless import single_round
from durak_tui.replay.share import from_code, to_code
from durak_tui.replay.timeline import Timeline
from durak_tui.text.language import ENGLISH
from durak_tui.text.refusals import refusal_text
from tests.support import CONFORMANCE, DATA, cards, games, position

HOUSE = CONFORMANCE / "house"


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


def test_a_default_is_not_written_however_it_was_come_by(durak):
    flags = ["--later-lead", "LEFT", "--draws", "--first-transfer", "--no-show", "--no-redeal"]
    ran = durak("simulate", "--seed", "42", "--bots", "greedy,greedy", *flags)
    assert ran.data == (CONFORMANCE / "games" / "greedy-duel.jsonl").read_bytes()
    assert encode(replace(Rules(), later_lead="LEFT".lower())) == encode(Rules())


def test_house_rules_are_written_after_the_target_in_their_order(durak):
    flags = "--redeal --exchange --show --no-first-transfer --no-draws --later-lead right --to 1"
    ran = durak("simulate", "--bots", "easy,medium", "--rules", "perevodnoy", *flags.split())
    assert (
        '"target":1,"later_lead":"right","draws":false,"first_transfer":false,'
        '"show":true,"exchange":true,"redeal":true}'
    ) in ran.out


def test_a_show_without_transfers_is_refused_with_the_reason(durak):
    ran = durak("simulate", "--bots", "easy,easy", "--show")
    assert ran.status == 2
    assert "it needs transfers" in ran.err


@pytest.mark.parametrize("path", sorted((DATA / "version-1.1").glob("house-*.code")), ids=str)
def test_stored_codes_with_house_rules_still_open(path):
    assert read_file(path).to_bytes() == path.with_suffix(".jsonl").read_bytes()


@pytest.mark.parametrize("path", sorted(HOUSE.glob("mixed-*")), ids=lambda path: path.stem)
def test_a_series_comes_back_from_its_code_and_each_round_from_a_set_up(path):
    game = read_file(path)
    assert from_code(to_code(game)).to_bytes() == game.to_bytes()
    for number, record in enumerate(game.rounds, 1):
        if alone := single_round(game, number):
            again = alone.rounds[0].end
            assert (again.durak, again.hands) == (record.end.durak, record.end.hands)


@given(games)
def test_a_view_survives_json(game):
    for each in list(Timeline(game))[1::9]:
        if each.move:
            assert decoder(View).decode(encode(each.mover_view())) == each.mover_view()


def test_an_exchange_is_known_to_all():
    game = played(position("6H 9C / 7C 8C", "QS AH", exchange=True), Exchange(0))
    assert Timeline(game)[1].events()[0].swap == CardSwap(Card("6H"), Card("AH"))
    request = json.loads(encode(game.view(1)))
    assert (request["turned"], request["known"]) == ("6H", [["AH"], []])
    assert request["exchanged"] == [0, "AH"]


def test_a_shown_trump_stays_known_after_its_bout():
    game = position("9C QD KD / 9H QS", rules="perevodnoy", show=True)
    played(game, Attack(0, cards("9C")), Show(1, Card("9H")))
    assert game.view().showing == (1, Card("9H"))
    played(game, Take(0), Pass(1))
    assert (game.view().showing, game.view().known[1]) == (None, cards("9H"))


@pytest.mark.parametrize(("deck", "lowest"), [(24, "9H"), (36, "6H"), (52, "2H")])
def test_only_the_decks_lowest_trump_is_exchanged(deck, lowest):
    holder = position(f"{lowest} / JC", "AH", deck=deck, exchange=True)
    assert Exchange(0) in holder.legal_moves()
    refused = play(position("10H / JC", "AH", deck=deck, exchange=True).current, Exchange(0))
    assert f"only the lowest trump, {lowest}," in refusal_text(ENGLISH, refused, as_in_files=True)


def test_a_thrower_is_told_that_only_the_attacker_adds():
    game = position("6C KD / 7C 9S / 6S 8D", rules="podkidnoy", throwers="attacker")
    played(game, Attack(0, cards("6C")), Cover(1, *cards("7C 6C")))
    for move in (Pass(0), Attack(1, cards("9S"))):
        refused = play(game.current, Attack(2, cards("6S")))
        assert "only the attacker may" in refusal_text(ENGLISH, refused)
        game.play(move)


def test_a_redeal_is_told_but_not_whose_it_was(durak):
    assert Timeline(read_file(HOUSE / "redeal.jsonl"))[0].events()[0].redeals >= 1
    assert "Five of a suit: dealt again" in durak("export", HOUSE / "redeal.jsonl").out


SIXES = Attack(0, cards("6C 6S"))
ENDINGS = {
    "two sixes": ("6C 6S / 7D 8D", {}, [SIXES, Take(1)], "6C 6S"),
    "one covered": ("6C 6S / 7C 8D", {}, [SIXES, Cover(1, *cards("7C 6C")), Take(1)], "6S"),
    "a trump": ("6C 6H / 7D 8D", {}, [Attack(0, cards("6C 6H")), Take(1)], "6C"),
    "first out": ("6C 6S / 7C 8D", {"ending": "first-out"}, [SIXES], "6C 6S"),
    "nines of 24": ("9C / JD", {"deck": 24}, [Attack(0, cards("9C")), Take(1)], "9C"),
    "nines of 36": ("9C / JD", {}, [Attack(0, cards("9C")), Take(1)], ""),
    "sixes of 52": ("6C 6S / 7D 8D", {"deck": 52}, [SIXES, Take(1)], "6C 6S"),
    "all covered": (
        "6C / 7C",
        {"draws": False},
        [Attack(0, cards("6C")), Cover(1, *cards("7C 6C"))],
        "",
    ),
    "resigned to them": ("6C 6S / 7D 8D", {}, [SIXES, Resign(1)], "6C 6S"),
    "the attacker resigned": ("6C 6S / 7D 8D", {}, [SIXES, Resign(0)], ""),
    "resigned a bout later": ("6C 6S AD / 7D 8D", {}, [SIXES, Take(1), Resign(1)], ""),
}


@pytest.mark.parametrize("case", ENDINGS)
def test_epaulettes(case):
    hands, changes, moves, worn = ENDINGS[case]
    game = played(position(hands, rules=replace(PRESETS["podkidnoy"], **changes)), *moves)
    expected = Epaulettes(1, cards(worn)) if worn else None
    assert epaulettes(game.rounds[0].end) == Timeline(game)[-1].events()[-1].epaulettes == expected


def test_the_exports_tell_the_new_moves(durak, tmp_path):
    game = position("6H 9C 9S / 9H 8C", "AH", rules="perevodnoy", show=True, exchange=True)
    played(game, Exchange(0), Attack(0, cards("9C")), Show(1, Card("9H")))
    (path := tmp_path / "game.jsonl").write_bytes(game.to_bytes())
    text, rows = (durak("export", path, "--format", kind).out for kind in ("text", "csv"))
    assert "Ana exchanges 6♥ for A♥" in text
    assert "Boris shows 9♥ to transfer" in text
    assert text.count("Bout 1") == 1
    assert ",exchange,6H,AH," in rows
    assert ",show,9H,," in rows
