"""Spacing calls evenly, so that a stall is not followed by a burst."""

import asyncio
import time

_SLACK = 2
"""How many calls may be made up for at once, after a late timer or a busy moment."""


class Throttle:
    def __init__(self, limit: int) -> None:
        """No second holds more than `limit` turns."""
        self._limit, self._gap = limit, 1 / (limit - _SLACK)
        self._free_at, self._waiting = 0.0, 0
        self._queue = asyncio.Lock()

    @property
    def congested(self) -> bool:
        return self._waiting > self._limit // 2

    async def turn(self) -> None:
        self._waiting += 1
        try:
            async with self._queue:
                if (wait := self._free_at - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                self._free_at = (
                    max(self._free_at, time.monotonic() - _SLACK * self._gap) + self._gap
                )
        finally:
            self._waiting -= 1

    def count(self) -> None:
        """A call that could not wait has been made, so those that can give way to it."""
        now = time.monotonic()
        self._free_at = min(max(self._free_at, now) + self._gap, now + 1)
