"""The gateway: one session a shard, which a dropped connection can resume."""

import contextlib
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.discord_api.model import BOT, Guild

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED, DISALLOWED_INTENTS = 4004, 4014
DIRECT_MESSAGES = 1 << 12
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


@dataclass(eq=False)
class Session:
    socket: web.WebSocketResponse
    shard: tuple[int, int]
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: float = field(default_factory=lambda: time.monotonic())
    connected: bool = False
    sequence: int = 0
    backlog: deque[dict] = field(default_factory=lambda: deque(maxlen=1000))

    def serves(self, guild: Guild | None) -> bool:
        """Direct messages go to shard 0."""
        return ((guild.id if guild else 0) >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, event: str, data: dict) -> None:
        self.sequence += 1
        self.backlog.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        with contextlib.suppress(ConnectionError):
            await self.socket.send_json(self.backlog[-1])


class Gateway:
    """Privileged intents are refused, as for an application that never asked for them."""

    def __init__(self, token: str, guilds: Callable[[], Iterable[Guild]]):
        self.sessions: dict[int, Session] = {}
        self.identifies: list[dict] = []
        self.resumes = 0
        self.allow_privileged = False
        self._token, self._guilds = token, guilds

    def session_for(self, guild: Guild | None) -> Session | None:
        live = (session for session in self.sessions.values() if session.connected)
        return next((session for session in live if session.serves(guild)), None)

    async def dispatch(self, guild: Guild, event: str, data: dict) -> None:
        for session in list(self.sessions.values()):
            if session.serves(guild):
                await session.dispatch(event, data)

    async def drop(self, *, resumable: bool = True, code: int = 4000) -> None:
        sessions = list(self.sessions.values())
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            session.connected = False
            await session.socket.close(code=code)

    async def serve(self, request: web.Request, url: str) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json(), url)
        except ConnectionError:
            pass  # The bot was killed in the middle of an exchange.
        finally:
            for session in self.sessions.values():
                if session.socket is socket:
                    session.connected = False
        return socket

    async def _receive(self, socket: web.WebSocketResponse, frame: dict, url: str) -> None:
        operation, data = frame["op"], frame["d"]
        if operation == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif operation in (IDENTIFY, RESUME) and data["token"] != self._token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif operation == IDENTIFY:
            await self._identify(socket, data, url)
        elif operation == RESUME:
            await self._resume(socket, data)

    async def _identify(self, socket: web.WebSocketResponse, data: dict, url: str) -> None:
        self.identifies.append(data)
        if data["intents"] & PRIVILEGED_INTENTS and not self.allow_privileged:
            await socket.close(code=DISALLOWED_INTENTS)
            return
        session = Session(socket, tuple(data.get("shard", (0, 1))))
        self.sessions[session.shard[0]] = session
        guilds = [guild for guild in self._guilds() if guild.has_bot and session.serves(guild)]
        ready = {
            "v": 10,
            "user": BOT,
            "application": {"id": BOT["id"], "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": url,
            "shard": session.shard,
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", guild.payload())
        session.connected = True

    async def _resume(self, socket: web.WebSocketResponse, data: dict) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.socket = socket
        for frame in [frame for frame in session.backlog if frame["s"] > (data["seq"] or 0)]:
            await socket.send_json(frame)
        await session.dispatch("RESUMED", {})
        session.connected = True
