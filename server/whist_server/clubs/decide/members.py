"""Who is in a club, who runs it, and every command that changes that."""

from collections.abc import Callable, Collection
from typing import assert_never

from msgspec import UNSET
from msgspec.structs import replace

from whist_protocol import clubs as c
from whist_protocol.shapes import ERASED_NAME

from ...refusal import Refusal, not_allowed
from ..state import Club, Entry, Member, Settings

OrganisersCommand = (
    c.AddMembers
    | c.ConfigureClub
    | c.ChangeLink
    | c.AdmitMember
    | c.RemoveMember
    | c.ChangeMember
    | c.MatchMember
)
# Those who have gone stay on the list, so comings and goings need a bound of their own.
_MOST_EVER = 4 * c.MOST_MEMBERS


def unknown_club() -> Refusal:
    return Refusal("unknown_table", "There is no such club. Ask a member for its link.")


def was_removed() -> Refusal:
    message = "An organiser has taken you out of this club."
    return Refusal("not_allowed", message, "removed", detail="club")


def require_link(club: Club, player: str, link: str) -> Member | None:
    """A link that has been changed still leads those who came by it to the club."""
    known = club.member_for(player)
    if link != club.settings.link and (known is None or known.status == "left"):
        raise unknown_club()
    return known


def require_member(club: Club, player: str | None) -> Member:
    if (member := club.member_for(player)) and member.status == "member":
        return member
    raise not_allowed("members_only", "That is for the club's members.")


def require_organiser(club: Club | None, player: str) -> Member:
    if club and (member := club.member_for(player)) and member.organiser:
        return member
    raise Refusal("not_host", "Only one of the club's organisers can do that.")


def found(club: Club, player: str, name: str) -> Entry:
    if club.members:  # the code that was drawn is another club's
        raise Refusal("unavailable", "The club could not be opened. Try again.", "busy")
    return Entry(members=[Member("m1", name, player, organiser=True, joined=1, seen=1)])


def join(club: Club, player: str, name: str, link: str) -> Entry | None:
    known = require_link(club, player, link)
    if known and known.status == "removed":
        raise was_removed()
    if known and known.status != "left":
        return None
    _require_room(club, 1)
    member = replace(known, name=name) if known else Member(_new_id(club), name, player)
    if club.settings.approval:
        return Entry(members=[replace(member, status="asking")])
    return _with_an_organiser(club, [_admitted(club, member)])


def has_come(club: Club, player: str, joins: int, portrait: str | None) -> Entry | None:
    member = club.member_for(player)
    now = member and replace(member, seen=max(member.seen, joins), portrait=portrait)
    return Entry(members=[now]) if now and now != member else None


def leave(club: Club, player: str) -> Entry | None:
    member = club.member_for(player)
    if member is None or member.status not in ("member", "asking"):
        return None
    return _with_an_organiser(club, [replace(member, status="left", organiser=False)])


def lose_devices(club: Club, remain: Collection[str], asked: Collection[str]) -> Entry | None:
    """A player is kept for less long than a club. Their scores wait to be matched again."""
    lost = [m for m in club.with_status("member") if m.player in asked and m.player not in remain]
    typed = [replace(each, player=None, organiser=False) for each in lost]
    return _with_an_organiser(club, typed) if typed else None


def rename(club: Club, player: str, name: str) -> Entry | None:
    member = club.member_for(player)
    return Entry(members=[replace(member, name=name)]) if member and member.name != name else None


def own_entries(club: Club, player: str) -> list[Member]:
    """With those who were typed in, and then matched to them."""
    own = club.member_for(player)
    return [each for each in club.members.values() if own and own.id in (each.id, each.same_as)]


def erase(club: Club, player: str) -> Entry | None:
    gone = [
        Member(each.id, ERASED_NAME, status="left", joined=each.joined, same_as=each.same_as)
        for each in own_entries(club, player)
    ]
    return replace(_with_an_organiser(club, gone), erased=True) if gone else None


