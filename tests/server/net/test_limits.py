import asyncio
import resource
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.waiting import eventually
from whist_server.clock import Clock
from whist_server.config import Config, Rate
from whist_server.metrics import Metrics
from whist_server.net.limits import ConnectionLimits
from whist_server.session.limits import Address


def test_addresses_that_have_gone_are_forgotten_but_guessers_last():
    config = Config(max_connections=10, guesses=Rate(1, 0))
    limits = ConnectionLimits(config, Clock(time.time), Metrics())
    guesser = limits.let_in("guesser")
    guesser.guesses.take("")
    limits.let_out(guesser)
    for number in range(1000):
        limits.let_out(limits.let_in(str(number)))
    assert len(limits._addresses) <= 20
    assert limits.let_in("guesser") is guesser


def test_a_full_drive_comes_back_through_one_router_while_its_dead_sockets_still_count():
    limits = ConnectionLimits(Config(), Clock(time.time), Metrics())
    for _ in range(2 * 400):
        assert limits.count_in("hall") is None
        assert isinstance(limits.let_in("hall"), Address)


async def test_with_few_open_files_it_warns_and_then_refuses_in_words(serve):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    def warnings():
        return {line["event"]: line for line in server.logged() if line["level"] == "warning"}

    server = await serve("--no-rate-limits", preexec_fn=limit)
    await eventually(warnings)
    host = await server.host(level="hard")
    for _ in range(warnings()["few_open_files"]["max_connections"] - 1):
        await server.guest()
    with pytest.raises(InvalidStatus, match="503"):
        await server.guest()
    assert (await server.request("/healthz")).status == 200

    idlers = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(300)]
    assert (await idlers[-1][0].readline()).startswith(b"HTTP/1.1 503")
    await host.play(1)  # the workers and the store still have files to open
    await host.finished(1)
    assert warnings().keys() == {"few_open_files", "connections_full"}
    for _, writer in idlers:
        writer.close()
