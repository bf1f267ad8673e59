"""A drive's commands, from its organiser and its entrants."""

from collections.abc import Awaitable
from typing import get_args

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol import tournament_commands as t
from whist_protocol.tournaments import Names, ScoreCards, Tournament

from ..names import read_name, read_title
from ..rates import TOO_FAST
from ..refusal import Refusal
from ..session.caller import Caller, Handlers, Reply
from ..tables.handlers.at_table import charge_for_chat, submit
from ..tables.handlers.place import Place
from ..tournaments.follower import Follower
from ..tournaments.handlers import TournamentCommands, is_at_another_table
from . import name_list
from .decide import DriveCommand, OrganisersCommand, OwnCommand, decide, require_organiser
from .service import DriveDirector, new_table_code

_SHEET_COST = 10


class DriveCommands:
    def __init__(self, commands: TournamentCommands) -> None:
        self._commands = commands
        self.handlers: Handlers = {
            **dict.fromkeys(get_args(OwnCommand | OrganisersCommand), self._command),
            c.Say: self._chat,
            t.ReadNames: self._read_names,
            t.AskScoreCards: self._score_cards,
        }

    def _chat(self, caller: Caller, command: c.Say) -> c.Say | Awaitable[Reply]:
        """At a table it is that table's `chat` as well, for a client that knows no more."""

        async def say(follower: Follower, director: DriveDirector) -> Reply:
            answer, place = await self._give(follower, director, command), caller.get(Place)
            return submit(caller, command) if place and place.viewer.seat else answer

        found = self._commands.followed(caller, DriveDirector)
        if found is None or is_at_another_table(caller, found[0]):
            return command
        charge_for_chat(caller, found[1].chat_of(found[0].player), command.text)
        return say(*found)

    async def _command(self, caller: Caller, command: DriveCommand) -> Tournament:
        player, follower = await caller.require_player(), caller.get(Follower)
        if isinstance(command, OrganisersCommand):
            state = follower and self._commands.live(follower).state
            require_organiser(state.organiser if state else None, player)
        follower, director = await self._commands.require(caller, DriveDirector)
        if player != director.drive.organiser:
            director.chat_of(player).take(TOO_FAST)  # each change goes out to everybody
        return await self._give(follower, director, _with_names_read(command))

    async def _give(
        self, who: Follower, director: DriveDirector, command: DriveCommand
    ) -> Tournament:
        live, now = self._commands.live(who), director.clock.age
        await director.ask(lambda drive: decide(drive, who.player, command, now(), new_table_code))
        return live.answer_for(who)

    async def _read_names(self, caller: Caller, command: t.ReadNames) -> Names:
        caller.address.questions.take(TOO_FAST, tokens=_SHEET_COST)
        names = []
        for line, typed in name_list.read(command.text):
            try:
                names.append(read_name(typed))
            except Refusal as fault:
                raise Refusal("bad_message", f"Line {line}: {fault.message}", "bad_name") from None
        found = self._commands.followed(caller, DriveDirector)
        entered = [entrant.name for entrant in found[1].drive.still_in()] if found else []
        return Names(names, name_list.doubled(names, entered))

    async def _score_cards(self, caller: Caller, command: t.AskScoreCards) -> ScoreCards:
        follower, director = await self._commands.require(caller, DriveDirector)
        await self._commands.live(follower).fresh()
        lines = len(director.drive.rounds) * len(director.drive.entrants)
        caller.address.questions.take(TOO_FAST, tokens=1 + min(lines // 200, _SHEET_COST))
        return director.view.score_cards(command.page)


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
