import asyncio
import os
import time

import pytest

from code9cli.language import language, using_language
from code9cli.serve import limits
from code9cli.serve.limits import Refusal
from code9cli.serve.workers import WorkerPool


def with_pool(scenario):
    async def main():
        pool = WorkerPool(1, niceness=0)
        try:
            await scenario(pool)
        finally:
            pool.close()

    asyncio.run(main())


def test_a_call_runs_in_another_process_in_the_callers_language_and_its_error_comes_back():
    async def scenario(pool):
        assert await pool.run(os.getpid) != os.getpid()
        with using_language("id"):
            assert await pool.run(language) == "id"
        with pytest.raises(ZeroDivisionError):
            await pool.run(divmod, 1, 0)

    with_pool(scenario)


def test_a_worker_that_dies_is_reported_and_replaced():
    async def scenario(pool):
        with pytest.raises(Refusal, match="stopped thinking"):
            await pool.run(os._exit, 1)
        assert await pool.run(abs, -1) == 1

    with_pool(scenario)


def test_a_full_queue_is_refused_and_a_cancelled_job_frees_its_worker(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_JOBS", 2)

    async def scenario(pool):
        jobs = [asyncio.create_task(pool.run(time.sleep, 1000)) for _ in range(2)]
        await asyncio.sleep(0.1)
        with pytest.raises(Refusal, match="busy"):
            await pool.run(abs, -1)
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs)
        assert await pool.run(abs, -1) == 1

    with_pool(scenario)
