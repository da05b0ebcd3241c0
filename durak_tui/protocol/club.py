"""What a member's device asks a club, in a POST to `club`, and what it is answered."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from durak_tui.engine.rules import MAX_PLAYERS, Rules
from durak_tui.protocol.lobby import SEAT_COUNT, Chair, Name, Seconds, Secret, Stage

CLUB_PATH = "club"
Id = Annotated[int, Meta(ge=0, le=2**53)]
Code = Annotated[str, Meta(max_length=64)]
Label = Annotated[str, Meta(max_length=40)]
_Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
_Time = Annotated[float, Meta(ge=0, le=2**35)]


class Enrol(Struct, frozen=True, tag="enrol"):
    """Become a member. A closed club needs the `code` of an invitation."""

    name: Name
    device: Label = ""
    code: Code | None = None


class Peek(Struct, frozen=True, tag="peek"):
    """Ask what a link's code is for, without using it up."""

    code: Code


class SignIn(Struct, frozen=True, tag="sign_in"):
    code: Code
    device: Label = ""


class OpenReview(Struct, frozen=True, tag="review"):
    """Ask for the reviewed page of one's own `game`, or of one whose share `code` one has."""

    game: Id
    code: Code | None = None


class GetFront(Struct, frozen=True, tag="front"):
    """With `before`, the finished games are those that ended before that one."""

    before: Id | None = None


class GetStandings(Struct, frozen=True, tag="standings"):
    """The club's table, and one's own scores against others."""


class GetDevices(Struct, frozen=True, tag="devices"):
    """One's own."""


class AddDevice(Struct, frozen=True, tag="add_device"):
    """Ask for a code that signs one more device in."""


class SignOut(Struct, frozen=True, tag="sign_out"):
    """By default the device that asks."""

    device: Id | None = None


class Withdraw(Struct, frozen=True, tag="withdraw"):
    """Close a lobby that one has opened, or decline a challenge."""

    code: Code


class ShareGame(Struct, frozen=True, tag="share"):
    game: Id
    on: bool = True


class GetGame(Struct, frozen=True, tag="game"):
    """The replay of one's own `game`, or of one whose share `code` one has."""

    game: Id
    code: Code | None = None


class GetAllGames(Struct, frozen=True, tag="download"):
    """The answer is a ZIP file."""


class LeaveClub(Struct, frozen=True, tag="leave_club"):
    """For good. The name is taken out of every game."""


PublicCall = Enrol | Peek | SignIn | OpenReview | GetGame
MemberCall = (
    GetFront
    | GetStandings
    | GetDevices
    | AddDevice
    | SignOut
    | Withdraw
    | ShareGame
    | GetAllGames
    | LeaveClub
)


class Call(Struct, frozen=True, omit_defaults=True):
    ask: PublicCall | MemberCall
    member: Secret | None = None
    """The device's secret."""
    language: Label | None = None
    link: Annotated[str, Meta(max_length=300)] | None = None
    """Our own page's address. With it, the answer is also worded, in a field `page`."""


class SignedIn(Struct, frozen=True, tag="signed_in"):
    secret: Secret
    name: Name


class Peeked(Struct, frozen=True, tag="peeked"):
    kind: Literal["device", "invitation", "game"]
    name: Name | None = None
    """The member whom a `device` code signs in."""
    game: Id = 0


class ListedTable(Struct, frozen=True, kw_only=True):
    code: Code
    rules: Rules
    clock: Seconds | None
    chairs: Annotated[tuple[Chair | None, ...], SEAT_COUNT]
    stage: Stage
    you: _Seat | None = None
    yours: bool = False
    """Whether it is waiting for this member."""
    due: _Time | None = None
    """When the time is up for the first of those whom a slow game waits for."""
    challenged: Name | None = None
    may_withdraw: bool = False


class ArchivedGame(Struct, frozen=True, kw_only=True):
    id: Id
    ended: _Time
    rules: Rules
    chairs: Annotated[tuple[Chair, ...], SEAT_COUNT]
    score: Annotated[tuple[Id, ...], SEAT_COUNT]
    you: _Seat
    change: int | None
    """That of this member's rating, if the game was rated."""
    shared: bool


class FrontPage(Struct, frozen=True, kw_only=True, tag="front"):
    name: Name
    rating: int
    now: _Time
    tables: tuple[ListedTable, ...]
    """The member's own, the most urgent first."""
    open: tuple[ListedTable, ...]
    finished: tuple[ArchivedGame, ...]
    more: bool
    """Whether there are earlier games."""

    @property
    def to_move(self) -> list[ListedTable]:
        return [table for table in self.tables if table.yours]


class Ranked(Struct, frozen=True):
    place: int
    name: Name
    rating: int
    games: int
    you: bool


class Rival(Struct, frozen=True):
    name: Name
    wins: int
    draws: int
    losses: int


class Standings(Struct, frozen=True, tag="standings"):
    table: tuple[Ranked, ...]
    rivals: tuple[Rival, ...]


class Device(Struct, frozen=True):
    id: Id
    label: Label
    added: _Time
    this: bool


class DeviceList(Struct, frozen=True, tag="devices"):
    devices: tuple[Device, ...]


class LinkCode(Struct, frozen=True, tag="code"):
    """For a link that signs a device in, or that shows a game."""

    code: Code


class ReviewState(Struct, frozen=True, tag="review"):
    ahead: int
    """How many reviews come before it."""
    ticket: str | None = None
    """Once it is ready: as the cookie `ticket`, this opens `game/ID` for ten minutes."""


class GameFile(Struct, frozen=True, tag="game"):
    text: str


class Acknowledged(Struct, frozen=True, tag="done"):
    """It is on disk."""


ClubAnswer = (
    SignedIn
    | Peeked
    | FrontPage
    | Standings
    | DeviceList
    | LinkCode
    | ReviewState
    | GameFile
    | Acknowledged
)
