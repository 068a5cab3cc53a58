"""The engine's flood limit, its figures, and its patience with the store."""

from dataclasses import replace

import pytest
from prometheus_client import CollectorRegistry

from fourten_bot.app import FEATURES, engine_for
from fourten_bot.chat.request import Chat, Player, Request
from fourten_bot.engine import flood
from fourten_bot.engine.engine import Engine
from fourten_bot.engine.flood import FloodLimit
from fourten_bot.engine.jobs import queue_key
from fourten_bot.engine.scheduler import Scheduler
from fourten_bot.platforms.discord import identify_limit
from fourten_bot.records.profile import profile_slot
from fourten_bot.runtime.metrics import PrometheusMetrics
from fourten_bot.settings import Settings
from fourten_bot.store.base import Rank, StoreError
from fourten_bot.store.sqlite import SqliteStore
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot.table import Clock, text_of


class WatchedStore(SqliteStore):
    reads = answers_to_lose = 0

    async def read(self, keys):
        self.reads += 1
        return await super().read(keys)

    async def commit(self, expected, writes):
        committed = await super().commit(expected, writes)
        if self.answers_to_lose:
            self.answers_to_lose -= 1
            raise StoreError("The connection was lost.")
        return committed


@pytest.fixture
async def store(tmp_path):
    store = WatchedStore(tmp_path / "store.sqlite3", "")
    yield store
    await store.close()


def request(command="help", text="", name="ann", platform="telegram", **more):
    return Request(Chat(platform, f"@{name}"), Player(platform, name), command, text, **more)


async def replies(engine, sent, times=1):
    return [text_of(each) for _ in range(times) for each in (await engine.handle(sent)).replies]


async def test_a_flood_is_told_once_and_touches_neither_the_store_nor_others(store):
    clock = Clock()
    engine = Engine(FEATURES, store, limit=FloodLimit(15, 100, clock))
    assert all("/hint" in each for each in await replies(engine, request(), 100))
    reads = store.reads
    [told] = await replies(engine, request(), 500)
    assert "too fast" in told and store.reads == reads
    assert "/hint" in (await replies(engine, request(name="bob")))[0]

    clock.now += 1
    assert len(await replies(engine, request(), 500)) == 15
    clock.now += 7
    assert (await replies(engine, request(), 500))[100:] == [told]


async def test_a_request_that_needs_a_reply_is_always_answered_and_chatter_never(store):
    engine = Engine(FEATURES, store, limit=FloodLimit(1, 1, Clock()))
    answers = await replies(engine, request(needs_reply=True), 4)
    assert ["too fast" in each for each in answers] == [False, True, True, True]
    chatter = replace(request("", "hello"), chat=Chat("telegram", "-1"))
    assert await replies(engine, chatter, 4) == []
    assert "too fast" in (await replies(engine, request()))[0]


def test_steady_fast_tapping_is_never_refused():
    clock = Clock()
    limit = FloodLimit(15, 100, clock)
    for _ in range(5000):
        clock.now += 1 / 14
        assert limit.admits("ann")


def test_memory_is_bounded_and_a_flooder_is_not_forgotten():
    clock = Clock()
    limit = FloodLimit(15, 1, clock)
    admitted = 0
    for number in range(2 * flood.MOST_PLAYERS):
        limit.admits(str(number))
        admitted += limit.admits("flooder")
    assert (admitted, len(limit)) == (1, flood.MOST_PLAYERS)
    clock.now += 1
    assert limit.admits("ann") and len(limit) == 1


@pytest.mark.parametrize(("rate", "answered"), [(0.001, 3), (0, 10)])
async def test_settings_change_or_lift_the_limit(rate, answered):
    engine = engine_for(Settings(player_requests_per_second=rate, player_burst=2))
    assert len(await replies(engine, request(), 10)) == answered
    await engine.store.close()


async def test_a_commit_whose_answer_was_lost_is_told_and_counted_once(store):
    engine, hint = Engine(FEATURES, store, store_wait=60), request("hint", "1991", update="1")
    await engine.open()
    store.answers_to_lose = 1
    assert "Hint 1" in (await replies(engine, hint))[0]
    assert (await Transaction(store).get(profile_slot(hint.player))).hints == 1


async def test_a_usual_command_reads_the_store_once(store):
    engine = Engine(FEATURES, store)
    await replies(engine, request("puzzle", "1991"))
    sent = [request("hint"), request("check", "1+9+9+1"), request("hints")]
    # A press names its puzzle, so even a process that has not met the player knows what to read.
    sent.append(request("hint", name="bob", puzzle="1-1-9-9t10p1", pressed=True))
    for each in sent:
        store.reads = 0
        [reply] = await replies(engine, each)
        assert (store.reads, reply[:12]) == (1, "1 1 9 9 = 10")


async def test_a_wrong_guess_at_the_puzzle_changes_nothing(store):
    one, other = Engine(FEATURES, store), Engine(FEATURES, store)
    await replies(one, request("hint", "1991"))
    [first] = await replies(other, request("hint", "1158"))
    [listed] = await replies(one, request("hints"))
    assert listed.splitlines() == ["1 1 5 8 = 10", f"1) {first.splitlines()[1]}"]


async def test_each_outcome_is_counted_under_a_known_name(store):
    registry = CollectorRegistry()
    engine = Engine(
        FEATURES, store, limit=FloodLimit(1, 5, Clock()), metrics=PrometheusMetrics(registry)
    )
    await replies(engine, request(update="1"), 2)
    await replies(engine, request("check"))
    await replies(engine, request("forged words"))
    store.answers_to_lose = 1
    await replies(engine, request("hint", "1991"), 2)

    for command, outcome in [
        *[("help", "ok"), ("help", "duplicate"), ("check", "refused"), ("unknown", "refused")],
        *[("hint", "store_failed"), ("hint", "limited")],
    ]:
        labels = {"platform": "telegram", "command": command, "outcome": outcome}
        assert registry.get_sample_value("fourten_commands_total", labels) == 1
    assert registry.get_sample_value("fourten_store_failures_total") == 1
    assert registry.get_sample_value("fourten_command_seconds_count", {"command": "help"}) == 2


async def test_the_lag_is_that_of_the_oldest_job(store):
    class Messenger:
        platform, congested = "test", False

    registry, clock = CollectorRegistry(), Clock()
    scheduler = Scheduler(
        Engine(FEATURES, store, clock, metrics=PrometheusMetrics(registry)), Messenger()
    )
    await store.commit({}, [Rank(queue_key("test", "urgent"), "race:test:1:", clock.now - 42)])
    lag = ("fourten_due_work_lag_seconds", {"platform": "test", "lane": "urgent"})
    await scheduler.tick()
    assert registry.get_sample_value(*lag) == 42
    await scheduler.drain()
    assert registry.get_sample_value(*lag) == 0


async def test_a_day_long_crash_loop_stays_under_discords_limit(store):
    clock = Clock()
    engine, end, waits = Engine(FEATURES, store, clock), clock.now + DAY, []
    while clock.now < end and len(waits) < 1000:
        waits.append(await identify_limit.seconds_to_wait(engine))
        clock.now += waits[-1] + 1
        await engine.change(identify_limit.spend)
    assert len(waits) < 1000 and not any(waits[:50])


async def test_a_clock_that_ran_ahead_does_not_keep_the_bot_from_connecting(store):
    clock = Clock()
    engine = Engine(FEATURES, store, clock)
    clock.now += 30 * DAY
    await engine.change(identify_limit.spend)
    clock.now -= 30 * DAY
    assert await identify_limit.seconds_to_wait(engine) == pytest.approx(120)
