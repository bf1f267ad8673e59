"""The instruments read true."""

import psutil
import pytest

from benchmarks.load.crowd import rest
from benchmarks.load.dialects import Whist
from benchmarks.load.table import Player, Table, Tally
from benchmarks.load.wire import TEXT, header
from benchmarks.measure import measure, percentile, side_by_side
from benchmarks.plan import QUICK, Plan
from benchmarks.results import Results
from benchmarks.servers import running
from benchmarks.targets import targets


def frame(text):
    return header(TEXT, len(text)) + text.encode()


async def play_cards(server, crowd, cards):
    async def play():
        for table in crowd.tables:
            table.allow(cards)
        await rest(crowd.tables)

    return await measure(server, crowd, play)


async def test_a_move_is_timed_until_the_last_of_four_has_seen_it():
    table = Table(Whist(), Tally())
    table.players = [Player(table) for _ in range(4)]
    for player in table.players:
        player.data_received(b"HTTP/1.1 101 Switching Protocols\r\n\r\n")
    table.allow(1)
    table.players[0].data_received(frame('[{"type":"turn","seat":"S","legal":["7H"]}]'))

    played = frame('[{"type":"card_played","seat":"S","card":"7H"}]'.ljust(200))
    for player in table.players:
        for index in range(len(played)):  # however the bytes are split
            assert not table.tally.latencies
            player.data_received(played[index : index + 1])
    assert (len(table.tally.latencies), table.tally.moves) == (1, 1)

    table.players[0].data_received(frame('[{"type":"error","code":"rate_limited"}]'))
    table.players[1].data_received(frame('[{"type":"turn","seq":7}]'))
    assert table.tally.errors == {"refused: rate_limited": 1, "an event out of order": 1}
    with pytest.raises(ConnectionError):
        await table.players[0].joined


async def test_moves_agree_with_the_servers_count_and_the_floor_sends_as_much():
    samples = {}
    for row in ("floor", "ours"):
        async with running(row, QUICK) as server:
            crowd = server.crowd()
            await crowd.seat(4, cards=0)
            samples[row] = await play_cards(server, crowd, 5 * 52)
            if row == "ours":
                assert await server.metric("moves_total") == samples[row]["moves"] == 4 * 5 * 52
    assert samples["floor"]["bytes"] == pytest.approx(samples["ours"]["bytes"], rel=0.05)


async def test_servers_that_take_turns_each_get_their_own_moves_counted():
    async with running("ours", QUICK) as one, running("ours", QUICK) as other:
        loads = [(one, one.crowd()), (other, other.crowd())]
        for tables, (_, crowd) in enumerate(loads, 1):
            await crowd.seat(tables, cards=0)
        samples = await side_by_side(loads, seconds=0.3)
        counted = [await server.metric("moves_total") for server in (one, other)]
    assert [sample["moves"] for sample in samples] == counted


async def test_the_bots_workers_are_counted_and_stopped():
    async with running("ours", QUICK) as server:
        await server.crowd().seat(1, people=1, cards=2, level="expert")
        parent = psutil.Process(server.pid)
        workers = parent.children(recursive=True)
        their_cpu = sum(worker.cpu_times().user for worker in workers)
        assert their_cpu > 0
        assert sum(parent.cpu_times()[:2]) + their_cpu - 0.001 < server.cpu_seconds()
    _, left = psutil.wait_procs(workers, timeout=1)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


@pytest.mark.parametrize(("share", "expected"), [(0.5, 100), (0.99, 198), (1, 200)])
def test_percentiles(share, expected):
    assert percentile(range(200, 0, -1), share) == expected


@pytest.mark.parametrize(
    ("p99s", "errors", "verdict"),
    [([9, 20, 90], 0, "yes"), ([9, 26, 90], 0, "**no**"), ([9, 9, 9], 1, "**no**")],
)
def test_the_latency_target_goes_by_the_median_and_allows_no_error(p99s, errors, verdict):
    samples = [{"p99_ms": p99, "errors": 0, "cpu_us": 1, "connection_kb": 1} for p99 in p99s]
    samples[0]["errors"] = errors
    lines = targets(Results({}, Plan(), {"paced": {"ours": samples}}))
    assert [line[-1] for line in lines if "all four" in line[0]] == [verdict]
