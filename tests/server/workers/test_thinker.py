import asyncio
import shutil
import signal
import time

import psutil
import pytest
from filelock import FileLock
from structlog.testing import capture_logs

from tests.harness.deals import a_deal
from tests.harness.waiting import eventually
from tests.server.bots.positions import south
from tests.server.workers.jobs import after
from whist_server import bots
from whist_server.bots.search import cache, loops
from whist_server.metrics import Metrics
from whist_server.tables.service import bot_turns
from whist_server.workers import processes
from whist_server.workers.thinker import Search, Thinker, _search


def workers(server):
    children = [c for c in psutil.Process(server.process.pid).children() if c.status() != "zombie"]
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


async def test_a_stuck_worker_holds_up_no_other_table_and_a_dead_one_not_even_its_own(serve):
    server = await serve()
    host = await server.host(level="expert", deals=[a_deal()])
    await host.play_until(4)
    stuck = workers(server)
    for worker in stuck:
        worker.send_signal(signal.SIGSTOP)
    await host.play(1)
    other = await server.host()
    await other.play(1)
    await other.finished(1)
    assert host.phase == "playing"
    for worker in stuck:
        worker.kill()
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    assert "hurried" not in review["reasons"]
    assert workers(server)


async def test_workers_die_with_a_server_that_is_killed(serve):
    server = await serve()
    host = await server.host(level="expert", deals=[a_deal()])
    await host.play_until(4)
    orphans = workers(server)
    assert orphans
    server.process.kill()
    await eventually(lambda: all(not w.is_running() or w.status() == "zombie" for w in orphans))


async def keep_busy(thinker, gate):
    """Until the file `gate` exists."""
    await thinker._jobs.run(int)
    thinker._jobs.run(after, str(gate))


def thinker_of(server):
    return next(each for each in server.node._workers if isinstance(each, Thinker))


@pytest.fixture
def one_core(monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 1)


@pytest.fixture
async def thinker(one_core):
    thinker = Thinker(Metrics(), processes.process_pools().search)
    yield thinker
    thinker.close()


def searching(thinker, address="here", pause=600, preset=False, seed=1):
    view = south("654 J83 8543 963")
    view.deal.preset = preset
    return asyncio.create_task(thinker.search(Search.of("expert", view, seed, address, pause)))


async def test_when_the_pause_runs_out_the_network_plays_but_a_preset_deal_waits(thinker, tmp_path):
    await keep_busy(thinker, tmp_path / "gate")
    preset, view = searching(thinker, pause=0.01, preset=True), south("654 J83 8543 963")
    with capture_logs() as logged:
        assert await searching(thinker, pause=0.02) == bots.in_a_hurry("expert", view)
    assert [(line["event"], line["compiled"]) for line in logged] == [("bots_think_less", True)]
    assert len(thinker._jobs.waiting) <= 2
    assert not preset.done()
    (tmp_path / "gate").touch()
    assert await preset == bots.choose("expert", view, 1)
    hurried = thinker._metrics.registry.get_sample_value
    assert hurried("whist_bot_hurried_total", {"cause": "overload"}) == 1


async def test_one_address_with_many_tables_waits_for_the_others(thinker, tmp_path):
    await keep_busy(thinker, tmp_path / "gate")
    done = []
    for address, pause in [("greedy", 0)] * 16 + [("modest", 0), ("paced", 600)]:
        task = searching(thinker, address, pause, preset=True)
        task.add_done_callback(lambda _, address=address: done.append(address))
    await eventually(lambda: len(thinker._jobs.waiting) == 18)
    (tmp_path / "gate").touch()
    await eventually(lambda: len(done) == 18)
    assert done == ["paced", "greedy", "modest"] + ["greedy"] * 15


async def test_a_bot_whose_worker_dies_plays_by_the_network(thinker):
    await thinker._jobs.run(int)
    (worker,) = thinker._jobs.pool._workers
    psutil.Process(worker._process.pid).suspend()
    search = searching(thinker)
    await eventually(thinker._jobs.pool._idle.empty)
    worker._process.kill()
    assert (await search).reason == bots.Reason.HURRIED
    assert (await searching(thinker)).reason != bots.Reason.HURRIED


async def test_a_worker_that_dies_between_jobs_costs_no_card(thinker):
    await thinker._jobs.run(int)
    (worker,) = thinker._jobs.pool._workers
    worker._process.kill()
    await eventually(lambda: not worker.is_alive())
    assert (await searching(thinker)).reason != bots.Reason.HURRIED


async def test_the_review_says_which_cards_were_hurried(
    serve_here, one_core, tmp_path, monkeypatch
):
    monkeypatch.setitem(bot_turns._PAUSES, "fast", 0.001)
    server = await serve_here()
    await keep_busy(thinker_of(server), tmp_path / "never")
    host = await server.host(level="expert", pace="fast")
    await host.play(1)
    await host.finished(1)
    review = await host.ask("review", "review", deal=1)
    plays = zip(review["played"], review["reasons"], strict=True)
    hurried = [play["seat"] for play, reason in plays if reason == "hurried"]
    assert set(hurried) == {"E", "W"}
    assert len(hurried) == await server.metric('bot_hurried_total{cause="overload"}')


async def test_a_tables_search_is_charged_to_its_players_address(serve_here, one_core, tmp_path):
    server = await serve_here()
    await keep_busy(thinker := thinker_of(server), tmp_path / "never")
    for _ in range(2):
        await server.host(level="expert", deals=[a_deal(dealer="N")])
    await eventually(lambda: len(thinker._jobs.waiting) == 2)
    (address,) = thinker._jobs.waiting._lines[False]
    assert address.connections == 2


async def test_while_the_search_compiles_the_network_plays_and_a_preset_deal_waits(
    serve, tmp_path, monkeypatch
):
    filled, empty = cache.folder(), tmp_path / cache.folder().name
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    empty.mkdir()
    with FileLock(empty / "lock"):  # as if another process were compiling
        server = await serve()
        preset = await server.host(level="expert", deals=[a_deal()])
        await preset.play(1)
        host = await server.host(level="expert")
        await host.play(1)
        await host.finished(1)
        assert "hurried" in (await host.ask("review", "review", deal=1))["reasons"]
        assert await server.metric('bot_hurried_total{cause="compiling"}')
        assert preset.phase == "playing"
        shutil.copytree(filled, empty, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lock"))
    await preset.finished(1)
    assert "hurried" not in (await preset.ask("review", "review", deal=1))["reasons"]
    assert {line["level"] for line in server.logged()} == {"info"}

    def has_numba(process):
        return any("numba" in each.path for each in process.memory_maps())

    assert any(map(has_numba, workers(server)))
    assert not has_numba(psutil.Process(server.process.pid))


def test_uncompiled_a_search_stops_at_its_deadline_unless_it_must_finish(monkeypatch):
    asked = []

    def choose(level, view, seed, out_of_time=None):
        asked.append(out_of_time and out_of_time())
        return bots.Choice(view.legal[0], bots.Reason.SEARCH)

    monkeypatch.setattr(loops, "can_compile", lambda: False)
    monkeypatch.setattr(bots, "choose", choose)
    search = Search.of("expert", south("654 J83 8543 963"), 1, None, 0)
    for deadline in time.monotonic() - 1, time.monotonic() + 600, None:
        _search(search.level, search.view, search.seed, deadline)
    assert asked == [True, False, None]
