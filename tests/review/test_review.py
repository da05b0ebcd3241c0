import csv
import io
import json
from statistics import fmean

import pytest

from durak_tui.bots.baselines import greedy
from durak_tui.engine.bout import advance
from durak_tui.engine.moves import Attack
from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.reader import read_file
from durak_tui.replay.timeline import positions_of
from durak_tui.review.cache import BRIEFS, remember
from durak_tui.review.calibration import CURVES, kind_of
from durak_tui.review.chances import options
from durak_tui.review.grades import is_doubtful, judge
from durak_tui.review.luck import luck
from durak_tui.review.messages import LuckRequest, Option
from durak_tui.review.story import story
from durak_tui.storage.played import round_key
from durak_tui.text.language import ENGLISH
from durak_tui.text.review import chance_text
from tests.support import (
    CLEAN,
    DATA,
    cards,
    minimax,
    missed_win_game,
    position,
    random_game,
    series,
    small_endgame,
)


def verdict_on(game, move):
    return judge(game.view(), move, options(game.view()))


def test_hidden_cards_do_not_change_a_grade(durak):
    reports = []
    for hand, stock in (("7C 8D 9D", "KS AS AD 6H"), ("7C AS AD", "9D 8D KS 6H")):
        game = position(f"6C 10C JH / {hand}", stock)
        game.play(Attack(0, cards("JH")))
        reports.append(durak("analyse", "-", "--json", stdin=game.to_bytes()).data)
    (entry,), other = (json.loads(report)["moves"] for report in reports)
    assert [entry] == other
    assert list(entry)[:8] == [
        "move",
        "seat",
        "played",
        "best",
        "chance",
        "best_chance",
        "exact",
        "grade",
    ]
    assert (entry["move"], entry["exact"]) == (1, False)


def test_exact_grades_agree_with_plain_minimax():
    grades = set()
    for number in range(300, 400):
        game = small_endgame(number)
        state = game.current
        truth = {move: minimax(advance(state, move), state.to_move) for move in game.legal_moves()}
        for move, worth in truth.items():
            verdict = verdict_on(game, move)
            assert (verdict.exact, verdict.played.chance) == (True, worth)
            assert verdict.best.chance == truth[verdict.best.move] == max(truth.values())
            assert verdict.grade == ("best" if worth == max(truth.values()) else "blunder")
            grades.add(verdict.grade)
    assert grades == {"best", "blunder"}


@pytest.mark.parametrize(
    ("loss", "noise", "grade"),
    [
        (0, 0, "best"),
        (0.03, 0, "good"),
        (0.05, 0.01, "inaccuracy"),
        (0.15, 0.06, "mistake"),
        (0.15, 0.01, "mistake"),
        (0.3, 0.01, "blunder"),
    ],
)
def test_a_grade_follows_from_the_figures(loss, noise, grade):
    view = position("6C 7C / 8C", "AH KH").view()
    best, played = view.legal
    assert (
        judge(
            view, played, [Option(best, 0.6, 0, False), Option(played, 0.6 - loss, noise, False)]
        ).grade
        == grade
    )


@pytest.mark.parametrize(
    "table",
    [
        {},
        {"cover": "any-suit"},
        {"rules": "perevodnoy"},
        {"rules": "podkidnoy", "players": 4, "teams": True},
    ],
    ids=str,
)
def test_the_two_sides_chances_add_up_to_one_on_average(table):
    totals = []
    for number in range(20):
        game = series(seed=f"sides/{number}", **table)
        game.deal()
        lead = options(game.view())[0]
        game.play(lead.move)
        totals.append(lead.chance + options(game.view())[0].chance)
    assert fmean(totals) == pytest.approx(1, abs=0.08)


def test_every_kind_of_position_has_a_curve_that_keeps_the_order_of_moves():
    kinds = set()
    for number in range(60):
        for record in random_game(number, extras=False).rounds:
            kinds |= {kind_of(each.mover_view()) for each in positions_of(record) if each.move}
    assert kinds == set(CURVES)
    for curve in CURVES.values():
        chances = [curve.chance(percent / 100, stock=10) for percent in range(101)]
        assert 0 < chances[0] < chances[-1] < 1
        assert chances == sorted(chances)
    assert CURVES["endgame"].chance(0.5, stock=1) == 0.5  # So a proved draw keeps its place.


def test_an_estimate_never_looks_proved():
    estimates = options(position("AH KH / 6C 6D 6S 7C 7D 7S", "8C 6H").view())
    assert all(
        0 < each.chance < 1 and chance_text(ENGLISH, each).startswith("≈") for each in estimates
    )


def test_luck_goes_to_whoever_draws_the_trumps():
    for stock, lucky in (("AH KH QH 7C 7D 8S 6H", 0), ("7C 7D 8S AH KH QH 6H", 1)):
        game = position("6C 9D 10S JS / 8C 9S 10D JD", stock)
        while len(game.current.stock) == 7:
            game.play(greedy(game.view()))
        found = luck(LuckRequest(game.rounds[0].start, tuple(game.rounds[0].moves), dealt=False))
        assert found.deal == (0, 0)
        assert found.draws[lucky] == -found.draws[1 - lucky] > 0.05


def test_analyse_works_on_an_unfinished_game_of_teams_and_repeats_itself(durak, tmp_path):
    game = series("podkidnoy", 4, teams=True)
    game.deal()
    for _ in range(12):
        game.play(greedy(game.view()))
    (path := tmp_path / "game.jsonl").write_bytes(game.to_bytes())
    first, second = durak("analyze", path), durak("analyse", path)
    assert first == second
    assert "Round 1: unfinished" in first.out
    assert "the deal" not in first.out  # It would betray the hidden cards.
    assert path.read_bytes() == game.to_bytes()


def test_exports_carry_the_review(durak):
    data = missed_win_game().to_bytes()
    text = durak("export", "-", "--review", stdin=data).out
    assert "?? blunder (proved), loses; better: A♥, wins." in text
    assert (
        "Ana: Best moves found: 0 of 1; 1 blunder. In rounds, the errors add up to −1.00." in text
    )
    table = durak("export", "-", "--review", "--format", "csv", stdin=data).out
    row = next(csv.DictReader(io.StringIO(table)))
    assert (row["grade"], row["best"], row["exact"]) == ("blunder", "attack AH", "True")
    other = durak("export", "-", "--review", "--seat", 1, "--format", "html", stdin=data).out
    assert 'id="graph"' in other
    assert "blunder" not in other
    assert "the deal changed" not in other
    assert durak("export", CLEAN, "--review", "--format", "svg").status == 2


def test_a_doubtful_move_is_worked_at_until_its_grade_agrees_with_its_figures(in_process):
    game = read_file(DATA / "good-but-costly.jsonl")
    review = Excerpt(ENGLISH, game).reviewed().review
    assert review.verdicts[31].grade == "blunder"
    for found in review.verdicts.values():
        shown = round(100 * found.best.chance) - round(100 * found.played.chance)
        assert found.is_error == (shown >= 4) and found.loss == shown / 100
        assert not (found.is_error and is_doubtful(found.played, found.best))
    remember(review)
    for seat, brief in BRIEFS.all()[round_key(game.rounds[0])].items():
        told = story(review, game.rounds[0], seat)
        assert bool(told.moments) == bool(told.account.lost) == any(told.account.errors)
        assert brief.lost == told.account.lost == pytest.approx(sum(s.loss for s in brief.slips))
