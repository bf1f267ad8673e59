"""The commands of practice. Later commands don't wait for those that need a worker."""

from whist_protocol import practice as p

from ..rates import TOO_FAST
from ..session.caller import Caller, Handlers
from ..study import positions
from .service import Coach

_TOO_MANY = "You have asked for many analyses. Wait a little."
_COST_OF_FIVE = 3
_COST_OF_PLAYING_ON = 2  # it plays the deal through twice


class PracticeCommands:
    def __init__(self, coach: Coach) -> None:
        self._coach = coach
        self.handlers: Handlers = {
            p.Practise: self._practise,
            p.AskWeakSpots: self._weak_spots,
            p.TryCard: self._try_card,
            p.PlayOn: self._play_on,
        }

    async def _practise(self, caller: Caller, command: p.Practise) -> None:
        caller.address.analyses.take(_TOO_MANY, tokens=_COST_OF_FIVE)
        player = await caller.player_if_any()
        answer = self._coach.exercises(player, command.topic, caller.address)
        caller.answer_later(answer, command.id)

    async def _weak_spots(self, caller: Caller, command: p.AskWeakSpots) -> None:
        player = await caller.require_player()
        caller.address.analyses.take(_TOO_MANY)
        caller.answer_later(self._coach.weak_spots(player, caller.address), command.id)

    async def _try_card(self, caller: Caller, command: p.TryCard) -> None:
        caller.address.analyses.take(_TOO_MANY)
        player = await caller.player_if_any() if command.remember else None
        answer = self._coach.judge(player, command.position, command.card, caller.address)
        caller.answer_later(answer, command.id)

    def _play_on(self, caller: Caller, command: p.PlayOn) -> p.PlayedOn:
        caller.address.questions.take(TOO_FAST, tokens=_COST_OF_PLAYING_ON)
        return positions.play_on(positions.decode(command.position), command.cards)
