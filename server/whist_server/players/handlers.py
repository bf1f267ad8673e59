"""A player's commands: `hello`, and all that a person can do about themselves."""

from collections.abc import Awaitable, Callable
from functools import partial
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from whist_protocol import players as p
from whist_protocol.answers import Invite
from whist_protocol.cards import Seat
from whist_protocol.open_tables import OpenTable

from .. import codes
from ..clock import Clock
from ..config import Config
from ..names import read_name
from ..rates import TOO_FAST
from ..refusal import Refusal, unknown_key
from ..session.caller import Caller, Handlers
from ..session.invites import SiteUrls, invite
from ..study.device_deal import replayed
from ..study.finished_deal import FinishedDeal
from ..study.par import LEVELS_OVER_PAR
from ..study.review import review
from ..tables.decide import people, seating
from ..tables.handlers.entering import read_code
from ..tables.handlers.place import Place
from ..tables.handlers.reviews import Shelf
from ..tables.service.tables import Tables
from ..tables.summary import Summary
from . import decide
from .service.logins import KeyLogin
from .service.players import Players
from .service.records import Records
from .service.spreading import Spreading
from .state.player import Entry, Player

_COST_OF_DATA = 50  # a review for each deal
# A millisecond lists about so many of a player's seats, or takes a change to so many.
_SEATS_A_TOKEN, _SEATS_VISITED_A_TOKEN = 50, 5


