"""Opening a club, joining it, running it, and asking about it."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from whist_protocol import clubs as c
from whist_protocol.answers import Invite

from ... import codes, kinds
from ...config import Config
from ...names import read_name, read_title
from ...players.service.players import Players
from ...rates import TOO_FAST
from ...refusal import Refusal, not_allowed
from ...session.caller import Caller, Handlers
from ...session.invites import SiteUrls, invite
from ...session.limits import TOO_MANY_TOURNAMENTS
from ...store.interface import Store
from .. import log, meetings
from ..decide import members, seasons
from ..decide.members import OrganisersCommand
from ..service.clubs import Clubs
from ..service.live import ClubFollower, LiveClub
from ..state import Club, Entry, Season, Settings

_LINK_LENGTH = 10
_SEASON_COST = 5


class Membership:
    def __init__(
        self, store: Store, clubs: Clubs, players: Players, urls: SiteUrls, config: Config
    ) -> None:
        self._store, self._clubs, self._players = store, clubs, players
        self._urls, self._config = urls, config
        self.handlers: Handlers = {
            **dict.fromkeys(get_args(OrganisersCommand), self._run),
            c.OpenClub: self._open,
            c.PeekClub: self._peek,
            c.JoinClub: self._join,
            c.LeaveClub: self._leave,
            c.EndSeason: self._end_season,
            c.AskSeason: self._season,
            c.AskCalendar: self._calendar,
            c.AskClubInvite: self._invite,
        }

    async def _open(self, caller: Caller, command: c.OpenClub) -> c.Club:
        player, code, logs = await caller.require_player(), codes.new_code(), self._clubs.logs
        title, name = read_title(command.title) or read_name(""), read_name(command.name)
        caller.address.tournaments.take(TOO_MANY_TOURNAMENTS, "too_many_tournaments")
        async with logs.space_for_one(self._config.max_clubs):
            await self._players.will_mention(player, kinds.CLUB, code)
            with logs.held(code) as live:
                await live.ask(
                    partial(members.found, player=player, name=name), Club(Settings(title))
                )
                return await self._follow(caller, live)

    async def _peek(self, caller: Caller, command: c.PeekClub) -> c.ClubDoor:
        player = await caller.require_player()
        code, link = await self._find(caller, player, command.club)
        caller.address.questions.take(TOO_FAST)
        if (club := await self._clubs.logs.look_at(code)) is None:
            raise members.unknown_club()
        known = members.require_link(club, player, link)
        return c.ClubDoor(
            club.settings.title, known.status if known and known.status != "left" else None
        )

    async def _join(self, caller: Caller, command: c.JoinClub) -> c.Club:
        player, name = await caller.require_player(), read_name(command.name)
        code, link = await self._find(caller, player, command.club)
        with self._clubs.logs.held(code) as live:
            if members.join(await live.fresh(), player, name, link):
                caller.address.entries.take(TOO_MANY_TOURNAMENTS, "too_many_tournaments")
                await self._players.will_mention(player, kinds.CLUB, code)
                await live.ask(partial(members.join, player=player, name=name, link=link))
            await self._replace_lost_organisers(live)
            return await self._follow(caller, live)

    async def _replace_lost_organisers(self, live: LiveClub) -> None:
        able = {m.player: m.organiser for m in live.club.with_status("member") if m.player}
        if not await self._store.existing(kinds.PLAYER, [each for each in able if able[each]]):
            remain = await self._store.existing(kinds.PLAYER, list(able))
            await live.ask(partial(members.lose_devices, remain=remain, asked=able))

    async def _leave(self, caller: Caller, _: c.LeaveClub) -> c.ClubLeft:
        follower = await following(caller)
        with self._clubs.logs.held(follower.live.code) as live:
            follower.end()
            await live.ask(partial(members.leave, player=follower.player))
        return c.ClubLeft("left")

    async def _run(self, caller: Caller, command: OrganisersCommand) -> c.Club:
        follower = await organising(caller)
        caller.address.questions.take(TOO_FAST)
        new_link = partial(codes.new_code, _LINK_LENGTH)
        move = partial(members.decide, player=follower.player, command=_read(command))
        club = await follower.live.ask(partial(move, new_link=new_link))
        if isinstance(command, c.RemoveMember) and (gone := club.members[command.member].player):
            await self._clubs.shut_out(follower.live, gone, club.members[follower.member])
        return await follower.live.answer_for(follower)

    async def _end_season(self, caller: Caller, command: c.EndSeason) -> c.Club:
        follower = await organising(caller)
        caller.address.questions.take(TOO_FAST, tokens=_SEASON_COST)

        def end(club: Club, number: int, season: Season) -> Entry | None:
            members.require_organiser(club, follower.player)
            if command.number not in (None, number):
                return None
            ended = seasons.ended(club, season, int(live.clock.wall()))
            return log.with_season(Entry(season=number + 1), number, ended)

        await (live := follower.live).change_season(lambda club: club.season, end)
        return await live.answer_for(follower)

    async def _season(self, caller: Caller, command: c.AskSeason) -> c.Season:
        live = await member_of(caller)
        caller.address.questions.take(TOO_FAST, tokens=_SEASON_COST)
        if (number := command.number or live.club.season) > live.club.season:
            raise not_allowed("no_such_season", f"This club has had no season {number}.")
        season = await log.read_season(self._store, live.code, number)
        return seasons.shown(await live.fresh(), number, season)

    async def _invite(self, caller: Caller, command: c.AskClubInvite | c.AskCalendar) -> Invite:
        live = await member_of(caller)
        path = f"club/{live.code}{live.club.settings.link}"
        return invite(caller, path, command.base, self._urls)

    async def _calendar(self, caller: Caller, command: c.AskCalendar) -> c.ClubCalendar:
        url, live = (await self._invite(caller, command)).url, await member_of(caller)
        title, meeting = live.club.settings.title, live.club.settings.meeting
        if meeting is None:
            raise not_allowed("no_meeting", "This club has set no time to meet.")
        uid = codes.hash_of(f"meeting/{live.code}")
        return c.ClubCalendar(meetings.calendar_file(title, meeting, uid, url, live.clock.wall()))

    async def _follow(self, caller: Caller, live: LiveClub) -> c.Club:
        player, joins = caller.require_login().key.player, live.club.joins
        portrait = (await self._players.logs[player].fresh()).portrait
        caller.require_login()  # the key may have been voided meanwhile
        member = live.club.member_for(player)
        if member is None or member.status not in ("member", "asking"):
            raise members.was_removed()
        follower, old = ClubFollower(caller, live, member, player), caller.get(ClubFollower)
        live.add(follower)
        if old:
            old.end()
        caller.attached[ClubFollower] = follower
        await live.ask(partial(members.has_come, player=player, joins=joins, portrait=portrait))
        return await live.answer_for(follower)

    async def _find(self, caller: Caller, player: str, typed: str) -> tuple[str, str]:
        code, link = read_club_code(typed)
        try:
            caller.address.check_guesses()
        except Refusal:  # the way back stays open, whatever others behind the router have guessed
            if (kinds.CLUB.name, code) not in (await self._players.logs[player].fresh()).mentions:
                raise
        return code, link


def read_club_code(typed: str) -> tuple[str, str]:
    """The code of the club's log, and what a change of link has added to it."""
    whole = codes.normalise(typed)
    if code := codes.read_code(whole[: codes.LENGTH]):
        return code, whole[codes.LENGTH :]
    raise members.unknown_club()


async def following(caller: Caller) -> ClubFollower:
    await caller.require_player()
    if follower := caller.get(ClubFollower):
        await follower.live.fresh()
    if follower := caller.get(ClubFollower):
        return follower
    raise not_allowed("no_club", "You need to follow a club first.")


async def member_of(caller: Caller) -> LiveClub:
    follower = await following(caller)
    members.require_member(follower.live.club, follower.player)
    return follower.live


async def organising(caller: Caller) -> ClubFollower:
    player, follower = await caller.require_player(), caller.get(ClubFollower)
    members.require_organiser(await follower.live.fresh() if follower else None, player)
    return await following(caller)


def _read(command: OrganisersCommand) -> OrganisersCommand:
    match command:
        case c.AddMembers():
            return replace(command, names=[read_name(name) for name in command.names])
        case c.ChangeMember(name=str(name)):
            return replace(command, name=read_name(name))
        case c.ConfigureClub():
            if isinstance(command.meeting, c.Meeting):
                meetings.first_start(command.meeting)
            return replace(command, title=read_title(command.title))
    return command
