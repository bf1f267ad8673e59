"""Clubs: members, one lasting link, and seasons. Every command here needs `hello`."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType, field

from .bases import BaseAnswer, BaseCommand, Name
from .shapes import Level, Pace, Rules, doc
from .tournaments import Moment

MOST_MEMBERS, MOST_EVENINGS = 500, 100

ClubCode = Annotated[str, doc("From the club's link, in any letter case.")]
MemberId = Annotated[str, Meta(max_length=40), doc("An `id` from the club's `members`.")]
ClubTitle = Annotated[str, doc("As a player's name, but up to 80 characters.")]


class Meeting(Struct, frozen=True):
    """When a club meets."""

    start: Annotated[
        str,
        Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d$"),
        doc("The date and time in `zone`, as 2027-01-05T19:30; the first, if it is weekly."),
    ]
    zone: Annotated[str, Meta(max_length=64), doc("An IANA time zone.")]
    weekly: bool = False
    minutes: Annotated[int, Meta(ge=15, le=720)] = 120


class OpenClub(BaseCommand, tag="open_club", frozen=True):
    """Opens a club and follows it. The sender is its first member and organiser."""

    title: ClubTitle
    name: Name


class PeekClub(BaseCommand, tag="peek_club", frozen=True):
    """Asks what a club's link leads to, without joining. Answered by `club_door`."""

    club: ClubCode


class JoinClub(BaseCommand, tag="join_club", frozen=True):
    """Makes the sender a member, and follows the club. For a member it is the way back."""

    club: ClubCode
    name: Name


class LeaveClub(BaseCommand, tag="leave_club", frozen=True):
    """Ends the sender's membership of the club that they follow. Answered by `club_left`."""


class GoToClubTable(BaseCommand, tag="go_to_club_table", frozen=True):
    """Sits down or cuts in where the others are, or else opens a table that waits for them."""

    level: Annotated[Level, doc("For a table that has to be opened.")] = "normal"
    pace: Annotated[Pace, doc("Likewise.")] = "normal"
    rules: Annotated[Rules | None, doc("Likewise.")] = None


class AskSeason(BaseCommand, tag="season", frozen=True):
    """Asks for one of the club's seasons, whole. Answered by `season`."""

    number: Annotated[Annotated[int, Meta(ge=1, le=10**6)] | None, doc("By default this one.")] = (
        None
    )


class AskCalendar(BaseCommand, tag="club_calendar", frozen=True):
    """Asks for the club's meeting as a calendar file. Answered by `club_calendar`."""

    base: Annotated[str, Meta(pattern="^https?://[!-~]+$", max_length=300), doc("As in `invite`.")]


class AskClubInvite(BaseCommand, tag="club_invite", frozen=True):
    """Asks for the club's link. Answered by `invite`."""

    base: Annotated[str, Meta(pattern="^https?://[!-~]+$", max_length=300), doc("As in `invite`.")]


class AddMembers(BaseCommand, tag="add_members", frozen=True):
    """Adds members who have no device, all or none. Organiser only."""

    names: Annotated[list[Name], Meta(min_length=1)]


class ConfigureClub(BaseCommand, tag="configure_club", frozen=True):
    """Changes what it names. Organiser only."""

    best: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_EVENINGS)] | UnsetType | None,
        doc("How many evenings count to the season; null for all."),
    ] = UNSET
    title: ClubTitle | None = None
    approval: Annotated[bool | None, doc("Newcomers wait for an organiser's word.")] = None
    meeting: Annotated[Meeting | UnsetType | None, doc("Null for none.")] = UNSET


class ChangeLink(BaseCommand, tag="change_link", frozen=True):
    """Voids the club's link for newcomers, and makes another. Organiser only."""


class AdmitMember(BaseCommand, tag="admit_member", frozen=True):
    """Answers somebody who waits to join, or lets a former member back. Organiser only."""

    member: MemberId
    agree: bool = True


class RemoveMember(BaseCommand, tag="remove_member", frozen=True):
    """Takes a member out, and keeps them out until they are admitted. Organiser only."""

    member: MemberId


class ChangeMember(BaseCommand, tag="change_member", frozen=True):
    """Renames a member, or says whether they organise. Organiser only."""

    member: MemberId
    name: Name | None = None
    organiser: bool | None = None


class MatchMember(BaseCommand, tag="match_member", frozen=True):
    """Says that a member who was typed in is one who has a device. Organiser only."""

    member: Annotated[MemberId, doc("The one who was typed in.")]
    device: Annotated[MemberId, doc("The one who gets their scores.")]


