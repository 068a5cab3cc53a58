"""The board's HTTP side. Everything is under one path, the only one that a proxy need forward."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from fourten.languages import language_for
from fourten.message import ENGLISH, Language
from fourten_bot.chat.messenger import LaterError, MovedError, UndeliverableError
from fourten_bot.chat.reply import Name, Reply
from fourten_bot.chat.request import Chat
from fourten_bot.engine.engine import Engine
from fourten_bot.engine.flood import FloodLimit
from fourten_bot.engine.turn import Turn
from fourten_bot.features.board.tickets import SESSION_SECONDS
from fourten_bot.features.learn.overview import paths
from fourten_bot.features.stats import board_stats
from fourten_bot.platforms.arrival_time import seconds_since_arrival
from fourten_bot.platforms.service import HttpSite
from fourten_bot.platforms.web import sessions
from fourten_bot.platforms.web.commands import Commands, Sent, state_of
from fourten_bot.platforms.web.page import STATIC, labels_in, page, tag_of, with_headers
from fourten_bot.platforms.web.rendering import ALLOWED, as_json
from fourten_bot.platforms.web.sessions import Session
from fourten_bot.platforms.web.streams import Streams
from fourten_bot.platforms.web.versions import versions
from fourten_bot.records.community import platform_chat
from fourten_bot.records.profile import profile_slot
from fourten_bot.settings import BOARD_PATH, Settings
from fourten_bot.store.base import CorruptRecordError, StoreError
from fourten_bot.store.transaction import Transaction, report_corrupt

log = logging.getLogger(__name__)

MOST_BYTES = 8192
_PRIVATE = {"Cache-Control": "no-store"}
_PARTING_SECONDS = _TRIAL_SECONDS = 2


class _SignIn(BaseModel):
    link: str = ""
    launch: str = ""
    """Telegram's signed launch data."""
    start: str = ""


