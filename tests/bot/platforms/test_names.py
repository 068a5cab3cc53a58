"""Naming another player in a command's text, where not everyone has a user name."""

import pytest

from fourten_bot.chat.request import Player
from fourten_bot.records.community import community_slot, save_member
from fourten_bot.store.transaction import Transaction
from tests.bot.table import GROUP, PLATFORM

MEMBERS = [
    Player(PLATFORM, "1", "Mary Jane"),
    Player(PLATFORM, "2", "José", handle="@pepe"),
    Player(PLATFORM, "3", "Sam", handle="@sam1"),
    Player(PLATFORM, "4", "Sam"),
    Player(PLATFORM, "5", "Mary"),
    Player(PLATFORM, "6", "Lee Wu"),
]


@pytest.fixture
async def admin(table):
    tx = Transaction(table.store)
    for member in MEMBERS:
        await save_member(tx, GROUP, member)
    await tx.commit()
    return table.seat("Ann", GROUP)


async def blocked(table):
    return list((await Transaction(table.store).get(community_slot(GROUP))).blocked)


@pytest.mark.parametrize(
    ("name", "player_id"),
    [
        ("Mary Jane", "1"),
        ("@mary jane", "1"),
        ("@Mary", "5"),
        ("“Mary Jane”", "1"),
        ("jose", "2"),
        ("@PEPE", "2"),
        ("sam1", "3"),
    ],
)
async def test_a_name_finds_its_player(table, admin, name, player_id):
    member = next(each for each in MEMBERS if each.id == player_id)
    assert (await admin.say(f"/stats {name}")).first.data["player"] == member.name
    said = await admin.say(f"/duel {name} 5 rounds difficile")
    assert f"challenges {member.name} to" in said.text and "Best of 5" in said.text
    await admin.say(f"/settings block {name}")
    assert await blocked(table) == [player_id]
    await admin.say(f"/settings unblock {name}")
    assert await blocked(table) == []


@pytest.mark.parametrize("command", ["/stats", "/duel", "/settings block", "/settings remove"])
@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("Sam", "Did you mean Sam @sam1 or Sam?"),
        ("@Lee", "Did you mean Lee Wu?"),
        ("Zed", "Nobody called Zed has played here. Who do you mean?"),
    ],
)
async def test_a_name_that_fits_nobody_or_several_gets_a_question(
    table, admin, command, name, question
):
    assert question in (await admin.say(f"{command} {name}")).text
    assert await blocked(table) == []


async def test_an_unknown_user_name_is_blocked_only_after_asking(telegram_server, serving):
    admin, troll = telegram_server.user("Admin"), telegram_server.user("Troll")
    group = telegram_server.group(admins=[admin], bot_admin=True)
    handle = troll.profile["username"] = "troll_99"
    async with serving(telegram_server):
        question = await admin.ask(f"/settings block @{handle}", group)
        assert "Block whoever has that user name?" in question.text
        assert "Only an admin" in (await troll.press(question, "Block that")).text
        assert "Blocked: nobody" in (await admin.ask("/settings", group)).text
        await admin.press(question, "Block that")
        assert handle in (await admin.ask("/settings", group)).text.partition("Blocked:")[2]
        assert "Who do you mean?" in (await admin.ask("/stats Nobody", group)).text
