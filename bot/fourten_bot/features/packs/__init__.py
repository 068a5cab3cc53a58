"""A club's own puzzles: adding, listing and removing packs. Other features deal from them."""

from fourten.message import Message
from fourten_bot.chat.reply import Slash
from fourten_bot.engine.feature import Feature, HelpTopic
from fourten_bot.features.packs import commands

_HOW = Message(
    "Paste the puzzles after the name, or attach a text or CSV file. Then add pack NAME to "
    "{puzzle}, {race}, {event} or {setup}.",
    puzzle=Slash("puzzle"),
    race=Slash("race"),
    event=Slash("event"),
    setup=Slash("daily setup"),
)

FEATURE = Feature(
    commands=commands.COMMANDS,
    help=HelpTopic("packs", Message("Your own puzzles"), [_HOW], for_admins=True),
    lasting_keys=["packs", "pack:[^:]+:puzzles"],
)
