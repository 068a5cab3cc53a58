"""What happens to a community's schedules and records when the bot leaves it or comes back."""

import re
from dataclasses import replace

from fourten_bot.chat.request import Chat
from fourten_bot.engine.jobs import Job, JobContext
from fourten_bot.features.daily.jobs import pause
from fourten_bot.records import keys
from fourten_bot.records.community import community_slot, platform_chat, stored_chat
from fourten_bot.records.schedule import POST, schedule_slot
from fourten_bot.store.base import Expire
from fourten_bot.store.transaction import DAY, Transaction

REMOVED = "I was removed from the chat, or blocked."
DELETED = "The channel was deleted."
EXPIRE = Job("expire", "paced")
KEPT = 30 * DAY

_SETTLED = 3600
_LASTING = re.compile(r":(community|daily|member:[^:]+|board:\w+:all)$")
"""The records that have no expiry while the bot is there."""


async def left(chat: Chat, tx: Transaction, now: float) -> None:
    if (await tx.get(community_slot(chat))).moved_to:
        return  # it is only the group's old id that has gone
    for each in await _daily_chats(tx, chat):
        await pause(tx, each, REMOVED)
    chat = replace(await stored_chat(tx, chat), channel="")
    tx.put(community_slot(chat), (await tx.get(community_slot(chat))).but(left_at=now))
    EXPIRE.wake(tx, chat, now)


async def expire(context: JobContext) -> float | None:
    """Runs again a little later, since a race that was cut off may still have been writing."""

    async def work(tx: Transaction) -> float | None:
        left_at, now = (await tx.get(community_slot(context.chat))).left_at, context.clock()
        if left_at is None:
            return None
        tx.write(*(Expire(key, left_at + KEPT - now) for key in await _keys(tx, context.chat)))
        return left_at + _SETTLED if now < left_at + _SETTLED else None

    return await context.change(work)


async def present(chat: Chat, tx: Transaction, now: float) -> None:
    """The bot is in this community, and may have been added again while it was not running."""
    if (await tx.get(community_slot(await stored_chat(tx, chat)))).left_at is not None:
        await joined(chat, tx, now)


async def joined(chat: Chat, tx: Transaction, now: float) -> None:
    """Also when the bot's rights change: a schedule that still cannot post pauses again."""
    slot = community_slot(await stored_chat(tx, chat))
    if (community := await tx.get(slot)).left_at is not None:
        tx.put(slot, community.but(left_at=None))
        lasting = filter(_LASTING.search, await _keys(tx, await stored_chat(tx, chat)))
        tx.write(*(Expire(key, None) for key in lasting))
    for each in await _daily_chats(tx, chat):
        schedule = await tx.get(schedule_slot(each))
        if schedule.on and schedule.paused:
            tx.put(schedule_slot(each), schedule.but(paused=""))
            POST.wake(tx, each, now)


async def deleted(chat: Chat, tx: Transaction, _now: float) -> None:
    await pause(tx, chat, DELETED)


async def _daily_chats(tx: Transaction, chat: Chat) -> list[Chat]:
    chat = await stored_chat(tx, chat)
    return [replace(chat, channel=c) for c in (await tx.get(community_slot(chat))).daily_channels]


async def _keys(tx: Transaction, chat: Chat) -> list[str]:
    link = community_slot(await platform_chat(tx, chat)).key
    return [link, *await tx.store.scan(keys.of_community(chat))]
