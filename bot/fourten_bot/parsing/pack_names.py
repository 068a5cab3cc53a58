"""A pack's name, alone or among a command's other options."""

import re
import unicodedata

from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError

_LONGEST = 24
BAD_NAME = Message(
    "Give the pack's name: one word of up to {limit} letters, digits and hyphens, such as year-5.",
    limit=_LONGEST,
)
_NAMED = re.compile(r"(?:\b(?:from|with|using)\s+)?\bpack\b[\s:=]*(\S*)", re.IGNORECASE)


def read_pack_name(text: str) -> str:
    name = unicodedata.normalize("NFKC", text).strip(" \"'“”‘’«»,:").casefold()
    is_word = all(char in "-_" or unicodedata.category(char)[0] in "LMN" for char in name)
    if not (is_word and 0 < len(name) <= _LONGEST):
        raise RefusalError(BAD_NAME)
    return name


def take_pack(text: str) -> tuple[str | None, str]:
    """The name after the word `pack`, if there is one, and the text without them."""
    if not (match := _NAMED.search(text)):
        return None, text
    return read_pack_name(match[1]), f"{text[: match.start()]} {text[match.end() :]}".strip()
