"""The command menu of each kind of chat."""

import asyncio
import logging

from telegram import (
    Bot,
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
)
from telegram.error import TelegramError

from fourten_bot.engine.engine import Engine

log = logging.getLogger(__name__)


async def set_menus(bot: Bot, engine: Engine) -> None:
    async def set_menu(scope: BotCommandScope | None, kind: str, *, admin: bool = False) -> None:
        menu = [
            BotCommand(each.name, each.summary.text(engine.language))
            for each in engine.features.listed
            if each.summary and " " not in each.name
            if each.useful_in in (kind, "any") and (admin or not each.admin)
        ]
        try:
            await bot.set_my_commands(menu, scope)
        except TelegramError as error:
            log.warning("Telegram kept an earlier command menu: %s", error)

    await asyncio.gather(
        set_menu(None, "private"),  # the default, which groups override
        set_menu(BotCommandScopeAllGroupChats(), "group"),
        set_menu(BotCommandScopeAllChatAdministrators(), "group", admin=True),
    )
