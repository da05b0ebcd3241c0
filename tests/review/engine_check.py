"""Checks a reason with the engine alone, by replaying the lines that it was drawn from."""

from statistics import fmean

from durak_tui.engine.bout import advance, put
from durak_tui.engine.cards import open_cards, table_cards
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Attack, Cover, Show, Take, Transfer, cards_of
from durak_tui.engine.rules import covers
from durak_tui.engine.series import share
from durak_tui.review.reasons import Claim, Sequel, Sign


class Ended:
    """How one bout ended, for one seat. `hands` are as they were before anybody drew."""

    def __init__(self, seat, moves, last, after):
        self.last = last
        self.moves, self.after, self.table = moves, after, set(table_cards(last.table))
        taker, ours = last.defender if last.taking else None, last.side(seat)
        hands = [set(h) | (self.table if s == taker else set()) for s, h in enumerate(last.hands)]
        self.mine = hands[seat]
        self.partners = set().union(*(hands[s] for s in ours if s != seat))
        self.rivals = set().union(*(hand for s, hand in enumerate(hands) if s not in ours))
        self.took, self.held = taker == seat, taker is None and last.defender == seat
        self.rival_took = taker is not None and taker not in ours
        self.partner_took = taker in ours and not self.took

    def unbeatable(self):
        """The open cards that the defender was left with no answer to."""
        last, hand = self.last, self.last.hands[self.last.defender]
        return {
            card
            for card in open_cards(last.table)
            if not any(covers(each, card, last.trump, last.rules) for each in hand)
        }


class Played:
    """A line, a bout at a time. Every move of it must be legal."""

    def __init__(self, line):
        self.line, self.seat, self.bouts = line, line.seat, []
        state, moves, ours = line.start, [], line.start.side(line.seat)
        self.theirs = {c for s, hand in enumerate(state.hands) if s not in ours for c in hand}
        for move in line.moves:
            assert refusal(state, move) is None
            before, state = state, advance(state, move)
            moves.append(move)
            if state.over or state.bout != before.bout:
                self.bouts.append(Ended(self.seat, moves, put(before, move), state))
                moves = []
        self.end = state

    @property
    def bout(self):
        return self.bouts[0]

    def later(self, fact):
        return len(self.bouts) > 1 and getattr(self.bouts[1], fact)

    def trumps(self, cards):
        return {card for card in cards if card.suit is self.end.trump}

    def plain(self, cards):
        return set(cards) - self.trumps(cards)

    def gets(self, card):
        holders = (s for b in self.bouts for s, hand in enumerate(b.after.hands) if card in hand)
        return next(holders, None) == self.seat


def tenths(truths):
    return round(10 * fmean(truths))


def is_usual(count, counts):
    """Whether at least half of `counts` reach `count`, and not more than half go beyond it."""
    return fmean(c >= count for c in counts) >= 0.5 >= fmean(c > count for c in counts)


def frequency(tally, view):
    """What a claim counts after each move, and whether the better move has more of it."""
    return {
        Claim.TAKES_LESS_OFTEN: (lambda p: p.bout.took, False),
        Claim.COMES_BACK: (lambda p: p.bout.took, False),
        Claim.FORCES_TAKE: (lambda p: p.bout.rival_took, True),
        Claim.RETURNS_TRUMPS: (lambda p: set(tally.cards) <= p.bout.rivals, False),
        Claim.DRAWS_TRUMP: (lambda p: bool(p.trumps(p.theirs) - p.bout.rivals), True),
        Claim.NEEDS_TRUMP: (lambda p: bool(p.trumps(view.hand) - p.bout.mine), False),
        Claim.GETS_LAST_CARD: (lambda p: p.gets(view.turned), True),
        Claim.GOES_OUT: (lambda p: not p.end.hands[p.seat], True),
        Claim.THEY_GO_OUT: (
            lambda p: bool(set(p.end.out) - {*view.out, *p.end.side(p.seat)}),
            False,
        ),
        Claim.NEXT_DEFENCE: (lambda p: p.later("took"), False),
        Claim.NEXT_ATTACK: (lambda p: p.later("rival_took"), True),
        Claim.PARTNER_TAKES: (lambda p: p.later("partner_took"), False),
    }.get(tally.claim)


