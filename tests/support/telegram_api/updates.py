"""The stream of updates, taken by long polling or pushed to a webhook."""

import asyncio
import contextlib
import itertools
import time
from collections import deque

import aiohttp

from tests.support.loopback import ApiError


class Updates:
    def __init__(self):
        self.history: list[dict] = []
        self.pending: deque[dict] = deque()
        self.allowed: list[str] = []
        self.webhook_url = ""
        self.last_error_date, self.last_error_message = 0, ""
        self._last_offset, self._last_poll = None, 0.0
        self._ids = itertools.count(1000)
        self._repeats: list[dict] = []
        self._changed = asyncio.Event()
        self._poller: object = None
        self._pusher: asyncio.Task | None = None

    def add(self, kind: str, payload: dict) -> None:
        if not self.allowed or kind in self.allowed:
            self.history.append({"update_id": next(self._ids), kind: payload})
            self.pending.append(self.history[-1])
            self._wake()

    def repeat(self, update: dict) -> None:
        """Deliver an update once more under its old id, whatever the bot has confirmed."""
        self._repeats.append(update)
        self._wake()

    async def poll(self, offset: int, limit: int, seconds: float) -> list[dict]:
        if self.webhook_url:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        if offset == self._last_offset:
            seconds = max(seconds, 3)
            limit = 1 if time.monotonic() < self._last_poll + 0.5 else limit
        self._last_offset, self._last_poll = offset, time.monotonic()
        while self.pending and self.pending[0]["update_id"] < offset:
            self.pending.popleft()
        self._poller = this_poll = object()
        self._wake()
        if not (self.pending or self._repeats):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
        if self._poller is not this_poll:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        repeats, self._repeats = self._repeats, []
        return repeats + list(itertools.islice(self.pending, limit))

    async def set_webhook(self, url: str, secret: str | None = None) -> None:
        """An empty URL goes back to polling."""
        if pusher := self._pusher:
            pusher.cancel()
            await asyncio.wait([pusher])
        self.webhook_url = url
        self._pusher = asyncio.create_task(self._push(url, secret)) if url else None

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _push(self, url: str, secret: str | None) -> None:
        """Up to 40 at once, as Telegram does, and those of one chat in order."""
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        busy = set()

        async def deliver(update: dict, queue) -> None:
            try:
                async with session.post(url, json=update, raise_for_status=True):
                    if update in queue:
                        queue.remove(update)
            except (aiohttp.ClientError, TimeoutError) as error:
                self.last_error_date, self.last_error_message = int(time.time()), _told(error)
                await asyncio.sleep(0.3)
            busy.discard(_chat_of(update))
            self._wake()

        async with aiohttp.ClientSession(headers=headers) as session, asyncio.TaskGroup() as tasks:
            while True:
                for queue in (self._repeats, self.pending):
                    for update in queue:
                        if len(busy) < 40 and _chat_of(update) not in busy:
                            busy.add(_chat_of(update))
                            tasks.create_task(deliver(update, queue))
                await self._changed.wait()


def _chat_of(update: dict) -> int | None:
    message = update.get("message") or update.get("callback_query", {}).get("message", {})
    return message.get("chat", {}).get("id")


def _told(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientResponseError):
        return f"Wrong response from the webhook: {error.status} {error.message}"
    return "Connection refused"
