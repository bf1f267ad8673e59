"""Whist for authors of bots, on the engine that the server plays by.

The names in `__all__` are public; the modules are not.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from whist_protocol import Rules

from .endings import play_out
from .game import Game, IllegalMoveError
from .levels import easy, expert, hard, normal
from .observation import observe
from .unseen import sample

if TYPE_CHECKING:
    from .environment import WhistEnv
    from .single_agent import SingleAgentEnv

__all__ = [
    "Game",
    "IllegalMoveError",
    "easy",
    "env",
    "expert",
    "gym_env",
    "hard",
    "normal",
    "observe",
    "play_out",
    "sample",
]


def env(*, rules: Rules | None = None, render_mode: str | None = None) -> "WhistEnv":
    """A PettingZoo AEC environment, in which an episode is one deal. It needs the extra `lab`."""
    with _needing_the_extra():
        from .environment import WhistEnv
    return WhistEnv(rules, render_mode)


def gym_env(
    *,
    partner: str = "normal",
    opponents: str = "normal",
    rules: Rules | None = None,
    render_mode: str | None = None,
) -> "SingleAgentEnv":
    """A Gymnasium environment, in which the agent plays South's cards. It needs the extra `lab`."""
    with _needing_the_extra():
        from .single_agent import SingleAgentEnv
    return SingleAgentEnv(partner, opponents, rules, render_mode)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        error.add_note("An environment needs the extra `lab`: pip install '.[lab]' in a checkout.")
        raise
