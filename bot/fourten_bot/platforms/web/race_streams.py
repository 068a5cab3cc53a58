"""Keeping open boards up to date with their chats' races.

Another process may be running the race, so the store is polled: once for all of a process's
boards, however many they are.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from fourten.message import Language
from fourten_bot.chat.request import Chat
from fourten_bot.engine.engine import Engine
from fourten_bot.features.race.state import Race, lobby_key, log_key, race_slot
from fourten_bot.platforms.web.race_view import RaceView, race_view
from fourten_bot.platforms.web.sessions import Session
from fourten_bot.store.base import CorruptRecordError, StoreError
from fourten_bot.store.transaction import Transaction

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25
MOST_PER_PLAYER = 4
_ENTRIES_SECONDS = 1
"""Who has joined or answered is passed on no more often than this."""
_HEARTBEAT_SECONDS = 15
_LIFE_SECONDS = 300
"""The page then connects again, so that a session that has ended stops hearing."""
_BATCH = 500


@dataclass(eq=False)
class _Stream:
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


@dataclass
class _Watched:
    streams: set[_Stream] = field(default_factory=set)
    view: RaceView | None = None
    race: Race | None = None
    entries: int = 0
    counted_at: float = 0


class RaceStreams:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stopped = engine, False
        self._watched: dict[tuple[Chat, Language], _Watched] = {}
        self._by_player: dict[str, list[_Stream]] = {}

    async def events(self, session: Session, *, once: bool = False) -> AsyncIterator[str]:
        """Server-sent events. Each holds the whole view, so none is missed by reconnecting.

        With `once` the stream ends after the first, for a page whose proxy holds streams back.
        """
        key = session.chat, session.language
        stream, watched = _Stream(), self._watched.setdefault(key, _Watched())
        own = self._by_player.setdefault(session.player.key, [])
        own.append(stream)
        watched.streams.add(stream)
        for oldest in own[:-MOST_PER_PLAYER]:
            oldest.end()
        sent, ends_at = None, time.monotonic() + _LIFE_SECONDS
        try:
            while not (stream.ended or self._stopped) and time.monotonic() < ends_at:
                stream.woken.clear()
                if (view := watched.view) and view is not sent:
                    sent = view
                    yield f"data: {view.for_player(session.player.id, self._engine.clock())}\n\n"
                    if once:
                        return
                else:
                    yield ":\n\n"
                await stream.woken.wait()
        finally:
            own.remove(stream)
            watched.streams.remove(stream)
            if not own:
                del self._by_player[session.player.key]
            if not watched.streams:
                del self._watched[key]

    async def run(self, stop: asyncio.Event) -> None:
        beat_at = time.monotonic()
        try:
            while not stop.is_set():
                await self._poll()
                if time.monotonic() - beat_at > _HEARTBEAT_SECONDS:
                    beat_at = time.monotonic()
                    self._wake_all()
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._stopped = True
            self._wake_all()

    def _wake_all(self) -> None:
        for watched in self._watched.values():
            for stream in watched.streams:
                stream.woken.set()

    async def _poll(self) -> None:
        everything = list(self._watched.items())
        for at in range(0, len(everything), _BATCH):
            batch, tx = everything[at : at + _BATCH], Transaction(self._engine.store)
            try:
                await tx.fetch(*(race_slot(chat) for (chat, _), _ in batch))
            except StoreError:
                return  # the health check and every command report it
            await asyncio.gather(*(self._refresh(tx, *key, watched) for key, watched in batch))

    async def _refresh(
        self, tx: Transaction, chat: Chat, language: Language, watched: _Watched
    ) -> None:
        try:
            race = await tx.find(race_slot(chat))
            changed = watched.view is None or race != watched.race
            if not changed and time.monotonic() - watched.counted_at < _ENTRIES_SECONDS:
                return
            entries, watched.counted_at = await _entries(tx, chat, race), time.monotonic()
            if not changed and entries == watched.entries:
                return
            view = await race_view(Transaction(tx.store), chat, race, language)
        except (StoreError, CorruptRecordError):
            return  # the race's own job reports it
        except Exception:
            log.exception("A race could not be shown on its boards")
            return
        watched.race, watched.entries = race, entries
        if view != watched.view:
            watched.view = view
            for stream in watched.streams:
                stream.woken.set()


async def _entries(tx: Transaction, chat: Chat, race: Race | None) -> int:
    """Joining and answering leave the race's own record as it is."""
    if not race or race.phase not in ("lobby", "open"):
        return 0
    return await tx.store.count(lobby_key(chat) if race.phase == "lobby" else log_key(chat, race))
