import asyncio
import gc
import sys

import aiohttp
import pytest
from discord import Interaction

from fourten_bot.platforms.discord import internals, response
from tests.support.waiting import until


@pytest.fixture
async def club(discord_server, serving):
    guild = discord_server.guild("Club")
    async with serving(discord_server) as engine:
        yield discord_server.user("Ann"), guild.channel, engine


@pytest.mark.parametrize("answer", ["9*(1+1/9)", "9+9+1+1", "((", "@everyone"])
async def test_every_reply_to_check_is_ephemeral(club, answer):
    ann, channel, _ = club
    for place, puzzle in [(channel, "1991"), (channel, "12"), (ann.dm, "1991")]:
        assert (await ann.slash("check", place, answer=answer, puzzle=puzzle)).ephemeral


async def test_a_name_neither_pings_nor_formats(discord_server, club):
    ann, channel, _ = club
    await ann.slash("puzzle", channel, puzzle="1234")
    rogue = discord_server.user("@everyone *x* <@1>")
    await rogue.slash("check", channel, answer="1+2+3+4")
    news = await until(lambda: [m for m in channel.seen_by(ann) if "solved" in m.content], "news")
    assert news[0].content.startswith("**@\u200beveryone \\*x\\* \\<@1>** solved `1 2 3 4 = 10`")
    assert not news[0].pings


async def test_it_works_as_a_user_install_where_the_bot_is_absent(discord_server, club):
    ann, *_ = club
    channel = discord_server.guild("Elsewhere", has_bot=False).channel
    posted = (await ann.slash("puzzle", channel, level="hard", game="24")).message
    assert "= 24` · hard" in posted.content and not posted.ephemeral
    assert (await ann.press(posted, "Hint")).ephemeral


async def test_without_leave_to_attach_the_text_does_the_job(discord_server, club):
    ann, channel, _ = club
    discord_server.deny_bot(channel, "attach_files")
    posted = (await ann.slash("puzzle", channel, puzzle="1234 no +")).message
    assert not posted.files and "only − × ÷" in posted.content


async def test_a_toggle_edits_the_post(club):
    ann, channel, _ = club
    posted = (await ann.slash("puzzle", channel, puzzle="1234")).message
    await ann.press(posted, "Bans")
    await ann.press(posted, "Ban +")
    assert "no +" in posted.content and "Bans" in posted.labels and len(posted.files) == 1


async def test_the_keypad_is_private_and_ends_on_the_last_of_fast_taps(club):
    ann, channel, _ = club
    posted = (await ann.slash("puzzle", channel, puzzle="1234")).message
    board = (await ann.press(posted, "Keypad")).message
    assert board.ephemeral
    prefix = "fourten:key:1-2-3-4t10p1:"
    for key in "0+1+2+3":
        await ann.press_id(board, prefix + key, wait=False)
    await until(lambda: board.content.endswith("`1+2+3+4`  = 10"), "the last tap")
    await ann.press(board, "Submit")
    assert "Correct" in board.content and board.ephemeral


async def test_slow_work_is_deferred_with_the_right_visibility(club, monkeypatch):
    ann, channel, engine = club
    handle = engine.handle

    async def slowly(request):
        await asyncio.sleep(0.1)
        return await handle(request)

    monkeypatch.setattr(response, "_DEFER_AFTER", 0.01)
    monkeypatch.setattr(engine, "handle", slowly)
    posted = await ann.slash("puzzle", channel, puzzle="1991")
    assert posted.response_type == 5 and not posted.message.ephemeral
    assert (await ann.slash("hint", channel)).message.ephemeral
    assert (await ann.press(posted.message, "Hint")).message.ephemeral
    await ann.slash("puzzle", channel, puzzle="12", wait=False)
    error = await until(lambda: [m for m in channel.seen_by(ann) if "four numbers" in m.text], "it")
    assert error[0].ephemeral


async def test_options_complete(club):
    ann, channel, _ = club
    choices = await ann.autocomplete("puzzle", channel, level="e")
    assert [choice["value"] for choice in choices] == ["easy", "expert"]


async def test_the_abacus_is_a_gif(club):
    ann, channel, _ = club
    shown = (await ann.slash("abacus", channel, sum="478+256")).message
    [gif] = shown.files
    assert "= 734" in shown.text and gif.name.endswith(".gif") and gif.data.startswith(b"GIF89a")


