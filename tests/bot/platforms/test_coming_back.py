"""A new player's first minutes and first month, through both real client libraries."""

import asyncio
import re
from urllib.parse import parse_qs, urlsplit

import fourten
from fourten_bot.app import FEATURES
from fourten_bot.chat.reply import Reply
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.discord import client
from fourten_bot.platforms.service import HttpSite
from fourten_bot.platforms.telegram import pacing
from fourten_bot.settings import Settings
from fourten_bot.store import store_for
from fourten_bot.store.transaction import DAY
from tests.bot.platforms.test_dailies import Clock
from tests.support.waiting import until

DAYS = 30


def answer_to(message):
    """To the last puzzle in it, since a lesson's example comes first."""
    return fourten.solve(re.findall(r"\d+ \d+ \d+ \d+ = [^·`:]+", message.text)[-1]).solutions[0]


async def arrival(place, words):
    return await until(lambda: next((m for m in place.messages if words in m.text), None), words)


async def test_on_telegram(telegram_server, serving, monkeypatch):
    monkeypatch.setattr(pacing, "_SPACING", 0.01)
    ann, clock = telegram_server.user("Ann"), Clock()
    telegram_server.clock = clock

    async def tap(message, label):
        count = len(ann.private.bot_messages)
        await ann.press(message, label)
        return await until(lambda: ann.private.bot_messages[count:], label)

    async with serving(telegram_server, clock):
        [lesson] = await tap(await ann.ask("/start"), "Teach me")
        assert lesson.media and "For example" in lesson.text and "Make 10" in lesson.text
        assert "1 of 3" in (await ann.ask(answer_to(lesson))).text
        assert "Your rating" in (await ann.ask(answer_to(await ann.ask("new puzzle hard")))).text
        assert "Solved: 1" in (await ann.ask(answer_to(await ann.ask("rush")))).text
        clock.skipped += 181
        rush = await arrival(ann.private, "1 puzzle in 3 minutes")
        assert "Start" in (await ann.follow(rush.text.split("\n")[-1])).labels

        await ann.ask(answer_to(await ann.ask("daily")))
        result = await arrival(ann.private, "fourten #")
        shared = parse_qs(urlsplit((await ann.press(result, "Share")).url).query)
        assert f"{shared['text'][0]}\n{shared['url'][0]}" == result.text
        assert "Daily #" in (await telegram_server.user("Bob").follow(shared["url"][0])).text
        await tap(result, "Remind me")
        for day in range(1, DAYS):
            clock.skipped += DAY
            reminder = await arrival(ann.private, f"Your streak is {day} day")
            solved = await ann.ask(answer_to((await tap(reminder, "Today's puzzle"))[0]))
            await arrival(ann.private, f"try · streak {day + 1}\n")
        stats = await ann.ask("stats")
        assert "30 days in a row" in solved.text and "Streak: 30" in stats.text and stats.media


async def test_on_discord(discord_server, serving):
    ann, channel, clock = discord_server.user("Ann"), discord_server.guild("Club").channel, Clock()
    discord_server.clock = clock

    async def answer(message):
        return await ann.slash("check", message.channel, answer=answer_to(message))

    async with serving(discord_server, clock):
        lesson = await ann.slash("learn", channel)
        assert lesson.ephemeral and "1 of 3" in (await answer(lesson.message)).text
        assert "Solved: 1" in (await answer((await ann.slash("rush", channel)).message)).text
        clock.skipped += 181
        await arrival(ann.dm, "1 puzzle in 3 minutes")

        await answer((await ann.slash("daily", channel)).message)
        result = await until(lambda: [m for m in channel.seen_by(ann) if "Share" in m.labels], "it")
        assert re.search(r"client_id=\d+>", result[0].text)
        assert not (await ann.press(result[0], "Share")).ephemeral
        await ann.press(result[0], "Remind me daily")
        for day in range(1, DAYS):
            clock.skipped += DAY
            reminder = await arrival(ann.dm, f"Your streak is {day} day")
            await answer((await ann.press(reminder, "Today's puzzle")).message)
        stats = (await ann.slash("stats", channel)).message
        assert "Streak: 30" in stats.text and stats.files


async def test_a_reminder_outlasts_error_40003_and_its_dm_is_opened_once(discord_server, serving):
    ann, channel, clock = discord_server.user("Ann"), discord_server.guild("Club").channel, Clock()
    discord_server.clock, discord_server.dms_opened_too_fast = clock, 1
    async with serving(discord_server, clock):
        await ann.press_id((await ann.slash("daily", channel)).message, "fourten:remind::")
        clock.skipped += DAY
        await until(lambda: discord_server.calls_to("create_dm"), "the first try")
        clock.skipped += 121
        await until(lambda: ann.dm.messages, "the reminder")
    clock.skipped += DAY
    async with serving(discord_server, clock):
        await until(lambda: len(ann.dm.messages) == 2, "the next reminder")
    assert [call.status for call in discord_server.calls_to("create_dm")] == [400, 200]
    discord_server.violations.clear()


async def test_no_two_announcements_share_a_nonce(discord_server, serving):
    channel, settings = discord_server.guild("Club").channel, Settings(**discord_server.env)
    site, stop = HttpSite(), asyncio.Event()
    engine = Engine(FEATURES, store_for(settings))
    bot = asyncio.create_task(client.serve(discord_server.token, engine, settings, stop, site))
    await discord_server.ready()
    chat = Chat("discord", str(channel.guild.id), str(channel.id))
    for name in ("Ann", "Bob"):
        await site.announcers["discord"](chat, Reply([name]), Player("discord", "1"))
    stop.set()
    await bot
    await engine.store.close()
    assert [each.text for each in channel.messages] == ["Ann", "Bob"]
