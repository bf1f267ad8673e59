import os

import pytest

from tests.harness.waiting import eventually
from tests.server.workers.jobs import after
from whist_server.workers.jobs import JobQueue
from whist_server.workers.pool import InProcess, WorkerError
from whist_server.workers.processes import Processes


async def test_a_job_that_fails_dies_or_never_ends_costs_no_other_its_result(tmp_path):
    queue = JobQueue(pool := Processes(1, niceness=0, time_limit=60))
    try:
        jobs = [queue.run(int, "one"), queue.run(os._exit, 1), queue.run(int, "3")]
        for job in jobs[:2]:
            with pytest.raises(WorkerError):
                await job
        assert await jobs[2] == 3

        pool._time_limit = 0.05
        with pytest.raises(WorkerError):
            await queue.run(after, str(tmp_path / "never"))
        pool._time_limit = 60
        assert await queue.run(int, "5") == 5
    finally:
        queue.close()


async def test_the_pool_with_no_processes_works_here_and_fails_in_the_same_way():
    queue = JobQueue(InProcess())
    failing, following = queue.run(int, "one"), queue.run(os.getpid)
    with pytest.raises(WorkerError):
        await failing
    assert await following == os.getpid()


async def test_a_worker_that_dies_as_it_starts_fails_one_job_and_is_replaced():
    queue = JobQueue(pool := Processes(1, niceness=0, time_limit=60))
    try:
        job = queue.run(int, "1")
        await eventually(lambda: any(worker._process for worker in pool._workers))
        next(iter(pool._workers))._process.kill()
        with pytest.raises(WorkerError):
            await job
        assert await queue.run(int, "2") == 2
    finally:
        queue.close()
