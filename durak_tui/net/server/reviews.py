"""A club's queue of games to review. One worker takes them in turn, at low priority."""

import asyncio
import logging
from contextlib import aclosing

from durak_tui.engine.codec import decoder, encode
from durak_tui.files.errors import FileError
from durak_tui.files.writing import on_disk
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.storage.archive import Archive
from durak_tui.workers.child import Child
from durak_tui.workers.errors import ChildError
from durak_tui.workers.process import own_module

MOST_WAITING, MOST_EACH = 20, 3
_LONGEST_PAGE, _MOST_SECONDS = 64 * 2**20, 3600
_LOG = logging.getLogger(__name__)


class ReviewQueue:
    """The worker lives only while there is work, since it takes more memory than the server."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._waiting: dict[tuple[int, str], object] = {}
        """Each game and language, with who asked for it."""
        self._failed: set[tuple[int, str]] = set()
        self._working: asyncio.Task[None] | None = None

    async def ask(self, game: int, language: str, asker: object) -> int | None:
        """How many are ahead of it, or None once its page is kept. Raises NetError or FileError."""
        key = game, language
        if key in self._failed:
            self._failed.remove(key)
            raise NetError(NetErrorCode.REVIEW_FAILED)
        if key not in self._waiting:
            if await on_disk(lambda: self._archive.page(*key)):
                return None
            askers = list(self._waiting.values())
            if len(askers) >= MOST_WAITING or askers.count(asker) >= MOST_EACH:
                raise NetError(NetErrorCode.TOO_MANY_REVIEWS)
            self._waiting.setdefault(key, asker)
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return list(self._waiting).index(key)

    async def aclose(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])

    async def _work(self) -> None:
        command = own_module("durak_tui.net.server.review_worker")
        while self._waiting:
            child = Child("review", command, low_priority=True, longest_answer=_LONGEST_PAGE)
            async with aclosing(child):
                while key := next(iter(self._waiting), None):
                    await self._review(child, *key)
                    del self._waiting[key]

    async def _review(self, child: Child, game: int, language: str) -> None:
        try:
            replay = await on_disk(lambda: self._archive.replay(game))
            question = encode((replay, language))
            html = await child.ask(question, decoder(bytes).decode, limit=_MOST_SECONDS)
            await on_disk(lambda: self._archive.keep_page(game, language, html, replay))
        except (ChildError, FileError) as error:
            _LOG.error("game %d cannot be reviewed: %s", game, error.args[:2])
            self._failed.add((game, language))
