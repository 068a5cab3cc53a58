"""Tells whoever took an update from a platform when it is safe to acknowledge.

That is at the commit, and not after the replies, which may queue for a minute.
"""

import asyncio
from contextvars import ContextVar


class Ack:
    def __init__(self, *, comes_again: bool = False) -> None:
        self.comes_again = comes_again
        """Whether, if the store fails, the update should come again rather than get an apology."""
        self.stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        """False if the update must be delivered again."""

    @property
    def failed(self) -> bool:
        return self.stored.done() and not self.stored.result()

    def sign(self, *, stored: bool) -> None:
        """The first word stands."""
        if not self.stored.done():
            self.stored.set_result(stored)


ACK: ContextVar[Ack | None] = ContextVar("receipt", default=None)
"""That of the update which the current task is handling."""


def sign(*, stored: bool) -> None:
    if ack := ACK.get():
        ack.sign(stored=stored)


def comes_again() -> bool:
    ack = ACK.get()
    return ack is not None and ack.comes_again