def advantage(tally, view):
    """What a claim says that the better move is ahead by, in one deal."""
    hand = set(view.hand)

    def ahead(count):
        return lambda b, w: count(b) - count(w)

    return {
        Claim.TAKES_FEWER: lambda b, w: (
            (len(w.bout.mine) - len(b.bout.mine)) * (b.bout.took and w.bout.took)
        ),
        Claim.LOADS_THEM: lambda b, w: (
            (len(b.bout.rivals) - len(w.bout.rivals)) * (b.bout.rival_took and w.bout.rival_took)
        ),
        Claim.SHEDS_MORE: lambda b, w: (
            (len(hand - b.bout.mine) - len(hand - w.bout.mine)) * (not (b.bout.took or w.bout.took))
        ),
        Claim.KEEPS_MORE_TRUMPS: ahead(lambda p: len(p.trumps(p.bout.mine))),
        Claim.LETS_THEM_SHED: ahead(lambda p: len(p.theirs & p.bout.rivals)),
        Claim.NEXT_TRUMPS: ahead(lambda p: len(p.trumps(p.bouts[-1].mine))),
        Claim.NEXT_CARDS: ahead(lambda p: -len(p.bouts[-1].mine)),
        Claim.NEXT_THEIR_TRUMPS: ahead(lambda p: -len(p.trumps(p.bouts[-1].rivals))),
        Claim.NEXT_THEIR_CARDS: ahead(lambda p: len(p.bouts[-1].rivals)),
        Claim.PARTNER_SHEDS: ahead(lambda p: -len(p.bout.partners)),
        Claim.PARTNER_TRUMPS: ahead(lambda p: len(p.trumps(p.bout.partners))),
    }.get(tally.claim)


