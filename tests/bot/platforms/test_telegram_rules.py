"""The rules of the real Bot API server that a first day live would meet."""

import asyncio
import time

import pytest

from fourten_bot.platforms.telegram import sending
from tests.bot.platforms.test_dailies import post_number, solution_of
from tests.support.waiting import until

SET_UP = "/daily@fourten_bot setup 9am berlin"


def posted(place, words):
    return until(lambda: next((m for m in place.bot_messages if words in m.text), None), words)


async def test_a_stalled_update_holds_up_no_other_chat_and_loses_no_answer(
    telegram_server, serving
):
    ann, bob, admin = map(telegram_server.user, ("Ann", "Bob", "Admin"))
    racing, stalled = telegram_server.group(bot_admin=True), telegram_server.group(admins=[admin])
    async with serving(telegram_server):
        await ann.press(await ann.ask("/race 1 round 3s", racing), "Start now")
        round_ = await posted(racing, "Round 1 of 1")
        telegram_server.hang("getChatMember", 4.5)
        admin.say("/daily@fourten_bot status", stalled)
        await until(lambda: len(telegram_server.calls_to("getChatMember")) == 2)
        await asyncio.sleep(0.5)
        ann.say(f"/check {solution_of(round_)}", racing)
        assert "/hint" in (await bob.ask("/help")).text
        assert not stalled.bot_messages
        assert "1) Ann +" in (await posted(racing, "1 is over")).text


async def test_a_send_that_telegram_holds_is_posted_once(telegram_server, serving):
    ann = telegram_server.user("Ann")
    async with serving(telegram_server):
        telegram_server.hold("sendMessage", 6)
        ann.say("/help")
        await until(lambda: telegram_server.calls_to("sendMessage"))
        await until(lambda: ann.private.bot_messages)
        [call] = telegram_server.calls_to("sendMessage")
        assert time.monotonic() - call.time > 5


async def test_a_slow_upload_gives_way_to_the_text(telegram_server, serving, monkeypatch):
    monkeypatch.setattr(sending, "_SEND_SECONDS", 0.5, raising=False)
    telegram_server.upload_seconds = 60
    async with serving(telegram_server):
        reply = await telegram_server.user("Ann").ask("/puzzle 1991")
    assert "1 1 9 9 = 10" in reply.text and "Hint" in reply.labels and not reply.media


@pytest.mark.parametrize("general_is_closed", [False, True])
async def test_set_up_in_a_closed_topic_is_answered_where_the_admin_can_see(
    telegram_server, serving, general_is_closed
):
    admin = telegram_server.user("Admin")
    forum = telegram_server.group("Forum", admins=[admin], forum=True)
    topic = telegram_server.topic(forum)
    topic.closed, forum.closed, admin.private.bot_status = True, general_is_closed, "member"
    async with serving(telegram_server):
        admin.say(SET_UP, topic)
        told = await (admin.private if general_is_closed else forum).next_message()
        assert "closed" in told.text and "Manage Topics" in told.text
        if not general_is_closed:
            while (
                "Paused" not in (status := await admin.ask("/daily@fourten_bot status", forum)).text
            ):
                pass
            assert "Manage Topics" in status.text
            forum.bot_manages_topics = True
            telegram_server.set_bot_status(forum, "administrator")
            await post_number(topic, 1)


async def test_a_failed_lookup_is_not_a_no(telegram_server, serving):
    admin, ann = telegram_server.user("Admin"), telegram_server.user("Ann")
    group, channel = telegram_server.group(admins=[admin]), telegram_server.channel(admins=[admin])
    group.hides_members = True
    async with serving(telegram_server):
        assert "Only an admin" in (await ann.ask(SET_UP, group)).text
        telegram_server.fail("getChatAdministrators", 502)
        assert "try again" in (await admin.ask(SET_UP, group)).text
        admin.say(SET_UP, group)
        await posted(group, "Next post")
        telegram_server.fail("getChatMember", 502)
        telegram_server.fail("getChatAdministrators", 502)
        admin.say(SET_UP, channel)
        await posted(channel, "Next post")

        moderated = telegram_server.group(bot_admin=True)
        telegram_server.fail("getChatMember", 502, times=4)
        assert "try again" in (await ann.ask("/race", moderated)).text
        assert "Answers stay private" in (await ann.ask("/race", moderated)).text
