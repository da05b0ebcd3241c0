import random

import pytest

pytest.importorskip("numba")


from durak_tui.bots.decision import Decision, Estimate
from durak_tui.bots.hands import likely_hands
from durak_tui.bots.master import appraise
from durak_tui.bots.rule_based import medium
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.knowledge import view_of
from durak_tui.engine.moves import Attack, Cover
from durak_tui.engine.rules import PRESETS
from durak_tui.engine.series import share
from durak_tui.engine.view import in_endgame
from durak_tui.replay.timeline import positions_of
from durak_tui.review import chances
from durak_tui.review.chances import appraisal, options
from durak_tui.review.contrasts import contrast
from durak_tui.review.cues import counted_hand, cue_for
from durak_tui.review.grades import Verdict
from durak_tui.review.grading import hint, verdict
from durak_tui.review.playouts import play_out
from durak_tui.review.proofs import best_line
from durak_tui.review.reasons import Claim, Sign, Tally
from durak_tui.review.tallies import findings
from durak_tui.review.theme_choice import reason_from
from durak_tui.text.language import ENGLISH, LANGUAGES, language_for
from durak_tui.text.reasons import why_text
from durak_tui.text.review import hint_parts, reason_text
from durak_tui.text.themes import advice_text
from tests.review.engine_check import Played, check_branch, check_cue, check_tally
from tests.support import cards, minimax, position, random_game, series, small_endgame

LONGEST = 200
"""The characters of a reason that fit the review's pane at 80x24, in any language."""


def random_views(count):
    """Positions with a choice and hidden cards, under random rules."""
    for number in range(count):
        record = random_game(number, most_moves=90, extras=False).rounds[0]
        views = [each.mover_view() for each in positions_of(record) if each.move]
        views = [view for view in views if len(view.legal) > 1 and not in_endgame(view)]
        yield from random.Random(number).sample(views, min(len(views), 3))


def check_words(view, better, worse, evidence, cue):
    reason = reason_from(view, better, worse, evidence, cue)
    for lang in map(language_for, LANGUAGES):
        why = why_text(lang, reason)
        assert len(why) <= LONGEST and why.endswith(".") and not why[0].islower(), why
        assert advice_text(lang, reason)


def test_every_claim_is_true_of_the_playouts_as_the_engine_replays_them():
    claimed, signs = set(), set()
    for number, view in enumerate(random_views(80)):
        decision, moves = Decision(view), random.Random(number).sample(view.legal, 2)
        deals = likely_hands(decision, 140_000)[:20]
        for pair in (moves, moves[::-1]):
            tried = play_out(view, [(decision, deals)], *pair)
            found = findings(*tried)
            played = [[Played(each.line(deal)) for deal in range(20)] for each in tried if found]
            for tally, _gain in found:
                check_tally(tally, view, *played)
                if cue := cue_for(tried[0], pair[1], tally):
                    check_cue(cue, view, *played)
                    signs.add(cue.sign)
                check_words(view, *pair, tally, cue)
                claimed.add(tally.claim)
    # Which of the rarest come up depends on the nets.
    assert len(set(Claim) - claimed) <= 3 and len(set(Sign) - signs) <= 2


def test_an_example_starts_from_what_the_seat_knew_and_survives_storing():
    errors = 0
    for view in random_views(8):
        found = verdict(view, options(view)[-1].move)
        assert decoder(Verdict).decode(encode(found)) == found
        if found.is_error:
            errors, line = errors + 1, found.line
            assert view_of(line.start, view.history, view.seat) == view
            assert (line.moves[0], line.proved, line.open) == (found.best.move, False, False)
            assert Played(line).end == line.states()[-1]
    assert errors > 5


def test_proved_lines_and_their_reasons_agree_with_plain_minimax():
    told = set()
    for number in range(300, 450):
        view = small_endgame(number).view()
        best, *_, worst = options(view) * 2
        if best.chance == worst.chance:
            continue
        lines, memory = [best_line(Decision(view), each) for each in (best, worst)], {}
        for line in lines:
            assert {minimax(s, view.seat, memory) for s in line.states()[1:]} == {line.result}
            assert line.result == 0.5 or share(line.states()[-1], view.seat) == line.result
        found = contrast(*lines)
        check_branch(found.better, lines[0])
        check_branch(found.worse, lines[1])
        check_words(view, best.move, worst.move, found, counted_hand(lines[0]))
        assert (found.better.sequel, found.better.cards) != (found.worse.sequel, found.worse.cards)
        told |= {found.better.sequel, found.worse.sequel}
    assert len(told) >= 10


