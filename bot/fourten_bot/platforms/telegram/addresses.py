"""Telegram's chats as ours and back, and deep links that carry a button out of a group."""

import re

from fourten_bot.chat.reply import Button, ButtonFields
from fourten_bot.chat.request import Chat

PLATFORM = "telegram"

# Old messages keep their links for ever, so this format may grow but never change.
_START = re.compile(r"f10_([a-z]+)_([A-Za-z0-9-]*)_([A-Za-z0-9-]*)_(?:(\d+)-(\d*))?")


def chat_of(chat_id: int, topic: int | None = None) -> Chat:
    return Chat(PLATFORM, f"@{chat_id}" if chat_id > 0 else str(chat_id), str(topic or ""))


def chat_id(chat: Chat) -> int:
    return int(chat.community.removeprefix("@"))


def topic_id(chat: Chat) -> int | None:
    return int(chat.channel) if chat.channel else None


def start_parameter(button: Button, group: Chat | None) -> str:
    origin = f"{-chat_id(group)}-{group.channel}" if group else ""
    return f"f10_{button.command}_{button.puzzle}_{button.argument}_{origin}"


def link(username: str, button: Button, group: Chat | None) -> str:
    return f"https://t.me/{username}?start={start_parameter(button, group)}"


def read_link(start: str) -> tuple[ButtonFields, Chat | None] | None:
    """The button that a start parameter stands for, and the group that it was in."""
    if not (match := _START.fullmatch(start)):
        return None
    command, puzzle, argument, group, topic = match.groups()
    origin = Chat(PLATFORM, f"-{group}", topic) if group else None
    return ButtonFields("", command, puzzle, argument), origin
