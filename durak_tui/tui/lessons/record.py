"""Remembering that a lesson is done."""

from durak_tui.files.errors import UserError
from durak_tui.progress.done import finish_lesson
from durak_tui.text.plain import clean
from durak_tui.tui.common.shell import Shell

FIRST_ROUND = "first-round"
"""The guided round's name in the record. Every other lesson goes by its theme."""


def mark_done(shell: Shell, name: str) -> None:
    """The user is told of any trouble with the file, and goes on regardless."""
    try:
        if kept := finish_lesson(str(name)):
            told = shell.lang("The damaged record of your progress was kept as {path}")
            shell.tell(told.format(path=clean(str(kept))))
    except UserError as error:
        shell.tell(shell.explain(error), error=True)