async def test_our_own_bot_leaves_no_interaction_to_the_garbage_collector(discord_server, serving):
    def alive():
        return sum(type(each) is Interaction for each in gc.get_objects())

    ann = discord_server.user("Ann")
    async with serving(discord_server):
        gc.collect()
        gc.disable()
        try:
            before = alive()
            await ann.press((await ann.slash("puzzle")).message, "Hint")
            await until(lambda: alive() <= before, "the interactions to be freed")
        finally:
            gc.enable()


async def test_requests_have_our_time_out(discord_server, serving, monkeypatch):
    monkeypatch.setattr(internals, "_REQUEST_SECONDS", 7)
    sessions, request = [], aiohttp.ClientSession.request
    monkeypatch.setattr(
        aiohttp.ClientSession,
        "request",
        lambda self, *a, **k: sessions.append(self) or request(self, *a, **k),
    )
    async with serving(discord_server):
        await discord_server.user("Ann").slash("help")
    assert sessions[-1].timeout.total == 7


RENAMED = """
import pathlib, re, shutil, sys, importlib.util

copy = pathlib.Path("renamed/discord")
shutil.copytree(importlib.util.find_spec("discord").submodule_search_locations[0], copy)
for file in copy.rglob("*.py"):
    names = r"__session|warn_nacl|warn_dave|DEFAULT_GATEWAY|DiscordWebSocket|to_components"
    file.write_text(re.sub(names, r"\\g<0>2", file.read_text("utf-8")), "utf-8")
sys.path.insert(0, "renamed")
sys.argv[1:] = ["run"]
from fourten_bot.cli import app
app()
"""


async def test_the_bot_runs_on_a_library_whose_internals_are_renamed(discord_server, run_bot):
    process = await run_bot(discord_server, command=[sys.executable, "-c", RENAMED])
    posted = (await discord_server.user("Ann").slash("puzzle", puzzle="1991")).message
    assert "Make 10" in posted.text and "buttons are missing" in process.log
    assert "the time-out on requests has no effect" in process.log


async def test_the_puzzle_may_come_first_in_the_answer_field(club):
    ann, channel, _ = club
    assert "Correct" in (await ann.slash("check", channel, answer="1991 9*(1+1/9)")).message.text


async def test_no_slash_is_needed_in_a_dm(club):
    ann, *_ = club
    await ann.say("I'm stuck on 1991")
    hint = await ann.dm.next_message()
    assert "1 1 9 9 = 10" in hint.text and "Hint" in hint.labels
    await ann.say("/puzzle 1234")
    assert "Make 10 from 1, 2, 3 and 4" in (await ann.dm.next_message()).text
    reference = {"message_id": str(hint.id), "channel_id": str(ann.dm.id)}
    sent = await ann.say("9+9", message_reference=reference, referenced_message=hint.payload())
    assert "`1 1 9 9 = 10`" in (await ann.dm.next_message()).text
    await ann.say("9*(1+1/9)", editing=sent)
    assert "Correct" in (await ann.dm.next_message()).text


async def test_a_server_that_adds_the_bot_is_greeted(discord_server, club):
    _, channel, _ = club
    guild = discord_server.guild("New", has_bot=False)
    await asyncio.sleep(2.5)  # until then, the library takes a guild for one that it was in
    discord_server.add_bot(guild)
    assert "Hello!" in (await guild.channel.next_message()).text
    assert not channel.messages


async def test_a_dm_offers_no_command_that_needs_a_server(discord_server, club):
    in_dms = {each["name"] for each in discord_server.commands if 1 in each["contexts"]}
    assert {each["name"] for each in discord_server.commands} - in_dms == {
        *("duel", "leaderboard", "settings", "event", "pack", "export"),
    }


async def test_a_crowd_is_acknowledged_before_it_is_answered(discord_server, club, monkeypatch):
    _, channel, _ = club
    monkeypatch.setattr("fourten_bot.platforms.discord.interactions._MOST_UNDEFERRED", 2)
    people = [discord_server.user(f"P{number}") for number in range(8)]
    replies = await asyncio.gather(*(each.slash("hint", channel, puzzle="1158") for each in people))
    assert [each.response_type for each in replies].count(5) == 6
    assert all("1 1 5 8" in each.text and each.message.ephemeral for each in replies)