def check_tally(tally, view, better, worse, slack=0):
    """`better` and `worse` are Played in the same deals. Frequencies may be `slack` tenths off."""
    pairs, cards = list(zip(better, worse, strict=True)), set(tally.cards)
    good, bad = better[0].line.moves[0], worse[0].line.moves[0]
    own = {*view.hand, *(cover for _, cover in view.table if cover)}
    held = [each for each in worse if not each.bout.took]

    def says(figure, truths):
        assert abs(tenths(truths) - figure) <= slack

    def mostly(truths):
        assert tenths(truths) >= 5 - slack

    def usually(counts):
        assert any(is_usual(tally.count + off, counts) for off in range(-slack, slack + 1))

    if isinstance(good, Take) and isinstance(bad, Cover):  # The words say "and fight on".
        assert all(each.bout.unbeatable() for each in worse if each.bout.took)
    if tally.opens:
        assert tally.opens == bad.card.rank
        assert tally.opens not in {c.rank for c in (*table_cards(view.table), *cards_of(good))}
        added = [any(c.rank == tally.opens for c in p.bout.table - own) for p in worse]
        assert tenths(added) >= 4 - slack
    if counted := frequency(tally, view):
        happens, is_good = counted
        says(tally.better, map(happens, better))
        says(tally.worse, map(happens, worse))
        assert (sum(map(happens, better)) > sum(map(happens, worse))) == is_good
        return
    if ahead := advantage(tally, view):
        extras = [ahead(*pair) for pair in pairs]
        says(tally.better, (extra > 0 for extra in extras))
        usually([extra for extra in extras if extra > 0])
        assert sum(extras) > 0
        return
    match tally.claim:
        case Claim.TAKES_ANYWAY:
            says(tally.worse, (each.bout.took for each in worse))
            usually([len(w.bout.mine) - len(b.bout.mine) for b, w in pairs if w.bout.took])
        case Claim.OPENS_RANK:
            says(tally.worse, added)
        case Claim.SHOWS_CARD:
            says(tally.worse, (each.bout.took for each in worse))
            assert cards <= set(view.hand) - set(view.known[view.seat])
            for card in cards:
                mostly(card in each.bout.table for each in worse)
        case Claim.SAVES_FOR_DEFENCE | Claim.SAVES_FOR_ATTACK:
            won = "held" if tally.claim is Claim.SAVES_FOR_DEFENCE else "rival_took"
            used = (
                b.later(won) and cards <= (b.later("table") & b.bout.mine) - w.bout.mine
                for b, w in pairs
            )
            says(tally.better, used)
        case Claim.COSTS_TRUMPS | Claim.WASTES_TRUMP | Claim.WINS_BACK | Claim.COSTS_HIGH_CARDS:
            says(tally.worse, (each.bout.took for each in worse))
            mostly(own <= each.bout.mine for each in better)
            for card in cards:
                mostly(card in own - each.bout.mine for each in held)
            if tally.claim is Claim.WINS_BACK:
                assert cards <= own - set(view.hand)
            if tally.count:
                usually([len(each.trumps(own - each.bout.mine)) for each in held])
        case Claim.PICKS_UP_GOOD_CARDS:
            assert all(cards <= each.bout.mine - own for each in better)
            says(tally.worse, (not cards <= each.bout.mine for each in worse))
        case Claim.PICKS_UP_PAIRS:
            assert {card.rank for card in cards} <= {card.rank for card in view.hand}
            mostly(cards <= b.bout.mine and not cards <= w.bout.mine for b, w in pairs)
        case Claim.HOLDS:
            says(tally.better, (each.bout.held for each in better))
            assert all(len(each.bout.table) >= tally.count for each in worse)
        case Claim.SHEDS_CARD:
            mostly(cards <= w.bout.mine - b.bout.mine for b, w in pairs)
        case _:
            _check_saved(tally, view, good, bad)
            mostly(cards <= b.bout.mine and not cards <= w.bout.mine for b, w in pairs)
            if tally.claim is Claim.GIVES_TRUMP:
                says(tally.worse, (bool(cards & each.bout.rivals) for each in worse))


def _check_saved(tally, view, good, bad):
    trumps = {card for card in view.hand if card.suit is view.trump}
    cards, first = set(tally.cards), tally.cards[0]
    assert cards & set(cards_of(bad)) and cards <= set(view.hand)
    assert {
        Claim.SAVES_TRUMP: lambda: cards <= trumps,
        Claim.GIVES_TRUMP: lambda: cards <= trumps,
        Claim.SAVES_LAST_TRUMP: lambda: cards == trumps,
        Claim.SAVES_HIGHER: lambda: cards_of(good)[0].rank < first.rank,
        Claim.SAVES_HIGH_CARD: lambda: first.rank > 10,
        Claim.SAVES_PAIR: lambda: len(cards) > 1 == len({card.rank for card in cards}),
    }[tally.claim]()


def check_cue(cue, view, better, worse):
    """Whether a cue holds in every deal that was played, and so whatever the hidden cards are."""
    good, bad, cards = better[0].line.moves[0], worse[0].line.moves[0], set(cue.cards)
    ranks, card = {each.rank for each in cards}, cue.cards[0]

    def beaten(attack, hand):
        return any(covers(each, attack, view.trump, view.rules) for each in hand)

    for played in better:
        there = {each.rank for each in table_cards(view.table)}
        assert {
            Sign.KNOWN_RANK: cards <= played.theirs and ranks == {c.rank for c in cards_of(bad)},
            Sign.KNOWN_BEATER: cards <= played.theirs
            and all(beaten(c, cards) for c in cards_of(bad)),
            Sign.FOLLOW_UP: cards <= set(view.hand) and ranks == {c.rank for c in cards_of(good)},
            Sign.NO_ANSWER: card in open_cards(view.table)
            and not beaten(card, set(view.hand) - set(cards_of(bad))),
            Sign.NOTHING_NEW: ranks <= there or not ranks & {c.rank for c in played.theirs},
        }[cue.sign], cue


