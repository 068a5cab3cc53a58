"""Whole races and duels through both real client libraries, real processes and terminals."""

import asyncio
import itertools
import re
from collections import defaultdict

import pytest

import fourten
from fourten_bot.features.race import jobs
from tests.bot.platforms.terminals import Terminal
from tests.bot.platforms.test_dailies import solution_of
from tests.support.discord_api import DiscordServer
from tests.support.waiting import until

AWKWARD = "@everyone <b>*x* 🎉 עברית " + "W" * 20


@pytest.fixture
def short_pauses(monkeypatch):
    """Only the pacing then keeps the bot within the limits."""
    monkeypatch.setattr(jobs, "PAUSE", 0.5)


async def posted(place, text, count=1):
    def found():
        return [each for each in place.messages if text in each.text][count - 1 :]

    return (await until(found, f"“{text}”"))[0]


def most_within(calls, seconds, chat_of):
    """The most of these calls that any one chat got in so many seconds."""
    times = defaultdict(list)
    for call in calls:
        times[chat_of(call)].append(call.time)
    return max(sum(t <= u < t + seconds for u in each) for each in times.values() for t in each)


def assert_within_telegrams_limits(server):
    calls = [call for call in server.calls if call.method.startswith(("send", "edit"))]
    in_groups = [call for call in calls if int(call.params["chat_id"]) < 0]
    assert most_within(in_groups, 60, lambda call: call.params["chat_id"]) <= 20
    # Sends leave a second apart; a busy machine can bring two a little closer on arrival.
    assert most_within(calls, 3, lambda call: call.params["chat_id"]) <= 4


async def test_a_race_and_a_duel_on_discord(discord_server, serving):
    ann, bob = discord_server.user("Ann"), discord_server.user(AWKWARD[:32])
    channel = discord_server.guild("Club").channel
    async with serving(discord_server):
        lobby = (await ann.slash("race", channel, rounds="2", seconds="4", game="24")).message
        await bob.press(lobby, "Join")
        assert "Joined: " in lobby.text
        await ann.press(lobby, "Start now")
        for number in (1, 2):
            round_ = await posted(channel, f"Round {number} of 2")
            for player in (ann, bob):
                assert (await player.slash("check", channel, answer=solution_of(round_))).ephemeral
        podium = await posted(channel, "The race is over")
        assert "In so far" in round_.text and "<t:" in round_.content
        assert podium.files and podium.labels == ["Rematch"]
        assert "number 2 of 2" in (await bob.slash("leaderboard", channel)).text

        challenge = (await ann.slash("duel", channel, player=bob)).message
        assert (await ann.press(challenge, "Accept")).ephemeral
        await bob.press(challenge, "Accept")
        for number in (1, 2):
            round_ = await posted(channel, f"Duel, round {number}")
            await bob.submit(await bob.press(round_, "Answer"), solution_of(round_))
        assert "2 rounds" in (await posted(channel, "The duel is over")).text
        assert "Race rating here" in (await bob.slash("stats", channel)).text

    assert not any(message.pings for message in channel.messages)
    calls = [*discord_server.calls_to("create_message"), *discord_server.calls_to("edit_message")]
    assert most_within(calls, 5, lambda call: call.method) <= 5


@pytest.mark.usefixtures("short_pauses")
async def test_a_hidden_race_on_telegram_with_one_player_in_private(telegram_server, serving):
    ann, bob = telegram_server.user("Ann"), telegram_server.user(AWKWARD)
    group = telegram_server.group("Club", bot_admin=True)
    async with serving(telegram_server):
        opening = await ann.ask("/race 2 rounds 6s easy", group)
        assert "stay private" in opening.text
        await bob.follow((await bob.press(opening, "Play in private")).url)
        assert (await ann.press(opening, "Join")).text == "You are in."
        await ann.press(opening, "Start now")
        for number in (1, 2):
            round_ = await posted(group, f"Round {number} of 2")
            typed = ann.say(solution_of(round_), group)
            ann.edit(ann.say("1+1+1+1000", group), solution_of(round_))
            assert "Submit" not in round_.labels
            assert "Hint" in (await posted(bob.private, f"Round {number} of 2")).labels
            bob.say(solution_of(round_))
            await until(lambda typed=typed: typed.deleted, "the deletion")
        podium = await posted(group, "The race is over")
        assert podium.media and "1) Ann" in podium.text and "2) " in podium.text
        await posted(bob.private, "The race is over")
    assert_within_telegrams_limits(telegram_server)


