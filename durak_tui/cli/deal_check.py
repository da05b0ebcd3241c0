"""The part of `verify` that checks a series with friends against its host's commitment."""

import re
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from durak_tui.cli.parsing import bad_value
from durak_tui.files.errors import FileError
from durak_tui.protocol.fair_deal import DealCheck, Pledge, check_deal, commitment_to
from durak_tui.replay.record import Replay
from durak_tui.storage.seats import pledge_for
from durak_tui.text.language import N_, Language


def _hex(digits: int, text: str) -> str:
    if not re.fullmatch(f"[0-9a-f]{{{digits}}}", typed := text.strip().lower()):
        raise bad_value(N_("{text!r} is not {digits} hex digits"), text=text, digits=digits)
    return typed


def add_deal_check(parser: ArgumentParser, lang: Language) -> None:
    add = partial(parser.add_argument, metavar="HEX")
    add("--commitment", type=partial(_hex, 64), help=lang("check the deal against this promise"))
    add("--salt", type=partial(_hex, 16), help=lang("and that it holds this part of yours"))


def deal_check(args: Namespace, replay: Replay) -> DealCheck | None:
    """By the flags, or by what was stored when the game was played here. None with neither."""
    seed, pledge = replay.header.seed, None
    with suppress(FileError):
        pledge = pledge_for(seed) if replay.finished else None
    if args.commitment or args.salt:
        promised = args.commitment or (pledge.commitment if pledge else commitment_to(seed))
        pledge = Pledge(promised or "", args.salt)
    return check_deal(replay, pledge) if pledge else None
