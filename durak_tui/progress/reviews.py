"""Reviews are kept a round at a time, under a name made from its cards and moves.

So a review still counts after a note or another round is added, and never for a round that has
been changed.
"""

from contextlib import suppress

from msgspec import Struct

from durak_tui.analysis.analyst import Analyst
from durak_tui.analysis.grades import Verdict
from durak_tui.analysis.messages import Luck
from durak_tui.analysis.review import VERSION, Review
from durak_tui.analysis.story import moments
from durak_tui.home.played import round_key
from durak_tui.progress.habits import BRIEFS, OwnRound, SeatReview, Slip
from durak_tui.progress.index import Shelf
from durak_tui.replay.faults import ReplayError
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import first_index


class _Kept(Struct):
    verdicts: dict[int, Verdict]
    """By the number of the round's moves made."""
    luck: Luck | None


_REVIEWS = Shelf("reviews", _Kept, VERSION)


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


async def review_round(replay: Replay, record: RoundRecord, seat: int, analyst: Analyst) -> Review:
    """Grade one seat's decisions in a finished round, find its luck, and keep both.

    Raises ChildError.
    """
    review = Review(replay, [record])
    recall(review)
    for question in list(review.questions(record)):
        if question.move is None or question.move.seat == seat:
            review.accept(question, await analyst.ask(review.request(question)))
    remember(review)
    return review


async def review_own_round(own: OwnRound, analyst: Analyst) -> None:
    """A round whose file has been changed or removed is passed over. Raises ChildError."""
    with suppress(ReplayError):
        await review_round(*own.read(), own.game.seat, analyst)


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
