"""`durak-tui verify`: checking files against the rules."""

from argparse import ArgumentParser, Namespace

from durak_tui.cli.console import SOURCE_HELP, emit, expanded, load, names_code, read, say
from durak_tui.cli.deal_check import add_deal_check, deal_check
from durak_tui.engine.codec import encode
from durak_tui.files.errors import FileError
from durak_tui.replay.reader import sound_part
from durak_tui.replay.share import is_code
from durak_tui.text.errors import cause_text, error_text, salvage_hint, warnings
from durak_tui.text.fair_deal import check_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean

ABOUT = N_("Check every line of each file against the rules. The exit status is 1 if any is bad.")
EXAMPLES = """
durak-tui verify game.jsonl
durak-tui verify replays/*.jsonl --json
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("files", nargs="+", metavar=lang("FILE"), help=lang(SOURCE_HELP))
    parser.add_argument("--json", action="store_true", help=lang("print one JSON object a file"))
    add_deal_check(parser, lang)


def run(args: Namespace) -> int:
    check = _as_json if args.json else _in_words
    results = [check(args, source) for source in expanded(args.files)]
    return 0 if all(results) else 1


def _in_words(args: Namespace, source: str) -> bool:
    lang = args.lang
    try:
        replay = load(lang, source)
    except FileError as error:
        say(error_text(lang, error))
        if (sound := sound_part(error)) and sound.move_count:
            say(salvage_hint(lang, sound))
        return False
    facts = (
        lang.plural("{n} move", "{n} moves", replay.move_count),
        lang.plural("{n} round", "{n} rounds", len(replay.rounds)),
        lang("score {score}").format(score=":".join(map(str, replay.series.score))),
        lang("finished") if replay.finished else lang("unfinished"),
    )
    name = clean(source)
    if names_code(source):
        name = lang("share code") if is_code(source) else lang("notation")
    print(f"{name}: {lang('ok')}, {', '.join(facts)}")
    if check := deal_check(args, replay):
        print(check_text(lang, check))
    return not (check and check.failed)


def _as_json(args: Namespace, source: str) -> bool:
    lang = args.lang
    report: dict[str, object] = {"file": source.encode(errors="replace").decode(), "ok": True}
    try:
        replay = read(source)
    except FileError as error:
        moves = sound.move_count if (sound := sound_part(error)) else 0
        report |= {
            "ok": False,
            "line": error.line,
            "moves": moves,
            "error": cause_text(lang, error),
        }
    else:
        state = replay.current
        report |= {
            "moves": replay.move_count,
            "rounds": len(replay.rounds),
            "score": replay.series.score,
            "finished": replay.finished,
            "to_move": state.to_move if state else None,
            "hands": state.hands if state else None,
            "legal": replay.legal_moves(),
            "variations": replay.variation_count,
            "warnings": warnings(lang, replay),
        }
        if check := deal_check(args, replay):
            report |= {"deal": check.value, "ok": not check.failed}
    emit(encode(report) + b"\n")
    return bool(report["ok"])
