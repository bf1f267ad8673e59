import asyncio

import pytest

from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.refusal import Refusal, busy, damaged
from whist_server.replica import DUE, Backlog, Job, backlog
from whist_server.store import open_store
from whist_server.store.interface import Outcome, StoreError, StoreOptions, Write


class Unheeding:
    def restore(self, saved):
        pass


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "_LOOK_EVERY", 0.01)
    yield (store := await open_store(str(tmp_path / "logs.db"), StoreOptions(kinds.KINDS)))
    await store.close()


async def set_due(store, code, rank):
    log, stored = await store.open(kinds.PLAYER, code, Unheeding()), asyncio.Future()
    index = {DUE: None if rank is None else (rank, b"")}
    log.append(Write(b"1", b"1", index=index), stored.set_result)
    assert await stored is Outcome.STORED
    log.close()


async def test_all_who_ask_during_a_run_share_one_more_that_begins_after_it():
    gate, runs = asyncio.Event(), []

    async def work(code):
        runs.append(code)
        await gate.wait()

    job = Job(work)
    first = job.start("A")
    await eventually(lambda: runs)
    later = [job.start("A") for _ in range(5)]
    later.pop().cancel()
    gate.set()
    assert await asyncio.gather(first, *later) == [None] * 5
    assert (runs, job.running) == (["A", "A"], {})


@pytest.mark.parametrize(
    ("error", "reason"),
    [(damaged(), "table_damaged"), (StoreError(), "store_down"), (KeyError(), "busy")],
)
async def test_a_failure_reaches_only_those_who_wait_for_the_work_to_finish(error, reason):
    async def work(_):
        raise error

    job = Job(work)
    assert (await job.start("A")).reason == reason
    with pytest.raises(Refusal):
        await job.finish("A")


async def test_what_is_left_is_tried_until_it_is_done_unless_it_is_damaged_or_not_yet_due(store):
    runs = []

    async def work(code):
        runs.append(code)
        if code == "damaged":
            raise damaged()
        if runs.count(code) < 3:
            raise busy()
        await set_due(store, code, None)

    for code, rank in {"damaged": 0, "flaky": 0, "later": store.now() + 600}.items():
        await set_due(store, code, rank)
    (watching := Backlog(store)).add(DUE, kinds.PLAYER, work)
    watching.start()
    await eventually(lambda: runs.count("flaky") == 3)
    await asyncio.sleep(0.05)
    watching.stop()
    assert sorted(runs) == ["damaged", "flaky", "flaky", "flaky"]
