"""The puzzle rating, deals by wish, and /stats."""

from random import Random

import pytest

import fourten
from fourten.games.four.dealing import needing
from fourten_bot.chat.request import Player
from fourten_bot.pictures import Chart, Figures, drawn
from fourten_bot.records.profile import Profile, profile_slot
from fourten_bot.store.transaction import transact
from tests.bot.features.test_daily import solve
from tests.bot.table import GROUP, PLATFORM, solution


async def share_solved(seat, game, seconds, slope, rng):
    """Of 50 deals after 20, for a player who solves half of the puzzles of that difficulty."""
    solved = []
    for _ in range(70):
        puzzle = (await seat.say(f"/puzzle {game}")).first.puzzle
        odds = (seconds / fourten.rate(puzzle).difficulty) ** slope
        solved.append(rng.random() < odds / (1 + odds))
        await seat.say(solution(puzzle) if solved[-1] else "/reveal")
    return sum(solved[20:]) / 50


@pytest.mark.parametrize(("game", "seconds"), [("10", 8), ("10", 14), ("10", 30), ("24", 12)])
async def test_deals_settle_where_three_in_four_are_solved(table, game, seconds):
    assert 0.65 <= await share_solved(table.seat("Ann"), game, seconds, 3, Random(seconds)) <= 0.85


async def rating(seat):
    return (await seat.say("/stats")).first.data["puzzle_rating"]


async def test_only_first_attempts_at_dealt_puzzles_are_rated(table):
    ann = table.seat("Ann")
    start = await rating(ann)
    await ann.say("1991 9*(1+1/9)")
    await ann.say("/puzzle")
    puzzle = (await ann.say("/puzzle")).first.puzzle
    assert await rating(ann) == start
    up = (await ann.say(solution(puzzle))).first.data["puzzle_rating"]
    await ann.say(solution(puzzle))
    assert await rating(ann) == up > start
    for text in ("/puzzle", "/hint", "/puzzle"):
        await ann.say(text)
    assert await rating(ann) < up


async def test_an_existing_player_starts_from_their_level(table):
    async def store(tx):
        tx.put(profile_slot(Player(PLATFORM, "ann")), Profile(skill=250))

    await transact(table.store, store)
    assert fourten.rate((await table.seat("Ann").say("/puzzle 24")).first.puzzle).level == "hard"


async def test_an_expert_solve_of_one_s_own_is_not_followed_by_an_easy_deal(table):
    ann = table.seat("Ann")
    said = await ann.press((await ann.say("1991 9*(1+1/9)")).button("Next puzzle"))
    assert fourten.rate(said.first.puzzle).level in ("hard", "expert")


@pytest.mark.parametrize(
    ("wish", "holds"),
    [
        ("fractions", lambda p: fourten.coach(p).technique.endswith("-fraction")),
        (
            "24 factor pairs",
            lambda p: (p.target, fourten.coach(p).technique) == (24, "factor-pair"),
        ),
        (
            "make a 0 or a 1 from spare numbers",
            lambda p: fourten.coach(p).technique == "make-0-or-1",
        ),
        ("no +", lambda p: p.bans == ("+",)),
        ("24 without brackets", lambda p: (p.target, p.bans) == (24, ("()",))),
        ("expert", lambda p: fourten.rate(p).level == "expert"),
    ],
)
async def test_next_keeps_the_wish(table, wish, holds):
    ann, dealt = table.seat("Ann"), []
    said = await ann.say(f"/puzzle {wish}")
    for _ in range(3):
        dealt.append(said.first.puzzle)
        said = await ann.press((await ann.say(solution(dealt[-1]))).button("Next puzzle"))
    assert all(map(holds, dealt)) and len({each.hand for each in dealt}) == 3


async def test_a_wish_that_cannot_be_met_is_told_why(table):
    ann = table.seat("Ann")
    assert "No hand" in (await ann.say("/puzzle no + - * /")).text
    assert "a technique such as" in (await ann.say("/puzzle banana")).text


async def test_the_picture_suits_what_the_player_has_done(table):
    ann, bob = table.seat("Ann"), table.seat("Bob")
    assert (await ann.say("/stats")).first.picture is None
    await ann.say(solution((await ann.say("/puzzle")).first.puzzle))
    picture = (await ann.say("/stats")).first.picture
    assert isinstance(picture, Figures) and len(picture.ratings) == 2 and await drawn(picture)
    await solve(bob)
    assert isinstance((await bob.say("/stats")).first.picture, Chart)


async def test_the_weakest_technique_can_be_practised(table):
    ann = table.seat("Ann")
    await ann.say("/reveal 1158")
    await ann.say("1991 9*(1+1/9)")
    said = await ann.say("/stats")
    assert "Weakest: divide by a fraction" in said.text
    dealt = (await ann.press(said.button("Practise: divide by a fraction"))).first.puzzle
    assert fourten.coach(dealt).technique == "divide-fraction"


async def test_another_player_s_stats_are_their_results_here(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    named = Player(PLATFORM, "@bob", "Bob")
    assert "no daily or race results" in (await ann.say("/stats", other=named)).text
    await ann.say("/daily setup 09:00 Berlin")
    await solve(bob)
    said = await ann.say("/stats", other=named)
    assert (
        said.text.startswith("Bob\nDaily points here: 10")
        and "puzzle_rating" not in said.first.data
    )
    assert "server or group" in (await table.seat("Ann").say("/stats", other=named)).text


async def test_another_puzzle_or_one_met_before_is_not_rated(table):
    ann = table.seat("Ann")
    start = await rating(ann)
    await ann.say("/puzzle")
    await ann.say("1158 8/(1-1/5)")
    for each in needing(10, "multiply-fraction"):
        await ann.say(f"/reveal {each}", scripted=True)
    said = await ann.say(solution((await ann.say("/puzzle multiply-fraction")).first.puzzle))
    assert "Solved with no hints" in said.text and await rating(ann) == start
