"""Bounded waits that say what they were waiting for."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 60.0
"""Only a test that fails waits so long."""


async def bounded(awaitable: Awaitable[T], what: str, within: float = PATIENCE) -> T:
    try:
        async with asyncio.timeout(within):
            return await awaitable
    except TimeoutError:
        raise TimeoutError(f"Waited {within} s for {what}") from None


async def until(probe: Callable[[], T], what: str = "a condition", within: float = PATIENCE) -> T:
    """The first true value that `probe` returns."""

    async def poll() -> T:
        while True:
            if found := probe():
                return found
            await asyncio.sleep(0.01)

    return await bounded(poll(), what, within)


async def eventually(ask: Callable[[], Awaitable[T]], wanted: T) -> None:
    """Wait until `await ask()` gives what is wanted."""

    async def poll() -> None:
        while True:
            if await ask() == wanted:
                return
            await asyncio.sleep(0.01)

    await bounded(poll(), repr(wanted))
