"""What the Redis store does when its server restarts, fails over or holds the unexpected."""

import asyncio

import pytest

from fourten_bot.store.base import CorruptRecordError, Delete, Expire, Put, Rank, StoreError
from fourten_bot.store.redis import RedisStore
from tests.support.redis_address import RedisAddress
from tests.support.redis_server import RedisServer


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path, append_only=True) as server:
        yield server


@pytest.fixture
async def store(server):
    store = RedisStore(f"{server.url}?socket_timeout=1", "")
    assert await store.commit({}, [Put("a", "first"), Put("b", "second")])
    assert await store.read(["a"]) == ["first"]
    yield store
    await store.close()


async def test_the_first_requests_after_a_restart_succeed(server, store):
    server.restart()
    assert await store.commit({"a": "first"}, [Put("a", "third")])
    assert await store.read(["a", "b"]) == ["third", "second"]


async def test_a_late_answer_is_not_given_to_the_next_request(server, store):
    server.freeze()
    with pytest.raises(StoreError, match="did not answer"):
        await store.read(["a"])
    with pytest.raises(StoreError, match="did not answer"):
        await store.commit({}, [Put("c", "late")])
    server.freeze(False)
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