def test_the_reasons_in_real_endgames_happen_in_their_lines():
    """These are too big for plain minimax, and some for the solver."""
    told = set()
    for number, rules in enumerate([*PRESETS] * 3):
        game = series(rules, seed=f"endgames/{number}")
        game.deal()
        while game.current:
            view = game.view()
            if in_endgame(view) and len(view.legal) > 1 and len(view.history) % 3 == 0:
                (best, *_, worst), decision = appraisal(view)
                lines = [best_line(decision, each) for each in (best, worst)]
                if best.chance > worst.chance and (found := contrast(*lines)):
                    check_branch(found.better, lines[0])
                    check_branch(found.worse, lines[1])
                    check_words(view, best.move, worst.move, found, counted_hand(lines[0]))
                    told.add(found.better.sequel)
            game.play(medium(view))
    assert len(told) >= 4


def test_a_move_that_the_playouts_find_no_worse_is_no_error(monkeypatch):
    """Both nines have to be played, in either order."""
    game = position(
        "9C 9D AH KH QH JH / 6C 6D 7S 8S 10S JS", "7C 8C 10C 6H", attacker=1, rules="podkidnoy"
    )
    game.play(Attack(1, cards("6C 6D")))
    first, second = (Cover(0, *cards(pair)) for pair in ("9C 6C", "9D 6D"))

    def slander(decision, _care, _watched):
        real = appraise(decision)
        return {first: real[first]} | {m: Estimate(0, 1) for m in real if m != first}

    monkeypatch.setattr(chances, "appraise", slander)
    found = verdict(game.view(), second)
    assert (found.grade, found.reason, found.line) == ("good", None, None)
    assert found.loss == 0.01


def test_a_forced_loss_says_what_each_move_leads_to():
    found = verdict(position("6C AH / 7C").view(), Attack(0, cards("6C")))
    assert reason_text(ENGLISH, found) == (
        "If you lead A♥, they cannot beat it: a sure win. "
        "If you lead 6♣, they go out in this bout: they can force a win."
    )
    assert (found.theme, found.line.result) == ("counting-endgame", 1)


def test_a_hint_says_why():
    game = position("7C 8C QH / 6C 9D 10D", "AC AD KC KD QC QS 6H", attacker=1)
    game.play(Attack(1, cards("6C")))
    told = ". ".join(hint_parts(ENGLISH, hint(game.view())))
    assert told.startswith(("Hint: 7♣", "Hint: 8♣")) and "if you " in told.lower()


def test_the_best_moves_break_out_of_a_circle(monkeypatch):
    def never_cover(decision, *_args, **_named):
        """By these chances alone, both seats would transfer and take for ever."""
        return [Estimate(8000 - 50 * isinstance(move, Cover)) for move in decision.moves]

    monkeypatch.setattr("durak_tui.bots.master.sample", never_cover)
    hands = "9D JC QC QH QS KC KS AC AD / 6C 6D 6H 6S 7H 7S 8C 8D 8S 10H KD AS"
    game = position(hands, "JD 10S 9C 10C 7D AH 9H 10D 7C JH QD KH JS 8H 9S", "S", 1, "perevodnoy")
    while not game.current.discard:
        assert game.current.idle_bouts < 40
        game.play(next(iter(appraise(Decision(game.view())))))
    assert game.current.bout > 8


def test_a_trump_that_a_move_plays_is_told_as_that():
    game = position("6C 6D 6H / 7C 8D", "AS AH", rules="podkidnoy")
    game.play(Attack(0, cards("6C")))
    game.play(Cover(1, *cards("7C 6C")))
    plain, trump = Attack(0, cards("6D")), Attack(0, cards("6H"))
    costs = reason_from(game.view(), plain, trump, Tally(Claim.NEEDS_TRUMP, 6, 10), None)
    assert why_text(ENGLISH, costs).startswith("If you add 6♥, you play a trump at once.")
    assert advice_text(ENGLISH, costs).startswith("Play another suit")
    pays = reason_from(game.view(), trump, plain, Tally(Claim.FORCES_TAKE, 9, 1), None)
    assert "worth a trump" in why_text(ENGLISH, pays)
    assert advice_text(ENGLISH, pays).startswith("A trump can be worth adding")