class Board:
    def __init__(self, engine: Engine, site: HttpSite, settings: Settings) -> None:
        self._engine, self._site = engine, site
        rate = settings.player_requests_per_second
        self._limit = FloodLimit(rate, settings.player_burst) if rate else None
        self._commands = Commands(engine, self._announce, self._has_left)
        self._streams = Streams(engine)
        self._announcing: set[asyncio.Task[None]] = set()
        assert site.app
        site.app.mount(BOARD_PATH.rstrip("/"), with_headers(self._routes()))

    async def run(self, stop: asyncio.Event) -> None:
        await self._streams.run(stop)
        if self._announcing:
            await asyncio.wait(self._announcing, timeout=_PARTING_SECONDS)

    def _routes(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._index),
                Mount("/static", StaticFiles(directory=STATIC)),
                Route("/api/labels/{tag}", self._labels),
                Route("/api/sign-in", self._sign_in, methods=["POST"]),
                Route("/api/command", self._command, methods=["POST"]),
                Route("/api/state", self._state),
                Route("/api/lessons", self._reading(paths)),
                Route("/api/stats", self._reading(board_stats)),
                # Some proxies hold back the stream of a GET, and pass that of a POST.
                Route("/api/race", self._race, methods=["GET", "POST"]),
                Route("/api/trial-stream", _trial_stream, methods=["POST"]),
            ],
            middleware=[Middleware(GZipMiddleware, compresslevel=6)],
            exception_handlers={
                ValidationError: _status(400),
                ClientDisconnect: _status(400),
                CorruptRecordError: _damaged,
                StoreError: _status(503),
                LaterError: _status(503),
            },
            max_body_size=MOST_BYTES,
        )

    async def _index(self, request: Request) -> Response:
        """In the browser's language, since the player's is known only once they sign in."""
        return HTMLResponse(page(_browser_language(request)), headers={"Vary": "Accept-Language"})

    async def _labels(self, request: Request) -> Response:
        language = language_for(request.path_params["tag"][:35]) or ENGLISH
        return JSONResponse(labels_in(language))

    async def _sign_in(self, request: Request) -> Response:
        given, engine = _SignIn.model_validate_json(await request.body()), self._engine
        browser, mini_app = _browser_language(request).code, self._site.mini_app
        if not given.launch:
            session = self._admitted(await sessions.by_ticket(engine, given.link, "link", browser))
        else:
            launch = mini_app and mini_app.launch(given.launch, given.start, engine.clock())
            if not (mini_app and launch):
                raise HTTPException(401)
            self._admitted(Session(launch.player, launch.player.private_chat))
            session = await sessions.by_launch(engine, mini_app, launch, browser)
        return self._json(
            session,
            {
                "token": await sessions.begin(engine, session),
                "player": session.player.key,
                "name": Name(session.player.name).text,
                "puzzle": session.puzzle,
                "expiresAt": engine.clock() + SESSION_SECONDS,
                "isNew": await engine.store.read([profile_slot(session.player).key]) == [None],
                "links": mini_app.links() if given.launch and mini_app else {},
                "notice": session.notice.text(session.language) if session.notice else "",
            },
        )

    async def _command(self, request: Request) -> Response:
        body = await request.body()  # first, or an answer could be finished after its stamp
        with self._engine.arrivals.arrival(seconds_since_arrival(request.scope)) as now:
            session, sent = await self._session(request), Sent.model_validate_json(body)
            if sent.command not in ALLOWED:
                raise HTTPException(403)
            return self._json(session, await self._commands.run(session, sent, now))

    async def _state(self, request: Request) -> Response:
        session = await self._session(request)
        state = await state_of(self._engine, session, request.query_params.get("puzzle", "")[:64])
        return self._json(session, as_json(state, session.language))

    def _reading(
        self, read: Callable[[Turn], Awaitable[object]]
    ) -> Callable[[Request], Awaitable[Response]]:
        """The route for one screen's own state."""

        async def respond(request: Request) -> Response:
            session = await self._session(request)
            found = await read(session.reader(self._engine))
            return self._json(session, as_json(found, session.language))

        return respond

    async def _race(self, request: Request) -> Response:
        session = await self._session(request)
        if await self._has_left(session):
            session = session._replace(chat=session.player.private_chat)
        [version] = await versions(Transaction(self._engine.store), [session])
        return _stream(self._streams.events(session, version, once="once" in request.query_params))

    async def _has_left(self, session: Session) -> bool:
        """Only if the platform says so now. The player was in the group when they signed in."""
        mini_app, group = self._site.mini_app, session.group
        if not (mini_app and group and group.platform == mini_app.platform):
            return False
        with suppress(LaterError):
            group = await platform_chat(Transaction(self._engine.store), group)
            return await mini_app.is_member(group, session.player) is False
        return False

    async def _session(self, request: Request) -> Session:
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return self._admitted(await sessions.by_ticket(self._engine, secret, "session"))

    def _admitted(self, session: Session | None) -> Session:
        """Counted only once the player is known, so that no one can use up another's allowance."""
        if not session:
            raise HTTPException(401)
        if self._limit is not None and not self._limit.admits(session.player.key):
            raise HTTPException(429, headers={"Retry-After": "1"})
        return session

    def _json(self, session: Session, content: Mapping[str, object]) -> Response:
        """With the time, since the page's clocks must not depend on the device's."""
        common = {"now": self._engine.clock(), "language": tag_of(session.language)}
        return JSONResponse({**content, **common}, headers=_PRIVATE)

    def _announce(self, session: Session, chat: Chat, reply: Reply) -> None:
        """In the background: a group's rate limit must not hold up the player's verdict."""

        async def send() -> None:
            try:
                await self._site.announcers[chat.platform](chat, reply, session.player)
            except (KeyError, LaterError, MovedError, UndeliverableError, StoreError) as error:
                log.warning("A solve on the board was not announced: %r", error)

        task = asyncio.create_task(send())
        self._announcing.add(task)
        task.add_done_callback(self._announcing.discard)


def _stream(events: AsyncIterator[str]) -> Response:
    headers = {**_PRIVATE, "X-Accel-Buffering": "no"}  # or nginx would hold the events back
    return StreamingResponse(events, headers=headers, media_type="text/event-stream")


async def _trial_stream(_request: Request) -> Response:
    """For the doctor, who gets both lines at once from a proxy that holds streams back."""

    async def events() -> AsyncIterator[str]:
        yield ": first\n\n"
        await asyncio.sleep(_TRIAL_SECONDS)
        yield ": last\n\n"

    return _stream(events())


async def _damaged(_request: Request, error: Exception) -> Response:
    assert isinstance(error, CorruptRecordError)
    report_corrupt(error)
    return Response(status_code=409)


def _browser_language(request: Request) -> Language:
    """The first that it asks for and that the game speaks. Browsers list them best first."""
    tags = re.findall(r"[a-zA-Z-]{2,35}", request.headers.get("Accept-Language", "")[:200])
    return next(filter(None, map(language_for, tags)), ENGLISH)


def _status(code: int) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def respond(_request: Request, _error: Exception) -> Response:
        return Response(status_code=code)

    return respond
