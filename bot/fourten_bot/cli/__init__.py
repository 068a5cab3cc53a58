"""The `fourten` command."""

import io
import os
import sys

from fourten_bot.cli import cases
from fourten_bot.platforms.terminal.encoding import NEAREST_ASCII


def app() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=NEAREST_ASCII)
    try:
        if cases.run_directly(sys.argv[1:]):
            return
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `fourten solve | head`; the flush at exit would fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    from fourten_bot.cli import commands

    commands.app()
