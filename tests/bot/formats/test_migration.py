"""Opening format 1 in format 2. The release itself wrote the `1-wording` files."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import time_machine

from fourten_bot.chat.request import Chat
from fourten_bot.platforms.terminal import feed
from fourten_bot.store import backup_file
from fourten_bot.store.backup_file import BackupError
from fourten_bot.store.backups import back_up, restore
from fourten_bot.store.base import Put, StoreError
from fourten_bot.store.redis import RedisStore
from fourten_bot.store.sqlite import SqliteStore
from tests.bot import table as harness
from tests.bot.table import PLATFORM, Clock, Table

HERE = Path(__file__).parent
RECORDED = "2027-03-01T12:00:29Z"


@pytest.fixture(params=["sqlite", "redis", "sqlite file"])
async def old(request, tmp_path, monkeypatch):
    """Each call is another connection to a store in format 1."""
    # Old hints that hold values stay in English.
    monkeypatch.setattr(harness, "untranslated", lambda reply: [])
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    stores = []

    def another():
        stores.append(RedisStore(url, "") if url else SqliteStore(tmp_path / "old", ""))
        return stores[-1]

    with time_machine.travel(Clock(RECORDED).now):
        if request.param == "sqlite file":
            with closing(sqlite3.connect(tmp_path / "old")) as db:
                db.executescript((HERE / "1-wording.sql").read_text())
        else:
            await restore(another(), HERE / "1-wording.backup")
        assert await another().read(["format"]) == ["1"]
        yield another
    for store in stores:
        await store.close()


async def contents(store):
    return {key: value async for key, value, _ in store.snapshot()}


async def assert_it_is_all_there(store):
    table = Table(store, Clock(RECORDED))
    ann = table.seat("Ann")
    assert (await ann.say("/hints 1234")).text.splitlines()[1:] == [
        "1) There are 17 solutions, built on 7 ideas.",
        "2) Your 5 is right: a solution passes through it. Find another way to make it.",
        "3) It can be done without parentheses.",
    ]
    assert "free" in (await ann.say("/hint 1234 count", scripted=True)).text
    assert "\n4) " not in (await ann.say("/hints")).text and (await ann.say("/hint")).first.hint
    status = (await table.seat("Ann", Chat(PLATFORM, "club")).say("/daily status")).text
    assert "Paused: The channel was deleted. /daily setup" in status
    assert "Paused: Telegram said: Bad {thread}. /daily setup" in status
    endings = {post.text.splitlines()[0] for post in await table.wait(61)}
    assert "The race is over. It was stopped." in endings
    assert "The race is over. Nobody was playing, so it has stopped." in endings
    [line] = (await feed.read(store, Chat("terminal", "den"))).lines
    assert line.buttons[0][0] == ("Hint", "hint", "1-1-9-9t10p1", "", "main")
    assert await store.read(["format"]) == ["2"]


async def test_what_was_stored_in_english_opens_whole(old):
    await assert_it_is_all_there(old())


async def test_processes_that_start_together_change_only_the_format(old):
    before = await contents(old())
    await asyncio.gather(*(old().check_format() for _ in range(4)))
    assert await contents(old()) == before | {"format": "2"}


@pytest.mark.parametrize("applied", [False, True])
async def test_an_interrupted_migration_is_finished_at_the_next_start(old, applied):
    store = old()
    commit = store.commit

    async def interrupted(expected, writes):
        if applied:
            await commit(expected, writes)
        raise StoreError("The process was killed.")

    store.commit = interrupted
    with pytest.raises(StoreError, match="killed"):
        await store.check_format()
    await assert_it_is_all_there(old())


async def test_a_newer_release_that_migrates_first_is_not_undone(old):
    store = old()
    commit = store.commit

    async def overtaken(expected, writes):
        await commit({}, [Put("format", "3")])
        return await commit(expected, writes)

    store.commit = overtaken
    with pytest.raises(StoreError, match="format 3"):
        await store.check_format()
    assert await store.read(["format"]) == ["3"]


async def test_a_backup_taken_before_the_first_start_can_be_rolled_back_to(old, tmp_path):
    for expected in (1, 2):
        await back_up(old(), tmp_path / "backup")
        with (tmp_path / "backup").open("rb") as file:
            assert backup_file.header_of(file).format == expected
        await old().check_format()


async def test_a_backup_that_a_migration_overtakes_is_refused(old, tmp_path):
    store = old()
    read = store.read

    async def overtaken(keys):
        found = await read(keys)
        await old().check_format()
        return found

    store.read = overtaken
    with pytest.raises(BackupError, match="format changed"):
        await back_up(store, tmp_path / "backup")