@pytest.mark.usefixtures("short_pauses")
async def test_an_open_race_and_a_duel_in_a_family_group(telegram_server, serving):
    ann, bob = telegram_server.user("Ann"), telegram_server.user("Bob")
    group = telegram_server.group("Family")
    async with serving(telegram_server):
        lobby = await ann.ask("/race@fourten_bot 1 round", group)
        assert "in the open" in lobby.text
        await ann.press(lobby, "Start now")
        round_ = await posted(group, "Reply to this message")
        for _ in range(12):
            bob.say("1+1+1+1000", group, reply_to=round_)
        ann.say(solution_of(round_), group, reply_to=round_)
        assert "1) Ann" in (await posted(group, "The race is over")).text

        ann.say("/duel@fourten_bot", group, reply_to=bob.say("again!", group))
        await bob.press(await posted(group, "Ann challenges Bob"), "Accept")
        for number in (1, 2):
            round_ = await posted(group, f"Duel, round {number}")
            bob.say(solution_of(round_), group, reply_to=round_)
        assert "1) Bob · 2 rounds" in (await posted(group, "The duel is over")).text
    assert_within_telegrams_limits(telegram_server)


async def test_answers_that_queued_while_the_bot_was_down_are_read_first(telegram_server, serving):
    ann, bob = telegram_server.user("Ann"), telegram_server.user("Bob")
    group = telegram_server.group("Club", bot_admin=True)
    async with serving(telegram_server):
        await ann.press(await ann.ask("/race 1 round 30s", group), "Start now")
        round_ = await posted(group, "Round 1 of 1")
        await ann.press(round_, "Hint")
    ann.say(solution_of(round_), group)
    await asyncio.sleep(32)
    bob.say(solution_of(round_), group)
    async with serving(telegram_server):
        podium = await posted(group, "The race is over")
    assert "1) Ann" in podium.text and "Bob" not in podium.text


@pytest.mark.parametrize("store", ["redis", "sqlite"])
async def test_200_players_answer_at_once_through_two_processes(
    discord_server, run_bot, redis_url, store
):
    """Each process has a loopback Discord of its own, and both hold the same server."""
    env = {"REDIS_URL": redis_url} if store == "redis" else {}
    async with DiscordServer() as second:
        servers, halves = [discord_server, second], []
        for at, server in enumerate(servers):
            fresh, server.snowflake = server.snowflake, itertools.count(1 << 40).__next__
            channel = server.guild("Club").channel
            server.snowflake = lambda fresh=fresh, at=at: fresh() | at << 21
            server.acknowledge_within = 60
            halves.append((channel, [server.user(f"P{at}x{n}") for n in range(100)]))
        await asyncio.gather(*(run_bot(server, env=env) for server in servers))
        channel, [host, *_] = halves[0]

        async def posted_by_either(text):
            def found():
                return [m for each, _ in halves for m in each.messages if text in m.text]

            return await until(found, f"“{text}”")

        lobby = await host.slash("race", channel, rounds="1", seconds="600")
        await host.press(lobby.message, "Start now")
        answer = solution_of((await posted_by_either("Round 1 of 1"))[0])
        checks = [p.slash("check", each, answer=answer) for each, half in halves for p in half]
        assert all("Round 1: solved" in each.text for each in await asyncio.gather(*checks))
        await host.slash("stop", channel)
        assert len(await posted_by_either("The race is over")) == 1

        page, rows = (await host.slash("leaderboard", channel)).message, []
        while True:
            rows += re.findall(r"\) \W*(P\w+)\W* · (\d+)", page.text)
            if "More ▶" not in page.labels:
                break
            await host.press(page, "More ▶")
    first, *others = (int(points) for _, points in rows)
    assert len(dict(rows)) == len(rows) == 200
    assert 80 <= first <= 100 and 30 <= min(others) <= max(others) <= first - 50


async def test_two_terminals_play_a_race_live():
    async with Terminal("ann") as ann, Terminal("bob") as bob:
        await ann.ask("/race 1 round 120s", private=False)
        for terminal in (bob, ann):
            puzzle = (await terminal.wait_for("Round 1 of 1"))["puzzle"]
            assert "solved in" in (await terminal.ask(fourten.solve(puzzle).solutions[0]))["text"]
        await bob.wait_for("In so far: bob, ann")
        await ann.ask("/race stop", private=False)
        await bob.wait_for("The race is over")
        standings = (await bob.ask("/leaderboard"))["standings"]
        assert [row["player"] for row in standings] == ["bob", "ann"]
