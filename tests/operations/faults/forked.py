"""`fourten run` forked from a process that has done the imports, which take most of a start."""

import multiprocessing
import os
from pathlib import Path

from tests.support.bot_process import BotProcess
from tests.support.guard import loopback_only
from tests.support.waiting import until

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(
    [
        *("fourten_bot.cli.commands", "fourten_bot.runtime.run", "fourten_bot.runtime.http"),
        *("fourten_bot.platforms.discord.client", "fourten_bot.platforms.telegram.client"),
        *("fourten_bot.pictures.card", "openskill.models", "tests.operations.faults.proof"),
    ]
)


def _run(env: dict[str, str], folder: Path, log: Path) -> None:
    from fourten_bot.cli.playing import run

    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    loopback_only.install()
    run()


class _Forked:
    """What BotProcess uses of a subprocess."""

    def __init__(self, *arguments):
        self._process = _context.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        await until(lambda: self.returncode is not None, "the bot to exit")
        return self.returncode


class ForkedBot(BotProcess):
    async def spawn(self, env):
        return _Forked(env, self.folder, self.log_file)
