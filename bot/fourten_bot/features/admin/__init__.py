"""Settings and moderation."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.admin import moderation, settings

FEATURE = Feature(
    commands=(*settings.COMMANDS, *moderation.COMMANDS),
    restriction=moderation.channel_restriction,
    erase=moderation.erase_blocked_name,
)
