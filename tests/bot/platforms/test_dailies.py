"""The daily flow through both real client libraries."""

import re
import time

import fourten
from fourten_bot.store.transaction import DAY
from tests.support.waiting import until


class Clock:
    """Real time, which the test can skip ahead."""

    skipped = 0

    def __call__(self):
        return time.time() + self.skipped


def solution_of(message):
    return fourten.solve(re.search(r"\d+ \d+ \d+ \d+ = [^·`]+", message.text)[0]).solutions[0]


def posts(place):
    return [each for each in place.messages if "Daily #" in each.text]


async def post_number(place, count):
    await until(lambda: len(posts(place)) >= count, f"post {count}")
    return posts(place)[count - 1]


async def test_on_discord(discord_server, serving):
    admin, ann, clock = discord_server.user("Admin"), discord_server.user("Ann"), Clock()
    guild = discord_server.guild("Club", admins=[admin])
    role, mute = discord_server.role(guild), discord_server.channel(guild)
    async with serving(discord_server, clock):
        [command] = [each for each in discord_server.commands if each["name"] == "daily-admin"]
        assert int(command["default_member_permissions"]) == 1 << 5
        choices = await admin.autocomplete(
            "daily-admin setup", guild.channel, time="9", zone="kathm"
        )
        assert choices[0]["value"] == "Asia/Kathmandu"

        async def set_up(place, **more):
            return await admin.slash("daily-admin setup", place, time="9am", zone="berlin", **more)

        discord_server.deny_bot(mute, "send_messages")
        assert "Send Messages" in (await set_up(mute)).text
        await set_up(guild.channel, role=role)
        await set_up(guild.thread, game="24")
        post = await post_number(guild.channel, 1)
        assert post.pings and post.files and "= 24" in (await post_number(guild.thread, 1)).text

        result = await ann.submit(await ann.press(post, "Answer"), solution_of(post))
        assert result.ephemeral and "streak 1" in result.text
        await until(lambda: "Solved by 1" in post.text, "the live count")
        assert post.files and guild.channel.seen_by(admin)[-1] is post
        assert (await ann.slash("stats", guild.channel)).message.files

        discord_server.delete_channel(guild.thread)
        discord_server.fail("create_message", 502, applied=True)
        clock.skipped += DAY
        recap = await post_number(guild.channel, 2)
        assert "Ann" in recap.text and "★" in recap.text

        async def status():
            return (await admin.slash("daily-admin status", guild.channel)).text

        for _ in range(100):
            if "deleted" in await status():
                break
        assert "Paused: The channel was deleted" in await status()
    assert len(posts(guild.channel)) == 2


async def test_on_telegram(telegram_server, serving):
    admin, ann, clock = telegram_server.user("Admin"), telegram_server.user("Ann"), Clock()
    group = telegram_server.group("Family", admins=[admin], basic=True)
    topic = telegram_server.topic(telegram_server.group("Forum", admins=[admin], forum=True))
    channel = telegram_server.channel("News", admins=[admin])
    set_up = "/daily@fourten_bot setup 9am berlin"
    async with serving(telegram_server, clock):
        assert "Only an admin" in (await ann.ask(set_up, group)).text
        admin.say(set_up, group)
        admin.say(set_up, topic, anonymous=True)
        admin.say(set_up, channel)
        ann.say(set_up)
        post, _, broadcast, _ = [
            await post_number(p, 1) for p in (group, topic, channel, ann.private)
        ]

        assert "Hint 1" in (await ann.press(broadcast, "Hint")).text
        await ann.follow((await ann.press(post, "Answer")).url)
        assert "solved · streak 1" in (await ann.ask(solution_of(post))).text
        assert "1 hint · 1 try · streak 1" in (await ann.private.next_message()).text
        await until(lambda: "Solved by 1" in post.text, "the live count")
        assert group.bot_messages[-1] is post
        assert "streak 1" in (await ann.follow((await ann.press(post, "My result")).url)).text

        supergroup = telegram_server.migrate(group)
        telegram_server.kick_bot(channel)
        await ann.ask("/stats")
        telegram_server.fail("sendPhoto", 429, retry_after=1)
        clock.skipped += DAY
        assert "Ann" in (await post_number(supergroup, 1)).text
        await post_number(topic, 2)
        await post_number(ann.private, 2)
        assert "Next post" in (await admin.ask("/daily@fourten_bot status", supergroup)).text
    assert len(posts(channel)) == 1
