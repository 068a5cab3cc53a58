"""The plugin for an existing python-telegram-bot `Application`: `install(application)`."""

from collections.abc import Awaitable, Callable

from fourten_bot.app import engine_for
from fourten_bot.platforms.telegram.plugin import AnyApplication, TelegramPlatform
from fourten_bot.settings import Settings, load_settings

__all__ = ["Settings", "install"]


def install(
    application: AnyApplication, settings: Settings | None = None
) -> Callable[[], Awaitable[None]]:
    """Add the game. It starts and stops with the host; await the result's call to remove it."""
    settings = settings or load_settings()
    plugin = TelegramPlatform(application, engine_for(settings), settings, hosted=True)
    plugin.attach()
    return plugin.detach
