"""The ways into a tournament of any format, and out of it."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol import tournament_commands as t
from whist_protocol.answers import Invite, Left
from whist_protocol.tournaments import Tournament

from .. import codes, kinds
from ..config import Config
from ..names import read_name, read_title
from ..players.service.players import Players
from ..refusal import Refusal, not_allowed, unknown_tournament
from ..session.caller import Caller, Handlers
from ..session.invites import SiteUrls, invite
from ..session.limits import TOO_MANY_TOURNAMENTS
from ..tables.handlers.place import Place
from .follower import Follower
from .format import TournamentState
from .live import LiveTournament
from .service import Tournaments

_Director = TypeVar("_Director")


class TournamentCommands:
    def __init__(
        self, tournaments: Tournaments, players: Players, urls: SiteUrls, config: Config
    ) -> None:
        self._tournaments, self._logs, self._players = tournaments, tournaments.logs, players
        self._urls, self._config = urls, config
        self.named: dict[str, Callable[[str], Awaitable[str]]] = {}
        """Words that stand for a code, such as `daily`, and how to find it for a player."""
        self.handlers: Handlers = {
            t.OpenTournament: self._open,
            t.Follow: self._follow,
            t.Enter: self._enter,
            c.Leave: self._leave,
            c.AskInvite: self._invite,
        }

    # For the formats' own commands

    def live(self, follower: Follower) -> LiveTournament:
        return self._logs.awake[follower.code]

    def followed(self, caller: Caller, kind: type[_Director]) -> tuple[Follower, _Director] | None:
        follower = caller.get(Follower)
        director = follower and self.live(follower).director
        return (follower, director) if follower and isinstance(director, kind) else None

    async def require(self, caller: Caller, kind: type[_Director]) -> tuple[Follower, _Director]:
        await caller.require_player()
        if caller.get(Follower) is None:
            raise not_allowed("no_tournament", "You need to follow a drive or a challenge first.")
        if found := self.followed(caller, kind):
            return found
        raise not_allowed("other_format", "That is for another kind of tournament.")

    async def create(self, caller: Caller, code: str, new: TournamentState) -> None:
        caller.address.tournaments.take(TOO_MANY_TOURNAMENTS, "too_many_tournaments")
        async with self._logs.space_for_one(self._config.max_tournaments):
            await self._players.will_mention(await caller.require_player(), kinds.TOURNAMENT, code)
            await self._tournaments.open(code, new)

    async def follow(self, caller: Caller, code: str, *, whole: bool = False) -> Tournament:
        old = caller.get(Follower)
        if not (old and old.code == code):
            _require_not_entered(caller)
        with self._logs.held(code) as live:
            await live.fresh()
            follower = await self._attach(caller, live)
            follower.whole = whole
            return live.answer_for(follower)

    # The commands

    async def _open(self, caller: Caller, order: t.OpenTournament) -> Tournament:
        player, code = await caller.require_player(), codes.new_code()
        order = read_order(caller, order)
        await self.create(caller, code, self._tournaments.formats[order.format].new(order, player))
        return await self.follow(caller, code)

    async def _follow(self, caller: Caller, command: t.Follow) -> Tournament:
        code = await self._code(caller, await caller.require_player(), command.tournament)
        return await self.follow(caller, code, whole=command.whole)

    async def _enter(self, caller: Caller, command: t.Enter) -> Tournament:
        player = await caller.require_player()
        command = replace(command, name=read_name(command.name))
        code, old = await self._code(caller, player, command.tournament), caller.get(Follower)
        if not (old and old.entered and old.code == code):
            caller.require_no_table()
        with self._logs.held(code) as live:
            await live.fresh()
            await self._players.will_mention(player, kinds.TOURNAMENT, code)
            await live.director.enter(caller, player, command)
            follower = await self._attach(caller, live)
            async with follower.moving:
                follower.get_up()  # so that the way back always brings `joined` and a snapshot
                follower.entered = follower in live.followers
            try:
                await live.director.seat([follower])
            except Refusal:
                follower.entered = False
                raise
            return live.answer_for(follower)

    def _leave(self, caller: Caller, command: c.Leave) -> c.Leave | Awaitable[Left]:
        async def leave(follower: Follower) -> Left:
            async with follower.moving:
                follower.end()
            return Left("left")

        follower = caller.get(Follower)
        return leave(follower) if follower and (follower.entered or not follower.table) else command

    def _invite(self, caller: Caller, command: c.AskInvite) -> Invite | c.AskInvite:
        follower = caller.get(Follower)
        if follower is None or is_at_another_table(caller, follower):
            return command
        return invite(caller, self.live(follower).director.path, command.base, self._urls)

    async def _code(self, caller: Caller, player: str, typed: str) -> str:
        if find := self.named.get(typed.strip().lower()):
            return await find(player)
        code = codes.read_code(typed)
        try:
            caller.address.check_guesses()
        except Refusal:  # the way back stays open, whatever others behind the router have guessed
            if code not in (await self._players.logs[player].fresh()).history.codes():
                raise
        if code is None:
            raise unknown_tournament()
        return code

    async def _attach(self, caller: Caller, live: LiveTournament) -> Follower:
        player, old = caller.require_login().key.player, caller.get(Follower)
        if old and old.code == live.code:
            await live.director.record(player, seen=True)
            return old
        follower = Follower(caller, player, live.code, live.drop)
        live.add(follower)  # first, so that what is looked up for it is kept
        try:
            await live.director.record(player, seen=True)
            caller.require_login()
            if follower not in live.followers:
                raise unknown_tournament()
        except Refusal:
            live.drop(follower)
            raise
        if old:
            old.end()
        caller.attached[Follower] = follower
        return follower


def read_order(caller: Caller, order: t.OpenTournament) -> t.OpenTournament:
    _require_not_entered(caller)
    name = None if order.name is None else read_name(order.name)
    return replace(order, title=read_title(order.title), name=name)


def is_at_another_table(caller: Caller, follower: Follower) -> bool:
    table = (place := caller.get(Place)) and place.room.state
    return bool(table and table.tournament != follower.code)


def _require_not_entered(caller: Caller) -> None:
    if (follower := caller.get(Follower)) and follower.entered:
        raise Refusal("already_at_table", "Leave this tournament before you go to another.")
