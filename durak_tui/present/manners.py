"""What people can ask of a table and of each other, and what is being asked of them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from durak_tui.engine.moves import Pass
from durak_tui.protocol.lobby import (
    ClaimSeat,
    Handover,
    Lobby,
    NewLink,
    Private,
    Regroup,
    Request,
    TakeOver,
    Vouch,
)
from durak_tui.protocol.messages import Back, Courtesy, Decline, PassForMe, Pause, Snapshot
from durak_tui.text.cards import listing
from durak_tui.text.language import Language
from durak_tui.text.plain import clean


class TableOption(Struct):
    command: Request | Courtesy
    label: str
    meaning: str = ""
    pressing: bool = False
    """It answers what is being asked now, and so gets a button that is in sight."""


def lobby_options(lang: Language, lobby: Lobby) -> list[TableOption]:
    return [each for each in _requests(lang, lobby) if lobby.allows(each.command)]


def _requests(lang: Language, lobby: Lobby) -> Iterator[TableOption]:
    if claim := lobby.claim:
        yield TableOption(Vouch(claim.seat, agree=True), lang("Let them in"), pressing=True)
        yield TableOption(Vouch(claim.seat, agree=False), lang("Refuse"), pressing=True)
    yield TableOption(
        TakeOver(),
        lang("Take over the table"),
        lang("Its host is not answering. You can then change the seats, and deal."),
        pressing=True,
    )
    for seat, chair in enumerate(lobby.chairs):
        if chair and chair.away and not chair.member:
            yield TableOption(
                ClaimSeat(seat),
                lang("I am {name}").format(name=clean(chair.name)),
                lang("If you have lost your device, the others can let you back in."),
            )
    yield TableOption(
        Regroup(),
        lang("Change the players"),
        lang("Back to the lobby, with the same link."),
    )
    yield TableOption(
        Handover(),
        lang("Move to another device"),
        lang("You get a link to your own seat, for one use in the next ten minutes."),
    )
    yield TableOption(
        NewLink(),
        lang("Change the link"),
        lang("The old one will let in only those who have a seat."),
    )
    label = lang("Turn watching on") if lobby.private else lang("Turn watching off")
    yield TableOption(Private(not lobby.private), label)


def lobby_notice(lang: Language, lobby: Lobby) -> str:
    """What has become of a claim to a seat."""
    claim = lobby.claim
    if not (claim and (chair := lobby.chairs[claim.seat])):
        return ""
    if claim.granted:
        told = lang("{name} comes back when this round is over. A bot plays until then.")
    elif claim.yours:
        told = lang("Waiting for the others to let you in as {name}.")
    else:
        told = lang("Somebody on a new device says that they are {name}.")
    return told.format(name=clean(chair.name))


def game_options(lang: Language, now: Snapshot) -> list[TableOption]:
    return [each for each in _courtesies(lang, now) if now.allows(each.command)] if now.may else []


def _courtesies(lang: Language, now: Snapshot) -> Iterator[TableOption]:
    yield TableOption(Back(), lang("I am back"), pressing=True)
    label = lang("Withdraw the offer") if now.seat in now.offering else lang("No rematch")
    yield TableOption(Decline(), label, pressing=True)
    if now.paused:
        yield TableOption(Pause(on=False), lang("Start the clocks"), pressing=True)
    elif now.seat in now.pausing:
        yield TableOption(Pause(on=False), lang("Withdraw the offer"), pressing=True)
    elif now.pausing:
        yield TableOption(Pause(on=True), lang("Stop the clocks"), pressing=True)
        yield TableOption(Pause(on=False), lang("Refuse"), pressing=True)
    else:
        yield TableOption(Pause(on=True), lang("Ask for a pause"), lang("All must agree."))
    if now.passes:
        yield TableOption(PassForMe(on=False), lang("Stop passing for me"))
    else:
        meaning = lang("An instant pass tells the others that you have nothing to add.")
        only = now.legal == (Pass(now.seat),)
        yield TableOption(PassForMe(on=True), lang("Always pass for me"), meaning, pressing=only)


def game_notice(lang: Language, now: Snapshot, names: Sequence[str]) -> str:
    """What the others have asked for or agreed to."""

    def about(told: str, seats: Sequence[int]) -> str:
        return told.format(names=listing(lang, [names[seat] for seat in seats]))

    if now.allows(Back()):
        return lang("A bot is playing for you, as the others were waiting.")
    if offering := [seat for seat in now.offering if seat != now.seat]:
        return about(lang("A rematch is offered by {names}."), offering)
    if now.declined is not None:
        return about(lang("No rematch for {names}."), [now.declined])
    if now.finished:
        return ""
    if now.paused:
        return lang("The clocks are stopped.")
    if now.pausing:
        return about(lang("A pause is asked for by {names}."), now.pausing)
    return next((each.meaning for each in game_options(lang, now) if each.pressing), "")