class PlayerCommands:
    def __init__(
        self,
        players: Players,
        records: Records,
        spreading: Spreading,
        tables: Tables,
        urls: SiteUrls,
        config: Config,
        clock: Clock,
    ) -> None:
        self._players, self._records, self._spreading = players, records, spreading
        self._tables, self._urls, self._config, self._clock = tables, urls, config, clock
        self.on_me: list[Callable[[str, Player, p.Me], Awaitable[p.Me]]] = []
        """Each adds its own feature's part to `me`."""
        self.handlers: Handlers = {
            p.Hello: self._hello,
            p.AskMe: self._ask_me,
            p.Rename: self._rename,
            p.GiveUp: self._give_up,
            p.Learned: self._learned,
            p.ChoosePortrait: self._choose_portrait,
            p.ImportRubbers: self._import_rubbers,
            p.AddDeal: self._add_deal,
            p.NewKey: self._new_key,
            p.DeviceLink: self._device_link,
            p.AskRecord: self._record,
            p.AskData: self._my_data,
            p.Erase: self._erase,
        }

    def shelf(self, caller: Caller, record: bool) -> Shelf | None:
        return partial(self._own_deals, caller) if record else None

    async def _own_deals(self, caller: Caller, numbers: list[int]) -> list[FinishedDeal | None]:
        return await self._records.deals(await caller.require_player(), numbers)

    async def _hello(self, caller: Caller, command: p.Hello) -> p.Me:
        caller.require_no_table()
        typed = caller.cookie_key if command.key is None else command.key
        key = codes.new_key() if typed is None else codes.read_key(typed)
        if key is None:
            raise unknown_key()
        with self._players.logs.held(key.player) as log:
            try:
                if typed is None:
                    await self._make_player(caller, key, command.zone)
                else:
                    hello = partial(decide.hello, key_hash=key.hash, zone=command.zone)
                    if tokens := len((await log.ask(hello)).seats) // _SEATS_A_TOKEN:
                        caller.address.questions.take(TOO_FAST, tokens=tokens)
            except Refusal as refusal:
                if refusal.reason == "unknown_key" and await self._spreading.was_erased(key.player):
                    raise unknown_key("erased") from None
                raise
            caller.sign_in(KeyLogin(log, key, caller.sign_out))
        return await self.me(caller)

    async def _make_player(self, caller: Caller, key: codes.Key, zone: str | None) -> None:
        logs = self._players.logs
        caller.address.players.take("Your address has made too many players.", "too_many_players")
        try:
            async with logs.space_for_one(self._config.max_players):
                begin = partial(decide.begin, key_hash=key.hash, zone=zone)
                await logs[key.player].ask(begin, Player(3))
        except Refusal:
            caller.address.players.give(1)
            raise

    async def _caught_up(self, caller: Caller) -> tuple[str, Player, dict[str, Summary]]:
        """The caller's player, with every deal that they may have seen end, and their seats."""
        player_id = caller.require_login().key.player
        if (place := caller.get(Place)) and (room := place.room):
            await self._tables.rooms_of(room).catch_up(room.code, room.state)
        player, seated = await self._players.seats(player_id)
        caller.require_login()
        return player_id, player, seated

    async def me(self, caller: Caller) -> p.Me:
        player_id, player, seated = await self._caught_up(caller)
        now = int(self._clock.wall())
        tables, waiting = list[p.MyTable](), list[OpenTable]()
        for code in reversed(player.seats):
            table: Any = seated.get(code)  # its encoded parts stand in for the wire's
            if table and (seat := table.places[player_id]):
                tables.append(_my_table(code, seat, table, player.visits[code].at, now))
            elif table:
                waiting.insert(0, OpenTable(code, table.seats, table.settings))
        tables.sort(key=attrgetter("age"))
        key = caller.require_login().key.text
        me = p.Me(key, player.record.deals, tables, player.lessons, player.name)
        me = replace(me, portrait=player.portrait, waiting=waiting)
        me = replace(me, subscriptions=[each.endpoint for each in player.subscriptions])
        for add_part in self.on_me:
            me = await add_part(player_id, player, me)
        caller.require_login()
        return me

    async def _ask_me(self, caller: Caller, _: p.AskMe) -> p.Me:
        _charge(caller, _SEATS_A_TOKEN)
        return await self.me(caller)

    async def _rename(self, caller: Caller, command: p.Rename) -> p.Me | p.Rename:
        if caller.login is None:
            return command
        name = read_name(command.name)
        caller.address.joins.take(TOO_FAST)
        _charge(caller, _SEATS_VISITED_A_TOKEN, base=0)
        player_id = await caller.require_player()
        await self._players.ask(player_id, lambda _: Entry(name=name))
        await self._spreading.job.start(player_id)
        return await self.me(caller)

    async def _give_up(self, caller: Caller, command: p.GiveUp) -> p.Me:
        player_id, code = await caller.require_player(), read_code(command.table)
        _charge(caller, _SEATS_A_TOKEN)
        await self._tables.ordinary.step(code, partial(seating.give_up, player=player_id))
        return await self.me(caller)

    async def _learned(self, caller: Caller, command: p.Learned) -> p.Me:
        _charge(caller, _SEATS_A_TOKEN)
        learn = partial(decide.learn, lesson=command.lesson)
        await self._players.ask(await caller.require_player(), learn)
        return await self.me(caller)

    async def _choose_portrait(self, caller: Caller, command: p.ChoosePortrait) -> p.Me:
        _charge(caller, _SEATS_A_TOKEN)
        player_id, portrait = await caller.require_player(), command.portrait
        await self._players.ask(player_id, partial(decide.choose_portrait, portrait=portrait))
        if place := caller.get(Place):
            show = partial(people.show_portrait, player=player_id, portrait=portrait)
            await self._tables.rooms_of(place.room).step(place.room.code, show)
        return await self.me(caller)

    async def _import_rubbers(self, caller: Caller, command: p.ImportRubbers) -> p.Me:
        _charge(caller, _SEATS_A_TOKEN)
        add = partial(decide.import_rubbers, browser=command.browser, rubbers=command.rubbers)
        await self._players.ask(await caller.require_player(), add)
        return await self.me(caller)

    async def _add_deal(self, caller: Caller, command: p.AddDeal) -> p.Me:
        player_id = await caller.require_player()
        caller.address.device_deals.take("Your address has sent many deals. Send the rest later.")
        deal = replayed(command, self._clock.wall())
        await self._records.add_from_device(player_id, command.table, deal, command.seat)
        return await self.me(caller)

    async def _new_key(self, caller: Caller, command: p.NewKey) -> p.Me:
        player_id, login = await caller.require_player(), caller.login
        assert isinstance(login, KeyLogin)
        caller.address.joins.take(TOO_FAST)
        _charge(caller, _SEATS_VISITED_A_TOKEN, base=0)
        new = login.next_key = codes.new_key(player_id, command.secret)
        change = partial(decide.change_key, old=login.key.hash, new=new.hash)
        await self._players.ask(player_id, change)
        caller.cookie_key = None
        for attachment in list(caller.attached.values()):
            await attachment.renew()
        await self._spreading.job.start(player_id)
        return await self.me(caller)

    async def _device_link(self, caller: Caller, command: p.DeviceLink) -> Invite:
        await caller.require_player()
        return invite(caller, f"#key={caller.require_login().key.text}", command.base, self._urls)

    async def _record(self, caller: Caller, _: p.AskRecord) -> p.MyRecord:
        _charge(caller, _SEATS_A_TOKEN)
        player_id, player, _seated = await self._caught_up(caller)
        if player.record.without_par:
            self._records.pars.start(player_id)
        return player.record.shown(LEVELS_OVER_PAR)

    async def _my_data(self, caller: Caller, _: p.AskData) -> p.MyData:
        player_id = await caller.require_player()
        caller.address.questions.take(TOO_FAST, tokens=_COST_OF_DATA)
        about = msgspec.json.decode(msgspec.json.encode(await self.me(caller)))
        player = await self._players.logs[player_id].fresh()
        deals = await self._records.deals(player_id, player.record.kept()[::-1])
        data = {
            **{name: value for name, value in about.items() if name not in ("key", "type", "id")},
            "zone": player.zone,
            "calls": [each.place for each in player.calls],
            "record": player.record.shown(LEVELS_OVER_PAR),
            "imported_rubbers": player.record.imported,
            "practice": player.practice,
            "every_daily": list(player.history.days.values()),
            "cards": [review(deal, with_facts=False) for deal in deals if deal],
        }
        return p.MyData(msgspec.json.encode(data).decode())

    async def _erase(self, caller: Caller, _: p.Erase) -> p.Erased:
        player_id, login = await caller.require_player(), caller.login
        assert isinstance(login, KeyLogin)

        erased = False

        def on_void(why: str) -> None:
            nonlocal erased
            if not (erased := why == "erased"):
                return caller.sign_out(why)
            caller.end_attachments("left")  # it is not "signed out from elsewhere"
            caller.cookie_key = None
            return caller.sign_in(None)

        login.on_void = on_void
        try:
            await self._spreading.erase(player_id, login.key.hash)
        except Refusal:
            if not erased:  # or else the write that seemed to fail was stored after all
                raise
            await self._spreading.job.start(player_id)
        finally:
            login.on_void = caller.sign_out
        return p.Erased()


def _charge(caller: Caller, seats_a_token: int, base: int = 1) -> None:
    player = caller.login.log.state if isinstance(caller.login, KeyLogin) else None
    seats = len(player.seats) if player else 0
    caller.address.questions.take(TOO_FAST, tokens=base + seats // seats_a_token)


def _my_table(code: str, seat: Seat, table: Any, at: int, now: int) -> p.MyTable:
    played_at = table.last_card_at
    return p.MyTable(
        code,
        seat,
        table.seats,
        table.phase,
        table.points,
        table.games,
        table.settings,
        table.rubber_over,
        now - at if now > at else 0,
        played_at and max(0, now - played_at),
    )
