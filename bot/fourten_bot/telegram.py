"""The plugin for an existing python-telegram-bot `Application`: `install(application)`."""

from collections.abc import Awaitable, Callable

from fourten_bot.app import engine_for
from fourten_bot.platforms.telegram.plugin import AnyApplication, TelegramPlatform
from fourten_bot.settings import PluginSettings as Settings
from fourten_bot.settings import load_settings, warn_of_unknown_names

__all__ = ["Settings", "install"]


def install(
    application: AnyApplication, settings: Settings | None = None
) -> Callable[[], Awaitable[None]]:
    """Add the game. It starts and stops with the host; await the result's call to remove it.

    The host's handlers in negative groups run first, and can stop it.
    """
    chosen = settings or load_settings(Settings)
    warn_of_unknown_names()
    plugin = TelegramPlatform(application, engine_for(chosen), chosen, hosted=True)
    plugin.attach()
    return plugin.detach
