"""A real Redis server on a free loopback port."""

import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.reference import CHECKOUT
from tests.support.waiting import PATIENCE


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def find_redis_server() -> str:
    installed = CHECKOUT / ".tools" / "redis" / "bin"
    program = shutil.which("redis-server") or shutil.which("redis-server", path=installed)
    if program is None:
        raise RuntimeError("redis-server was not found. Run scripts/test, which installs it.")
    return program


class RedisServer:
    """Keeps its port and folder across restarts. `append_only` uses the shipped redis.conf."""

    def __init__(self, folder: Path, *, append_only: bool = False, args: Sequence[str] = ()):
        self.folder = folder
        self.port = free_port()
        self._config = [str(CHECKOUT / "config" / "redis.conf")] if append_only else []
        self._args = list(args)
        self._process: subprocess.Popen | None = None

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self) -> redis.Redis:
        """A blocking client that fails at once when the server is down."""
        return redis.Redis.from_url(self.url, socket_timeout=5, retry=Retry(NoBackoff(), 0))

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        log = self.folder / "redis.log"
        command = [find_redis_server(), *self._config, "--bind", "127.0.0.1"]
        command += ["--port", str(self.port), "--save", "", *self._args]
        with log.open("w") as output:
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        # The log, unlike a PING, needs no password and cannot come from another server.
        deadline = time.monotonic() + PATIENCE
        while "ready to accept connections" not in log.read_text().lower():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"redis-server did not start:\n{log.read_text()}")
            time.sleep(0.01)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(PATIENCE)
            finally:
                self.kill()

    def kill(self) -> None:
        """kill -9."""
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def freeze(self, frozen: bool = True) -> None:
        """It keeps its connections, and answers nothing."""
        self._process.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def restart(self) -> None:
        self.stop()
        self.start()

    def __enter__(self) -> "RedisServer":
        self.start()
        return self

    def __exit__(self, *_) -> None:
        self.kill()
