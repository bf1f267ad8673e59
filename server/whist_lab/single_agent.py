"""One deal as a Gymnasium environment: the agent sits South, and our bots in the other seats."""

from typing import Any, get_args

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from whist_protocol import Rules
from whist_protocol.cards import PACK
from whist_protocol.shapes import Level
from whist_server.bots import choose

from .environment import WhistEnv
from .game import Game
from .observation import ACTIONS, Observation

_AGENT = "player_2"
_ILLEGAL = -6.5
"""As bad as losing every trick."""


class SingleAgentEnv(Env[Observation, Any]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012
    cards = PACK
    """The card of each action."""

    def __init__(
        self, partner: str, opponents: str, rules: Rules | None, render_mode: str | None
    ) -> None:
        for level in partner, opponents:
            if level not in get_args(Level):
                raise ValueError(f"{level!r} is not one of {', '.join(get_args(Level))}.")
        self._levels = {"N": partner, "E": opponents, "W": opponents}
        self._table, self.render_mode = WhistEnv(rules, render_mode), render_mode
        self.action_space = self._table.action_space(_AGENT)
        self.observation_space = self._table.observation_space(_AGENT)
        self._in_play = False

    @property
    def game(self) -> Game:
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deals, or goes on from a copy of `options["game"]`, up to South's turn."""
        if (game := (options or {}).get("game")) and not game.hands["S"]:
            raise ValueError("South has no card left to play in that game.")
        super().reset(seed=seed)
        self._table.reset(seed, options)
        self._in_play = True
        return self._play_on(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action ends the episode, since not every learner can read a mask."""
        if not self._in_play:
            raise ValueError("No deal is in play. Call reset() for one.")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action, which runs from 0 to 51.")
        if PACK[action] not in self._table._legal:
            self._in_play = False
            return self._table.observe(_AGENT), _ILLEGAL, True, False, {"illegal": True}
        self._table.step(action)
        seen = self._play_on()
        self._in_play = bool(self._table._legal)
        return seen, self._table.rewards[_AGENT], not self._in_play, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that learners with masks look for."""
        return self._table.observe(_AGENT)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._table.render()

    def _play_on(self) -> Observation:
        while (seat := self._table._now.turn) and seat != "S":
            seed = int(self.np_random.integers(2**63))
            self._table.step(
                ACTIONS[choose(self._levels[seat], self._table._now.view(), seed).card]
            )
        return self._table.observe(_AGENT)
