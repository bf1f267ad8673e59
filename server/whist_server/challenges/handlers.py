"""What only a challenge has: the daily, `rematch` and `compare`."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from whist_protocol import tournament_commands as t
from whist_protocol.answers import Comparison
from whist_protocol.players import Me
from whist_protocol.tournaments import MyDaily, Tournament

from .. import codes
from ..names import read_name
from ..players.state.player import Player
from ..rates import TOO_FAST
from ..refusal import Refusal, not_allowed
from ..session.caller import Caller, Handlers
from ..study.review import review
from ..tables.handlers.reviews import REVIEW_COST, Shelf
from ..tournaments.handlers import TournamentCommands
from ..tournaments.service import Tournaments
from . import daily, decide, log
from .service import ChallengeDirector, Challenges
from .state import ChallengeEntry

_DAYS_SHOWN = 100
_DAYS_STILL_MOVING = 2


class ChallengeCommands:
    def __init__(
        self, challenges: Challenges, tournaments: Tournaments, commands: TournamentCommands
    ) -> None:
        self._needs, self._tournaments, self._commands = challenges, tournaments, commands
        self.handlers: Handlers = {t.Rematch: self._rematch, t.Compare: self._compare}

    async def todays_daily(self, player: str) -> str:
        needs = self._needs
        day = daily.today(needs.clock.wall(), (await needs.players.logs[player].fresh()).zone)
        code, order = daily.code_of(needs.store.secret, day), t.OpenTournament("challenge")
        new = decide.new_challenge(order, None, needs.rng, daily.written(day))
        await self._tournaments.open(code, new)
        return code

    async def add_to_me(self, player_id: str, player: Player, me: Me) -> Me:
        """A daily's percentage moves with every finisher, so the last few are looked up again."""
        for day in list(player.history.days.values())[-_DAYS_STILL_MOVING:]:
            with suppress(Refusal):  # it is shown as it last stood
                await self._tournaments.refresh(day.code, player_id)
                player = await self._needs.players.logs[player_id].fresh()
        today, history = daily.today(self._needs.clock.wall(), player.zone), player.history
        days, next_at = list(history.days.values()), daily.starts_at(today + 1, player.zone)
        mine = MyDaily(daily.written(today), next_at, *history.streaks(today), days[-_DAYS_SHOWN:])
        return replace(me, daily=mine)

    def shelf(self, caller: Caller, record: bool) -> Shelf | None:
        """A finisher's deals, after their table has gone."""
        found = self._commands.followed(caller, ChallengeDirector)
        if record or not found or found[0].table:
            return None
        return partial(found[1].own_deals, found[0].player)

    async def _rematch(self, caller: Caller, command: t.Rematch) -> Tournament:
        follower, director = await self._commands.require(caller, ChallengeDirector)
        player, old, live = follower.player, director.challenge, self._commands.live(follower)
        if old.day or not (player == old.organiser or (await director.look_up(player)).entered):
            raise not_allowed("no_rematch", "A rematch is for the players of a friends' challenge.")
        code = codes.derived(old.secret.encode(), "rematch", codes.LENGTH)
        if not await self._tournaments.logs.read(code):
            name = None if command.name is None else read_name(command.name)
            order = t.OpenTournament("challenge", name=name)
            new = decide.new_challenge(order, player, self._needs.rng, like=old.conditions)
            await self._commands.create(caller, code, new)
        await live.ask(
            lambda _: None if director.challenge.rematch else ChallengeEntry(rematch=code)
        )
        async with follower.moving:
            if follower.entered:
                follower.get_up("left")
            follower.end()
        return await self._commands.follow(caller, code)

    async def _compare(self, caller: Caller, command: t.Compare) -> Comparison:
        follower, director = await self._commands.require(caller, ChallengeDirector)
        caller.address.questions.take(TOO_FAST, tokens=2 * REVIEW_COST)
        (mine,) = await director.own_deals(follower.player, [command.deal])
        if mine is None:
            raise not_allowed("deal_not_kept", f"You have not finished deal {command.deal}.")
        key = log.bot_key(command.level, command.deal)
        if not (kept := await log.read_kept(self._needs.store, follower.code, key)):
            raise not_allowed(
                "bots_playing", "The bots are still playing this deal. Ask again soon."
            )
        cards = enumerate(zip(mine.cards, kept.deals[0].cards, strict=True))
        parted = next((index for index, (one, other) in cards if one != other), None)
        return Comparison(review(mine), review(kept.deals[0]), parted)
