"""The plugin for an existing python-telegram-bot `Application`: `install(application)`."""

from fourten_bot.app import engine_for
from fourten_bot.chat.events import Event, RaceEnded, Solved, Standing, StreakExtended, WeekWon
from fourten_bot.platforms.plugin import Plugin
from fourten_bot.platforms.telegram.addresses import PLATFORM
from fourten_bot.platforms.telegram.plugin import AnyApplication, TelegramPlatform
from fourten_bot.settings import PluginSettings as Settings
from fourten_bot.settings import load_settings, warn_of_unknown_names

__all__ = [
    "Event",
    "Plugin",
    "RaceEnded",
    "Settings",
    "Solved",
    "Standing",
    "StreakExtended",
    "WeekWon",
    "install",
]


class _Installed(Plugin):
    def __init__(self, platform: TelegramPlatform) -> None:
        super().__init__(platform.engine, PLATFORM)
        self._detach = platform.detach

    async def __call__(self) -> None:
        """Take the game out of the host."""
        await self._detach()


def install(application: AnyApplication, settings: Settings | None = None) -> _Installed:
    """Add the game. It starts and stops with the host; await the result's call to remove it.

    The host's handlers in negative groups run first, and can stop it.
    """
    chosen = settings or load_settings(Settings)
    warn_of_unknown_names()
    plugin = TelegramPlatform(application, engine_for(chosen), chosen, hosted=True)
    plugin.attach()
    return _Installed(plugin)
