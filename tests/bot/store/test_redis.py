"""What the Redis store does when its server restarts, fails over or holds the unexpected."""

import asyncio
import itertools

import pytest
from redis import ResponseError

from fourten_bot.doctor import stores
from fourten_bot.settings import Settings
from fourten_bot.store.base import FORMAT, CorruptRecordError, Delete, Expire, Put, Rank, StoreError
from fourten_bot.store.redis import RedisStore
from fourten_bot.store.redis_connection import DedicatedConnection
from tests.support.redis_address import RedisAddress
from tests.support.redis_server import RedisServer


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path, append_only=True) as server:
        yield server


@pytest.fixture
async def store(server):
    store = RedisStore(server.url, "")
    assert await store.commit({}, [Put("a", "first"), Put("b", "second")])
    assert await store.read(["a"]) == ["first"]
    yield store
    await store.close()


async def test_the_first_requests_after_a_restart_succeed(server, store):
    server.restart()
    assert await store.commit({"a": "first"}, [Put("a", "third")])
    assert await store.read(["a", "b"]) == ["third", "second"]


async def test_a_late_answer_is_not_given_to_the_next_request(server, store, monkeypatch):
    server.freeze()
    for connection in (store._reading, store._writing):
        monkeypatch.setattr(connection, "_seconds", 0.1)
    with pytest.raises(StoreError, match="did not answer"):
        await store.read(["a"])
    with pytest.raises(StoreError, match="did not answer"):
        await store.commit({}, [Put("c", "late")])
    server.freeze(False)
    monkeypatch.undo()
    assert await store.read(["b"]) == ["second"]
    assert not await store.commit({"a": "stale"}, [Put("a", "lost")])


async def test_a_refused_commit_leaves_reads_and_later_commits_working(server, store):
    with server.client() as client:
        client.config_set("maxmemory", 1)
        with pytest.raises(StoreError, match="memory"):
            await store.commit({}, [Put("a", "too much")])
        assert await store.read(["a"]) == ["first"]
        client.config_set("maxmemory", 0)
    assert await store.commit({"a": "first"}, [Put("a", "third")])


async def test_after_a_failover_every_connection_moves_to_the_new_primary(server, tmp_path):
    with RedisServer(tmp_path / "new") as new, new.client() as client:
        async with RedisAddress(server) as address:
            store = RedisStore(address.url, "")
            await store.commit({}, [Put("a", "old"), Rank("r", "old")])
            await asyncio.gather(store.read(["a"]), *(store.count("r") for _ in range(5)))
            client.set("a", "new")
            client.zadd("r", {"new": 0})
            address.fail_over_to(new)

            assert await store.commit({}, [Put("b", "kept")]) and client.get("b") == b"kept"
            assert await store.read(["a"]) == ["new"]
            rows = await asyncio.gather(*(store.ranked("r", 9) for _ in range(5)))
            assert rows == [[("new", 0)]] * 5
            await store.close()


async def test_a_key_of_the_wrong_type_fails_only_its_own_commit(server, store):
    commits = [Put("c", "lost"), Rank("a", "m")], [Put("d", "kept")]
    refused, kept = await asyncio.gather(
        *(store.commit({}, each) for each in commits), return_exceptions=True
    )
    assert (refused.key, kept, await store.read(["c", "d"])) == ("a", True, [None, "kept"])
    with pytest.raises(CorruptRecordError):
        await store.ranked("a", 1)
    await store.commit({}, [Rank("r", "m")])
    assert await store.commit({"r": None}, [Put("r", "{}")])


async def test_an_older_store_is_indexed_once_and_no_listing_scans(server):
    store = RedisStore(server.url, "[x]:")
    with server.client() as client:
        client.mset({f"[x]:p:a:{n}:profile": "{}" for n in range(3000)} | {"x:p:a:1:other": ""})
        await store.check_format()
        client.config_resetstat()
        await store.check_format()
        found = await asyncio.gather(*(store.keys_of(f"p:a:{n}:") for n in range(0, 3000, 100)))
        assert found == [[f"p:a:{n}:profile"] for n in range(0, 3000, 100)]
        assert "cmdstat_scan" not in client.info("commandstats")
    await store.close()


