"""One self-contained web page. Python works out every position; the script only shows them."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256

from msgspec import to_builtins

from durak_tui.export.excerpt import Excerpt
from durak_tui.present.lobby import TEAMS, people, rule_list
from durak_tui.present.recorded.variations import opens_variation, variation_entries
from durak_tui.replay.seedless import without_seed
from durak_tui.replay.timeline import first_index
from durak_tui.replay.tree import Address, Tree
from durak_tui.review.story import heroes
from durak_tui.text.rules import variant_text
from durak_tui.text.story import StoryPart
from durak_tui.web import assets
from durak_tui.web.frames import NAME_WIDTH
from durak_tui.web.packed_frames import (
    ExportedGame,
    PageStory,
    PageStoryPart,
    PageVariationStep,
    Viewing,
    packed_frames,
)


def export(excerpt: Excerpt) -> bytes:
    lang, header = excerpt.lang, excerpt.replay.header
    style, script = "".join(map(assets.source, assets.TABLE_STYLES)), assets.joined("exported.js")
    # The whole replay would give away what one seat, or one round, leaves out.
    whole = excerpt.seat is None and excerpt.round is None
    replay = excerpt.replay
    # The seed of a game that goes on would give away the deals to come.
    kept = replay if replay.finished or header.is_study or not whole else without_seed(replay)
    return assets.render(
        "exported.html",
        lang,
        title=excerpt.title,
        about=excerpt.about,
        teams=[
            f"{letter}: {', '.join(excerpt.names[team::2])}"
            for team, letter in enumerate(TEAMS)
            if header.rules.teams
        ],
        variant=variant_text(lang, header.rules, brief=True),
        rules=rule_list(lang, header.rules, len(header.players)),
        reviewed=excerpt.review is not None,
        style=style,
        script=script,
        policy=f"default-src 'none'; script-src {_hashed(script)}; style-src {_hashed(style)}; "
        "base-uri 'none'; form-action 'none'",
        download=b64encode(kept.to_bytes()).decode() if whole else "",
        game=to_builtins(_game(excerpt)),
    )


def _hashed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _game(excerpt: Excerpt) -> ExportedGame:
    header, seats = excerpt.replay.header, range(len(excerpt.names))
    first = first_index(excerpt.records[0])
    told = ((at, excerpt.entries(at, with_hands=False)) for at in excerpt.positions())
    goes_on = not (excerpt.replay.finished or header.is_study)
    unspoiled = header.people[0] if header.people and goes_on else None
    viewing = Viewing(
        people=people(excerpt.lang, header, header.rules, NAME_WIDTH),
        near=excerpt.presenter.near,
        views=[None, *seats] if excerpt.seat is None else [excerpt.seat],
        view=unspoiled if excerpt.seat is None else excerpt.seat,
        curves=_curves(excerpt),
    )
    start = excerpt.position().index - first if excerpt.at else 0
    addresses = [each for position in excerpt.positions() for each in excerpt.variations(position)]
    narrator, tree = excerpt.narrator, excerpt.tree
    aside = ((tree[each], variation_entries(narrator, tree, each)) for each in addresses)
    return ExportedGame(
        viewing,
        packed_frames(excerpt.presenter, told),
        start,
        _stories(excerpt, first),
        list(_links(tree, addresses, first)),
        packed_frames(excerpt.presenter, aside),
    )


def _links(tree: Tree, addresses: list[Address], first: int) -> Iterator[PageVariationStep]:
    index = {address: at for at, address in enumerate(addresses)}
    for address in addresses:
        back = address.along(-1)
        while back.turns and back not in index:
            back = back.parent
        yield PageVariationStep(
            address.place - first,
            len(address.turns),
            opens_variation(tree, address),
            index.get(back),
            index.get(address.along(1)),
        )


def _stories(excerpt: Excerpt, first: int) -> list[PageStory]:
    def on_the_page(part: StoryPart) -> PageStoryPart:
        index = None if part.place is None else part.place - first
        return PageStoryPart(part.kind, part.title, part.text, index)

    return [
        PageStory(record.start.number, seat, list(map(on_the_page, parts)))
        for record in excerpt.records
        if excerpt.review
        for seat, parts in zip(heroes(excerpt.review, record), excerpt.stories(record), strict=True)
    ]


def _curves(excerpt: Excerpt) -> dict[int, list[int | None]]:
    """For each reviewed seat, its chance in percent at every position."""
    review = excerpt.review
    return {
        seat: [
            None if chance is None else round(100 * chance)
            for record in excerpt.records
            for chance in review.curve(record, seat)
        ]
        for seat in range(len(excerpt.names))
        if review and excerpt.seat in (None, seat)
    }
