"""The ways to a tournament and out of it, and what only a challenge has."""

from contextlib import ExitStack, nullcontext, suppress
from functools import partial

from msgspec.structs import replace

from whist_protocol import tournament_commands as t
from whist_protocol.answers import Comparison, Left
from whist_protocol.tournaments import Tournament

from .. import codes
from ..drives import entrants
from ..drives.decide import new_drive
from ..live.directing import records, results
from ..live.directing.challenge_work import ChallengeWork
from ..live.directing.codec import read_bots_deal, unknown_tournament
from ..live.directing.director import Director
from ..live.directing.drive_work import DriveWork, as_drive
from ..rates import TOO_FAST
from ..refusal import Refusal, not_allowed
from ..store.interface import Kind
from ..study.review import review
from ..table import returning
from ..tournament.challenge import new_challenge
from ..tournament.state import ChallengeEntry, State
from .caller import Caller, Handlers
from .decoding import read_name
from .following import Following

_TITLE_LENGTH = 80
_COMPARISON_COST = 2  # two reviews
_TOO_MANY = "Your address has opened or entered too many tournaments."


def read_title(typed: str | None) -> str | None:
    return read_name(typed, _TITLE_LENGTH) if typed and typed.strip() else None


async def following_of(caller: Caller) -> Following:
    await caller.require_player()
    if caller.following is None:
        raise not_allowed("no_tournament", "You need to follow a drive or a challenge first.")
    return caller.following


async def _open(caller: Caller, order: t.OpenTournament) -> Tournament:
    player = await caller.require_player()
    _require_not_entered(caller)
    name = None if order.name is None else read_name(order.name)
    order = replace(order, title=read_title(order.title), name=name)
    rng, code = caller.runtime.rng, codes.new_code()
    new = new_drive(order, player) if order.format == "drive" else new_challenge(order, player, rng)
    await _create(caller, code, new)
    return await _follow_code(caller, player, code)


async def _follow(caller: Caller, command: t.Follow) -> Tournament:
    player = await caller.require_player()
    return await _follow_code(
        caller, player, await _code(caller, player, command.tournament), command.whole
    )


async def _enter(caller: Caller, command: t.Enter) -> Tournament:
    player, name = await caller.require_player(), read_name(command.name)
    code, old = await _code(caller, player, command.tournament), caller.following
    if not (old and old.entered and old.director.code == code):
        caller.require_no_table()
    with caller.runtime.tournaments.directors.held(code) as director, ExitStack() as holding:
        await director.fresh()
        if isinstance(work := director.work, DriveWork):
            await _enter_drive(caller, director, player, name, again=command.again)
        elif not (attempt := await work.look_up_to_enter(player)).result:
            if not attempt.entered:
                caller.address.entries.take(_TOO_MANY, "too_many_tournaments")
            # Open from now on, so that no director takes its player to be away.
            table = results.table_code(work.challenge, player)
            holding.enter_context(caller.runtime.rooms.held(table))
            await work.start(player, name, command.pace)
        following = await _attach(caller, player, director)
        async with following.moving:
            caller.get_up()  # so that the way back always brings `joined` and a snapshot
            following.entered = True
        try:
            await director.work.seat([following])
        except Refusal:
            following.entered = False
            raise
        return director.answer_for(following)


async def _enter_drive(
    caller: Caller, director: Director, player: str, name: str, *, again: bool
) -> None:
    if again or not as_drive(director.state).entrant_of(player):
        caller.address.entries.take(_TOO_MANY, "too_many_tournaments")
    await director.ask(lambda state: entrants.enter(as_drive(state), player, name, again=again))


async def leave(following: Following) -> Left:
    async with following.moving:
        following.stop()
    return Left("left")


async def void_seats(caller: Caller, player: str) -> None:
    """After a new key: only a connection that has it stays at a tournament's table."""
    runtime, following = caller.runtime, caller.following
    codes_now = await records.tables_in_play(runtime, player)
    void = partial(returning.void_tokens, player=player, new_hash=codes.unused_hash())
    async with following.moving if following else nullcontext():
        if following and following.entered and following.table in codes_now:
            caller.get_up()
        for code in codes_now:
            await runtime.players.at_table(code, void)
    if following and following.entered:
        with suppress(Refusal):
            await following.director.work.seat([following])


