import re

import pytest

import durak_tui
from tests.support import CONFORMANCE, ROOT


def test_the_example_in_the_docs(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    code, output = re.findall(r"```(?:python|text)\n(.*?)```", page, re.DOTALL)[:2]
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == output


def test_the_docs_list_every_public_name():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in durak_tui.__all__ if f"`{name}" not in page] == []


def test_an_illegal_move_says_why_and_changes_nothing():
    game = durak_tui.new_game("42")
    with pytest.raises(durak_tui.IllegalMoveError, match="must lead"):
        game.play(durak_tui.Pass(1))
    game.play(durak_tui.Attack(1, ["9c"]))
    assert game.moves == [durak_tui.Attack(1, (durak_tui.Card("9C"),))]


def test_looking_at_a_game_does_not_change_its_file(tmp_path):
    source = CONFORMANCE / "rules" / "first-out-wins.jsonl"
    game = durak_tui.read_replay(source)
    assert game.legal_moves() == list(game.view().legal) != []
    durak_tui.write_replay(game, tmp_path / "copy.jsonl")
    assert (tmp_path / "copy.jsonl").read_bytes() == source.read_bytes()


def test_a_bad_file_names_its_line():
    with pytest.raises(durak_tui.ReplayError, match=r"too-low\.jsonl:5: 7C does not") as caught:
        durak_tui.read_replay(CONFORMANCE / "illegal" / "cover-too-low.jsonl")
    assert caught.value.line == 5


@pytest.mark.parametrize("rules", [durak_tui.Rules(target=0), durak_tui.Rules(teams=True), "x"])
def test_rules_that_cannot_be_played(rules):
    with pytest.raises(ValueError, match=r"target|teams|preset"):
        durak_tui.new_game("42", rules)
