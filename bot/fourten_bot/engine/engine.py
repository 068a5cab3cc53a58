"""Runs each request as one transaction: applied whole, once, or not at all."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

from fourten import PuzzleError
from fourten_bot.app import COMMANDS
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Outcome, Reply
from fourten_bot.chat.request import Request
from fourten_bot.engine import ack
from fourten_bot.engine.flood import FloodLimit
from fourten_bot.engine.metrics import Metrics, Status
from fourten_bot.engine.permissions import admitted
from fourten_bot.engine.prefetch import Prefetcher
from fourten_bot.engine.turn import Turn
from fourten_bot.records import keys
from fourten_bot.records.community import platform_chat, stored_chat
from fourten_bot.store.base import Store, StoreError
from fourten_bot.store.transaction import Record, Slot, Transaction, transact

log = logging.getLogger(__name__)

T = TypeVar("T")
Result = tuple[Outcome, Status]

# Telegram keeps an update for a day; Discord replays only a resumed session's last minutes.
_REDELIVERY_SECONDS = {"telegram": 25 * 3600}
_TRY_AGAIN = Reply(
    ["I could not reach my records just now. Please try again in a moment."], fleeting=True
)
_FAULT = Reply(["Something went wrong on my side, and nothing was saved. Please try again."])
_TOO_FAST = Reply(
    ["That is too fast for me. Wait a few seconds, then go on."], fleeting=True, urgent=True
)
_RETRY_SECONDS = 0.2


class Applied(Record):
    """Marks an update as handled."""

    by: str


class Engine:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] | None = None,
        rng: Random | None = None,
        *,
        limit: FloodLimit | None = None,
        metrics: Metrics | None = None,
        patience: float = 0,
    ) -> None:
        """`patience` is how many seconds a request waits for a store that is failing."""
        self.store = store
        self.clock = clock or (lambda: time.time())
        self.rng = rng or Random()
        self.metrics = metrics or Metrics()
        self._limit, self._patience = limit, patience
        self._format_checked = False
        self._prefetcher = Prefetcher()
        # The store alone keeps the state right; these keep a player's fast taps in order.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        """Raises StoreError unless the store can be used."""
        if not self._format_checked:
            await self.store.check_format()
            self._format_checked = True

    async def settle(self) -> None:
        """Wait for the requests that are in hand now."""
        for queue in list(self._queues.values()):
            async with queue:
                pass

    async def change(self, work: Callable[[Transaction, float], Awaitable[None]]) -> None:
        """Record something that happened on a platform, such as the bot leaving a chat."""
        try:
            await self._transact(lambda tx: work(tx, self.clock()), time.monotonic())
        except StoreError as error:
            log.warning("The store failed: %s", error)
            ack.sign(stored=False)

    async def handle(self, request: Request) -> Outcome:
        """Never raises: a failure becomes a reply."""
        started = time.monotonic()
        outcome, status = self._limited(request) or await self._guarded(request, started)
        # An update that got only an apology is not done with until that has been sent.
        if status != "store_failed" or not outcome.replies:
            ack.sign(stored=status != "store_failed")
        self.metrics.command(
            request.chat.platform, _name(request), status, time.monotonic() - started
        )
        return outcome

    def _limited(self, request: Request) -> Result | None:
        if self._limit is None or self._limit.admits(request.player.key):
            return None
        # On Discord the reply is the acknowledgement, without which the app shows an error.
        tell = not _overheard(request) and (
            request.chat.platform == "discord" or self._limit.first_warning(request.player.key)
        )
        return Outcome([_TOO_FAST] if tell else ()), "limited"

    async def _guarded(self, request: Request, started: float) -> Result:
        now, quiet = self.clock(), _overheard(request)
        try:
            async with self._queues.setdefault(request.player.key, asyncio.Lock()):
                return await self._transact(self._once(request, now), started)
        except StoreError as error:
            log.warning("The store failed: %s", error)
            return Outcome(() if quiet or ack.comes_again() else [_TRY_AGAIN]), "store_failed"
        except Exception:
            log.exception("The command %r failed", _name(request))
            return Outcome(() if quiet else [_FAULT]), "error"

    async def _transact(self, work: Callable[[Transaction], Awaitable[T]], started: float) -> T:
        while True:
            try:
                await self.open()
                return await transact(self.store, work)
            except StoreError:
                self.metrics.store_failed()
                if time.monotonic() - started >= self._patience:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    def _once(self, request: Request, now: float) -> Callable[[Transaction], Awaitable[Result]]:
        seconds = _REDELIVERY_SECONDS.get(request.chat.platform, 900)
        marker = Slot(keys.of_update(request), Applied, seconds)
        tried: dict[str, Result] = {}

        async def attempt(tx: Transaction) -> Result:
            await tx.fetch(marker, *self._prefetcher.slots(request))
            if applied := await tx.find(marker):
                # Our own mark means that the commit went through and only its answer was lost.
                return tried.get(applied.by, (Outcome(), "duplicate"))
            mark = secrets.token_hex(4)
            turn = Turn(await _at_home(tx, request), tx, now, self.rng)
            tried[mark] = await _run(turn)
            self._prefetcher.note(request.player, turn.puzzle)
            if request.update and (tried[mark][0].replies or tx.writes):
                tx.put(marker, Applied(by=mark))
            return tried[mark]

        return attempt


def _name(request: Request) -> str:
    """For logs and metrics, which must not repeat what a forged button holds."""
    return (request.command or "message") if request.command in COMMANDS else "unknown"


def _overheard(request: Request) -> bool:
    return not (request.command or request.puzzle or request.chat.private)


async def _at_home(tx: Transaction, request: Request) -> Request:
    chat, via = (
        await stored_chat(tx, request.chat),
        request.via and await stored_chat(tx, request.via),
    )
    moved = chat is not request.chat or via is not request.via
    return replace(request, chat=chat, via=via) if moved else request


async def _run(turn: Turn) -> Result:
    try:
        if not (command := COMMANDS.get(turn.request.command)):
            raise RefusalError("I do not know that button.")
        if not await admitted(turn, command):
            return Outcome(), "ignored"
        replies = [
            replace(reply, to=await platform_chat(turn.tx, reply.to)) if reply.to else reply
            for reply in await command.run(turn)
        ]
        return Outcome(replies, turn.conceal), "ok" if replies else "ignored"
    except RefusalError as refusal:
        reply = refusal.reply
    except PuzzleError as error:
        reply = Reply([str(error)])
    turn.tx.discard()
    return Outcome([reply], turn.conceal), "refused"
