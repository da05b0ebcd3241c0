import random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from durak_tui.engine.moves import Attack, Cover, Take
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Note, Origin, Player, Result
from durak_tui.replay.notation.writer import to_notation, to_one_line
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.record import Replay
from durak_tui.replay.seedless import own_file, without_seed
from tests.support import CONFORMANCE, NOTES, ROOT, STUDY, cards, numbers, random_tree, series

KITCHEN = "Rules: podkidnoy; Trump: 8H; Stock: 4; Me: 7C 7S 9H JD KS AH; Dad: 10D QS ????\n"
NAMES = ("Ana", "ana", "Trump", "a: b", '"', "Ash", "take", "Вера 2", "#1", " ", "x\x1b;{", "7C")


def read(text):
    return read_bytes(text.encode())


def moves(text):
    return read(text).rounds[0].moves


def survives(game):
    assert read(to_notation(game)).to_bytes() == game.to_bytes(), to_notation(game)


@settings(max_examples=60)
@given(numbers)
def test_any_replay_survives_the_notation(number):
    rng, tree = random.Random(number), random_tree(number)
    players = tuple(
        Player(
            rng.choice(NAMES), rng.choice([None, "easy", "exec:a b", "-"]), rng.choice([None, 2])
        )
        for _ in tree.header.players
    )
    origin = rng.choice([None, Origin("branch", 3, players)])
    game = Replay.new(replace(tree.header, players=players, origin=origin, assisted=bool(origin)))
    for line in tree.lines:
        if isinstance(line, Result) and rng.random() < 0.3:
            game.add(Note(rng.choice(NOTES)))
        if not (isinstance(line, Result) and rng.random() < 0.3):
            game.add(line)
    game = game.prefix(rng.randint(1, 2 * len(game.lines)))
    own = own_file(game, rng.randrange(len(players)), notes=True)
    for each in (game, own, own.prefix(rng.randint(0, len(own.lines))), without_seed(tree)):
        survives(each)
    assert read(to_one_line(own)).lines == own.lines


def test_the_sample_files_survive_it():
    paths = [*STUDY.glob("[kvsw]*"), *CONFORMANCE.glob("ordinary/*"), *ROOT.glob("replays/*")]
    for game in (*map(read_file, paths), series(), without_seed(series().dealt(), seed="42")):
        again = read(to_notation(game))
        assert (again.header, again.lines) == (game.header, game.lines)


def test_it_is_written_as_people_write_it():
    text = (STUDY / "written-2.durak").read_text(encoding="utf-8")
    written = to_notation(read(text))
    assert written.startswith("Rules: perevodnoy\nTrump: AS\nStock: 18\nAna: 8S ? ? ? ? ?\n")
    assert "3. Ana: 6H/10H Vera: 6C/AC Ana: AH/7S Vera: 7C/10C. Boris draws QH 6S 8H 9C" in written
    assert "pass" not in written


@pytest.mark.parametrize(
    "typed",
    [
        (STUDY / "kitchen-as-typed.durak").read_bytes().decode(),
        "правила: подкидной\rкозырь: 8ч\rколода: 4 карты\rЯ: 7к 7п 9ч Вб Кп Тч\rПапа: 10б Дп ????",
        "RULES:duel --lead=set —limit 6 --pile-on --ending last-holder;TRUMP:8 H;Stock: ? ? ? ?;"
        "a:7С7s9НjdКsАh;b:tdqs????",
    ],
)
def test_it_takes_what_people_type(typed):
    game, clean = read(typed), read_file(STUDY / "kitchen.jsonl")
    assert (game.header.rules, game.lines) == (clean.header.rules, clean.lines)


