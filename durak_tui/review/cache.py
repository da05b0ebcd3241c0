"""The cache of reviews. They are kept a round at a time, under a name made from its play.

So a review still counts after a note or another round is added, and never for a round that has
been changed.
"""

from msgspec import Struct

from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import first_index
from durak_tui.review.grades import Verdict
from durak_tui.review.messages import Luck
from durak_tui.review.results import VERSION, Review
from durak_tui.review.story import moments
from durak_tui.review.themes import Theme
from durak_tui.storage.cache import CacheTable
from durak_tui.storage.played import round_key


class Slip(Struct, frozen=True, array_like=True):
    """The errors of one theme in one bout."""

    theme: Theme | None
    loss: float
    offset: int
    """How many of the round's moves had been made after the dearest of them."""
    worst: float
    """What that one gave away."""


class SeatReview(Struct, frozen=True, array_like=True):
    """One seat's round in brief, once all its decisions are graded."""

    luck: float | None
    lost: float
    slips: tuple[Slip, ...]


BRIEFS = CacheTable("briefs", dict[int, SeatReview], VERSION)
"""By `round_key`, then by seat."""


class _Kept(Struct):
    verdicts: dict[int, Verdict]
    """By the number of the round's moves made."""
    luck: Luck | None


_REVIEWS = CacheTable("reviews", _Kept, VERSION)


def recall(review: Review) -> None:
    """Fill a fresh review with what is kept of its rounds, as far as its seat may know it."""
    records = _finished(review)
    for key, kept in _REVIEWS.some(records).items():
        _fill(review, records[key], kept)


def remember(review: Review) -> None:
    """Keep what is known of a review's finished rounds, beside what was kept before."""
    records = _finished(review)
    before, briefed, rounds, briefs = _REVIEWS.some(records), BRIEFS.some(records), {}, {}
    for key, record in records.items():
        whole = Review(review.replay, [record])
        old = before.get(key, _Kept({}, None))
        _fill(whole, record, old)
        _fill(whole, record, _kept(review, record))
        if (new := _kept(whole, record)) != old or (key in before and key not in briefed):
            rounds[key], briefs[key] = new, _briefs(whole, record)
    _REVIEWS.put(rounds)
    BRIEFS.put(briefs)


def _finished(review: Review) -> dict[str, RoundRecord]:
    return {round_key(record): record for record in review.records if record.end.over}


def _kept(review: Review, record: RoundRecord) -> _Kept:
    first, offsets = first_index(record), range(1, len(record.moves) + 1)
    verdicts = {at: review.verdicts[first + at] for at in offsets if first + at in review.verdicts}
    return _Kept(verdicts, review.luck.get(record.start.number))


def _fill(review: Review, record: RoundRecord, kept: _Kept) -> None:
    for offset, verdict in kept.verdicts.items():
        if review.seat in (None, verdict.played.move.seat):
            review.verdicts[first_index(record) + offset] = verdict
    if kept.luck and review.seat is None:
        review.luck[record.start.number] = kept.luck


def _briefs(review: Review, record: RoundRecord) -> dict[int, SeatReview]:
    """A brief for each seat whose decisions are all graded."""
    waiting = {question.move.seat for question in review.questions(record) if question.move}
    briefs = {}
    for seat in set(range(len(record.start.hands))) - waiting:
        slips = []
        for moment in moments(review, record, seat):
            worst, place = max((review.verdicts[at].loss, at) for at in moment.places)
            slips.append(Slip(moment.theme, moment.loss, place - first_index(record), worst))
        account = review.account([record], seat)
        briefs[seat] = SeatReview(account.luck, account.lost, tuple(slips))
    return briefs
