"""The operator's commands: serve, doctor, backup and restore."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourten_bot.cli.cases import counted
from fourten_bot.cli.playing import with_settings
from fourten_bot.cli.solving import AsJson

if TYPE_CHECKING:
    from fourten_bot.doctor.finding import Finding
    from fourten_bot.settings import Settings
    from fourten_bot.store.base import Store


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
) -> None:
    """Serve the solver over HTTP."""
    from fourten_bot.api import app

    with_settings(lambda settings: app.serve(settings, host, port))


def doctor(as_json: AsJson = False) -> None:
    """Check the settings, the store and the tokens. The exit status is 1 if there is a problem."""
    from fourten_bot.doctor import examine
    from fourten_bot.runtime.logs import redacted, start_logging

    findings: list[Finding] = []

    async def report(settings: "Settings") -> None:
        start_logging(settings)  # so that a library's warning cannot show a token
        findings.extend(await examine(settings))
        for state, topic, text in findings:
            shown = " ".join(redacted(text, settings).split())
            line = json.dumps({"state": state, "topic": topic, "text": shown})
            typer.echo(line if as_json else f"{state:8} {topic:12} {shown}")

    with_settings(report)
    if any(finding.state == "problem" for finding in findings):
        raise typer.Exit(1)


def backup(file: Annotated[Path, typer.Argument(help="The file to write or replace.")]) -> None:
    """Copy the store to a file. The bots can go on running."""
    from fourten_bot.store import backups

    async def work(store: "Store") -> str:
        return f"Saved {counted(await backups.back_up(store, file), 'key')} in {file}."

    _with_store(work)


def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")]) -> None:
    """Fill an empty store from a backup. Stop the bots first."""
    from fourten_bot.store import backups

    async def work(store: "Store") -> str:
        kept, expired = await backups.restore(store, file)
        rest = f" and left out {expired} that had expired" if expired else ""
        return f"Restored {counted(kept, 'key')}{rest}."

    _with_store(work)


def _with_store(work: Callable[["Store"], Awaitable[str]]) -> None:
    from fourten_bot.settings import SetupError
    from fourten_bot.store import store_for
    from fourten_bot.store.backup_file import BackupError

    async def main(settings: "Settings") -> None:
        store = store_for(settings)
        try:
            typer.echo(await work(store))
        except BackupError as error:
            raise SetupError(str(error)) from None
        finally:
            await store.close()

    with_settings(main)
