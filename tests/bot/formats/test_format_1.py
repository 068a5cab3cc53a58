"""What was stored, and the buttons that were sent, in format 1. Every release must pass this."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import time_machine

from fourten_bot.chat.request import Chat
from fourten_bot.platforms.buttons import decode
from fourten_bot.platforms.telegram.addresses import read_link
from fourten_bot.store.backups import restore
from fourten_bot.store.sqlite import SqliteStore
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, Clock, Table

HERE = Path(__file__).parent
RECORDED = "2027-03-02T12:03Z"


async def assert_it_is_all_there(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    stats = (await ann.say("/stats")).first.data
    assert (stats["streak"], stats["solved"], stats["hints"]) == (2, 5, 2)
    assert stats["rating"] > 1000
    assert "passes through 10/9" in (await ann.say("/hints 1991")).text
    assert "same way" in (await ann.say("/check 0125 5*2/1-0")).text
    assert "does not count" in (await ann.say("/check 5555 5+5+5-5")).text
    assert (await ann.say("/keypad 1245 no +")).text.endswith("\n5")
    assert "Asia/Tokyo" in (await ann.say("/timezone")).text
    assert "Blocked: Eve" in (await ann.say("/settings")).text
    assert "Keep 8÷3" in (await bob.say("/hint 3388=24")).text
    for puzzle in ("25 50 75 100 3 6 = 952", "5*4+2*7 -> 41"):
        assert "\n1) " in (await bob.say(f"/hints {puzzle}")).text

    [result] = await table.wait(600)
    assert "Round 1 of 2 is over" in result.text and "1) Ann +100" in result.text
    standings = (await bob.say("/leaderboard")).first.data["standings"]
    assert standings == [{"player": "Ann", "points": 200}, {"player": "Bob", "points": 100}]
    assert any("#422 was solved by 1" in post.text for post in await table.wait(DAY))


async def test_the_sqlite_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript((HERE / "1.sql").read_text())
    clock = Clock(RECORDED)
    store = SqliteStore(tmp_path / "old", "", clock)
    await assert_it_is_all_there(Table(store, clock))
    await store.close()


async def test_the_backup_in_either_store(connect):
    table = Table(connect(), Clock(RECORDED))
    with time_machine.travel(table.clock.now):
        await restore(table.store, HERE / "1.backup")
        await assert_it_is_all_there(table)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("fourten:hint:1-1-9-9t10p1:", "Make a fraction"),
        ("fourten:hint:1-1-9-9t10p1:parentheses", "needs parentheses"),
        ("fourten:hints:1-1-9-9t10p1:", "no hints"),
        ("fourten:answer:1-2-3-4t-23asp2:", "1 2 3 4 = −23 no + −"),
        ("fourten:check:1-1-9-9t10p1:9*(1+1/9)", "Correct"),
        ("fourten:giveup:3-3-8-8t24p2:", "Give up and see"),
        ("fourten:reveal:3-3-8-8t24p2:", "8÷(3−8÷3)"),
        ("fourten:keep:3-3-8-8t24p2:", "Make 24"),
        ("fourten:toggle:1-2-3-4t10p1:4", "no ()"),
        ("fourten:keypad:1-2-3-4t10p1:", "Tap a number"),
        ("fourten:key:1-2-3-4t10p1:3", "\n4"),
        ("fourten:steps:1-2-3-4t10p1:", "not solved"),
        ("fourten:play:1-2-3-4t10mp0:", "no × ()"),
        ("fourten:next:3-3-8-8t24p2:", "Make 24"),
        ("fourten:puzzle::", "Make 10"),
        ("fourten:result:1-2-3-4t10p1:12", "no result"),
        ("fourten:solvers:1-2-3-4t10p1:12-1-turn", "kept for"),
        ("fourten:rematch::3r+90s+hard+24", "3 rounds, 90 s a round, 24, hard"),
        ("fourten:accept::0123456789", "no longer open"),
        ("fourten:decline::0123456789", "no longer open"),
        ("fourten:join::", "race is over"),
        ("fourten:leaderboard::daily-month-2", "Daily points, this month"),
        ("fourten:forget::", "Erase"),
        ("fourten:erase::", "Done"),
    ],
)
async def test_buttons(table, data, expected):
    assert expected in (await table.seat("Ann", GROUP).press(decode(data))).text


def test_deep_links():
    button, group = read_link("f10_solvers_1-1-9-9t10p1_12-0_1001234567890-45")
    assert button[1:4] == ("solvers", "1-1-9-9t10p1", "12-0")
    assert group == Chat("telegram", "-1001234567890", "45")
