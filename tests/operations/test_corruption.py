"""A corrupt record affects only what needs it, and the doctor finds it and sets it aside."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from fourten_bot.doctor import records
from fourten_bot.platforms.telegram.lease import PollingLease
from fourten_bot.store import backups
from fourten_bot.store.base import Put, Rank
from fourten_bot.store.redis import RedisStore
from fourten_bot.store.sqlite import SqliteStore
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, Table, solution

OTHER = replace(GROUP, community="other")


@pytest.fixture(params=["sqlite", "redis"])
async def table(request, tmp_path):
    """With a daily posted in each of two groups."""
    if request.param == "redis":
        store = RedisStore(request.getfixturevalue("redis_url"), "")
    else:
        store = SqliteStore(tmp_path / "store.sqlite3", "")
    table = Table(store)
    for chat in (GROUP, OTHER):
        await table.seat("Admin", chat).say("/daily setup 09:00 UTC")
    assert len(await table.wait()) == 2
    yield table
    await store.close()


async def doctor(table, set_aside_in=None):
    [finding] = await records.examine(table.store, set_aside_in)
    return finding


@pytest.mark.parametrize(
    "write",
    [
        Put("c:test:club:general:lease:post", "{"),
        Put("c:test:club:general:lease:post", '{"until":"soon"}'),
        Put("c:test:club:general:lease:post", '{"until":1e18}'),
        Rank("due:test:paced", "post:nonsense", 1),
        Rank("due:test:urgent", "", 1),
    ],
)
async def test_no_lease_or_queue_entry_ends_due_work(table, write):
    await table.store.commit({}, [write])
    assert len(await table.wait(DAY)) == 2
    assert len(await table.wait(DAY)) == 2


@pytest.mark.parametrize("text", ["[]", '{"free_at":1e18}'])
async def test_nor_does_the_shared_pace(table, text):
    table.wall.posts_per_second = 1000
    await table.store.commit({}, [Put("due:test:paced:pace", text)])
    assert len(await table.wait(DAY)) == 2


async def test_a_corrupt_polling_lease_is_nobodys(table):
    await table.store.commit({}, [Put("poller:telegram:1", "junk")])
    assert await PollingLease(table.store, 1).hold()


@pytest.mark.parametrize("text", ['{"minute":"nine"}', '{"on":true,"zone":"Europe/Berln"}'])
async def test_a_corrupt_schedule_stops_one_daily_until_it_is_set_aside(
    table, caplog, tmp_path, text
):
    key = "c:test:club:general:daily"
    assert (await doctor(table)).state == "ok"
    await table.store.commit({}, [Put(key, text)])
    assert [each.chat for each in await table.wait(DAY)] == [OTHER]
    assert f"The record {key} is corrupt" in caplog.text
    admin = table.seat("Admin", GROUP)
    assert "damaged" in (await admin.say("/daily status")).text
    assert "Make a fraction" in (await admin.say("/hint 1991")).text

    found = await doctor(table)
    assert found.state == "problem" and found.text.startswith(f"Corrupt: {key}. ")
    assert key in (await doctor(table, tmp_path / "aside")).text
    assert (await doctor(table)).state == "ok"
    assert [json.loads(each.read_text()) for each in (tmp_path / "aside").iterdir()] == [
        {key: text}
    ]
    await admin.say("/daily setup 09:00 UTC")
    assert [each.chat for each in await table.wait()] == [GROUP]


async def test_one_members_record_spoils_no_list_and_can_be_erased(table):
    post, (ann, bob) = table.wall.of(GROUP)[0], (table.seat(n, GROUP) for n in ("Ann", "Bob"))
    for seat in (ann, bob):
        await seat.say(f"/check {solution(post.reply.puzzle)}")
    broken = [Put(key, "?") for key in ("c:test:club:member:ann", "p:test:ann:profile")]
    await table.store.commit({}, broken)
    assert "Bob" in (await bob.say("/leaderboard daily")).text
    assert any("Bob" in each.text for each in await table.wait(DAY))
    assert "Done" in (await ann.say("/forgetme yes")).text
    assert (await doctor(table)).state == "ok"


async def test_a_chats_corrupt_record_stops_no_other_erasure(table, tmp_path):
    await table.seat("Ann", GROUP).say("/puzzle 1991")
    await table.store.commit({}, [Put("c:test:club:general:room", "{")])
    assert "may still name you" in (await table.seat("Ann").say("/forgetme yes")).text
    assert await table.store.keys_of("p:test:ann:") == ["p:test:ann:chats"]
    await doctor(table, tmp_path)
    assert await table.traces_after_erasure() == []


async def test_text_in_place_of_a_ranking_is_found(table, tmp_path):
    await table.store.commit({}, [Put("c:test:club:board:race:all", "{}")])
    assert "board:race:all" in (await doctor(table)).text
    await table.store.commit({}, [Put("due:test:paced", "junk")])
    assert "set up its daily again" in (await doctor(table, tmp_path)).text


async def test_bytes_that_are_not_text_fail_no_other_record_or_backup(table, request, tmp_path):
    key, store = "p:test:ann:profile", table.store
    if isinstance(store, RedisStore):
        with request.getfixturevalue("redis_server").client() as client:
            client.set(key, b"\xff\xfe")
    else:
        with closing(sqlite3.connect(store.path)) as db, db:
            db.execute("INSERT INTO records VALUES (?, ?, NULL)", (key, b"\xff\xfe"))
            db.execute("UPDATE scores SET score = 'x'")
    assert "/hint" in (await table.seat("Ann").say("/help")).text
    assert "damaged" in (await table.seat("Ann").say("/puzzle")).text
    await backups.back_up(store, tmp_path / "backup")
    await doctor(table, tmp_path)
    assert (await table.seat("Ann").say("/puzzle")).first.puzzle
    assert (await backups.restore(store, tmp_path / "backup", tmp_path / "saved")).entries


async def damage(table, ending, pattern, replacement):
    """Rewrite part of the first record whose key ends so, and return its key."""
    key = next(each for each in await table.store.scan("") if each.endswith(ending))
    [text] = await table.store.read([key])
    damaged = re.sub(pattern, replacement, text)
    assert damaged != text
    await table.store.commit({}, [Put(key, damaged)])
    return key


async def test_a_bad_puzzle_id_costs_an_export_only_its_own_row(table):
    for name in ("Ann", "Bob"):
        await table.seat(name, GROUP).say(
            f"/check {solution(table.wall.of(GROUP)[0].reply.puzzle)}"
        )
    key = await damage(table, "-01:ann", r'"puzzle":"[^"]+"', '"puzzle":"junk"')
    said = await table.seat("Admin", GROUP).say("/export")
    assert "1 damaged record" in said.text and b"Bob" in said.first.document.data
    assert key in (await doctor(table)).text


@pytest.mark.parametrize("puzzles", ["[]", '["junk"]'])
async def test_a_damaged_pack_is_named_as_that_and_stops_no_race(table, puzzles, tmp_path):
    admin = table.seat("Admin", GROUP)
    await admin.say("/pack add week 1158 1199")
    await admin.say("/race pack week")
    key = await damage(table, ":week:puzzles", r"\[.*\]", puzzles)
    assert "Round 1" in (await table.wait())[0].text
    assert "damaged" in (await admin.say("/puzzle pack week")).text
    assert key in (await doctor(table, tmp_path)).text
    assert "week" not in (await admin.say("/puzzle pack week")).text
    assert "2 puzzles" in (await admin.say("/pack add week 1158 1199")).text


async def test_an_event_at_no_time_of_day_can_be_listed_and_cancelled(table):
    admin = table.seat("Admin", GROUP)
    await admin.say("/event friday 18:00 UTC")
    key = await damage(table, ":events", r'"minute":\d+', '"minute":9999')
    assert key in (await doctor(table)).text
    assert "damaged" in (await admin.say("/event list")).text
    await admin.say("/event cancel 1")
    assert (await doctor(table)).state == "ok"
