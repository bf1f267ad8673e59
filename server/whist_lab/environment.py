"""One deal as a PettingZoo AEC environment."""

from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from whist_protocol import Card, Rules, Seat
from whist_protocol.cards import PACK, SEATS, side_of
from whist_server.engine.dealing import rotated
from whist_server.engine.playthrough import Playthrough

from .copies import copied
from .game import Game, IllegalMoveError
from .observation import ACTIONS, SIZE, Observation, Observer

_SEATS: dict[str, Seat] = {f"player_{number}": seat for number, seat in enumerate(SEATS)}
_AGENTS = {seat: agent for agent, seat in _SEATS.items()}
_RENDER_MODES = ["ansi", "human"]


class WhistEnv(AECEnv[str, Any, Any]):
    """The last card rewards each agent with its side's tricks above an even 6.5."""

    metadata = {"name": "whist_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012
    _legal: list[Card]
    cards = PACK
    """The card of each action."""

    def __init__(self, rules: Rules | None, render_mode: str | None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"{render_mode!r} is not one of {' and '.join(_RENDER_MODES)}.")
        self.render_mode, self.possible_agents = render_mode, list(_SEATS)
        self.action_spaces = {agent: spaces.Discrete(len(PACK)) for agent in _SEATS}
        self.observation_spaces = {
            agent: spaces.Dict(observation=_bits(SIZE), action_mask=_bits(len(PACK)))
            for agent in _SEATS
        }
        self.state_space = _bits(SIZE + 3 * len(PACK))
        self._rules, self._rng, self._deals = rules, Random(), 0
        self._begin(Game(0, rules=rules))  # so that bad rules are refused at once

    @property
    def game(self) -> Game:
        """A copy of the deal as it stands."""
        for play in self._deal.played[len(self._game._deal.played) :]:
            self._game.push(play.card)
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals, or goes on from a copy of `options["game"]`. A seed restarts a rotation."""
        if seed is not None:
            self._rng, self._deals = Random(index(seed)), 0
        if game := (options or {}).get("game"):
            if game.is_game_over():
                raise ValueError("That game is over.")
            return self._begin(game.copy())
        rules = self._rules
        if rules and rules.trumps:
            rules = Rules(rules.game, rules.length, rotated(rules.trumps, self._deals))
        self._deals += 1
        return self._begin(Game(self._rng.getrandbits(63), rules=rules))

    def observe(self, agent: str) -> Observation:
        legal = self._legal if agent == self.agent_selection else ()
        return self._observers[agent].observe(self._deal, legal)

    def state(self) -> NDArray[np.int8]:
        """For a critic that may see everything: North's observation, and the other three hands."""
        hands = np.zeros((3, len(PACK)), np.int8)
        for row, seat in zip(hands, SEATS[1:], strict=True):
            row[[ACTIONS[card] for card in self._now.hands[seat]]] = 1
        return np.concatenate([self.observe(_AGENTS["N"])["observation"], hands.ravel()])

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise IllegalMoveError("The deal is over. Call reset() for another.")
        if self.terminations[self.agent_selection]:
            return self._was_dead_step(action)
        if action is None or not 0 <= action < len(PACK):
            raise IllegalMoveError(f"{action!r} is not an action, which runs from 0 to 51.")
        if (card := PACK[action]) not in self._legal:
            self.game.push(card)  # which says why not
        self._now.play(card)
        self._legal = self._now.legal
        if turn := self._deal.turn:
            self.agent_selection = _AGENTS[turn.seat]
        else:
            tricks = self._deal.tricks
            self.rewards = {agent: tricks[side_of(seat)] - 6.5 for agent, seat in _SEATS.items()}
            self.terminations = dict.fromkeys(_SEATS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
        return None

    def render(self) -> str | None:
        """All four hands, for a person to read: printed if the mode is human."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, game: Game) -> None:
        assert game.turn
        self._game, self.agents, self.agent_selection = game, list(_SEATS), _AGENTS[game.turn]
        # Steps are played in place, which is quicker than on a game that can be copied and undone.
        self._now = Playthrough.at(copied(game._now.table), game.hands)
        assert self._now.table.deal
        self._deal, self._legal = self._now.table.deal, self._now.legal
        self._observers = {
            agent: Observer(seat, self._now.hands[seat], self._deal)
            for agent, seat in _SEATS.items()
        }
        self.rewards, self._cumulative_rewards = (dict.fromkeys(_SEATS, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(_SEATS, False) for _ in range(2))
        self.infos = {agent: {} for agent in _SEATS}


def _bits(count: int) -> spaces.Box:
    return spaces.Box(0, 1, (count,), np.int8)
