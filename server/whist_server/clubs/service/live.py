"""A club in memory: its log, its followers on this node, and what each is told."""

import asyncio
from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from whist_protocol import clubs as c
from whist_protocol.shapes import Human

from ...clock import Clock
from ...refusal import Refusal
from ...replica import Replica
from ...session.caller import Caller
from ...store.interface import Saved, Store, Write
from ...tables.decide.cutting_in import MOST_WAITING
from ...tables.service.room import Room
from ...tables.service.tables import Rooms
from ...tables.state import Table
from .. import log, meetings
from ..decide import seasons
from ..decide.members import unknown_club
from ..state import Club, Entry, Member, Season

_BETWEEN_TELLINGS = 0.2


class ClubFollower:
    """It lasts while the connection goes to tables and drives."""

    is_exclusive = False

    def __init__(self, caller: Caller, live: "LiveClub", member: Member, player: str) -> None:
        self.caller, self.live, self.member, self.player = caller, live, member.id, player
        self.seen = member.seen if member.status == "member" else None
        """Those who joined after this are news, for as long as the connection follows."""
        self.last: c.Club | None = None

    def end(self, reason: str | None = None) -> None:
        """Being signed out is news enough."""
        self.caller.detach(self)
        self.live.drop(self)

    def dismiss(self, reason: str) -> None:
        self.end()
        self.caller.send(c.ClubLeft(reason))

    async def renew(self) -> None:
        """Following needs no token."""


class LiveClub(Replica[Club, Entry]):
    def __init__(self, store: Store, clock: Clock, rooms: Rooms, code: str) -> None:
        super().__init__(log.CLUB, code, store, clock)
        self._rooms = rooms
        self.followers: dict[ClubFollower, None] = {}
        self._held: dict[str, Room] = {}
        self._season: tuple[tuple[int, int], Season] | None = None
        self._telling: asyncio.Task[None] | None = None
        self._has_news = False

    @property
    def club(self) -> Club:
        if self.state is None:
            raise unknown_club()
        return self.state

    async def season(self) -> Season:
        """The one in play."""
        version = (self.club.season, self.club.score_changes)
        if self._season is None or self._season[0] != version:
            self._season = version, await log.read_season(self._store, self.code, version[0])
        return self._season[1]

    async def change_season(
        self, which: Callable[[Club], int], move: Callable[[Club, int, Season], Entry | None]
    ) -> None:
        """A season is read, and then written only if none has been written meanwhile."""
        overtaken = True

        def decide(club: Club) -> Entry | None:
            nonlocal overtaken
            overtaken = (club.score_changes, which(club)) != (changes, number)
            return None if overtaken else move(club, number, season)

        while overtaken:
            club = await self.fresh()
            changes, number = club.score_changes, which(club)
            season = await log.read_season(self._store, self.code, number)
            await self.ask(decide)

    # Followers

    def add(self, follower: ClubFollower) -> None:
        self.hold()
        self.followers[follower] = None
        self._announce()

    def drop(self, follower: ClubFollower) -> None:
        if follower in self.followers:
            del self.followers[follower]
            self._announce()
            self.release()

    async def answer_for(self, follower: ClubFollower) -> c.Club:
        follower.last = self._seen_by(follower, await self._seen_by_all())
        return follower.last

    def tell_soon(self) -> None:
        self._has_news = True
        if self.followers and not self._telling:
            self.hold()
            self._telling = asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        while self._has_news and self.followers:
            await asyncio.sleep(_BETWEEN_TELLINGS)
            self._has_news = False
            try:
                common = await self._seen_by_all()
            except Refusal:  # the store is down, so this comes round again
                self._has_news = True
                continue
            for follower in list(self.followers):
                if follower.last and follower.last != (news := self._seen_by(follower, common)):
                    follower.last = news
                    follower.caller.send(news)
        self._telling = None
        self.release()

    async def _seen_by_all(self) -> c.Club:
        season, club = await self.season(), self.club
        shown, settings = seasons.shown(club, club.season, season), club.settings
        at_tables = [
            _club_table(code, room.state) for code, room in self._held.items() if room.state
        ]
        return c.Club(
            self.code + settings.link,
            settings.title,
            None,
            self._listed(club.with_status("member")),
            shown.rows,
            club.season,
            len(shown.evenings),
            settings.best,
            settings.approval,
            settings.meeting,
            meetings.next_start(settings.meeting, self.clock.wall()),
            [each for each in at_tables if each.names],
            list(club.drives.values()),
            asking=self._listed(club.with_status("asking")),
            removed=self._listed(club.with_status("removed")),
        )

    def _seen_by(self, follower: ClubFollower, common: c.Club) -> c.Club:
        club, own = self.club, self.club.members[follower.member]
        if own.status != "member":
            return c.Club(self.code, common.title, None, [], [])
        seen = own.seen if follower.seen is None else follower.seen
        newcomers = [each.id for each in club.with_status("member") if each.joined > seen]
        mine = replace(common, you=own.id, newcomers=[each for each in newcomers if each != own.id])
        return mine if own.organiser else replace(mine, asking=[], removed=[])

    def _listed(self, members: list[Member]) -> list[c.Member]:
        here = self.log.connected
        return [
            c.Member(m.id, m.name, m.id in here, m.organiser, not m.player, m.portrait)
            for m in members
        ]

    def _announce(self) -> None:
        if self.is_open:
            self.log.announce(Counter(follower.member for follower in self.followers))
        self._hold_tables()
        self.tell_soon()

    def _hold_tables(self) -> None:
        """While anybody follows, this node hears of all that happens at them, on any node."""
        wanted = self.state.tables if self.state and self.followers else {}
        for code, room in list(self._held.items()):
            if code not in wanted or self._rooms.awake.get(code) is not room:  # it failed to open
                self._held.pop(code).release()
        for code in [each for each in wanted if each not in self._held]:
            self._held[code] = self._rooms[code]
            self._held[code].hold()

    # What follows from the log

    def write_for(self, state: Club, entry: Entry, snapshot_due: bool) -> Write:
        return log.write_for(state, entry, snapshot_due)

    def changed(self, entry: Entry | None) -> None:
        for follower in list(self.followers):
            member = self.state and self.state.members.get(follower.member)
            if not member:
                follower.dismiss("club_gone")
            elif member.status == "removed":
                follower.dismiss("removed")
            elif member.status == "left":
                follower.dismiss("left" if follower.last and follower.last.you else "declined")
        self._hold_tables()
        self.tell_soon()

    def replaced(self, saved: Saved | None) -> None:
        self._season = None
        self.changed(None)

    def presence_changed(self) -> None:
        self.tell_soon()

    def stop(self) -> None:
        super().stop()
        if self._telling:
            self._telling.cancel()


def _club_table(code: str, table: Table) -> c.ClubTable:
    public = table.public
    players = [
        *(public.seats[seat] for seat in table.occupants),
        *(w.player for w in public.waiting),
    ]
    names = [each.name for each in players if type(each) is Human and each.status == "present"]
    return c.ClubTable(code, names, room_at(table))


def room_at(table: Table) -> str:
    if table.public.settings.locked or len(table.waiting) >= MOST_WAITING:
        return "none"
    return "seat" if len(table.occupants) < 4 else "cut_in"
