"""A job is a wake-up call for one chat. What there is to do is read from the chat's records."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from fourten_bot.chat.messenger import Messenger, MovedError
from fourten_bot.chat.reply import Reply
from fourten_bot.chat.request import Chat
from fourten_bot.records.community import move, platform_chat
from fourten_bot.store.base import Rank, Store
from fourten_bot.store.transaction import Transaction, transact

T = TypeVar("T")
Lane: TypeAlias = Literal["urgent", "paced"]
"""Separate queues, so that no race waits behind ten thousand daily posts."""


class Job(NamedTuple):
    name: str
    lane: Lane

    def wake(self, tx: Transaction, chat: Chat, at: float) -> None:
        """Run no later than `at`."""
        tx.write(Rank(queue_key(chat.platform, self.lane), f"{self.name}:{chat.key}", at, "lower"))


def queue_key(platform: str, lane: Lane) -> str:
    return f"due:{platform}:{lane}"


@dataclass(frozen=True)
class JobContext:
    """One run of a job."""

    chat: Chat
    store: Store
    messenger: Messenger
    clock: Callable[[], float]
    rng: Random

    def look(self) -> Transaction:
        """For reading only."""
        return Transaction(self.store)

    async def change(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        return await transact(self.store, work)

    async def send(self, reply: Reply, what: str) -> str:
        """`what` is the same each time that the same message is tried."""
        nonce = hashlib.sha256(f"{self.chat.key} {what}".encode()).hexdigest()[:24]
        try:
            return await self.messenger.send(
                await platform_chat(self.look(), self.chat), reply, nonce
            )
        except MovedError as moved:
            new_id = moved.community
        await self.change(lambda tx: move(tx, self.chat, new_id))
        return await self.messenger.send(await platform_chat(self.look(), self.chat), reply, nonce)


Handler: TypeAlias = Callable[[JobContext], Awaitable[float | None]]
"""Does what is due, and returns when to be woken next. It may be woken early or twice."""
