"""The worker process that makes a finished game's reviewed page for a club."""

import gzip
from typing import Any

from durak_tui.bots.compiling import has_compiler
from durak_tui.export.excerpt import Excerpt
from durak_tui.export.html import export
from durak_tui.replay.reader import read_bytes
from durak_tui.review.client import ReviewClient
from durak_tui.review.messages import Request
from durak_tui.review.results import Review
from durak_tui.review.runner import ReviewRunner
from durak_tui.text.language import language_for
from durak_tui.workers.loop import answer_lines
from durak_tui.workers.pool import running


class _InProcess(ReviewClient):
    """This is a worker already, so it needs no other."""

    async def ask(self, request: Request) -> Any:
        from durak_tui.review.worker import answer

        return answer(request)


def reviewed_page(question: tuple[bytes, str]) -> bytes:
    """The gzipped page of a replay in a language. Where numba is missing, it has no review."""
    data, language = question
    replay, review = read_bytes(data), None
    if has_compiler():
        with running() as wait:
            review = wait(ReviewRunner(Review(replay, replay.rounds)).run([_InProcess()]))
    return gzip.compress(export(Excerpt(language_for(language), replay, review=review)))


if __name__ == "__main__":
    answer_lines(tuple[bytes, str], reviewed_page)
