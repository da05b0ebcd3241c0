import json

import pytest

from tests.support import CONFORMANCE

EXPECTED = [
    json.loads(line)
    for name in ("expected.jsonl", "house-expected.jsonl", "study-expected.jsonl")
    for line in (CONFORMANCE / name).read_bytes().splitlines()
]


def in_any_order(moves):
    return sorted(json.dumps(move, sort_keys=True) for move in moves)


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_verify_reports_what_is_expected(durak, expected, monkeypatch):
    monkeypatch.chdir(CONFORMANCE)
    ran = durak("verify", "--json", expected["file"])
    report = json.loads(ran.out)
    assert ran.status == (0 if expected["ok"] else 1)
    for key, value in expected.items():
        tidy = in_any_order if key == "legal" else lambda same: same
        assert tidy(report[key]) == tidy(value)
    assert bool(report.get("warnings")) == ("torn-" in expected["file"])


@pytest.mark.parametrize("rules", ["duel", "podkidnoy", "perevodnoy"])
def test_simulate_reproduces_the_greedy_games(durak, rules):
    ran = durak("simulate", "--seed", "42", "--bots", "greedy,GREEDY", "--rules", rules.title())
    assert ran.data == (CONFORMANCE / "games" / f"greedy-{rules}.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (
            "illegal/cover-too-low",
            "5: 7C does not cover 9C: it needs a higher club or a trump (hearts)",
        ),
        ("illegal/card-not-held", "seat 1 does not hold 9D"),
        ("illegal/card-twice", "9C cannot be played twice"),
        ("illegal/mixed-lead", "must be of one rank"),
        ("illegal/set-in-duel", "a lead is a single card"),
        ("illegal/rank-not-on-table", "no card of its rank is on the table"),
        ("illegal/out-of-turn", "seat 0 is to move"),
        ("illegal/pass-the-lead", "must lead"),
        ("illegal/transfer-off", "do not allow a transfer"),
        ("illegal/transfer-too-big", "the transfer is too big"),
        ("illegal/transfer-after-cover", "once a card is covered"),
        ("illegal/not-a-neighbour", "only the defender's neighbours"),
        ("house/exchange-no-stock", "the stock is gone"),
        ("house/exchange-out-of-turn", "seat 0 is to move"),
        ("house/exchange-picked-up", "6H cannot be exchanged once it has been on the table"),
        ("house/first-transfer", "no transfer until the first discard"),
        ("house/show-off", "do not allow a transfer by showing"),
        ("house/show-plain-card", "only the trump of the attack's rank"),
        ("house/show-too-big", "as many cards as are on the table"),
        ("house/show-twice", "only once in a bout"),
        ("broken/damaged-line", "4 moves before it are sound"),
        ("broken/deep-nesting", "nested too deeply"),
        ("broken/empty", "empty"),
        ("broken/newer-version", "upgrade"),
        ("broken/no-such-card", "is not a card"),
        ("broken/other-json", "not a Durak replay"),
        ("broken/unknown-rule", "unknown rule"),
        ("broken/unknown-type", "unknown line type"),
        ("broken/utf-16", "not UTF-8"),
    ],
)
def test_a_refusal_names_its_cause(durak, name, cause):
    assert cause in durak("verify", CONFORMANCE / f"{name}.jsonl").err
