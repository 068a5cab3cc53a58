"""The register of commands."""

from fourten_bot.chat.reply import Reply
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features import abacus, stats
from fourten_bot.features.admin import settings
from fourten_bot.features.daily import commands as playing
from fourten_bot.features.daily import setup as setting_up
from fourten_bot.features.help import help_reply
from fourten_bot.features.practice import answers as answering
from fourten_bot.features.practice import check as judging
from fourten_bot.features.practice import hint as hinting
from fourten_bot.features.practice import keypad as tapping
from fourten_bot.features.practice import puzzle as posing
from fourten_bot.features.practice import reveal as revealing
from fourten_bot.features.privacy import erase as forgetting
from fourten_bot.features.race import commands as starting
from fourten_bot.features.race import duels
from fourten_bot.features.race import followers as relaying
from fourten_bot.features.standings import leaderboard


async def _help(turn: Turn) -> list[Reply]:
    return [help_reply(LISTED, admin="admin" in turn.request.text.lower())]


_ALL = (
    *posing.COMMANDS,
    *hinting.COMMANDS,
    *answering.COMMANDS,
    *judging.COMMANDS,
    *tapping.COMMANDS,
    *revealing.COMMANDS,
    *playing.COMMANDS,
    *stats.COMMANDS,
    *starting.COMMANDS,
    *duels.COMMANDS,
    *relaying.COMMANDS,
    *abacus.COMMANDS,
    *forgetting.COMMANDS,
    *setting_up.COMMANDS,
    *settings.COMMANDS,
    *leaderboard.COMMANDS,
    Command("help", _help, "How to play", [Option("topic", "admin, for the admins' commands")]),
)
COMMANDS = {command.name: command for command in _ALL}
LISTED = [command for command in _ALL if command.summary]


def typed(text: str) -> tuple[str, str] | None:
    """The command that the text after a typed slash starts with, and the rest of the text."""
    for length in (2, 1):
        words = text.strip().split(maxsplit=length)
        name = " ".join(words[:length]).lower()
        command = COMMANDS.get("help" if name == "start" else name)
        if command and command.summary:
            return command.name, "".join(words[length:])
    return None
