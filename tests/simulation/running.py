"""Runs a world with everything that is random seeded, and with no search."""

import asyncio
import base64
import sys
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

import pytest
from structlog import DropEvent
from structlog.testing import capture_logs

from tests.simulation.places import InMemory, VirtualTimeLoop
from tests.simulation.world import World
from whist_protocol.answers import Analysis
from whist_protocol.coaching import Worth
from whist_server import codes
from whist_server.bots import levels
from whist_server.store.sqlite import chores, disk, schema, store, writer
from whist_server.study import par
from whist_server.workers import analyst

STEPS = 700
_OF_A_FAILING_STORE = {"store_failed", "table_unreadable"}


def simulate(seed, steps, place=None):
    """In virtual time, by default on two nodes in memory. Returns the World."""
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        return runner.run(live(seed, steps, place or InMemory(Random(seed))))


async def live(seed, steps, place):
    world = World(seed, place)
    loop = asyncio.get_running_loop()

    def unhandled(_, context):
        world.fail(context.get("exception") or AssertionError(context), context["message"])

    def logged(_, level, line):
        if level in ("error", "exception") and line["event"] not in _OF_A_FAILING_STORE:
            world.fail(sys.exception() or AssertionError(line), f"the server logged {line}")
        raise DropEvent

    loop.set_exception_handler(unhandled)
    try:
        with _seeded(seed), _sqlite_on_the_loops_time(), without_search(), capture_logs([logged]):
            await world.live(steps)
    finally:
        loop.set_exception_handler(None)
    return world


@contextmanager
def _seeded(seed):
    rng = Random(seed)
    secrets = SimpleNamespace(
        choice=rng.choice,
        token_bytes=rng.randbytes,
        token_hex=lambda size: rng.randbytes(size).hex(),
        token_urlsafe=lambda size: base64.urlsafe_b64encode(rng.randbytes(size)).decode(),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(codes, "secrets", secrets)
        patch.setattr(schema, "secrets", secrets)
        yield


@contextmanager
def _sqlite_on_the_loops_time():
    """Otherwise the machine's speed would decide when it sweeps, scrubs and checkpoints."""
    now = asyncio.get_running_loop().time
    time = SimpleNamespace(monotonic=now, thread_time=now, time=lambda: 1_700_000_000)
    with pytest.MonkeyPatch.context() as patch:
        for module in (chores, disk, schema, store, writer):
            patch.setattr(module, "time", time)
        yield


@contextmanager
def without_search():
    """Hard and Expert play by the maxims, and every deal has the same par."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(levels, "_SEARCH_FROM", {})
        patch.setattr(par, "worth_after", lambda *_: Worth(NS=7.25, EW=5.75))
        patch.setattr(analyst, "analysis", _no_verdicts)
        yield


def _no_verdicts(deal, seat):
    return Analysis(deal.score.number, seat, [6.5] * 14, [])
