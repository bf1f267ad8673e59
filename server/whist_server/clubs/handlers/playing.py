"""Going to a club's tables, and running its drives."""

from functools import partial

from msgspec.structs import replace

from whist_protocol import clubs as c
from whist_protocol import tournament_commands as t
from whist_protocol.commands import Create
from whist_protocol.tournaments import Tournament

from ... import codes, kinds
from ...drives.decide.commands import decide, new_drive, require_organiser
from ...drives.service.director import DriveDirector, new_table_code
from ...drives.state import Drive, DriveEntry
from ...refusal import Refusal, not_allowed, unknown_tournament, unless
from ...session.caller import Caller, Handlers
from ...store.interface import Store
from ...tables.handlers.entering import Entering
from ...tables.service.tables import Rooms
from ...tables.state import Table
from ...tournaments.handlers import TournamentCommands, read_order
from ...tournaments.service import Tournaments
from ..decide import members, seasons
from ..service.clubs import Clubs
from ..service.live import LiveClub, room_at
from ..state import Club, Entry
from .membership import member_of, organising, read_club_code

_MOST_TABLES = 16
_BEING_OPENED_SECONDS = 30
# After so long with nobody there, a table is last week's, and the next to come starts afresh.
_BREAK_SECONDS = 3600


class Playing:
    def __init__(
        self,
        store: Store,
        clubs: Clubs,
        rooms: Rooms,
        entering: Entering,
        tournaments: Tournaments,
        commands: TournamentCommands,
    ) -> None:
        self._store, self._clubs, self._rooms, self._entering = store, clubs, rooms, entering
        self._tournaments, self._commands = tournaments, commands
        self.handlers: Handlers = {
            c.GoToClubTable: self._go_to_table,
            t.OpenTournament: self._open_drive,
            t.AddHallPlayers: self._add_from_roster,
            c.TakeOverDrive: self._take_over,
        }

    async def _go_to_table(self, caller: Caller, command: c.GoToClubTable) -> None:
        caller.require_no_table()
        live = await member_of(caller)
        own = members.require_member(live.club, caller.player)
        order = Create(own.name, command.level, pace=command.pace, wait=True, rules=command.rules)
        with self._clubs.logs.held(live.code):
            code = await self._choose_table(live, own.player)
        await self._entering.open_or_cut_in(caller, code, replace(order, id=command.id), live.code)

    async def _choose_table(self, live: LiveClub, player: str | None) -> str:
        """The club's log names a table before it is made, so two who come at once meet there."""
        while True:
            listed, now = dict((await live.fresh()).tables), live.clock.age()
            in_use: dict[str, Table | None] = {}
            for code, opened in listed.items():
                table = None
                with unless("unknown_table", "table_damaged"):
                    table = await self._rooms[code].fresh()
                if _is_in_use(table, now) if table else now < opened + _BEING_OPENED_SECONDS:
                    in_use[code] = table
            ranks = {code: _rank(table, player) for code, table in in_use.items()}
            if choices := [code for code, rank in ranks.items() if rank]:
                return max(choices, key=ranks.__getitem__)
            if len(in_use) >= _MOST_TABLES:
                raise Refusal("table_full", "All the club's tables are full.", "club_full")
            tables = {code: listed[code] for code in in_use} | {codes.new_code(): now}
            await live.ask(partial(_list_tables, listed, tables))

    async def _open_drive(
        self, caller: Caller, order: t.OpenTournament
    ) -> t.OpenTournament | Tournament:
        if order.club is None:
            return order
        player, code = await caller.require_player(), codes.new_code()
        caller.address.check_guesses()
        with self._clubs.logs.held(read_club_code(order.club)[0]) as live:
            own = members.require_organiser(await live.fresh(), player)
            if order.format != "drive":
                raise not_allowed("other_format", "A club's evening is a drive.")
            order = read_order(caller, replace(order, name=order.name or own.name))
            exist = await self._store.existing(kinds.TOURNAMENT, opened := list(live.club.drives))
            if gone := [each for each in opened if each not in exist]:
                await live.ask(lambda _: Entry(drives=dict.fromkeys(gone)))
            seasons.require_room_for_evening(live.club, await live.season())
            await self._commands.create(
                caller, code, replace(new_drive(order, player), club=live.code)
            )
            await self._tournaments.settling.finish(code)  # which lists it in the club
        return await self._commands.follow(caller, code)

    async def _add_from_roster(
        self, caller: Caller, command: t.AddHallPlayers
    ) -> t.AddHallPlayers | Tournament:
        if bool(command.names) == bool(command.members):
            raise Refusal("bad_message", "Give either `names` or `members`.")
        if not command.members:
            return command
        follower, director = await self._commands.require(caller, DriveDirector)
        require_organiser(director.drive.organiser, follower.player)
        if director.drive.club is None:
            raise not_allowed("no_club", "This drive belongs to no club.")
        club = await self._clubs.logs[director.drive.club].fresh()
        members.require_organiser(club, follower.player)
        ticked = [members.find(club, each) for each in dict.fromkeys(command.members)]
        if any(each.status != "member" for each in ticked):
            raise members.no_such_member()

        def add(drive: Drive) -> DriveEntry | None:
            entered = _entered(club, drive)
            if not (new := [each for each in ticked if each.id not in entered]):
                return None
            names = t.AddHallPlayers([each.name for each in new])
            entry = decide(drive, follower.player, names, director.now(), new_table_code)
            assert entry is not None
            added = [each.id for each in entry.entrants if each.id not in drive.entrants]
            return replace(entry, members={a: b.id for a, b in zip(added, new, strict=False)})

        await director.ask(add)
        return self._commands.live(follower).answer_for(follower)

    async def _take_over(self, caller: Caller, command: c.TakeOverDrive) -> c.Club:
        follower, code = await organising(caller), codes.read_code(command.tournament)
        club = follower.live.club
        if code is None or code not in (*club.drives, *club.evenings):
            raise unknown_tournament()
        await self._clubs.hand_over(code, club.members[follower.member])
        return await follower.live.answer_for(follower)


def _list_tables(seen: dict[str, float], tables: dict[str, float], club: Club) -> Entry | None:
    return Entry(tables=tables) if club.tables == seen else None


def _is_in_use(table: Table, now: float) -> bool:
    since = [each.gone_since for each in table.everybody]
    return any(each is None or each > now - _BREAK_SECONDS for each in since)


def _rank(table: Table | None, player: str | None) -> tuple[bool, bool, bool, int] | tuple[()]:
    """With company first: one's own place, then a seat, then the fullest. Empty if it is shut."""
    if table is None:
        return False, False, True, 0
    mine = table.find_player(player)
    if not mine and room_at(table) == "none":
        return ()
    others = sum(each.gone_since is None for each in table.everybody if each is not mine)
    return bool(others), bool(mine), room_at(table) == "seat", others


def _entered(club: Club, drive: Drive) -> set[str]:
    """The members who are playing already, in the hall or online."""
    own = {member.player: member.id for member in club.members.values() if member.player}
    playing = [each for each in drive.entrants.values() if drive.person(each).status == "in"]
    found = (drive.members.get(each.id) or own.get(each.player or "") for each in playing)
    return {club.holder_of(member).id for member in found if member}
