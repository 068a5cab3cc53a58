"""Erasing a player, and expiring a community that the bot has left."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.privacy import erase, retention

FEATURE = Feature(
    commands=erase.COMMANDS,
    jobs={retention.EXPIRE: retention.expire},
    on_presence=retention.on_presence,
)
