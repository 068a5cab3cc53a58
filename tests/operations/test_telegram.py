"""One poller at a time, webhooks, and acknowledging only what is committed."""

import asyncio
import time

import aiohttp
import pytest

import fourten
from fourten_bot.platforms.telegram import lease, polling
from fourten_bot.platforms.telegram.update_progress import UpdateProgress
from tests.operations.faults.learner import solution_of
from tests.operations.faults.seats import puzzle_in
from tests.operations.watching import PATIENCE, SECRET, webhook_env
from tests.support.balancer import balancer
from tests.support.redis_server import free_port
from tests.support.waiting import until

LADDER = [hint.text for hint in fourten.coach("1991").hints]


@pytest.fixture
def ann(telegram_server):
    return telegram_server.user("Ann")


async def test_a_second_poller_stands_by_with_a_message_and_takes_over(
    telegram_server, start, ann, caplog, monkeypatch
):
    monkeypatch.setattr(lease, "SECONDS", 600)
    monkeypatch.setattr(polling, "_PREDECESSOR", 0)
    first = start()
    await telegram_server.ready()
    second = start()
    await until(lambda: "Another process is already polling" in caplog.text, "the message")
    assert LADDER[0] in (await ann.ask("/hint 1991")).text
    assert not await second.site.fault("telegram") and not second.store.arrivals
    assert not [call for call in telegram_server.calls if call.status == 409]
    await first.stop()
    assert LADDER[1] in (await ann.ask("/hint")).text


async def test_the_lease_of_a_dead_poller_runs_out(start, ann, telegram_server):
    bot = start()
    bot_id = int(telegram_server.token.partition(":")[0])
    assert await lease.PollingLease(bot.store, bot_id).hold()
    assert not await lease.PollingLease(bot.store, bot_id).hold()
    assert LADDER[0] in (await ann.ask("/hint 1991")).text


async def test_a_poller_with_another_store_is_told_of_the_409(telegram_server, start, caplog):
    bots = [start(), start("another")]
    await until(lambda: "another process is polling with this token" in caplog.text, "the message")
    assert any([await bot.site.fault("telegram") for bot in bots])


async def test_a_poll_confirms_only_what_is_committed(telegram_server, start, ann):
    bot = start()
    bot.store.gate.clear()
    ann.say("/hint 1991")
    await until(lambda: bot.store.arrivals, "the commit")
    polls = len(telegram_server.calls_to("getUpdates"))
    await until(lambda: len(telegram_server.calls_to("getUpdates")) > polls + 2, "more polls")
    assert len(telegram_server.updates.pending) == bot.store.arrivals == 1
    bot.store.gate.set()
    assert LADDER[0] in (await ann.private.next_message()).text
    await until(lambda: not telegram_server.updates.pending, "the confirmation")


async def test_what_the_store_fails_is_apologised_for_or_else_kept(telegram_server, start, ann):
    async def more_polls():
        polls = len(telegram_server.calls_to("getUpdates"))
        await until(lambda: len(telegram_server.calls_to("getUpdates")) > polls + 1, "more polls")

    bot, group = start(), telegram_server.group(bot_admin=True)
    await ann.ask("/puzzle 1991", group)
    bot.store.failing = True
    telegram_server.hang("sendMessage", 2)
    ann.say("/hint 1234")
    await until(lambda: len(telegram_server.calls_to("sendMessage")) == 2, "the apology")
    await more_polls()
    assert telegram_server.updates.pending or ann.private.bot_messages
    assert "try again" in (await ann.private.next_message()).text

    ann.say("9*(1+1/9)", group)  # overheard, so there is no apology
    await more_polls()
    bot.store.failing = False
    assert "Ann solved" in (await group.next_message()).text


