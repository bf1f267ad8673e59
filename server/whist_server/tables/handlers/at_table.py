"""What is done at a table. Most commands go straight to the table's own decision."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, get_args

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol.answers import Hint, Invite
from whist_protocol.coaching import AskWhy, Why
from whist_protocol.view import View

from ...engine.sight import snapshot_for
from ...names import read_name
from ...rates import TOO_FAST, Bucket
from ...refusal import require
from ...session.caller import Caller, Handlers, Submit
from ...session.invites import SiteUrls, invite
from ...study.hint import hint, why
from ..decide import permissions, playing
from ..decide.commands import PlayerCommand, require_seat
from ..state import Entry, Table
from .place import Place, at_table

_Help = TypeVar("_Help", Hint, Why)
_CHAT_OVERHEAD = 50  # bytes stored with each line


def handlers(urls: SiteUrls) -> Handlers:
    return {
        **dict.fromkeys(get_args(PlayerCommand), submit),
        c.Say: _chat,
        c.Leave: _leave,
        c.Rename: _rename,
        c.AskHint: lambda caller, _: _help(caller, hint, on_turn=True),
        AskWhy: lambda caller, asked: _help(caller, partial(why, index=asked.index), on_turn=False),
        c.AskInvite: partial(_invite, urls),
    }


def charge_for_chat(caller: Caller, speaker: Bucket, text: str) -> None:
    too_fast = "You are chatting too fast."
    speaker.take(too_fast)
    caller.address.chat_bytes.take(too_fast, tokens=len(text.encode()) + _CHAT_OVERHEAD)


def submit(caller: Caller, command: PlayerCommand) -> Submit:
    place = at_table(caller)
    return Submit(place.room.play, place.viewer, command)


def _chat(caller: Caller, command: c.Say) -> Submit:
    place = at_table(caller)
    if place.viewer.token:
        charge_for_chat(caller, place.room.audience.chat_of(place.viewer), command.text)
    return submit(caller, command)


def _leave(caller: Caller, command: c.Leave) -> Submit | None:
    place = caller.get(Place) or at_table(caller)  # a knock can be withdrawn too
    place.viewer.command_id, table = command.id, place.room.state
    # An entrant keeps their place.
    if table and table.proven_by(place.viewer.token_hash) and not table.tournament:
        return submit(caller, command)
    place.end("left")
    return None


def _rename(caller: Caller, command: c.Rename) -> Submit:
    name = read_name(command.name)
    caller.address.joins.take(TOO_FAST)
    return submit(caller, replace(command, name=name))


async def _help(caller: Caller, give: Callable[[View], _Help], *, on_turn: bool) -> _Help:
    """The deal is marked as assisted before the answer goes."""
    place, answers = at_table(caller), list[_Help]()

    def decide(table: Table) -> Entry | None:
        seat = require_seat(table, place.viewer.token_hash)
        require(permissions.hint(table, seat))
        if on_turn:
            playing.require_choice(table, seat)
            playing.require_turn(table, seat)
        answers.append(give(View(seat, snapshot_for(seat, table.public, table.hands))))
        return playing.help_given(table)

    await place.room.ask(decide)
    return answers[-1]


def _invite(urls: SiteUrls, caller: Caller, command: c.AskInvite) -> Invite:
    return invite(caller, f"t/{at_table(caller).room.code}", command.base, urls)
