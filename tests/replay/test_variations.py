import json
import random

import pytest
from hypothesis import given

import durak_tui
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Attack, Take
from durak_tui.replay import edits
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Note, Variation
from durak_tui.replay.parsing import line_text
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.share import from_code, to_code
from durak_tui.replay.timeline import Timeline
from durak_tui.replay.tree import Address, Outline, Tree
from tests.support import CLEAN, STUDY, cards, numbers, random_game, random_tree


@given(numbers)
def test_a_tree_survives_writing_reading_and_a_share_code(number):
    game, plain = random_tree(number), random_game(number, 150).dealt()
    for again in (read_bytes(game.to_bytes()), from_code(to_code(game))):
        assert again.to_bytes() == game.to_bytes()
        assert again.notes == game.notes
    assert [line for line in game.lines if not isinstance(line, Variation)] == plain.lines
    assert (game.header.version, game.series) == (2, plain.series)


@given(numbers)
def test_the_outline_lists_every_move_once_and_steps_lead_back_to_the_game(number):
    timeline = Timeline(random_tree(number))
    tree, outline = Tree(timeline), Outline(timeline)
    rows = [outline[row] for row in range(len(outline))]
    assert [outline.row_of(address) for address in rows] == list(range(len(rows)))
    written = [
        line
        for each in timeline.replay.lines
        if isinstance(each, Variation)
        for _depth, line in each.everything()
        if not isinstance(line, Note | Variation)
    ]
    moved = [address for address in rows if address.turns and address.turns[-1].made]
    assert [tree[address].move for address in moved] == written
    assert all(tree[tree.step(each, -1)].state == tree[each].before for each in moved)


@given(numbers)
def test_random_edits_keep_the_file_valid_and_taking_them_back_restores_its_bytes(number):
    rng, game = random.Random(number), random_game(number, 40).dealt()
    timeline, before, undos, address = Timeline(game), game.to_bytes(), [], Address(0)
    for _ in range(25):
        tree, outline = Tree(timeline), Outline(timeline)
        address = rng.choice([address, outline[rng.randrange(len(outline))]])
        position, turns = tree[address], address.turns
        choices = [edits.with_note(tree, address, None, "hm")]
        choices += [edits.with_note(tree, address, 0, "") for _ in position.notes[:1]]
        choices += [edits.with_moves(tree, address, [m]) for m in legal_moves(position.state)[:4]]
        choices += [edits.without_variation(tree, address) for _ in turns[:1]]
        choices += [edits.moved_up(tree, address) for turn in turns[-1:] if turn.number]
        annotations, address = rng.choice(choices)
        undos.append((address.place, timeline[address.place].annotations))
        timeline.annotate(address.place, annotations)
        Outline(timeline).row_of(address)
    assert read_bytes(game.to_bytes()).notes == game.notes
    for undo in reversed(undos):
        timeline.annotate(*undo)
    assert game.to_bytes() == before


def nested(depth):
    return Variation((nested(depth - 1),) if depth > 1 else ())


def test_nesting_past_20_is_refused_in_a_file_and_in_an_edit():
    game = read_file(CLEAN)
    assert read_bytes(game.to_bytes() + line_text(nested(20)).encode()).variation_count == 20
    with pytest.raises(ReplayFileError) as raised:
        read_bytes(game.to_bytes() + line_text(nested(21)).encode())
    assert (raised.value.reason, raised.value.line) == (Fault.TOO_NESTED, len(game.lines) + 2)
    for bad in (nested(21), Variation((Note("x" * 2000),) * 40), Variation((Take(0),))):
        with pytest.raises(ReplayFileError):
            Timeline(game).annotate(0, [bad])
    assert game.to_bytes() == CLEAN.read_bytes()


def test_an_illegal_move_in_a_variation_is_refused_with_its_line_and_rule(durak):
    report = json.loads(durak("verify", "--json", STUDY / "bad-variation.jsonl").out)
    assert report["line"] == 3 and report["error"].startswith("10D does not cover 7S")


def test_the_api_keeps_variations(tmp_path):
    game = durak_tui.read_replay(STUDY / "variations-4.jsonl")
    game.play(Attack(5, cards("7H")))
    durak_tui.write_replay(game, tmp_path / "again.jsonl")
    written = (tmp_path / "again.jsonl").read_bytes()
    assert written.startswith((STUDY / "variations-4.jsonl").read_bytes())


def test_variations_are_carried_over_to_another_copy_of_the_game_as_notes_are():
    game, plain = random_tree(7), random_game(7, 150)
    own = [note for note in game.notes if note.variation]
    assert plain.with_notes(own).notes == game.notes and own