async def test_a_webhook_checks_its_secret_and_answers_after_the_commit(
    telegram_server, start, ann
):
    async def post(secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.request(
            "POST", env["TELEGRAM_WEBHOOK_URL"], headers=headers, **body
        ) as r:
            return r.status

    port = free_port()
    env = webhook_env(f"http://127.0.0.1:{port}")
    bot = start(port=port, **env)
    await ann.ask("/help")
    [sent] = telegram_server.updates.history
    hint = {"update_id": 1, "message": sent["message"] | {"text": "/hint 1991"}}
    assert [await post(each, json=hint) for each in ("", "wrong", "é")] == [403] * 3
    assert [await post(SECRET, data=each) for each in ("{", "[1]", "{}", "null")] == [400] * 4

    bot.store.failing = True
    assert await post(SECRET, json=hint) == 503
    bot.store.failing, bot.store.arrivals = False, 0
    bot.store.gate.clear()
    posting = asyncio.create_task(post(SECRET, json=hint))
    await until(lambda: bot.store.arrivals, "the commit")
    assert await post(SECRET, json={"update_id": 2}) == 200 and not posting.done()
    bot.store.gate.set()
    assert await posting == 200
    assert LADDER[0] in (await ann.private.next_message()).text


async def test_two_webhook_processes_play_one_game(telegram_server, start, ann):
    ports = [free_port(), free_port()]
    async with balancer(ports) as address:
        bots = [start(port=port, **webhook_env(address)) for port in ports]
        probes = [bot.site.probes for bot in bots]
        await until(lambda: all(each and not each["telegram"]() for each in probes), "both")
        for rung in LADDER[:2]:
            assert rung in (await ann.ask("/hint 1991")).text
        assert [bot.store.arrivals for bot in bots] == [1, 1]
        telegram_server.redeliver()  # to the process that did not have it
        assert LADDER[2] in (await ann.ask("/hint")).text


async def test_a_players_unanswered_messages_are_bounded(telegram_server, start, ann):
    bot = start(player_burst=2)
    bot.store.gate.clear()
    for _ in range(20):
        ann.say("/help")
    bob = telegram_server.user("Bob")
    bob.say("/help")
    await until(lambda: bot.store.arrivals == 2, "the first commit of each")
    bot.store.gate.set()
    assert "/hint" in (await bob.private.next_message()).text
    await until(lambda: not telegram_server.updates.pending, "the confirmation")
    assert bot.store.arrivals == 4 + 1


@pytest.mark.parametrize("webhook", [False, True])
async def test_a_round_waits_for_answers_in_telegrams_queue(
    telegram_server, start, ann, monkeypatch, webhook
):
    def posted(words):
        return next((each for each in group.bot_messages if words in each.text), None)

    monkeypatch.setattr(polling, "_LONGEST_RETRY", 0.2)
    group, ports = telegram_server.group(bot_admin=True), [port := free_port()]
    async with balancer(ports) as address:
        start(port=port, **webhook_env(address)) if webhook else start()
        await ann.press(
            await ann.ask(
                "/race 1 round 3s",
                group,
            ),
            "Start now",
        )
        round_ = await until(lambda: posted("Round 1 of 1"), "the round", PATIENCE)
        ports.clear()
        telegram_server.fail("getUpdates", 502, times=10**4)
        if not webhook:  # or the poll under way would fetch the answer
            await until(lambda: telegram_server.calls_to("getUpdates")[-1].status == 502)
        telegram_server.clock = lambda: round_.date
        ann.say(f"/check {solution_of(puzzle_in(round_.text))}", group)

        await until(lambda: time.time() > round_.date + 7, "well past the deadline")
        assert not posted("is over")
        ports.append(port)
        telegram_server.mend()
        assert "1) Ann +" in (await until(lambda: posted("1 is over"), "the result")).text


async def test_a_batch_that_telegram_may_have_cut_short_proves_nothing(telegram_server, start, ann):
    """As when a delay on the way brings two polls closer together than they were sent."""
    bot, reached, updates = start(), [], telegram_server.updates
    poll = updates.poll

    async def one_at_a_time(offset, limit, seconds):
        return await poll(offset, 1 if offset == updates._last_offset else limit, seconds)

    await ann.ask("/help")
    bot.store.gate.clear()
    updates.poll = one_at_a_time
    ann.say("/hint 1991")
    await until(lambda: bot.store.arrivals == 2, "the stall")
    ann.say("/hint")
    queued_at, polls = time.monotonic(), len(telegram_server.calls_to("getUpdates"))
    await until(lambda: len(telegram_server.calls_to("getUpdates")) > polls + 1, "more polls")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            UpdateProgress, "reach", lambda _, at: reached.append((at, bot.store.arrivals))
        )
        bot.store.gate.set()
        await until(lambda: any(at > queued_at for at, _ in reached), "the catching up")
    assert {arrivals for at, arrivals in reached if at > queued_at} == {3}
