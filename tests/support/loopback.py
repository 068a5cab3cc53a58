"""What the loopback platforms share: the listener, the call log, faults and violations."""

import asyncio
import json
import time
import traceback
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from aiohttp import web

from tests.support.waiting import PATIENCE, until


class ApiError(Exception):
    """A refusal, which each server words as its platform does."""

    def __init__(self, status: int, description: str, **details: Any):
        super().__init__(description)
        self.status, self.description, self.details = status, description, details


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


@dataclass
class Call:
    """One request. `time` is monotonic; `status` is None until it has been answered."""

    method: str
    params: Any
    path: dict[str, str] = field(default_factory=dict)
    files: dict[str, Upload] = field(default_factory=dict)
    query: Mapping[str, str] = field(default_factory=dict)
    time: float = field(default_factory=lambda: time.monotonic())
    status: int | None = None
    error: str | None = None


@dataclass(frozen=True)
class Fault:
    error: ApiError | None
    delay: float
    applied: bool
    held: bool = False


def json_response(body: Any, status: int = 200, **headers: str) -> web.Response:
    # discord.py reads JSON only when the content type has no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def read_form(request: web.Request) -> tuple[dict[str, str], dict[str, Upload]]:
    fields, files = {}, {}
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                files[name] = Upload(value.filename, value.file.read())
        else:
            fields[name] = value if isinstance(value, str) else value.decode()
    return fields, files


class LoopbackServer(ABC):
    """Use as `async with`. `clock` dates messages, and a test may replace it."""

    def __init__(self, methods: Collection[str]):
        self.clock: Callable[[], float] = lambda: time.time()
        self.calls: list[Call] = []
        self.violations: list[str] = []
        self.upload_seconds = 0.0
        """How long a request with a file takes to arrive."""
        self._methods = methods
        self._faults: defaultdict[str, deque[Fault]] = defaultdict(deque)

    @property
    @abstractmethod
    def env(self) -> dict[str, str]:
        """The settings that point the bot at this server."""

    @abstractmethod
    def is_ready(self, since: float = 0) -> bool:
        """Whether a bot began to listen after that monotonic time."""

    @abstractmethod
    async def handle(self, request: web.Request) -> web.StreamResponse: ...

    async def __aenter__(self) -> Self:
        # With cancellation, a long poll or a hang ends when its client goes away.
        app = web.Application(client_max_size=50 * 2**20)
        app.router.add_route("*", "/{path:.*}", self.handle)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_) -> None:
        await self._runner.cleanup()

    async def ready(self, within: float = PATIENCE) -> None:
        await until(self.is_ready, "the bot to connect", within)

    def calls_to(self, method: str) -> list[Call]:
        assert method in self._methods, f"No method is called {method}"
        return [call for call in self.calls if call.method == method]

    def fail(self, method: str, status=500, *, times=1, retry_after=1, applied=False) -> None:
        """Fail the next calls. With `applied` they take effect and only the answer is lost."""
        details = {"retry_after": retry_after} if status == 429 else {}
        error = ApiError(status, "Too Many Requests" if details else "Injected fault", **details)
        self._inject(method, Fault(error, 0, applied), times)

    def hang(self, method: str, seconds: float = 3600, *, times=1, applied=False) -> None:
        """Stall the next calls before they take effect, or with `applied` after it."""
        self._inject(method, Fault(None, seconds, applied), times)

    def hold(self, method: str, seconds: float) -> None:
        """Queue the next call. It takes effect after that time, even if its client has gone."""
        self._inject(method, Fault(None, seconds, applied=False, held=True), 1)

    def mend(self) -> None:
        """Forget the faults that have not struck yet."""
        self._faults.clear()

    def assert_no_violations(self) -> None:
        assert not self.violations, "Requests broke the API:\n" + "\n".join(self.violations)

    def _inject(self, method: str, fault: Fault, times: int) -> None:
        assert method in self._methods, f"No method is called {method}"
        self._faults[method].extend([fault] * times)

    async def perform(self, call: Call, action: Callable[[], Awaitable[Any]]) -> Any:
        """Log a call and carry it out, through the fault that awaits it if there is one."""
        self.calls.append(call)
        waiting = self._faults[call.method]
        try:
            if call.files and self.upload_seconds:
                await asyncio.sleep(self.upload_seconds)
            result = await (_with_fault(waiting.popleft(), action) if waiting else action())
        except ApiError as error:
            call.status, call.error = error.status, error.description
            raise
        except Exception as error:
            # A bot that retries would otherwise hide a request that broke the server.
            self.violations.append(f"{call.method} crashed the server: {traceback.format_exc()}")
            call.status, call.error = 400, repr(error)
            raise ApiError(400, "Bad Request") from error
        call.status = 200
        return result


async def _with_fault(fault: Fault, action: Callable[[], Awaitable[Any]]) -> Any:
    if fault.held:
        return await asyncio.shield(_with_fault(replace(fault, held=False), action))
    result = await action() if fault.applied else None
    await asyncio.sleep(fault.delay)
    if fault.error:
        raise fault.error
    return result if fault.applied else await action()
