"""The chat that an operator names for `fourten doctor --live`."""

import re
from typing import NamedTuple

from fourten_bot.settings import SetupError

_TELEGRAM_LINK = r"(?:https?://)?t(?:elegram)?\.me/"
_TOPIC_AND_MESSAGE = r"(?:/(?P<topic>\d+)(?=/\d))?(?:/\d+)?/?(?:\?.*)?"
# Each has its platform, a pattern, and what goes before the id that it finds.
_FORMS = (
    ("discord", r"(?:https?://)?[\w.]*discord(?:app)?\.com/channels/[@\w]+/(?P<id>\d+)[/\d]*", ""),
    ("discord", r"(?:<#)?(?P<id>\d{17,20})>?", ""),
    ("telegram", rf"{_TELEGRAM_LINK}c/(?P<id>\d+){_TOPIC_AND_MESSAGE}", "-100"),
    ("telegram", rf"(?:{_TELEGRAM_LINK}|@)(?P<id>\w{{4,}}){_TOPIC_AND_MESSAGE}", "@"),
    ("telegram", r"(?:\S*web\.telegram\.org/a/#)?(?P<id>-?\d{1,16})", ""),
)


class NamedChat(NamedTuple):
    platform: str
    id: str
    topic: int | None = None


def read_chat(text: str) -> NamedChat:
    for platform, pattern, start in _FORMS:
        if match := re.fullmatch(pattern, text.strip(), re.ASCII):
            topic = match.groupdict().get("topic")
            return NamedChat(platform, start + match["id"], int(topic) if topic else None)
    raise SetupError(
        f"--chat cannot read {text}. Give the link to a Discord channel or to a message in a "
        "Telegram group, a public group's @name, or a chat's id. An invite link will not do."
    )
