import pytest
from hypothesis import given

from durak_tui.match.branches import challenge
from durak_tui.replay import share
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import Note, Player
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.replay.seedless import single_round
from durak_tui.replay.share import from_code, to_code
from tests.readers import code_of
from tests.support import CLEAN, CONFORMANCE, DATA, DUEL, ROOT, games, series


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


def wrapped(code, joint):
    return joint.join(code[at : at + 40] for at in range(0, len(code), 40))


AS_CHATS_HAND_IT_OVER = {
    "quotes": '"{}"'.format,
    "curly quotes": "«{}»".format,
    "brackets": "[({})]".format,
    "angles": "<{}>".format,
    "braces": "{{{}}}".format,
    "backticks": "```\n{}\n```".format,
    "italics": "_{}_".format,
    "a full stop": "{}.".format,
    "words before": ("Смотри, как я выиграл вчера у Бориса! " * 9 + "durak1: {}").format,
    "words after": "{} what a game\nsee you".format,
    "a capital": lambda code: f"D{code[1:]}",
    "a quotation": lambda code: "Ana wrote:\r\n> " + wrapped(code, "\r\n> ") + "\r\n\r\nNice",
    "zero widths": lambda code: "\u200e" + "\u200b".join(code) + "\ufeff",
    "soft hyphens": lambda code: wrapped(code, "\u00ad"),
    "escapes": lambda code: code.replace("_", "\\_").replace("-", "\\-"),
}


@pytest.mark.parametrize("way", AS_CHATS_HAND_IT_OVER)
def test_a_code_is_read_as_chats_hand_it_over_unless_it_is_cut_short(durak, tmp_path, way):
    code, dress = to_code(read_file(DUEL)), AS_CHATS_HAND_IT_OVER[way]
    (saved := tmp_path / "chat.txt").write_bytes(dress(code).encode())
    for source in (dress(code), saved):
        assert durak("share", source).out == f"{code}\n"
    for length in range(len(share.PREFIX), len(code)):
        if way != "italics" or code[length:] != "_":
            with pytest.raises(ReplayFileError) as caught:
                read_bytes(dress(code[:length]).encode())
            assert caught.value.reason is Fault.DAMAGED_CODE


def test_a_replay_that_quotes_a_code_is_still_itself():
    game = read_file(CLEAN)
    game.add(Note(f"compare {to_code(read_file(DUEL))}"))
    for data in (game.to_bytes(), game.to_bytes().replace(b'":', b'" :')):
        assert read_bytes(data).lines == game.lines


@given(games)
def test_one_round_has_its_play_and_nothing_of_the_seed(replay):
    for number, record in enumerate(replay.rounds, 1):
        if record.end.over:
            game = from_code(to_code(single_round(replay, number)))
            (only,) = game.rounds
            assert (only.moves, only.annotations) == (record.moves, record.annotations)
            assert (only.end.durak, only.end.hands) == (record.end.durak, record.end.hands)
            assert replay.header.seed.encode() not in game.to_bytes()


def test_a_round_is_shared_while_the_series_goes_on_but_not_while_it_does(durak):
    whole = read_file(DUEL)
    going = whole.prefix(whole.record(3).first_line + 5).to_bytes()
    code = durak("share", "-", "--round", 2, stdin=going).out
    assert "1 round, score" in durak("verify", code).out
    assert challenge(from_code(code), 1, "Vera").current.hands == whole.record(2).start.hands
    for number, cause in ((3, "round 3 is not over"), (4, "no such round")):
        ran = durak("share", "-", "--round", number, stdin=going)
        assert (ran.status, ran.out) == (2, "")
        assert cause in ran.err


@pytest.mark.parametrize("path", sorted(DATA.glob("version-*/*.code")), ids=lambda path: path.stem)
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
            with pytest.raises(ReplayFileError) as caught:
                read_bytes(damaged.encode())
            assert caught.value.reason is Fault.DAMAGED_CODE


@pytest.mark.parametrize(
    "filler", [b"\0" * 40_000_000, b"\0" * 1_000_000, b"\xfa" * 100_000], ids=len
)
def test_a_code_that_expands_hugely_is_refused_before_it_is_played(filler):
    with pytest.raises(ReplayFileError) as caught:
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


def test_letters_stuck_to_the_end_are_damage():
    with pytest.raises(ReplayFileError):
        from_code(to_code(read_file(CLEAN)) + "A")
