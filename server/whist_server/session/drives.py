"""A drive's commands, from its organiser and its entrants."""

import time
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol import tournament_commands as t
from whist_protocol.tournaments import Names, ScoreCards, Tournament

from ..drives import name_list
from ..drives.decide import (
    DriveCommand,
    OrganisersCommand,
    OwnCommand,
    decide,
    require_organiser,
)
from ..live.directing.drive_work import DriveWork, as_drive, new_table_code
from ..rates import TOO_FAST
from ..refusal import Refusal, not_allowed
from .caller import Caller, Handlers
from .decoding import read_name
from .following import Following
from .tournaments import following_of, read_title

_SHEET_COST = 10


async def say(caller: Caller, following: Following, command: c.Say) -> c.Say | Tournament:
    """At a table it is that table's `chat` as well, for a client that knows no more."""
    answer = await _give(following, command)
    return command if caller.place and caller.place[1].seat else answer


async def rename_in_drive(caller: Caller, name: str) -> None:
    """A player's new name reaches the drive that they are playing in."""
    following = caller.following
    if following and following.entered and isinstance(following.director.work, DriveWork):
        with suppress(Refusal):  # they have been removed
            await _give(following, t.RenameEntrant(name))


async def _command(caller: Caller, command: DriveCommand) -> Tournament:
    player, state = (
        await caller.require_player(),
        caller.following and caller.following.director.state,
    )
    if isinstance(command, OrganisersCommand):
        require_organiser(state.organiser if state else None, player)
    following = await following_of(caller)
    work = _drive(following)
    if following.player != work.drive.organiser:
        work.chat_of(following.player).take(TOO_FAST)  # each change goes out to everybody
    return await _give(following, _with_names_read(command))


async def _give(following: Following, command: DriveCommand) -> Tournament:
    player, director = following.player, following.director
    await director.ask(
        lambda state: decide(as_drive(state), player, command, time.time(), new_table_code)
    )
    return director.answer_for(following)


async def _read_names(caller: Caller, command: t.ReadNames) -> Names:
    caller.address.questions.take(TOO_FAST, tokens=_SHEET_COST)
    names = []
    for line, typed in name_list.read(command.text):
        try:
            names.append(read_name(typed))
        except Refusal as refusal:
            raise Refusal("bad_message", f"Line {line}: {refusal.message}", "bad_name") from None
    work = caller.following and caller.following.director.work
    entered = [e.name for e in work.drive.still_in()] if isinstance(work, DriveWork) else []
    return Names(names, name_list.doubled(names, entered))


async def _score_cards(caller: Caller, command: t.AskScoreCards) -> ScoreCards:
    following = await following_of(caller)
    await following.director.fresh()
    drive = _drive(following).drive
    lines = len(drive.rounds) * len(drive.entrants)
    caller.address.questions.take(TOO_FAST, tokens=1 + min(lines // 200, _SHEET_COST))
    return _drive(following).view.score_cards(command.page)


def _with_names_read(command: DriveCommand) -> DriveCommand:
    match command:
        case t.AddHallPlayer() | t.RenameEntrant():
            return replace(command, name=read_name(command.name))
        case t.AddHallPlayers():
            return replace(command, names=[read_name(name) for name in command.names])
        case t.GoHome(substitute=str(name)):
            return replace(command, substitute=read_name(name))
        case t.ConfigureDrive():
            return replace(command, title=read_title(command.title))
    return command


def _drive(following: Following) -> DriveWork:
    if not isinstance(work := following.director.work, DriveWork):
        raise not_allowed("other_format", "That is for a drive, and this is a challenge.")
    return work


HANDLERS: Handlers = {
    **dict.fromkeys(get_args(OwnCommand | OrganisersCommand), _command),
    t.ReadNames: _read_names,
    t.AskScoreCards: _score_cards,
}
