"""A drive's commands, from its organiser and its entrants."""

from collections.abc import Awaitable
from typing import get_args

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol import tournament_commands as t
from whist_protocol.tournaments import Names, ScoreCards, Tournament

from ..names import read_name, read_title
from ..rates import TOO_FAST
from ..session.caller import Caller, Handlers, Reply
from ..tables.handlers.at_table import charge_for_chat, submit
from ..tables.handlers.place import Place
from ..tournaments.follower import Follower
from ..tournaments.handlers import TournamentCommands, is_at_another_table
from .decide.commands import DriveCommand, OrganisersCommand, OwnCommand, decide, require_organiser
from .name_list import reading
from .service.director import DriveDirector, new_table_code

_LIST_COST = 10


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
            place = caller.get(Place)
            at_a_table = bool(place and place.viewer.seat)
            line = await director.say(follower, command, answered=not at_a_table)
            return submit(caller, command) if at_a_table and caller.get(Place) is place else line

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
        else:
            director.organisers_changes.take(TOO_FAST, tokens=len(director.drive.entrants))
        read = _with_names_read(command)
        await director.ask(lambda now: decide(now, player, read, director.now(), new_table_code))
        return self._commands.live(follower).answer_for(follower)

    async def _read_names(self, caller: Caller, command: t.ReadNames) -> Names:
        caller.address.questions.take(TOO_FAST, tokens=_LIST_COST)
        found = self._commands.followed(caller, DriveDirector)
        entered = found[1].drive.entrants.values() if found else ()
        names = [each.name for each in entered if each.status in ("in", "gone") and not each.bot]
        return reading.read(command.text, names)

    async def _score_cards(self, caller: Caller, command: t.AskScoreCards) -> ScoreCards:
        follower, director = await self._commands.require(caller, DriveDirector)
        await self._commands.live(follower).fresh()
        director.sheet_pages_of(follower.player).take(TOO_FAST)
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
