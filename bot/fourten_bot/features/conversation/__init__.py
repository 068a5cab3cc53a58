"""Messages that are no command: puzzles, answers, requests in words and mistyped commands."""

from fourten_bot.engine.command import UNKNOWN_COMMAND, Command, whole_text
from fourten_bot.engine.feature import Feature
from fourten_bot.features.conversation.messages import plain_message, unknown_command

FEATURE = Feature(
    commands=(
        Command("", plain_message, read_text=whole_text("text")),
        Command(UNKNOWN_COMMAND, unknown_command, read_text=whole_text("text")),
    )
)
