"""The lobby, closing a round early, stopping, forfeits and copied answers."""

import pytest

import fourten
from fourten.games import rules_of
from fourten_bot.chat.request import Rights
from fourten_bot.features.race.jobs import PAUSE
from tests.bot.features.test_race import BOB, answer, family, points, start
from tests.bot.table import GROUP


async def chat_app():
    return Rights(lobby=True, relays=True)


@pytest.fixture
def seats(table):
    return [table.seat(name, GROUP, admin=False, rights=chat_app) for name in ("Ann", "Bob", "Cy")]


def labels(reply):
    return [str(button.label) for row in reply.buttons for button in row]


async def test_a_lobby_lists_who_joins_and_starts_by_itself(table, seats):
    ann, bob, cy = seats
    lobby = await ann.say("/race")
    assert await table.wait(14) == []
    await ann.press(lobby.button("Join"))
    joined = await bob.press(lobby.button("Join"))
    assert "Joined: Ann, Bob" in joined.text and joined.first.replaces
    assert (await bob.press(lobby.button("Join"))).text == "You are in."
    assert "Only its starter" in (await bob.press(lobby.button("Start now"))).text
    assert "Round 1" in (await table.wait(1))[0].text
    assert "Answer a round to join" in (await cy.press(lobby.button("Join"))).text


async def test_a_round_closes_once_all_who_are_in_have_solved_or_given_up(table, seats):
    ann, bob, cy = seats
    lobby = await ann.say("/race 3 rounds")
    await ann.press(lobby.button("Join"))
    await table.seat("Bob").press(lobby.button("Play in private"), via=GROUP)
    await ann.press(lobby.button("Start now"))
    round_, _ = await table.wait()
    await ann.say(answer(round_))
    await bob.say("/check 1+1")
    assert await table.wait(10) == await table.wait(10) == []
    assert "Next puzzle" not in labels((await bob.say("/reveal")).first)
    assert await table.wait() == []
    await cy.say(answer(round_))
    assert "2) Cy" in (await table.wait(3))[0].text

    round_, _ = await table.wait(PAUSE)
    for seat in (ann, bob):
        assert not {"Next puzzle", "Another like this"} & {
            *labels((await seat.say(answer(round_))).first)
        }
    assert await table.wait(10) == await table.wait(10) == []
    await table.seat("Admin", GROUP).say("/settings block", other=cy.blank.player)
    await bob.say("/reveal")
    await table.wait()
    assert "is over" in (await table.wait(3))[0].text


async def test_a_round_stays_open_while_only_one_is_in(table, seats):
    ann, bob, _ = seats
    lobby = await ann.say("/race 1 round")
    await ann.press(lobby.button("Join"))
    [round_] = await table.wait(15)
    for seat in (ann, bob):
        await seat.say(answer(round_))
    assert await table.wait(10) == await table.wait(10) == []


async def test_a_stopped_lobby_posts_nothing_more(table, seats):
    lobby = await seats[0].say("/race")
    await seats[0].say("/stop")
    assert await table.wait(60) == []
    assert "is over" in (await seats[1].press(lobby.button("Join"))).text


@pytest.mark.parametrize("rounds", [1, 5])
@pytest.mark.parametrize(("order", "rated"), [("ABC", False), ("BAC", False), ("BCA", True)])
async def test_a_stopped_race_is_rated_only_if_its_stopper_is_last(table, rounds, order, rated):
    seats = {name: table.seat(f"Player{name}", GROUP, admin=False) for name in "ABC"}
    round_ = await start(seats["A"], f"{rounds} rounds")
    for name in order:
        await table.wait(6)
        await seats[name].say(answer(round_))
    await table.wait(1)
    await seats["A"].say("/stop")
    podium = (await table.wait())[-1]
    assert (bool(await points(seats["A"], "rating")), "Not rated" not in podium.text) == (
        rated,
        rated,
    )


@pytest.mark.parametrize("leader", ["Ann", "Bob", None])
async def test_a_duellist_who_erases_themselves_forfeits(table, seats, leader):
    ann, bob, _ = seats
    await ann.say("/duel", other=BOB)
    await bob.say("/duel accept")
    [round_] = await table.wait()
    if leader:
        await table.seat(leader, GROUP).say(answer(round_))
        await table.wait()
    await table.seat("Bob").say("/forgetme yes")
    podium = (await table.wait())[-1]
    assert "the other wins.\n1) Ann" in podium.text and "Bob" not in podium.text
    [(name, rating)] = (await points(ann, "rating")).items()
    assert name == "Ann" and rating > 1100


async def test_a_duels_podium_shows_both_players(table, seats):
    ann, bob, _ = seats
    await ann.say("/duel", other=BOB)
    await bob.say("/duel accept")
    for _ in range(2):
        await ann.say(answer((await table.wait(PAUSE))[0]))
        posts = await table.wait()
    assert [name for _, name, _ in posts[-1].reply.picture.steps] == ["Ann", "Bob"]


async def test_an_idea_that_the_group_has_seen_scores_nothing_in_the_open(table):
    ann, bob, cy = (table.seat(n, GROUP, audience="everyone") for n in ("Ann", "Bob", "Cy"))
    await ann.say("/pack add one 2346")
    round_ = await start(ann, "1 round pack one", rights=family)
    puzzle = round_.reply.puzzle
    first, second, *_ = rules_of(puzzle).ideas(puzzle)
    assert fourten.check(puzzle, copy := f"({first})").correct
    await ann.say(f"/check {first}")
    for seat in (bob, cy):
        assert "scores nothing" in (await seat.say(f"/check {copy}")).text
    assert "solved in" in (await cy.say(f"/check {second}")).text
    await table.seat("Dee").say(f"/check {first}", puzzle=puzzle.id, via=GROUP)
    await table.wait(10)
    assert list(await points(ann)) == ["Ann", "Cy", "Dee"]
