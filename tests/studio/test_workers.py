"""The process that works for the server."""

import asyncio
import os

import psutil
import pytest

import glyphcast as gc
from glyphcast.studio.workers import Worker


def test_a_worker_stays_warm_and_recovers_from_every_end():
    async def story(worker):
        first = await worker.run("os:getpid")
        assert first != os.getpid()
        assert await worker.run("os:nice", 0) == 19

        told = []
        await worker.run(
            "glyphcast.core.threads:tell", "A", 1, 2, on_progress=lambda *a: told.append(a)
        )
        assert told == [("A", 1, 2)]
        assert await worker.run("builtins:print") is None  # What is printed is not an answer.
        with pytest.raises(gc.OptionError, match="nothing called") as refusal:
            await worker.run("glyphcast.jobs.registry:maker", "?")
        assert refusal.value.option == "make"
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await worker.run("operator:truediv", 1, 0)

        running = asyncio.create_task(worker.run("time:sleep", 600))
        waiting = asyncio.create_task(worker.run("os:getpid"))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        assert psutil.pid_exists(first)
        running.cancel()
        await asyncio.wait([running])
        assert not psutil.pid_exists(first) and not worker.is_busy

        with pytest.raises(gc.LimitError, match="the job died"):
            await worker.run("os:_exit", 1)
        assert await worker.run("operator:add", 1, 2) == 3

    worker = Worker(low_priority=True)
    try:
        asyncio.run(story(worker))
    finally:
        worker.kill()
