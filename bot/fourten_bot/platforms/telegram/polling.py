"""Long polling, by one process at a time.

The library's own poller confirms updates as soon as it has them, so a kill would lose those.
"""

import asyncio
import logging
import time
from contextlib import suppress

from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from fourten_bot.engine.ack import Ack
from fourten_bot.platforms.telegram import lease
from fourten_bot.platforms.telegram.plugin import TelegramPlatform
from fourten_bot.platforms.telegram.sending import seconds_to_wait
from fourten_bot.platforms.telegram.update_progress import KINDS, UpdateProgress, moment_of
from fourten_bot.store.base import Store, StoreError

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
"""Short, since a round closes only once a poll has shown that no answer is waiting."""
_BATCH = 100
_STRAGGLERS = 0.2
"""Seconds for which a slow update may hold up the next poll."""
_ESTABLISHED = 10
"""Polls in a row after which this is the first poller, and a rival the second."""
_LONGEST_RETRY, _LONGEST_YIELD = 10, 60
_SILENCE = 15
_PREDECESSOR = lease.SECONDS
"""For this long, the lease's holder may be this process's own killed predecessor."""


class Poller:
    def __init__(
        self, bot: Bot, plugin: TelegramPlatform, progress: UpdateProgress, store: Store
    ) -> None:
        self._bot, self._plugin, self._progress, self._store = bot, plugin, progress, store
        self._offset = 0
        self._in_progress: dict[int, Ack] = {}
        self._heard_at = -float(_SILENCE)
        self._standing_by = self._established = self._in_conflict = False

    def is_healthy(self) -> bool:
        heard = time.monotonic() - self._heard_at < _SILENCE
        return self._standing_by or (heard and not self._in_conflict)

    async def run(self) -> None:
        """Poll while this process has the lease. While the store is down, nothing changes hands."""
        polling_lease = lease.PollingLease(self._store, self._bot.id)
        polling: asyncio.Task[None] | None = None
        refused_since = time.monotonic()
        try:
            while True:
                with suppress(StoreError):  # players are then told to try again
                    self._progress.receiving = await polling_lease.hold()
                if self._progress.receiving:
                    polling = polling or asyncio.create_task(self._poll())
                    refused_since, self._standing_by = time.monotonic(), False
                    if polling.done():
                        polling.result()
                else:
                    await _cancel(polling)
                    polling = None
                    if time.monotonic() - refused_since > _PREDECESSOR:
                        self._stand_by()
                await asyncio.sleep(lease.RENEW_EVERY)
        finally:
            self._progress.receiving = False
            await _cancel(polling)
            await polling_lease.release()

    def _stand_by(self) -> None:
        if not self._standing_by:
            log.warning(
                "Another process is already polling Telegram for this bot. This one stands by, "
                "and takes over if that one stops. To share the load, set TELEGRAM_WEBHOOK_URL"
            )
        self._standing_by = True

    async def _poll(self) -> None:
        started, failures, conflicts, run = False, 0, 0, 0
        while True:
            try:
                if not started:
                    started = await self._bot.delete_webhook()
                    log.info("Ready on Telegram as @%s", self._bot.username)
                await self._poll_once()
            except InvalidToken:
                raise
            except Conflict:
                conflicts, run, self._in_conflict = conflicts + 1, 0, True
                await self._back_off(conflicts)
            except TelegramError as error:
                log.warning("Polling Telegram failed and will be retried: %s", error)
                asked = seconds_to_wait(error) if isinstance(error, RetryAfter) else 0
                await asyncio.sleep(asked or min(0.25 * 2 ** min(failures, 9), _LONGEST_RETRY))
                failures += 1
            else:
                failures, run = 0, run + 1
                if run >= _ESTABLISHED:
                    self._established, self._in_conflict, conflicts = True, False, 0

    async def _back_off(self, conflicts: int) -> None:
        """Telegram ends the older of two polls, so it is the newcomer that must hold back."""
        seconds = 1 if self._established else min(2 ** min(conflicts, 9), _LONGEST_YIELD)
        log.warning(
            "Telegram answered 409 Conflict: another process is polling with this token, or has "
            "set a webhook. Stop it, or give both the same store and settings. Retrying in %d s",
            seconds,
        )
        await asyncio.sleep(seconds)

    async def _poll_once(self) -> None:
        asked_at = time.monotonic()
        updates = await self._bot.get_updates(
            self._offset, _BATCH, _POLL_SECONDS, allowed_updates=KINDS
        )
        self._heard_at = time.monotonic()
        if not updates:
            self._progress.reach(min(self._heard_at, asked_at + _POLL_SECONDS))
            return
        self._in_progress = {
            each.update_id: self._in_progress.get(each.update_id) or await self._plugin.take(each)
            for each in updates
        }
        await asyncio.wait(
            [each.stored for each in self._in_progress.values()], timeout=_STRAGGLERS
        )
        # The offset confirms all before it. The rest come again, and are retried if they failed.
        unfinished = [
            n for n, each in self._in_progress.items() if each.failed or not each.stored.done()
        ]
        self._offset = min(unfinished, default=max(self._in_progress) + 1)
        if failed := [n for n in unfinished if self._in_progress[n].failed]:
            await asyncio.sleep(_STRAGGLERS)
            for number in failed:
                del self._in_progress[number]
        if not unfinished and len(updates) < _BATCH:
            self._progress.reach(asked_at)
        elif not unfinished and (message := updates[-1].message):
            self._progress.reach(moment_of(message))


async def _cancel(task: asyncio.Task[None] | None) -> None:
    while task and task.cancel():
        await asyncio.wait([task], timeout=1)
