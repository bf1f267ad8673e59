"""A node's clubs, and what they hear from tables, drives and players."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from whist_protocol.cards import side_of
from whist_protocol.clubs import ClubDrive, Evening, MyClub
from whist_protocol.players import Me

from ... import kinds
from ...clock import Clock
from ...drives.decide import erasing
from ...drives.service.director import DriveDirector
from ...drives.state import Drive, DriveEntry
from ...engine.games import game_of
from ...players.service.players import Players
from ...players.state.player import Player
from ...refusal import unless
from ...replica import Registry
from ...store.interface import Store
from ...tables.decide import seating
from ...tables.service.tables import DealEnded, Rooms
from ...tables.state import Table
from ...tournaments.service import Tournaments
from .. import log, meetings
from ..decide import members, seasons
from ..state import Club, Entry, Member, Season
from .live import LiveClub

_NEWCOMERS_NAMED = 3


class Clubs:
    def __init__(
        self, store: Store, clock: Clock, rooms: Rooms, players: Players, tournaments: Tournaments
    ) -> None:
        self._players = players
        self._store, self._clock, self._rooms, self._tournaments = store, clock, rooms, tournaments
        self.logs = Registry[Club, LiveClub](
            log.CLUB, store, clock, partial(LiveClub, store, clock, rooms)
        )

    # What tables tell and ask

    def table_changed(self, table: Table) -> None:
        if live := self.logs.awake.get(table.club or ""):
            live.tell_soon()

    async def is_member(self, code: str, table: Table, player: str) -> bool:
        """Somebody who was removed can't come by a token, or as a guest, either."""
        member = None
        with unless("unknown_table"), self.logs.held(table.club or "") as live:
            member = (await live.fresh()).member_for(player)
            if member and member.status == "member" and code not in live.club.tables:
                # An old table is being taken up again, and the others should find it.
                await live.ask(lambda club: Entry(tables=club.tables | {code: self._clock.age()}))
        if member and member.status == "removed":
            await self._rooms.step(code, partial(seating.give_up, player=player))
            raise members.was_removed()
        return bool(member and member.status == "member")

    async def deal_ended(self, ended: DealEnded) -> None:
        deal, number = ended.deal, ended.deal.score.number
        win = deal.rubber if game_of(deal.settings).rubbers else deal.score.game
        if not (ended.table.club and win):
            return

        def count(club: Club, current: int, season: Season) -> Entry | None:
            if club.counted.get(ended.code, 0) >= number:
                return None
            seated = {seat: club.member_for(player) for seat, player in deal.player_ids.items()}
            won = {
                member.id: side_of(seat) == win.side
                for seat, member in seated.items()
                if member and member.status == "member"
            }
            entry = Entry(counted=(ended.code, number))
            return log.with_season(entry, current, seasons.with_rubber(season, won))

        with unless("unknown_table", "table_damaged"), self.logs.held(ended.table.club) as live:
            await live.change_season(lambda club: club.season, count)

    async def shut_out(self, live: LiveClub, player: str, by: Member) -> None:
        """One who was removed gives up their seats, and the drives that fill the season."""
        if (state := await self._players.logs.read(player)) is None:
            return
        for code in list(state.seats):
            with unless("table_damaged"):
                if (table := await self._rooms.read(code)) and table.club == live.code:
                    await self._rooms.step(code, partial(seating.give_up, player=player))
        for kind, code in list(state.mentions):
            if kind == kinds.TOURNAMENT.name and code in (*live.club.drives, *live.club.evenings):
                with unless("unknown_table", "table_damaged"):
                    drive = await self._tournaments.logs.read(code)
                    if isinstance(drive, Drive) and drive.organiser == player:
                        await self.hand_over(code, by)

    async def hand_over(self, drive: str, heir: Member) -> None:
        assert heir.player is not None
        entry = DriveEntry(organiser=(heir.player, heir.name))
        await self._players.will_mention(heir.player, kinds.TOURNAMENT, drive)
        await self._tournaments.logs[drive].ask(lambda _: entry)

    # What drives tell

    async def drive_settled(self, code: str, director: DriveDirector) -> None:
        """An evening counts to the season in which it first finished, however late a correction."""
        drive, version = director.drive, director.drive.changes
        if not drive.club:
            return
        over, title, now = drive.phase == "finished", drive.conditions.title, self._clock.wall()
        scores = director.view.scores() if over else {}
        at = drive.ended_at or int(now)

        def count(club: Club, number: int, season: Season) -> Entry | None:
            listed = club.drives.get(code) or ClubDrive(code, title, int(now))
            wanted = None if over else replace(listed, title=title)
            entry = Entry(drives={} if wanted == club.drives.get(code) else {code: wanted})
            if not over and code not in club.evenings:
                return entry if entry.drives else None
            found = seasons.scores_of_erased(club, season, code) | _by_member(club, drive, scores)
            evening = Evening(code, title, at, found) if any(scores.values()) else None
            after = seasons.with_evening(season, code, version, evening)
            entry = replace(entry, evening=(code, number))
            return None if after is season else log.with_season(entry, number, after)

        with unless("unknown_table", "table_damaged"), self.logs.held(drive.club) as live:
            await live.change_season(lambda club: club.evenings.get(code, club.season), count)

    # What players tell and ask

    async def add_to_me(self, player_id: str, player: Player, me: Me) -> Me:
        mine = []
        for code in [code for kind, code in reversed(player.mentions) if kind == kinds.CLUB.name]:
            with unless("table_damaged"):
                club = await self.logs.look_at(code)
                if club and (own := club.member_for(player_id)) and own.status == "member":
                    new = [
                        each.name for each in club.with_status("member") if each.joined > own.seen
                    ]
                    settings, asking = club.settings, club.with_status("asking")
                    mine.append(
                        MyClub(
                            code + settings.link,
                            settings.title,
                            own.organiser,
                            meetings.next_start(settings.meeting, self._clock.wall()),
                            new[-_NEWCOMERS_NAMED:],
                            len(asking) if own.organiser else 0,
                            [*club.tables, *club.drives, *list(club.evenings)[-1:]],
                        )
                    )
        return replace(me, clubs=mine)

    async def still_mention(self, codes: Sequence[str], player: str) -> set[str]:
        return await self._store.existing(kinds.CLUB, codes)

    async def rename(self, code: str, player: str, name: str) -> None:
        await self._tell(code, partial(members.rename, player=player, name=name))

    async def void_tokens(self, code: str, player: str, key_version: int) -> None:
        """A club gives none."""

    async def erase(self, code: str, player: str) -> None:
        """In the hall a member plays under an entry that only the club knows to be theirs."""
        with unless("unknown_table", "table_damaged"):
            club = await self.logs[code].fresh()
            own = {each.id for each in members.own_entries(club, player)}
            for each in [*club.drives, *club.evenings] if own else ():
                drive = await self._tournaments.logs.read(each)
                if isinstance(drive, Drive) and own & set(drive.members.values()):
                    forget = partial(erasing.forget_members, members=own)
                    await self._tournaments.logs[each].ask(forget)
        await self._tell(code, partial(members.erase, player=player))

    async def _tell(self, code: str, move: Callable[[Club], Entry | None]) -> None:
        with unless("unknown_table", "table_damaged"):
            await self.logs[code].ask(move)


def _by_member(club: Club, drive: Drive, scores: dict[str, float]) -> dict[str, float]:
    """A guest plays, and is not in it. Entries that were merged have one score between them."""
    own = {member.player: member.id for member in club.members.values() if member.player}
    members_of: dict[str, str] = {}
    for entrant in drive.entrants.values():
        if member := drive.members.get(entrant.id) or own.get(entrant.player or ""):
            members_of.setdefault(drive.person(entrant).id, member)
    found: dict[str, float] = {}
    for who, member in members_of.items():
        if who in scores:
            found[member] = found.get(member, 0) + scores[who]
    return found
