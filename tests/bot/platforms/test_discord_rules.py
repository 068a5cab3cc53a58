"""The rules of the real Discord that a first day live would meet."""

import pytest

from fourten_bot.store.transaction import DAY
from tests.bot.platforms.test_dailies import Clock, post_number
from tests.support.discord_api.application import ENTRY_POINT
from tests.support.discord_api.person import GUILD_INSTALL
from tests.support.waiting import until


@pytest.fixture
def admin(discord_server):
    return discord_server.user("Admin")


def set_up(admin, place, **more):
    return admin.slash("daily-admin setup", place, time="9am", zone="berlin", **more)


async def test_nothing_is_announced_where_the_bot_cannot_post(discord_server, serving, admin):
    thread = discord_server.private_thread(discord_server.guild(admins=[admin]).channel)
    without_bot = discord_server.guild(admins=[admin], has_bot=False)
    without_bot.has_app = True
    async with serving(discord_server):
        for place, cure in [(thread, "mention me"), (without_bot.channel, "add my bot")]:
            for refusal in (await admin.slash("race", place), await set_up(admin, place)):
                assert cure in refusal.text and refusal.ephemeral
            assert "is off" in (await admin.slash("daily-admin status", place)).text
        assert "scope=bot" in refusal.text

        thread.has_bot = True
        await admin.press((await admin.slash("race", thread)).message, "Start now")
        await until(lambda: len(thread.messages) == 2, "the first round")
        assert "Round 1" in thread.messages[1].text


async def test_a_paused_daily_names_each_cure(discord_server, serving, admin):
    guild, clock = discord_server.guild(admins=[admin]), Clock()
    thread = discord_server.private_thread(guild.channel)
    thread.has_bot = True
    async with serving(discord_server, clock):
        await set_up(admin, thread)
        await post_number(thread, 1)
        thread.has_bot, clock.skipped = False, DAY
        await until(lambda: discord_server.calls_to("create_message")[-1].status == 403)
        while "Paused" not in (status := await admin.slash("daily-admin status", thread)).text:
            pass
    assert "private thread" in status.text and "View Channel" in status.text


async def test_the_everyone_role_is_pinged_and_a_ping_that_cannot_work_is_warned_of(
    discord_server, serving, admin
):
    guild = discord_server.guild(admins=[admin])
    everyone, quiet = guild.roles[0], discord_server.role(guild, mentionable=False)
    loud = discord_server.channel(guild)
    discord_server.deny_bot(guild.channel, "mention_everyone")
    async with serving(discord_server):
        told = await set_up(admin, loud, role=everyone)
        assert "for @everyone" in told.text and "Mention" not in told.text
        assert (await post_number(loud, 1)).pings == ["@everyone"]
        for role in (everyone, quiet):
            assert "Mention Everyone" in (await set_up(admin, guild.channel, role=role)).text
        usual = discord_server.role(guild)
        assert "Mention" not in (await set_up(admin, guild.channel, role=usual)).text


async def test_a_slow_upload_gives_the_text_in_time_and_then_the_picture(
    discord_server, serving, admin
):
    discord_server.upload_seconds = 3.5
    async with serving(discord_server):
        reply = (await admin.slash("puzzle", puzzle="1991")).message
        assert "1 1 9 9 = 10" in reply.text and not reply.files
        assert "Make a fraction" in (await admin.press(reply, "Hint")).text and not reply.files
        await until(lambda: reply.files, "the picture")
        assert "Hint" in reply.labels


async def test_a_post_whose_upload_never_ends_is_sent_as_text(
    discord_server, serving, admin, monkeypatch
):
    monkeypatch.setattr("fourten_bot.platforms.discord.internals._REQUEST_SECONDS", 1)
    guild, discord_server.upload_seconds = discord_server.guild(admins=[admin]), 60
    async with serving(discord_server):
        await set_up(admin, guild.channel)
        assert not (await post_number(guild.channel, 1)).files
        await admin.say("1991")
        assert "1 1 9 9 = 10" in (await admin.dm.next_message()).text


async def test_the_bot_connects_before_a_slow_sync_ends(discord_server, serving):
    discord_server.hang("sync_commands")
    async with serving(discord_server, ready=False):
        await discord_server.ready()
        assert not discord_server.commands


async def test_commands_suit_a_new_application_and_are_sent_only_on_a_change(
    discord_server, serving, admin, caplog
):
    caplog.set_level("DEBUG", "fourten_bot")
    discord_server.installs = {GUILD_INSTALL}
    launch = {"id": "7", "type": ENTRY_POINT, "name": "launch", "description": "Go", "handler": 2}
    discord_server.commands.append(launch)

    async def syncs_after_a_start():
        caplog.clear()
        async with serving(discord_server):
            await until(lambda: "commands are up to date" in caplog.text, "the sync")
            assert "/hint" in (await admin.slash("help")).text
        return len(discord_server.calls_to("sync_commands"))

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    assert "launch" in [each["name"] for each in discord_server.commands]
    discord_server.commands[0]["options"][0]["description"] = "As an older release had it"
    assert await syncs_after_a_start() == 2


async def test_an_upload_that_arrived_unconfirmed_is_left_as_it_is(
    discord_server, serving, admin, caplog
):
    discord_server.hang("respond", applied=True)
    async with serving(discord_server):
        reply = (await admin.slash("puzzle", puzzle="1991")).message
        assert "Make a fraction" in (await admin.press(reply, "Hint")).text
    assert reply.files and "did not take" not in caplog.text
