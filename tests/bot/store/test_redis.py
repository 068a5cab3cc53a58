"""What the Redis store does when its server restarts, forgets its scripts or falls silent."""

import pytest

from fourten_bot.store.base import Put, StoreError
from fourten_bot.store.redis import RedisStore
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
