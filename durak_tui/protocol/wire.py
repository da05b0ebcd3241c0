"""The messages of the protocol, each one JSON object in a WebSocket text frame."""

from typing import Annotated

from msgspec import Meta, Struct

from durak_tui.engine.codec import DECODE_ERRORS, decoder
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Arrangement, Lobby, Name, Plan, Secret
from durak_tui.protocol.messages import Command, Rejected, Salt, Update
from durak_tui.replay.lines import MAX_FILE_BYTES, MAX_SEED

PROTOCOL = 1
SOCKET_PATH = "ws"
"""Where the WebSocket is, relative to the link."""
MAX_GUEST_BYTES, MAX_HOST_BYTES = 4 * 1024, 2 * MAX_FILE_BYTES
MESSAGES_A_SECOND = 20
HEARTBEAT = 15.0
"""Seconds of silence before a ping. A proxy may cut a line that is silent for a minute."""

Number = Annotated[int, Meta(ge=0, le=2**53)]


class Hello(Struct, frozen=True, omit_defaults=True, tag="hello"):
    """A guest's first message. With the `secret` of a seat, it is in that seat again."""

    protocol: int
    code: str
    secret: Secret | None = None
    window: Annotated[str, Meta(max_length=64)] | None = None
    """Any text that stays the same for as long as the guest's program runs."""
    again: bool = False
    """The guest is reconnecting by itself, so it yields to a `window` that has taken over."""
    language: str | None = None
    """Asks for each message to be worded for our own page, in a field `page`."""
    link: str | None = None
    """The page's own address, for its QR code."""
    slow: bool = False
    """The guest can read a slow game's clock."""
    member: Secret | None = None
    """A club's secret for this device. It leads to the member's seat, if they have one."""


class Open(Struct, frozen=True, omit_defaults=True, tag="open"):
    """In place of `Hello`: asks a server for a new table. The answer is `Opened`."""

    protocol: int
    plan: Plan
    automatic: bool = False
    language: str | None = None
    deal: bool = False
    """Deal as soon as every seat is taken."""
    member: Secret | None = None
    listed: bool = False
    """Show it to all members."""
    challenge: Name | None = None
    """Keep a seat for this member, and put it on their front page."""


class Sit(Struct, frozen=True, omit_defaults=True, tag="sit"):
    """Take a free seat, which from then on belongs to the secret that came with `Welcome`."""

    name: Name
    automatic: bool = False
    """A program plays the seat. Where no person does, the table's bots do not pause."""
    salt: Salt | None = None
    """It goes into the seed. Somebody who is seated without one may send `Sit` to add theirs."""


class Watch(Struct, frozen=True, omit_defaults=True, tag="watch"):
    """Follow the game without a seat."""

    name: Name | None = None


class Leave(Struct, frozen=True, tag="leave"):
    """Give up a seat before the first deal."""


class Do(Struct, frozen=True, tag="do"):
    """Act on the snapshot `seen`, or arrange the lobby. The `Answer` has the same `id`."""

    id: Number
    command: Command | Arrangement
    seen: Number = 0


class Kept(Struct, frozen=True, omit_defaults=True, tag="kept"):
    """The guest has saved the series of this `seed`, by default that of the last `File`."""

    seed: Annotated[str, Meta(max_length=MAX_SEED)] | None = None


class Ping(Struct, frozen=True, tag="ping"):
    """Asks for a `Pong`, since a page cannot see the WebSocket's own pings."""


FromGuest = Hello | Open | Sit | Watch | Leave | Do | Kept | Ping


class Welcome(Struct, frozen=True, omit_defaults=True, tag="welcome"):
    """The code is right. The `secret` is the guest's own, or a new one to sit down with."""

    protocol: int
    secret: Secret
    code: Annotated[str, Meta(pattern="^[0-9A-Z]{12}$")] | None = None
    """After a handover, the table's code. With it, the `secret` leads to the seat from now on."""


class Opened(Struct, frozen=True, tag="opened"):
    """A new table. `Hello` with this `code` and `secret` takes the opener's seat."""

    code: str
    secret: Secret
    link: str | None = None
    """The link to hand out, if the server was told its public address."""


class Answer(Struct, frozen=True, tag="answer"):
    id: Number
    rejected: Rejected | None


class File(Struct, frozen=True, tag="file"):
    """The host's replay, sent directly after the update that ends a series."""

    text: str


class EarlierFile(Struct, frozen=True, tag="earlier_file"):
    """A series that ended while the guest was away, and that a rematch has followed."""

    seed: str
    text: str
    seat: int


class Pong(Struct, frozen=True, tag="pong"):
    """Answers a `Ping`."""


class Refused(Struct, frozen=True, tag="refused"):
    """The last message on a connection. With `retry`, the guest should connect again."""

    reason: str
    """A `NetErrorCode`, or one that a later release adds."""
    retry: bool
    text: str
    protocol: int = PROTOCOL


FromHost = Welcome | Opened | Lobby | Update | Answer | File | EarlierFile | Pong | Refused


class _Envelope(Struct):
    """As much of a message as every version of the protocol shares."""

    type: str
    protocol: int = PROTOCOL


_envelope = decoder(_Envelope).decode
_from_guest, _from_host = decoder(FromGuest).decode, decoder(FromHost).decode
_HOST_TYPES = {kind.__struct_config__.tag for kind in FromHost.__args__}


def _check_version(envelope: _Envelope, if_older: NetErrorCode, if_newer: NetErrorCode) -> None:
    if envelope.protocol != PROTOCOL:
        raise NetError(if_older if envelope.protocol < PROTOCOL else if_newer)


def read_guest(data: str | bytes) -> FromGuest:
    """A guest's message. Raises NetError, and nothing else."""
    try:
        _check_version(_envelope(data), NetErrorCode.GUEST_TOO_OLD, NetErrorCode.HOST_TOO_OLD)
        message: FromGuest = _from_guest(data)
    except DECODE_ERRORS as error:
        raise NetError(NetErrorCode.MALFORMED, str(error)) from None
    return message


def read_host(data: str | bytes) -> FromHost | None:
    """A host's message, or None for a type that a later release adds. Raises only NetError."""
    try:
        envelope = _envelope(data)
        _check_version(envelope, NetErrorCode.HOST_TOO_OLD, NetErrorCode.GUEST_TOO_OLD)
        message: FromHost | None = _from_host(data) if envelope.type in _HOST_TYPES else None
    except DECODE_ERRORS as error:
        raise NetError(NetErrorCode.GARBLED, str(error)) from None
    return message