async def test_an_index_lasts_as_long_as_its_owners_keys(server, store):
    with server.client() as client:
        await store.commit({}, [Put("p:a:1:x", "", 100), Put("p:a:1:y", "")])
        assert client.ttl("keys-of:p:a:1:") == -1
        await store.commit({}, [Expire("p:a:1:y", 500)])
        assert 490 < client.ttl("keys-of:p:a:1:") <= 501
        await store.commit({}, [Delete("p:a:1:x"), Delete("p:a:1:y")])
        assert client.keys("*a:1*") == []


@pytest.mark.parametrize("refuses_info", [False, True])
async def test_a_restart_during_the_first_indexing_loses_no_key(server, monkeypatch, refuses_info):
    store, call, scans = RedisStore(server.url, ""), DedicatedConnection.call, itertools.count()

    async def restarting(connection, *command):
        if command[0] == "INFO" and refuses_info:
            raise ResponseError("NOPERM")
        if command[0] == "SCAN" and next(scans) == 3:
            server.restart()
        return await call(connection, *command)

    monkeypatch.setattr(DedicatedConnection, "call", restarting)
    with server.client() as client:
        client.mset({f"p:a:{n % 20}:hand:{n}": "{}" for n in range(8000)})
    await store.check_format()
    assert [len(await store.keys_of(f"p:a:{n}:")) for n in range(20)] == [400] * 20
    await store.close()


async def test_an_index_that_release_0_2_left_short_is_found_and_repaired(server):
    store, settings = RedisStore(server.url, "fourten:"), Settings(redis_url=server.url)
    with server.client() as client:
        left = {"format": FORMAT, "keys-of:": "done", "p:a:1:profile": "{}"}
        client.mset({f"fourten:{key}": text for key, text in left.items()})
    [finding] = await index_findings(settings)
    assert finding.state == "problem" and "wrong for p:a:1," in finding.text
    await store.check_format()
    assert await store.keys_of("p:a:1:") == ["p:a:1:profile"]
    assert [each.state for each in await index_findings(settings)] == ["ok"]
    await store.close()


async def test_an_index_of_the_wrong_type_refuses_a_commit_whole_until_it_is_repaired(server):
    store, settings = RedisStore(server.url, "fourten:"), Settings(redis_url=server.url)
    await store.check_format()
    await store.commit({}, [Put("p:a:1:profile", "{}")])
    with server.client() as client:
        client.set("fourten:keys-of:p:a:1:", "junk")
    with pytest.raises(CorruptRecordError):
        await store.commit({}, [Put("p:a:2:profile", "{}"), Put("p:a:1:streak", "{}")])
    assert await store.read(["p:a:2:profile", "p:a:1:streak"]) == [None, None]
    assert [each.state for each in await index_findings(settings)] == ["problem"]
    await index_findings(settings, set_aside=True)
    assert await store.keys_of("p:a:1:") == ["p:a:1:profile"]
    await store.close()


async def index_findings(settings, set_aside=False):
    found = await stores.examine(settings, set_aside=set_aside)
    return [each for each in found if each.topic == "index"]


@pytest.mark.parametrize("protocol", [2, 3])
async def test_a_crowds_ranking_reads_share_a_connection(server, protocol):
    store = RedisStore(f"{server.url}?protocol={protocol}", "")
    await store.commit({}, [Rank("r", "m", 2.5)])
    rows = await asyncio.gather(*(store.ranked("r", 9) for _ in range(800)))
    assert rows == [[("m", 2.5)]] * 800 and await store.scan("") == ["r"]
    with server.client() as client:
        assert client.info()["total_reads_processed"] < 100
    await store.close()