def check_branch(branch, line):
    """Whether what a branch tells of happens in its line."""
    played, cards, start = Played(line), set(branch.cards), line.start
    bout, later, seat, end = played.bout, played.bouts[1:], played.seat, played.bouts[-1].after
    hand = {*start.hands[seat], *(c for _, c in start.table if c and start.defender == seat)}
    theirs = [move for move in bout.moves if move.seat != seat]
    added = {card for move in theirs if isinstance(move, Attack) for card in move.cards}
    beats = any(covers(c, on, start.trump, start.rules) for c in played.theirs for on in cards)
    on_table = {card.rank for card in bout.table}
    assert branch.result == line.result
    assert {
        Sequel.YOU_GO_OUT: lambda: bout.after.over and not bout.after.hands[seat],
        Sequel.THEY_GO_OUT: lambda: bout.after.over and not bout.rivals,
        Sequel.UNBEATABLE: lambda: bout.rival_took and not beats,
        Sequel.THEY_TAKE: lambda: bout.rival_took,
        Sequel.THEY_BEAT: lambda: not (bout.rival_took or bout.took) and cards <= bout.table - hand,
        Sequel.THEY_SPEND: lambda: cards <= played.trumps(bout.table - hand) - bout.rivals,
        Sequel.THEY_TRANSFER: lambda: any(isinstance(m, Transfer | Show) for m in theirs),
        Sequel.THEY_OVERLOAD: lambda: bout.took and cards <= added,
        Sequel.THEY_ADD: lambda: cards <= added,
        Sequel.THEY_CANNOT_ADD: lambda: (
            cards <= bout.rivals and not on_table & {c.rank for c in cards}
        ),
        Sequel.THEY_KEEP: lambda: cards <= bout.rivals,
        Sequel.THEY_GET_TRUMP: lambda: cards <= played.trumps(hand) & bout.rivals,
        Sequel.YOU_TAKE: lambda: bout.took and cards == bout.table,
        Sequel.YOU_HOLD: lambda: bout.held,
        Sequel.YOU_DRAW: lambda: cards == {start.stock[-1]} <= set(bout.after.hands[seat]),
        Sequel.THEY_DRAW: lambda: cards == {start.stock[-1]} - set(bout.after.hands[seat]),
        Sequel.YOU_SPEND: lambda: cards <= hand - bout.mine,
        Sequel.YOU_SHED: lambda: cards <= hand - bout.mine,
        Sequel.YOU_KEEP: lambda: cards <= played.trumps(bout.mine),
        Sequel.LEFT_WITH: lambda: cards <= bout.mine,
        Sequel.KEPT_TO_COVER: lambda: any(Cover(seat, *branch.cards) in b.moves for b in later),
        Sequel.KEPT_TO_ATTACK: lambda: any(b.rival_took and cards <= b.unbeatable() for b in later),
        Sequel.NO_ANSWER: lambda: any(b.took and cards <= b.unbeatable() for b in later),
        Sequel.STUCK_WITH: lambda: end.over and cards <= set(end.hands[seat]),
        Sequel.YOU_HOLD_NEXT: lambda: later[0].held,
        Sequel.YOU_TAKE_NEXT: lambda: later[0].took,
        Sequel.THEY_HOLD_NEXT: lambda: not (later[0].rival_took or later[0].took or later[0].held),
        Sequel.THEY_TAKE_NEXT: lambda: later[0].rival_took,
        Sequel.YOU_FINISH: lambda: share(end, seat) == 1 and cards <= played.bouts[-1].table,
        Sequel.NEITHER_FIRST: lambda: end.over and (end.durak == () or not any(end.hands)),
        Sequel.TRUMPS_LEFT: lambda: cards == played.trumps(end.hands[seat]),
        Sequel.CARDS_LEFT: lambda: cards == set(end.hands[seat]),
    }[branch.sequel](), branch