def decide(
    club: Club, player: str, command: OrganisersCommand, new_link: Callable[[], str]
) -> Entry | None:
    require_organiser(club, player)
    match command:
        case c.AddMembers():
            _require_room(club, len(command.names))
            names = enumerate(command.names)
            return Entry(members=[Member(_new_id(club, n), name) for n, name in names])
        case c.ConfigureClub():
            return Entry(settings=_configured(club.settings, command))
        case c.ChangeLink():
            return Entry(settings=replace(club.settings, link=new_link()))
        case c.AdmitMember():
            return _admit(club, find(club, command.member), agree=command.agree)
        case c.RemoveMember():
            gone = replace(find(club, command.member), status="removed", organiser=False)
            if gone.player == player:
                raise not_allowed("remove_self", "To give up your own place, leave the club.")
            return Entry(members=[gone])
        case c.ChangeMember():
            return _change(club, find(club, command.member), command)
        case c.MatchMember():
            typed, device = find(club, command.member), find(club, command.device)
            if typed.player or not device.player or {typed.status, device.status} != {"member"}:
                message = "A member who was typed in can be matched only to one with a device."
                raise not_allowed("bad_match", message)
            own = [each for each in club.members.values() if typed.id in (each.id, each.same_as)]
            return Entry(members=[replace(m, status="matched", same_as=device.id) for m in own])
        case _:
            assert_never(command)


def _configured(old: Settings, command: c.ConfigureClub) -> Settings:
    return replace(
        old,
        title=command.title or old.title,
        best=old.best if command.best is UNSET else command.best,
        approval=old.approval if command.approval is None else command.approval,
        meeting=old.meeting if command.meeting is UNSET else command.meeting,
    )


def _admit(club: Club, member: Member, *, agree: bool) -> Entry | None:
    if not agree:
        return (
            Entry(members=[replace(member, status="left")]) if member.status == "asking" else None
        )
    if member.status == "removed":
        _require_room(club, 1)
    elif member.status != "asking":
        return None
    return Entry(members=[_admitted(club, member)])


def _change(club: Club, member: Member, command: c.ChangeMember) -> Entry:
    organiser = member.organiser if command.organiser is None else command.organiser
    if organiser and not (member.player and member.status == "member"):
        raise not_allowed("no_device", "An organiser must be a member with a device.")
    others = [each for each in club.with_status("member") if each.organiser and each != member]
    if member.organiser and not organiser and not others:
        raise not_allowed("last_organiser", "Make somebody else an organiser first.")
    return Entry(members=[replace(member, name=command.name or member.name, organiser=organiser)])


def _admitted(club: Club, member: Member) -> Member:
    return replace(member, status="member", joined=club.joins + 1, seen=club.joins + 1)


def _with_an_organiser(club: Club, changed: list[Member]) -> Entry:
    """If none is left, the longest-standing member with a device inherits the club."""
    after = club.members | {member.id: member for member in changed}
    able = [each for each in after.values() if each.status == "member" and each.player]
    if able and not any(each.organiser for each in able):
        changed = [*changed, replace(min(able, key=lambda each: each.joined), organiser=True)]
    return Entry(members=changed)


def find(club: Club, member: str) -> Member:
    if (each := club.members.get(member)) and each.status not in ("left", "matched"):
        return each
    raise no_such_member()


def no_such_member() -> Refusal:
    return not_allowed("no_such_member", "There is no such person in this club.")


def _new_id(club: Club, earlier: int = 0) -> str:
    return f"m{len(club.members) + earlier + 1}"


def _require_room(club: Club, more: int) -> None:
    count = len(club.with_status("member")) + len(club.with_status("asking"))
    if count + more > c.MOST_MEMBERS:
        message = f"A club holds {c.MOST_MEMBERS} members, and this one has {count}."
        raise Refusal("table_full", message, "club_full")
    if len(club.members) + more > _MOST_EVER:
        raise not_allowed("too_many_changes", "Too many have come and gone in this club.")
