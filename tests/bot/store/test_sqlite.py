"""What the SQLite store does when its file is locked or the clock jumps."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from fourten_bot.store import sqlite
from fourten_bot.store.base import Put, StoreError
from fourten_bot.store.sqlite import SqliteStore
from fourten_bot.store.transaction import DAY
from tests.bot.table import Clock


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "store.sqlite3", "", Clock())
    await store.commit({}, [Put("a", "1", DAY)])
    yield store
    await store.close()


async def test_a_lock_holds_up_no_read_and_the_waits_do_not_add_up(
    store, monkeypatch, virtual_time
):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = [asyncio.create_task(store.commit({}, [Put("b", "2")])) for _ in range(6)]
        await asyncio.sleep(0.05)
        assert await store.read(["a"]) == ["1"] and not any(each.done() for each in writes)
        monkeypatch.setattr(sqlite, "_LOCK_SECONDS", 0.2)
        failures = await asyncio.gather(*writes, return_exceptions=True)
        assert all("locked" in str(each) for each in failures)

        monkeypatch.setattr(sqlite, "_LOCK_RETRY", 3600)
        with pytest.raises(StoreError, match="locked"):
            await asyncio.wait_for(store.commit({}, [Put("b", "2")]), 60)
        monkeypatch.undo()
        write = asyncio.create_task(store.commit({}, [Put("b", "2")]))
        await asyncio.sleep(0.05)
        other.execute("COMMIT")
        assert await write


async def test_a_brief_jump_of_the_clock_deletes_nothing(store):
    store._clock.now += 30 * DAY
    await store.commit({}, [Put("b", "2")])
    store._clock.now -= 30 * DAY
    assert await store.read(["a"]) == ["1"]


async def test_what_has_expired_leaves_the_file(tmp_path, virtual_time):
    store = SqliteStore(tmp_path / "store.sqlite3", "")
    await store.commit({}, [Put("a", "1", 0.01)])
    await asyncio.sleep(0.05)
    await store.commit({}, [Put("b", "2")])
    await store.close()
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("SELECT key FROM records").fetchall() == [("b",)]
