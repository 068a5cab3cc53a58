import pytest

from fourten_bot.chat.reply import Button
from fourten_bot.chat.request import Chat, Player, Request
from tests.bot.table import GROUP, PLATFORM, Seat, solution

GAMES = Chat(PLATFORM, GROUP.community, "games")
BOB = Player(PLATFORM, "bob", "Bob")


@pytest.fixture
def admin(table):
    return table.seat("Admin", GROUP)


@pytest.fixture
def bob(table):
    return table.seat("Bob", GROUP, admin=False)


async def test_only_admins_see_or_change_them(admin, bob):
    for text in ("", "cooldown 5m", "reset race"):
        assert "Only an admin" in (await bob.say(f"/settings {text}")).text
    assert "Cooldown on public puzzles: off" in (await admin.say("/settings")).text


async def test_public_puzzles_can_be_kept_to_some_channels_and_their_threads(table, admin, bob):
    await admin.say("/settings default private")
    await table.seat("Admin", GAMES).say("/settings channel open")
    thread = Chat(PLATFORM, GROUP.community, "thread")
    said = await bob.say("/puzzle")
    assert said.first.private and said.first.puzzle
    assert "off in this channel" in (await bob.say("/race")).text
    assert (await bob.say("/abacus 1+1")).first.private
    assert (await bob.say("/puzzle", audience="everyone")).button("Play in private")
    assert (await table.seat("Bob", thread, parent="games").say("/puzzle")).public


async def test_a_daily_only_channel(admin, bob):
    await admin.say("/settings channel daily only")
    for command in ("/puzzle", "/puzzle 1991", "/race"):
        assert "only for the daily" in (await bob.say(command)).text
    assert (await bob.say("/daily")).first.puzzle


@pytest.mark.parametrize(("use", "offered"), [("open", True), ("daily only", False)])
async def test_the_next_puzzle_is_offered_only_where_it_would_be_dealt(admin, bob, use, offered):
    await admin.say(f"/settings channel {use}")
    puzzle = (await bob.say("/daily")).first.puzzle
    solved = await bob.say(f"/check {solution(puzzle)}")
    revealed = await bob.press(Button("", "reveal", puzzle.id))
    for said in (solved, revealed):
        assert any(each.command == "next" for row in said.first.buttons for each in row) == offered


async def test_the_cooldown(table, admin, bob):
    await admin.say("/settings cooldown 2 min")
    assert (await bob.say("/puzzle")).public
    await table.wait(100)
    said = await bob.say("/puzzle")
    assert not said.public and "in 20 s" in said.text
    await table.wait(20)
    assert (await bob.say("/puzzle")).public


async def test_who_may_start_competitions(admin, bob):
    await admin.say("/settings competitions role:7")
    assert "Only admins and 7" in (await bob.say("/race")).text
    assert "Race!" in (await bob.say("/race", roles=("7",))).text


async def test_a_blocked_player_plays_neither_here_nor_by_link(table, admin, bob):
    posted = await admin.say("/puzzle 1234")
    await admin.say("/settings block", other=BOB)
    assert "blocked" in (await bob.say("/hint")).text
    assert not (await bob.say("/puzzle", audience="everyone")).replies
    await table.seat("Bob").press(posted.button("Answer"), via=GROUP)
    assert (await table.seat("Bob").say("1+2+3+4")).public == []
    await admin.say("/settings unblock", other=BOB)
    await bob.say("/hint")  # these are the numbers of his own daily, which he is told first
    assert "Hint 1" in (await bob.say("/hint")).text


async def test_a_request_is_not_an_admins_unless_its_platform_says_so(table):
    said = await Seat(table, Request(GROUP, BOB, "")).say("/settings cooldown 5m")
    assert said.text == "Only an admin can do that."
