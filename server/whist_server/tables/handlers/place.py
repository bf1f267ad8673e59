"""A connection's place at a table, and how it gets there."""

import asyncio
from collections.abc import Callable

import structlog

from ... import codes
from ...refusal import Refusal, unless
from ...session.caller import Caller, Login
from ..decide import people, returning
from ..decide.commands import not_seated
from ..decide.draft import Draft
from ..decide.move import Step
from ..decide.people import Newcomer
from ..service.audience import Viewer
from ..service.room import Room
from ..state import Proof, Table

logger = structlog.get_logger()


class Place:
    __slots__ = ("room", "viewer")
    is_exclusive = True

    def __init__(self, room: Room, viewer: Viewer) -> None:
        self.room, self.viewer = room, viewer

    def end(self, reason: str | None = None) -> None:
        """The seat stays its player's."""
        if reason:
            self.room.audience.show_out(self.viewer, reason)
        self.room.depart(self.viewer)

    async def renew(self) -> None:
        caller, table = self.viewer.caller, self.room.state
        found = table and table.proven_by(self.viewer.token_hash)
        if found and found[1].player == caller.player:
            with unless("not_seated", "unknown_table"):
                await sit_as_player(caller, self.room)
        elif self.viewer in self.room.audience.knocking:
            self.end("not_let_in")


def at_table(caller: Caller) -> Place:
    place = caller.get(Place)
    if place is None or place.viewer in place.room.audience.knocking:
        raise not_seated()
    return place


class Arrival:
    """One attempt to come to a table. Its token is made from a key, or else from a new secret."""

    def __init__(
        self, caller: Caller, code: str, command_id: str | int | None = None, program: bool = False
    ) -> None:
        self.viewer, self._code = Viewer(caller, command_id), code
        self._login: Login | None = (login := caller.login)
        self._secret = login.key.text if login else codes.new_secret()
        self.comer = Newcomer(
            codes.person_id(code, caller.player or self._secret),
            lambda salt: codes.hash_of(self._token(salt)),
            caller.player,
            login.key_version if login else 0,
            program,
        )

    def seating(self, sit: Callable[[Draft, Newcomer], Proof]) -> Step:
        def step(draft: Draft) -> None:
            salt = sit(draft, self.comer).salt
            assert salt is not None
            self.viewer.hold_token(self._token(salt))

        return step

    async def enter(self, room: Room, step: Step, blank: Table | None = None) -> None:
        """Any other place ends without a word, and only once this one is sure."""
        viewer, caller = self.viewer, self.viewer.caller
        outcome: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

        def if_still_signed_in(draft: Draft) -> None:
            if self._login:
                caller.require_login()
            step(draft)
            if self._login and self._login.portrait and viewer.token_hash:
                people.show_portrait(draft, self._login.key.player, self._login.portrait)

        def entered(refusal: Refusal | None) -> None:
            if old:
                old.end(None if refusal is None else "replaced")
            if refusal is None:  # at once, since the very next entry may show the viewer out again
                place = caller.attached[Place] = Place(room, viewer)
                viewer.on_gone.append(lambda: caller.detach(place))
                logger.info("entered", table=self._code, seat=viewer.seat)
                if caller.login is not self._login:  # signed out, or closed, on the way in
                    place.end("replaced")
            if not outcome.cancelled():
                outcome.set_result(refusal)

        if old := caller.get(Place):
            old.room.audience.mute(old.viewer)
        room.enter(viewer, if_still_signed_in, blank, entered)
        if refusal := await outcome:
            raise refusal

    def _token(self, salt: int) -> str:
        return codes.seat_token(self._secret, self._code, salt)


async def sit_as_player(caller: Caller, room: Room) -> None:
    """Takes the connection to where its player has a seat, from wherever it is."""
    arrival = Arrival(caller, room.code)
    await arrival.enter(room, arrival.seating(returning.as_player))
