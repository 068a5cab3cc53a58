"""What the platforms of one `fourten run` share."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI


@dataclass
class HttpSite:
    """The process's HTTP side, to which a platform adds its health and its routes."""

    app: "FastAPI | None" = None
    probes: dict[str, Callable[[], bool]] = field(default_factory=dict)

    async def is_up(self, platform: str) -> bool:
        return platform in self.probes and self.probes[platform]()


async def until_stopped(work: Coroutine[None, None, None], stop: asyncio.Event) -> None:
    """Run the work until it ends, raises, or `stop` is set."""
    working, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        # The HTTP libraries can swallow a cancellation that meets one of their own time-outs.
        while working.cancel():
            await asyncio.wait([working], timeout=2)
    if not working.cancelled():
        working.result()
