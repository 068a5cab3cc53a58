"""Messages that are no command: puzzles, answers, requests in words and mistyped commands."""

from fourten_bot.engine.command import UNKNOWN_COMMAND, Command
from fourten_bot.engine.feature import Feature
from fourten_bot.features.conversation.choosing import after_a_slash, plain_message
from fourten_bot.features.conversation.replies import say

FEATURE = Feature(
    commands=(
        Command("", say, choose=plain_message),
        Command(UNKNOWN_COMMAND, say, choose=after_a_slash),
    )
)
