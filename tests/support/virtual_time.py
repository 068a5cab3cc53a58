"""A clock that stands still while there is work to do, and skips every wait.

A bot and a loopback server that share one event loop then meet their deadlines, or miss them, in
the same way on an idle machine and on a busy one. It cannot be used with another process, whose
work it would take for a wait.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import time_machine

_EACH_PASS = 2e-5
"""Seconds that a pass of the loop counts as, so that a loop that never waits still sees time go."""


@contextmanager
def skipping_waits():
    selector, submit = asyncio.get_running_loop()._selector, ThreadPoolExecutor.submit
    select, now, in_threads = selector.select, time.monotonic(), set()

    def counted(executor, *arguments, **options):
        in_threads.add(job := submit(executor, *arguments, **options))
        return job

    def select_or_skip(timeout):
        nonlocal now
        busy = bool(in_threads)
        # A job stays for one more wait, in which its thread can hand the result to the loop.
        finished = {job for job in list(in_threads) if job.done()}
        waits = timeout is None or (busy and timeout > 0)
        events = select(0.005 if waits else 0)
        in_threads.difference_update(finished)
        step = _EACH_PASS if events or waits else max(timeout, _EACH_PASS)
        now += step
        wall.shift(step)
        return events

    with (
        pytest.MonkeyPatch.context() as patch,
        time_machine.travel(time.time(), tick=False) as wall,
    ):
        patch.setattr(time, "monotonic", lambda: now)
        patch.setattr(selector, "select", select_or_skip)
        patch.setattr(ThreadPoolExecutor, "submit", counted)
        yield
