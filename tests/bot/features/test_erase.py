import pytest

from fourten_bot.chat.request import Chat, Player
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, PLATFORM, Table, solution

DUELS = Chat(PLATFORM, "elsewhere")


async def everything(store):
    keys = await store.scan("")
    texts = await store.read(keys)
    rankings = [await store.ranked(k, 999) for k, t in zip(keys, texts, strict=True) if t is None]
    return f"{keys} {texts} {rankings}".lower()


async def play_everything(table, name):
    seat, bob = table.seat(name, GROUP), table.seat("Bob", GROUP)
    await table.seat(name).say("/daily setup 9am utc")
    await seat.say("/daily setup 9am utc")
    await seat.say("/puzzle 1991")
    await seat.say("/hint")
    await seat.say("/race 2 rounds 10s")
    for _ in range(2):
        for post in [*await table.wait(), *await table.wait(11), *await table.wait(5)]:
            for each in (seat, bob) if post.reply.puzzle else ():
                await each.say(f"/check {solution(post.reply.puzzle)}")
        await seat.say("/race 5 rounds 600s")
    await table.seat("Bob", DUELS).say("/duel", other=Player(PLATFORM, name.lower(), name))
    return seat, bob


async def test_a_player_is_erased_everywhere_after_confirming(connect):
    table = Table(connect())
    seat, bob = await play_everything(table, "Zelda")
    question = await seat.say("/forgetme")
    assert (await everything(table.store)).count("zelda") > 20

    await seat.press(question.button("Yes, erase everything"))

    assert "zelda" not in await everything(table.store)
    await table.wait(700)
    assert "Bob" in (await bob.say("/leaderboard daily")).text
    assert "zelda" not in await everything(table.store)


@pytest.mark.parametrize("text", ["确定吗", "ええと", "oui mais", "yes?", "да ну", "sí pero"])
async def test_only_an_exact_yes_erases(table, text):
    zelda = table.seat("Zelda")
    await zelda.say("/hint 1158")
    assert "It cannot be undone" in (await zelda.say(f"/forgetme {text}")).text
    assert "1) " in (await zelda.say("/hints")).text


async def test_a_blocked_player_can_be_forgotten_and_stays_blocked(table):
    await table.seat("Admin", GROUP).say(
        "/settings block", other=Player(PLATFORM, "zed", "Z. Smith")
    )
    zed = table.seat("Zed", GROUP, admin=False)
    assert "Done" in (await zed.say("/forgetme yes")).text
    assert "smith" not in await everything(table.store)
    assert "blocked" in (await zed.say("/hint")).text


async def test_a_communitys_data_expires_after_the_bot_leaves(table):
    await play_everything(table, "Ann")
    await table.engine.notify("left", GROUP)
    for seconds in (0, 700, 700, 3600, 29 * DAY):
        await table.wait(seconds)
    assert await table.store.scan("c:test:club:")
    await table.wait(DAY)
    assert await table.store.scan("c:test:club:") == []


async def test_it_is_kept_if_the_bot_comes_back(table):
    _, bob = await play_everything(table, "Ann")
    for event in ("left", "present"):
        await table.engine.notify(event, GROUP)
        await table.wait(DAY)
    assert [post for post in await table.wait(400 * DAY) if post.chat == GROUP]
    assert "Bob" in (await bob.say("/leaderboard daily all")).text
