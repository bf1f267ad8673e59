"""What runs the work that would hold up the event loop. Whoever needs a pool is handed one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import structlog

logger = structlog.get_logger()

_Result = TypeVar("_Result")


class WorkerError(Exception):
    """The job has no result."""


class Pool(Protocol):
    size: int
    """How many jobs it runs at once."""

    async def ready(self) -> bool:
        """Waits the moment that it takes to start. False while the search is being compiled."""

    async def run(self, work: Callable[[], _Result]) -> _Result:
        """Raises `WorkerError`, and logs why, if the work fails."""

    def close(self) -> None: ...


class InProcess:
    """Works on the event loop itself: for simulations, and where there are no processes."""

    size = 1

    async def ready(self) -> bool:
        return True

    async def run(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except Exception:
            logger.exception("job_failed")
            raise WorkerError from None

    def close(self) -> None:
        """There is nothing to end."""


@dataclass(frozen=True, slots=True)
class Pools:
    """A node's pools. `processes.process_pools` makes a server's."""

    search: Pool = field(default_factory=InProcess)
    """For bots that somebody is waiting for."""
    analysis: Pool = field(default_factory=InProcess)
    challenges: Pool = field(default_factory=InProcess)
    """For the bots that play a challenge's deals ahead of its people."""