class EndSeason(BaseCommand, tag="end_season", frozen=True):
    """Ends the season, which stays on record, and begins the next. Organiser only."""

    number: Annotated[int | None, doc("If given, a repeat can't end the next one too.")] = None


class TakeOverDrive(BaseCommand, tag="take_over_drive", frozen=True):
    """Makes the sender the organiser of one of the club's drives. Organiser only."""

    tournament: str


ClubCommand = (
    OpenClub
    | PeekClub
    | JoinClub
    | LeaveClub
    | GoToClubTable
    | AskSeason
    | AskCalendar
    | AskClubInvite
    | AddMembers
    | ConfigureClub
    | ChangeLink
    | AdmitMember
    | RemoveMember
    | ChangeMember
    | MatchMember
    | EndSeason
    | TakeOverDrive
)


class Member(Struct, frozen=True, omit_defaults=True):
    """Somebody on a club's list."""

    id: str
    name: str
    here: Annotated[bool, doc("They follow the club now.")]
    organiser: bool
    typed: Annotated[bool, doc("They were typed in, and have no device.")] = False
    portrait: str | None = None


class SeasonRow(Struct, frozen=True):
    """One member's place in a season. The rows come best first."""

    member: str
    evenings: Annotated[int, doc("All that they played.")]
    total: Annotated[float, doc("Their tricks on the evenings that count.")]
    place: int


class TableTally(Struct, frozen=True):
    """A member's rubbers, or games, at the club's tables in a season."""

    member: str
    played: int
    won: int


class Evening(Struct, frozen=True):
    """One of a club's drives that has finished."""

    tournament: str
    title: str | None
    at: Moment
    scores: Annotated[dict[str, float], doc("By member.")]


class ClubTable(Struct, frozen=True):
    """One of a club's tables that somebody is at."""

    table: str
    names: Annotated[list[str], doc("Of those who are there now.")]
    room: Annotated[str, doc("seat, cut_in or none; an open set.")]


class ClubDrive(Struct, frozen=True):
    """One of a club's drives that has not finished."""

    tournament: str
    title: str | None
    at: Annotated[int, doc("When it was opened, in Unix time.")]


class Club(BaseAnswer, tag="club", frozen=True):
    """A club as this follower may see it. It comes again, whole, after any change."""

    code: Annotated[str, doc("That of its link now.")]
    title: str
    you: Annotated[str | None, doc("The receiver's id; null while they wait to be admitted.")]
    members: list[Member]
    season: list[SeasonRow]
    season_number: int = 1
    evenings: Annotated[int, doc("How many this season has had.")] = 0
    best: int | None = None
    approval: bool = False
    meeting: Meeting | None = None
    next_meeting: Annotated[int | None, doc("Its start in Unix time, until it has ended.")] = None
    tables: list[ClubTable] = field(default_factory=list)
    drives: list[ClubDrive] = field(default_factory=list)
    newcomers: Annotated[list[str], doc("Ids of those who joined since the last visit.")] = field(
        default_factory=list
    )
    asking: Annotated[list[Member], doc("For organisers.")] = field(default_factory=list)
    removed: Annotated[list[Member], doc("For organisers.")] = field(default_factory=list)


class ClubDoor(BaseAnswer, tag="club_door", frozen=True):
    """Answers `peek_club`."""

    title: str
    status: Annotated[str | None, doc("The sender's: member, asking or removed; an open set.")]


class ClubLeft(BaseAnswer, tag="club_left", frozen=True):
    """The connection follows no club now."""

    reason: Annotated[str, doc("left, removed, declined or club_gone; an open set.")]


class Season(BaseAnswer, tag="season", frozen=True):
    """Answers `season`."""

    number: int
    best: int | None
    ended_at: Annotated[int | None, doc("In Unix time; null for the one in play.")]
    names: Annotated[dict[str, str], doc("By member.")]
    rows: list[SeasonRow]
    evenings: list[Evening]
    tallies: list[TableTally]


class ClubCalendar(BaseAnswer, tag="club_calendar", frozen=True):
    """Answers `club_calendar`."""

    text: Annotated[str, doc("In iCalendar format, to be saved as an .ics file.")]


class MyClub(Struct, frozen=True):
    """A club of which the player is a member."""

    code: str
    title: str
    organiser: bool
    next_meeting: int | None
    newcomers: Annotated[list[str], doc("The last three to join since their last visit.")]
    asking: Annotated[int, doc("For an organiser: how many wait to be admitted.")]
    places: Annotated[list[str], doc("The codes of its latest tables and drives.")]


ClubAnswer = Club | ClubDoor | ClubLeft | Season | ClubCalendar
