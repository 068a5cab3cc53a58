"""What a host hears from the game, and the two hosts in the manual."""

import asyncio
import re
import sys
from datetime import date

import pytest

from fourten_bot.chat import events
from fourten_bot.platforms.discord import internals
from fourten_bot.platforms.plugin import Plugin
from fourten_bot.records.community import move
from fourten_bot.settings import Settings
from fourten_bot.store.transaction import DAY
from tests.bot.features.test_race import answer, race_of_two
from tests.bot.platforms.test_dailies import Clock, post_number, solution_of
from tests.bot.table import GROUP, PLATFORM
from tests.support.reference import CHECKOUT
from tests.support.waiting import until

MANUAL = (CHECKOUT / "docs/plugins.md").read_text()
DISCORD_HOST, TELEGRAM_HOST = re.findall(r"### A whole.*?```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def plugin(table):
    return Plugin(table.engine, PLATFORM)


async def heard(plugin, found):
    await asyncio.gather(*plugin._tasks)
    taken, found[:] = found[:], []
    return taken


async def test_each_event_comes_once_and_a_failing_listener_harms_nothing(table, plugin, caplog):
    async def fails(_event):
        raise RuntimeError

    found, (ann, bob) = [], (table.seat(name, GROUP) for name in ("Ann", "Bob"))
    plugin.subscribe(events.Event, fails)
    stop = plugin.subscribe(events.Event, found.append)
    await ann.say("/daily setup 09:00 UTC")
    [post] = await table.wait()
    for _ in range(2):
        assert "streak 1" in (await ann.say(answer(post))).text
    who = {"community_id": "club", "player_id": "ann", "name": "Ann"}
    assert set(await heard(plugin, found)) == {
        events.StreakExtended(days=1, **who),
        events.Solved(puzzle="1 2 3 4 = 10", hints=0, for_points=True, **who),
    }
    assert "A listener for Solved failed" in caplog.text

    await race_of_two(table, ann, bob)
    [ended] = [each for each in await heard(plugin, found) if type(each) is events.RaceEnded]
    assert [(s.place, s.name, s.score) for s in ended.standings] == [
        (1, "Ann", 100),
        (2, "Bob", 50),
    ]
    assert ended.rated and await plugin.standings("club") == list(ended.standings)

    for _ in range(16):
        await table.wait(DAY)
    [won] = await heard(plugin, found)
    assert (won.champions, won.board, won.monday) == (ended.standings[:1], "race", date(2027, 3, 1))
    await table.seat("Cy").say("/check 1991 (1+1/9)*9")
    [solved] = await heard(plugin, found)
    assert (solved.community_id, solved.for_points) == (None, False)
    stop()
    await race_of_two(table, ann, bob)
    assert await heard(plugin, found) == []


async def test_a_week_with_no_daily_has_a_champion_under_the_groups_new_id(table, plugin):
    found = []
    plugin.subscribe(events.WeekWon, found.append)
    await race_of_two(table, *(table.seat(name, GROUP) for name in ("Ann", "Bob")))
    await table.engine.change(lambda tx, _now: move(tx, GROUP, "supergroup"))
    await table.wait(until="2027-03-07T23:59Z")
    assert await heard(plugin, found) == []
    await table.wait(60)
    [won] = await heard(plugin, found)
    assert won.community_id == "supergroup" and won.champions[0].name == "Ann"
    assert await plugin.standings("supergroup", period="lastweek", count=1) == [*won.champions]
    with pytest.raises(ValueError, match="Choose a board"):
        await plugin.standings("club", "xp")


async def test_the_manuals_telegram_host(telegram_server, run_bot, tmp_path):
    (tmp_path / "host.py").write_text(TELEGRAM_HOST)
    await run_bot(telegram_server, command=[sys.executable, str(tmp_path / "host.py")])
    ann = telegram_server.user("Ann")
    group = telegram_server.group(admins=[ann], bot_admin=True)
    ann.say("/fourten daily setup 9am berlin", group)
    await ann.reply(post := await post_number(group, 1), solution_of(post))
    assert (await ann.ask("/level", group)).text == "10 XP. Ann leads with 10."


@pytest.mark.usefixtures("serving")
async def test_the_manuals_discord_host(discord_server):
    internals.configure(Settings(**discord_server.env))
    exec(DISCORD_HOST, module := {"__name__": "host"})
    ann, clock = discord_server.user("Ann"), Clock()
    guild = discord_server.guild(admins=[ann])
    role = discord_server.role(guild, "Champion")
    async with module["bot"] as host:
        await host.login(discord_server.token)
        connection = asyncio.create_task(host.connect())
        await ann.slash("fourten daily-admin setup", guild.channel, time="9am", zone="berlin")
        post = await post_number(guild.channel, 1)
        await ann.slash("fourten check", guild.channel, answer=solution_of(post))
        assert (await ann.slash("level", guild.channel)).text.startswith("10 XP.")

        platform = host.get_cog("fourten").platform
        platform.engine.clock = platform.scheduler._clock = clock
        clock.skipped = 7 * DAY
        await until(lambda: guild.member_roles == {ann.id: [role.id]}, "the champion's role")
        await host.unload_extension("fourten_bot.discord")
    await connection


async def test_the_plugins_one_command_is_within_discords_limits(table):
    from discord import Client, Intents, app_commands

    from fourten_bot.platforms.discord.slash import slash_commands

    def size(node):
        return len(node["name"] + node["description"]) + sum(map(size, node.get("options", ())))

    [group] = slash_commands(table.engine, None, "a" * 20)
    declared = group.to_dict(app_commands.CommandTree(Client(intents=Intents.none())))
    assert len(declared["options"]) <= 25 and size(declared) <= 8000
