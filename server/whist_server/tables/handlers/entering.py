"""The ways to a table: `create`, `join`, `cut_in`, `resume`, `knock`, `watch` and `peek`."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol.answers import Lobby

from ... import codes
from ...clock import Clock
from ...config import Config
from ...names import read_name
from ...rates import TOO_FAST
from ...refusal import Refusal, not_allowed, require, unknown_table, unless
from ...session.caller import Caller, Handlers
from ...study import deal_code
from ..decide import knocking, permissions, returning, seating, strangers
from ..decide.draft import Draft
from ..decide.people import Newcomer
from ..service.tables import Tables
from ..state import Entry, Proof, Table
from ..summary import is_at_rest
from .place import Arrival, at_table

_SEATS_REMEMBERED = 32
_GUESTS_SECONDS = 12 * 3600
_Wish = c.Join | c.CutIn | c.Knock


class PlayerDirectory(Protocol):
    """What tables need of players, which are built on top of them."""

    async def will_sit(self, player: str, code: str, finished: int) -> None:
        """Comes first, so that the player's own log knows of every table that knows of them."""

    async def vouch(
        self, player: str, key_version: int, on_void: Callable[[str], None]
    ) -> Callable[[], None] | None:
        """None if that key is void. Else `on_void` hears when it is, until the result is called."""