async def _rematch(caller: Caller, command: t.Rematch) -> Tournament:
    following = await following_of(caller)
    player, work, name = following.player, _challenge(following), command.name
    old = work.challenge
    if old.day or not (player == old.organiser or (await work.look_up(player)).entered):
        raise not_allowed("no_rematch", "A rematch is for the players of a friends' challenge.")
    code = codes.derived(old.secret.encode(), "rematch", codes.LENGTH)
    if not await caller.runtime.tournaments.read(code):
        order = t.OpenTournament("challenge", name=None if name is None else read_name(name))
        new = new_challenge(order, player, caller.runtime.rng, like=old.conditions)
        await _create(caller, code, new)
    await following.director.ask(
        lambda state: None if results.as_challenge(state).rematch else ChallengeEntry(rematch=code)
    )
    async with following.moving:
        if following.entered:
            following.show_out("left")
        following.stop()
    return await _follow_code(caller, player, code)


async def _compare(caller: Caller, command: t.Compare) -> Comparison:
    following = await following_of(caller)
    runtime, code = caller.runtime, following.director.code
    caller.address.questions.take(TOO_FAST, tokens=_COMPARISON_COST)
    mine = await _challenge(following).own_deal(following.player, command.deal)
    if mine is None:
        raise not_allowed("deal_not_kept", f"You have not finished deal {command.deal}.")
    theirs = await read_bots_deal(runtime.store, code, command.level, command.deal)
    if theirs is None:
        raise not_allowed("bots_playing", "The bots are still playing this deal. Ask again soon.")
    cards = enumerate(zip(mine.cards, theirs.cards, strict=True))
    parted = next((index for index, (one, other) in cards if one != other), None)
    return Comparison(review(mine), review(theirs), parted)


async def _code(caller: Caller, player: str, typed: str) -> str:
    if typed.strip().lower() == "daily":
        return await caller.runtime.tournaments.todays_daily()
    code = codes.read_code(typed)
    try:
        caller.address.check_guesses()
    except Refusal:  # the way back stays open, whatever others behind the router have guessed
        if not (await caller.runtime.players.logs[player].fresh()).outings.knows(code):
            raise
    if code is None:
        raise unknown_tournament()
    return code


async def _create(caller: Caller, code: str, new: State) -> None:
    runtime = caller.runtime
    caller.address.tournaments.take(_TOO_MANY, "too_many_tournaments")
    async with runtime.space_for_one(Kind.TOURNAMENT, runtime.config.max_tournaments):
        await runtime.tournaments.open(code, new)


async def _follow_code(caller: Caller, player: str, code: str, whole: bool = False) -> Tournament:
    if not (caller.following and caller.following.director.code == code):
        _require_not_entered(caller)
    with caller.runtime.tournaments.directors.held(code) as director:
        await director.fresh()
        following = await _attach(caller, player, director)
        following.whole = whole
        return director.answer_for(following)


async def _attach(caller: Caller, player: str, director: Director) -> Following:
    old = caller.following
    if old and old.director is director:
        await director.work.update_record(player)
        return old
    following = Following(caller, player, director)
    director.add(following)  # first, so that what is looked up for it is kept
    try:
        await director.work.update_record(player)
        if following not in director.followers:
            raise unknown_tournament()
    except Refusal:
        director.drop(following)
        raise
    caller.stop_following()
    caller.following, following.welcome = following, True
    return following


def _challenge(following: Following) -> ChallengeWork:
    if not isinstance(work := following.director.work, ChallengeWork):
        raise not_allowed("other_format", "That is for a challenge, and this is a drive.")
    return work


def _require_not_entered(caller: Caller) -> None:
    if caller.following and caller.following.entered:
        raise Refusal("already_at_table", "Leave this tournament before you go to another.")


HANDLERS: Handlers = {
    t.OpenTournament: _open,
    t.Follow: _follow,
    t.Enter: _enter,
    t.Rematch: _rematch,
    t.Compare: _compare,
}