def test_a_card_added_too_early_goes_down_at_its_first_moment():
    single = KITCHEN.replace("podkidnoy", "podkidnoy --lead single")
    assert moves(single + "1. Me: 7C 7S 7S/QS 7C/9C") == moves(single + "1. Me: 7C/9C 7S/QS")
    assert moves(single + "1. Me: 7C 9H 7C/9C") == moves(single + "1. Me: 7C Dad: 9C Me: 9H")
    assert moves(single + "7C 7S беру") == [Attack(0, cards("7C")), Take(1), Attack(0, cards("7S"))]
    three = "Trump: H; A: 6C 6D 9S; B: ????; C: 6S 7S; 1. A: 6C take "
    assert moves(three + "C: 6S A: 6D.") == moves(three + "6D C: 6S.")
    assert moves(KITCHEN + "1. Me: 7C 7S 7S/QS")[1] == Cover(1, *cards("QS 7S"))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (KITCHEN + "1. Me: KS/QS", "2: KS/QS: QS does not cover KS"),
        (KITCHEN + "1. Me: 7C/KS", "2: 7C/KS: Dad cannot hold KS: it has been seen elsewhere"),
        (KITCHEN + "1. Me: 7C/9C JD", "2: JD: JD cannot be added: no card of its rank"),
        (KITCHEN + "1. Me: 7C\nJD\n7C/9C", "3: JD: JD cannot be added"),
        (KITCHEN + "1. Me: 7C 8C", "2: 8C: Me does not hold 8C"),
        (KITCHEN + "1. Me: 7C.", "2: .: the bout cannot end: 7C is neither"),
        (KITCHEN + "1. Me: 7C/9C\n2. Me: 7S", "3: Me: this bout is led by Dad"),
        (KITCHEN + "1. Me: 7C/9C Mum: 9D", "2: Mum: nobody has this name: the players are Me, Dad"),
        (KITCHEN + "1. Me: 7C/9C. Me draws 6C 6D", "2: Me draws 6C 6D: too many cards"),
        (KITCHEN + "1. Me: 7C/9C. Me draws QS", "QS cannot have been drawn"),
        (KITCHEN + "1. Me: 7C (take", "2: (: its closing ) is missing"),
        (KITCHEN + "{a", "2: {a: its closing } is missing"),
        (KITCHEN + "1. Me: 7X", "2: 7X: this is no card"),
        (KITCHEN + "(" * 21, "nested more than 20"),
        (KITCHEN + "Me: 7C", "2: Me: this line is given twice"),
        (KITCHEN.replace("podkidnoy", "duel") + "7C take 7S", "2: 7S: the bout has already ended"),
        (KITCHEN.replace("podkidnoy", "duel") + "7C 7S take", "2: 7S: there is no moment"),
        (KITCHEN.replace("podkidnoy", "duel --deck 30"), "--deck 30: this value cannot be read"),
        (KITCHEN.replace("podkidnoy", "poker"), "1: poker: expected duel"),
        (KITCHEN.replace("8H", "H"), "a stock needs its turned-up card"),
        (KITCHEN.replace("QS", "KS"), "1: KS: the set-up has the same card twice"),
        (KITCHEN.replace("QS", "2S"), "1: 2S: the set-up has a card that is not in this deck"),
        (KITCHEN.replace("k: 4", "k: 30"), "more cards than the deck"),
        ("Me: 7C 8C\nDad: 9C ?\n", "1: Me: the trump is missing"),
        ("Trump: H\nMe: 7C\n", "2: Me: Durak takes 2 to 6 players"),
    ],
)
def test_an_error_names_the_line_the_item_and_the_cause(durak, typed, told):
    ran = durak("verify", "-", stdin=typed.encode())
    assert ran.status == 1 and told in ran.err


def test_an_error_is_in_the_readers_language(durak):
    assert "строка 1: 7Щ: " in durak("--lang", "ru", "export", "Козырь: ч; Я: 7Щ; Он: ?").err


def test_the_limits_of_a_replay_hold():
    for text, fault in ((" " * 70_000, Fault.LINE_TOO_LONG), ("\n" * 2**24, Fault.TOO_BIG)):
        with pytest.raises(ReplayFileError) as raised:
            read(KITCHEN + text)
        assert raised.value.reason is fault


def test_the_examples_in_the_manual_are_read():
    page = (ROOT / "docs" / "notation.md").read_text(encoding="utf-8")
    examples = [part.split("```")[0] for part in page.split("```durak\n")[1:]]
    assert [read(text).move_count for text in examples] == [10, 8]
