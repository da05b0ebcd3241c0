import pytest
from hypothesis import given

from durak_tui.play.challenge import challenge
from durak_tui.replay import share
from durak_tui.replay.faults import Fault, ReplayError
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.share import from_code, to_code
from tests.readers import code_of
from tests.support import CLEAN, CONFORMANCE, DATA, DUEL, ROOT, games, series

STORED = DATA / "version-1"


@given(games)
def test_a_code_gives_back_its_file(replay):
    assert from_code(to_code(replay)).to_bytes() == replay.to_bytes()


def test_set_ups_notes_and_missing_results_come_back_too():
    for path in [*CONFORMANCE.glob("rules/*"), *CONFORMANCE.glob("ordinary/[hn]o[s-]*")]:
        replay = read_file(path)
        assert from_code(to_code(replay)).to_bytes() == replay.to_bytes()


def test_a_duel_fits_in_400_characters(durak):
    code = durak("share", DUEL).out.strip()
    assert len(code) <= 400
    wrapped = f" {code[:50]}\r\n  {code[50:]}\n"
    assert durak("export", wrapped).data == durak("export", DUEL).data
    assert durak("export", "-", stdin=wrapped.encode()).data == durak("export", DUEL).data


@pytest.mark.parametrize("path", sorted(STORED.glob("*.code")), ids=lambda path: path.stem)
def test_codes_that_were_released_still_open(path):
    replay = read_file(path)
    assert replay.to_bytes() == path.with_suffix(".jsonl").read_bytes()
    # The tokens are fixed; how they are compressed is up to zlib.
    assert share._unpack(to_code(replay)) == share._unpack(path.read_text())


def test_the_tokens_in_the_docs():
    tokens = share._unpack(to_code(read_file(CLEAN)))
    assert list(tokens.partition(b"\n")[2][:4]) == [250, 0, 0, 1]
    assert b"```text\n%b```" % share._DICTIONARY in (ROOT / "docs" / "file-format.md").read_bytes()


def test_any_damage_is_noticed():
    code = to_code(read_file(CLEAN))
    for at in range(len(share.PREFIX), len(code)):
        for damaged in (code[:at], f"{code[:at]}{'B' if code[at] == 'A' else 'A'}{code[at + 1 :]}"):
            with pytest.raises(ReplayError) as caught:
                read_bytes(damaged.encode())
            assert caught.value.reason is Fault.DAMAGED_CODE


@pytest.mark.parametrize(
    "filler", [b"\0" * 40_000_000, b"\0" * 1_000_000, b"\xfa" * 100_000], ids=len
)
def test_a_code_that_expands_hugely_is_refused_before_it_is_played(filler):
    with pytest.raises(ReplayError) as caught:
        from_code(code_of(series().to_bytes() + filler))
    assert caught.value.reason is Fault.TOO_BIG


@pytest.mark.parametrize("number", [1, 3])
def test_a_challenge_has_the_deal_and_none_of_the_play(number):
    theirs = read_file(DUEL)
    game, record = challenge(theirs, number, "Ana"), theirs.record(number)
    assert game.header.players == (Player("Ana"), theirs.header.players[1])
    assert (game.move_count, game.header.rules.target) == (0, 1)
    for field in ("hands", "stock", "attacker", "shown", "seen"):
        assert getattr(game.current, field) == getattr(record.start, field)
    assert game.header.origin.outcome.durak == record.end.durak
