"""The entry point: parse the command line, run one command, and report its errors."""

import errno
import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from durak_tui.cli.console import CommandError, UsageError, say
from durak_tui.cli.parsing import language_asked, parse
from durak_tui.cli.streams import ClosedStreamError, prepare_streams
from durak_tui.files.errors import FileError, UserError, WriteFault
from durak_tui.protocol.errors import NetError
from durak_tui.replay.errors import Fault
from durak_tui.storage.settings import load_settings
from durak_tui.text.errors import error_text, settings_warning
from durak_tui.text.language import ENGLISH, language_for
from durak_tui.workers.errors import ChildError

_BAD_USAGE = (Fault.NO_SUCH_POSITION, Fault.NO_SUCH_ROUND, Fault.NO_SUCH_SEAT, Fault.OUTSIDE_ROUND)
_CLOSED_PIPE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


def main(argv: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    settings, settings_fault = load_settings()
    lang = language_for(language_asked(argv) or settings.language)
    try:
        args = parse(lang, argv)
        args.lang = ENGLISH if args.json else lang
        args.settings, args.settings_fault = settings.named_in(args.lang.code), settings_fault
        return _outcome(args)
    except ClosedStreamError as error:
        say(f"durak-tui: {lang(str(error))}")
        return 1
    finally:
        sys.stdout.flush()


def _outcome(args: Namespace) -> int:
    if args.settings_fault:
        say(settings_warning(args.lang, args.settings_fault))
    try:
        status: int = args.run(args) or 0
    except FileError as error:
        hint = (
            f"; {args.lang('add --force to overwrite it')}"
            if error.reason is WriteFault.EXISTS
            else ""
        )
        say(error_text(args.lang, error) + hint)
        return 2 if error.reason in _BAD_USAGE else 1
    except (ChildError, NetError) as error:
        say(f"durak-tui: {error_text(args.lang, error)}")
        return 1
    except UserError as error:
        say(error_text(args.lang, error))
        return 1
    except CommandError as error:
        say(f"durak-tui: {error}")
        return 2 if isinstance(error, UsageError) else 1
    return status


def run() -> None:
    gc.set_threshold(100_000)  # Start-up makes many objects, and next to no garbage.
    prepare_streams()
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # Unwind, so that children are stopped.
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes standard output as it exits, which would fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if error.errno != _CLOSED_PIPE and not isinstance(error, BrokenPipeError):
            say(f"durak-tui: {error}")
        sys.exit(1)
