"""A clock that runs a month ahead for a moment."""

import pytest

from fourten_bot.store.sqlite import SqliteStore
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, Table, solution

JUMP = 30 * DAY


@pytest.fixture
async def table(tmp_path):
    store = SqliteStore(tmp_path / "store.sqlite3", "")
    table = Table(store)
    await table.seat("Admin", GROUP).say("/daily setup 09:00 UTC")
    assert titles(await table.wait()) == ["Daily #421"]
    yield table
    await store.close()


def titles(posts):
    return [each.text.partition(" ·")[0] for each in posts]


async def test_a_jump_of_one_tick_posts_nothing(table):
    table.clock.now += JUMP
    assert await table.scheduler.tick() == 0
    assert await table.wait(-JUMP) == []
    assert titles(await table.wait(DAY)) == ["Daily #422"]


@pytest.mark.parametrize("jump", [DAY, JUMP])
@pytest.mark.parametrize("repair", ["nothing", "restart", "set-up"])
async def test_after_a_longer_jump_the_dailies_go_on(table, repair, jump):
    ann, today = table.seat("Ann", GROUP), table.wall.sent[0].reply.puzzle
    assert len(await table.wait(jump)) == 1
    table.clock.now -= jump
    if repair == "restart":
        table = table.another()
    if repair == "set-up":
        assert "2027-03-02 09:00" in (await ann.say("/daily setup 09:00 UTC")).text
    assert await table.wait() == []
    assert "#421 solved" in (await ann.say(f"/check {solution(today)}", puzzle=today.id)).text
    assert titles(await table.wait(DAY)) == ["Daily #422"]
    await table.wait(2 * DAY)
    assert (
        "streak 1" in (await ann.say(f"/check {solution(table.wall.sent[-1].reply.puzzle)}")).text
    )


async def test_a_race_a_rush_and_a_reminder_that_began_meanwhile_go_on(table):
    ann = table.seat("Ann")
    await table.wait(JUMP)
    await table.seat("Bob", GROUP).say("/race 1 round")
    await ann.say("/rush")
    await ann.send(command="remind")
    assert "Round 1" in (await table.wait())[0].text
    texts = "\n".join(each.text for each in await table.wait(-JUMP))
    assert "The race is over" in texts and "fourten rush" in texts and "#421 is waiting" in texts
    assert "#422 is waiting" in "\n".join(each.text for each in await table.wait(DAY))