class Entering:
    def __init__(
        self, tables: Tables, players: PlayerDirectory, config: Config, clock: Clock
    ) -> None:
        self._tables, self._players, self._config, self._clock = tables, players, config, clock
        self.is_member: Callable[[str, Table, str], Awaitable[bool]] = _nobody
        """Whether a player belongs to the table's club. It refuses one who was removed."""
        self.handlers: Handlers = {
            c.Create: self.create,
            c.Join: self.join,
            c.CutIn: self.join,
            c.Knock: self.join,
            c.Resume: self._resume,
            c.Watch: self._watch,
            c.AskInvite: self._welcome_guests,
            c.Peek: self._peek,
        }

    async def create(self, caller: Caller, order: c.Create) -> None:
        order = replace(order, name=read_name(order.name))
        caller.require_no_table()
        if order.listed:
            self.require_listing()
        if order.deal_code is not None:
            deal = deal_code.decode(order.deal_code)
            order = replace(order, deals=[deal.layout], seat=deal.seat, rules=deal.rules)
            order = replace(order, level=deal.level, honours=deal.honours, partner=deal.partner)
        await self._open(caller, codes.new_code(), order, seating.new_table(order))

    async def open_or_cut_in(self, caller: Caller, code: str, order: c.Create, club: str) -> None:
        """For a club, whose log has named the table already."""
        table = replace(seating.new_table(order), club=club)
        table.public.settings = replace(table.public.settings, club=True)
        with self._tables.ordinary.held(code) as room:
            with unless("unknown_table"):
                await room.fresh()
            with unless("busy"):  # another member has just opened it
                if room.state is None:
                    return await self._open(caller, code, order, table)
            return await self.join(caller, c.CutIn(code, order.name, id=order.id))

    async def _open(self, caller: Caller, code: str, order: c.Create, table: Table) -> None:
        rooms = self._tables.ordinary
        caller.address.tables.take("Your address has opened too many tables.", "too_many_tables")
        try:
            async with rooms.space_for_one(self._config.max_tables):
                if player := await caller.player_if_any():
                    await self._players.will_sit(player, code, 0)
                arrival = Arrival(caller, code, order.id, order.program)
                step = arrival.seating(lambda draft, host: seating.open_table(draft, order, host))
                await arrival.enter(rooms[code], step, table)
        except Refusal:
            caller.address.tables.give(1)
            raise

    async def join(self, caller: Caller, command: _Wish) -> None:
        if not isinstance(command, c.Knock):
            command = replace(command, name=read_name(command.name))
        caller.require_no_table()
        code, player = read_code(command.table), await caller.player_if_any()
        arrival = Arrival(caller, code, command.id, getattr(command, "program", False))
        with (await self._tables.rooms_with(code)).held(code) as room:
            table = await room.fresh() if player else None
            if not (table and table.find_player(player)):
                caller.address.check_guesses()
                caller.address.joins.take("Your address is taking seats too fast. Wait a moment.")
                if player and table and not table.tournament:
                    await self._players.will_sit(player, code, table.deals_finished)
            member = await self._belongs(code, table, player)
            step = arrival.seating(partial(self._sit, caller, command, member))
            await arrival.enter(room, step)

    async def _welcome_guests(self, caller: Caller, command: c.AskInvite) -> c.AskInvite:
        """A member's invite opens a club's table to whoever has its link, for the evening."""
        room = at_table(caller).room
        if await self._belongs(room.code, room.state, caller.player):
            caller.address.questions.take(TOO_FAST)
            await room.ask(lambda _: Entry([], guests_until=self._clock.age() + _GUESTS_SECONDS))
        return command

    def require_listing(self) -> None:
        require(None if self._config.listing else permissions.NO_LISTING)

    async def _belongs(self, code: str, table: Table | None, player: str | None) -> bool:
        return bool(table and table.club and player and await self.is_member(code, table, player))

    def _sit(
        self, caller: Caller, wish: _Wish, member: bool, draft: Draft, comer: Newcomer
    ) -> Proof:
        require(permissions.ordinary(draft.table))
        if returning.place_of(draft.table, comer):
            return returning.as_player(draft, comer)
        require(permissions.come_in(draft.table, is_member=member, now=self._clock.age()))
        if why := self._why_barred(caller, draft.table):
            who = "You were" if why == "removed" else "Somebody at your address was"
            raise not_allowed("removed", f"{who} removed from this table. You can't come in yet.")
        if isinstance(wish, c.Join):
            proof = seating.join(draft, wish.name, wish.seat, comer)
        elif isinstance(wish, c.CutIn):
            proof = seating.cut_in(draft, wish.name, comer)
        else:
            proof = knocking.knock(draft, wish.seat, comer)
        # Friends may share a router, so an address is known only at a listed table.
        if draft.public.settings.listed and self._config.rate_limits and proof.token_hash:
            earlier = caller.address.seats_among_strangers[-_SEATS_REMEMBERED:]
            caller.address.seats_among_strangers = (*earlier, proof.token_hash)
        return proof

    def _why_barred(self, caller: Caller, table: Table) -> str | None:
        nearby = () if caller.address.is_proxy else caller.address.seats_among_strangers
        return strangers.why_barred(table, caller.player, nearby, self._clock.age())

    async def _resume(self, caller: Caller, command: c.Resume) -> None:
        """A right token always gets in, whatever others behind the same router have guessed."""
        caller.require_no_table()
        code, player = read_code(command.table), await caller.player_if_any()
        arrival = Arrival(caller, code, command.id)
        viewer, rooms, voided = arrival.viewer, await self._tables.rooms_with(code), list[str]()
        viewer.hold_token(command.token)

        def on_void(why: str) -> None:
            voided.append(why)
            if viewer in (*room.audience.viewers, *room.audience.knocking):
                room.audience.show_out(viewer, "left" if why == "erased" else "replaced")
                room.depart(viewer)

        def resume(draft: Draft) -> None:
            if voided:
                raise returning.bad_token()
            returning.with_token(draft, viewer.token_hash, arrival.comer)

        with rooms.held(code) as room:
            room.expect(viewer)
            try:
                table = await room.fresh()
                if not (found := table.proven_by(viewer.token_hash)):
                    raise returning.bad_token()
                await self._belongs(code, table, found[1].player or player)
                if owner := found[1].player:
                    release = await self._players.vouch(owner, found[1].key_version, on_void)
                    if release is None:
                        raise returning.bad_token()
                    viewer.on_gone.append(release)
                elif player and not table.tournament:
                    await self._players.will_sit(player, code, table.deals_finished)
            except Refusal:
                room.depart(viewer)
                raise
            await arrival.enter(room, resume)
            if voided:
                on_void(voided[0])

    async def _watch(self, caller: Caller, command: c.Watch) -> None:
        def watch(draft: Draft) -> None:
            require(permissions.come_in(draft.table, is_member=member, now=self._clock.age()))
            if not draft.public.settings.watchers:
                raise _no_watchers()

        caller.require_no_table()
        caller.address.check_guesses()
        code = read_code(command.table)
        with (await self._tables.rooms_with(code)).held(code) as room:
            member = await self._belongs(code, await room.fresh(), caller.player)
            await Arrival(caller, code, command.id).enter(room, watch)

    async def _peek(self, caller: Caller, command: c.Peek) -> Lobby:
        caller.address.check_guesses()
        code = read_code(command.table)
        await caller.player_if_any()  # a voided key is told of no seat
        rooms = await self._tables.rooms_with(code)
        table = None if code in rooms.awake else await rooms.read(code)
        if not (table and is_at_rest(table)):  # only waking it finds out who is really there
            table = await rooms[code].fresh()
        if table.tournament and not table.public.settings.watchers:
            raise _no_watchers()
        member = await self._belongs(code, table, caller.player)
        if not table.find_player(caller.player):
            require(permissions.come_in(table, is_member=member, now=self._clock.age()))
        asker, barred = Arrival(caller, code).comer, self._why_barred(caller, table)
        return seating.lobby(table, code, asker, barred, self._tables.context)


def read_code(typed: str) -> str:
    if code := codes.read_code(typed):
        return code
    raise unknown_table()


async def _nobody(code: str, table: Table, player: str) -> bool:
    return False


def _no_watchers() -> Refusal:
    return not_allowed("no_watchers", "Nobody may watch this table.")
