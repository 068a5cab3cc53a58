"""Replies as Telegram messages and pop-ups."""

import html
import re
from dataclasses import dataclass
from typing import assert_never

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup

from fourten.wording import clipped
from fourten_bot.app import COMMANDS
from fourten_bot.chat.reply import (
    Button,
    Code,
    HowToAnswer,
    Moment,
    Name,
    Part,
    Place,
    Reply,
    Role,
    Slash,
    Strong,
)
from fourten_bot.chat.request import Chat
from fourten_bot.platforms import buttons
from fourten_bot.platforms.telegram.addresses import link

POPUP_LENGTH, CAPTION_LENGTH, TEXT_LENGTH = 200, 1024, 4096
# Telegram makes mentions, commands and links of plain text unless a joiner breaks them up.
_LINKABLE = re.compile(r"(?<=[@/#.])(?=\w)")


@dataclass(frozen=True)
class Renderer:
    bot: Bot
    prefix: str
    """The command that ours sit under in a host bot, or empty."""

    def html(self, reply: Reply, chat: Chat | None, limit: int = TEXT_LENGTH) -> str:
        """Lists come last in a reply, so if it is too long it loses whole lines from its end."""
        parts = list(reply.parts)
        while _length("".join(self._plain(part, chat) for part in parts)) > limit:
            while parts and parts.pop() != "\n":
                pass
        return "".join(self._html(part, chat) for part in parts)

    def popup(self, reply: Reply) -> str:
        return clipped("".join(self._plain(part, None) for part in reply.parts), POPUP_LENGTH)

    def keyboard(self, reply: Reply, chat: Chat | None) -> InlineKeyboardMarkup | None:
        """With no chat, for a message that anyone may share anywhere."""
        rows = [[self._button(button, chat) for button in row] for row in reply.buttons]
        return InlineKeyboardMarkup(rows) if rows else None

    def _button(self, button: Button, chat: Chat | None) -> InlineKeyboardButton:
        if chat and (chat.private or COMMANDS[button.command].in_place):
            # Telegram has no disabled buttons. The game ignores a press on this one.
            label = "·" if button.style == "off" else button.label
            return InlineKeyboardButton(label, callback_data=buttons.encode(button))
        return InlineKeyboardButton(button.label, url=link(self.bot.username, button, chat))

    def _html(self, part: Part, chat: Chat | None) -> str:
        text = html.escape(self._plain(part, chat), quote=False)
        if isinstance(part, Code) or (isinstance(part, Slash) and self.prefix):
            return f"<code>{text}</code>"
        return f"<b>{text}</b>" if isinstance(part, Strong | Name) else text

    def _plain(self, part: Part, chat: Chat | None) -> str:
        match part:
            case str():
                return part
            case Code(text) | Strong(text):
                return text
            case Name():
                return _LINKABLE.sub("\u2060", part.text)
            case Slash(command):
                # In privacy mode a command may not arrive unless it names the bot.
                unheard = chat and not chat.private and not self.bot.can_read_all_group_messages
                first, *rest = f"{self.prefix} {command}".split()
                return " ".join(
                    [f"/{first}@{self.bot.username}" if unheard else f"/{first}", *rest]
                )
            case Role():
                return ""
            case Place(channel):
                return f"topic {channel}" if channel else "the main chat"
            case Moment(_, text):
                return text
            case HowToAnswer():
                if chat and not chat.private:
                    return "Press Answer to answer in private, or reply to this message in public."
                return (
                    "Reply to this message with your answer."
                    if self.prefix
                    else "Type your answer."
                )
            case _:
                assert_never(part)


def _length(text: str) -> int:
    """As Telegram counts: in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2
