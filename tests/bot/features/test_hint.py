import asyncio

import pytest

import fourten
from fourten_bot.chat.request import Player
from fourten_bot.records.progress import hand_slot
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot.table import GROUP, PLATFORM, Table

LADDER = [hint.text for hint in fourten.coach("1991").hints]


async def test_each_hint_climbs_one_rung_and_the_last_points_to_reveal(table):
    ann = table.seat("Ann")
    texts = [(await ann.say(f"/hint {hand}")).text for hand in ["1991", "9 9 1 1", *[""] * 7]]
    assert [text.split("\n")[1] for text in texts[:8]] == LADDER
    assert all(text.startswith("1 1 9 9 = 10\n") for text in texts)
    assert "7 hints left" in texts[0]
    assert "/reveal" in texts[7] and "/reveal" in texts[8]


async def test_progress_is_per_player_and_per_puzzle(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    await ann.say("/puzzle 1991")
    await ann.say("/hint")
    assert LADDER[0] in (await bob.say("/hint")).text
    assert LADDER[0] in (await ann.say("/hint 1991 no -")).text
    assert LADDER[1] in (await table.seat("Ann").say("/hint 1991")).text


async def test_three_hints_at_once_climb_three_rungs(connect):
    seats = [Table(connect()).seat("Ann") for _ in range(3)]
    said = await asyncio.gather(*(seat.say("/hint 1991") for seat in seats))
    assert {each.text.split("\n")[1] for each in said} == set(LADDER[:3])
    assert LADDER[3] in (await Table(connect()).seat("Ann").say("/hint")).text


async def test_a_redelivered_update_is_applied_once(connect):
    seats = [Table(connect()).seat("Ann") for _ in range(3)]
    said = await asyncio.gather(*(seat.say("/hint 1991", update="77") for seat in seats))
    assert sorted(len(each.replies) for each in said) == [0, 0, 1]
    assert LADDER[1] in (await seats[0].say("/hint")).text


async def test_the_store_keeps_the_hints_their_times_and_their_solution(table):
    ann, puzzle = table.seat("Ann"), fourten.parse_puzzle("1991")
    await ann.say("/hint 1991 value")
    hand = await Transaction(table.store).get(hand_slot(Player(PLATFORM, "ann"), puzzle))
    [given] = hand.on(puzzle).hints
    assert (given.kind, given.fact, given.at) == ("value", "10/9", table.clock.now)
    assert fourten.check(puzzle, hand.on(puzzle).solution).correct


async def test_progress_lasts_90_days_from_its_last_use(table):
    ann = table.seat("Ann")
    await ann.say("/hint 1991")
    for command, expected in [("/hints", LADDER[0]), ("/hint", LADDER[1])]:
        table.clock.now += 89 * DAY
        assert expected in (await ann.say(f"{command} 1991")).text
    table.clock.now += 91 * DAY
    assert LADDER[0] in (await ann.say("/hint 1991")).text


@pytest.mark.parametrize("text", ["1991 parentheses", "Parens 1991", "brackets 1 9 9 1"])
async def test_one_kind_is_given_once_and_then_free(table, text):
    ann = table.seat("Ann")
    assert LADDER[1] in (await ann.say(f"/hint {text}")).text
    assert "free" in (await ann.say(f"/hint {text}")).text
    assert LADDER[0] in (await ann.say("/hint")).text
    assert LADDER[2] in (await ann.say("/hint")).text


async def test_a_rule_in_the_puzzle_is_not_taken_for_a_kind(table):
    said = await table.seat("Ann").say("/hint 1234 no parentheses")
    assert said.text.startswith("1 2 3 4 = 10 no ()\nThere are 10 solutions")


async def test_an_unknown_kind_lists_the_kinds(table):
    ann = table.seat("Ann")
    assert LADDER[0] in (await ann.say("/hint 1991 please")).text
    assert (await ann.say("/hint banana")).text.endswith("value, operators and order.")


async def test_rereading_spends_nothing(table):
    ann = table.seat("Ann")
    await ann.say("/hint 1991")
    said = await ann.say("/hint")
    history = (await ann.press(said.button("Hints so far"))).text
    assert LADDER[0] in history and LADDER[1] in history and LADDER[2] not in history
    assert LADDER[2] in (await ann.say("/hint")).text


async def test_a_warning_comes_before_the_rung_that_gives_it_away(table):
    ann, previous = table.seat("Ann"), ""
    while "+ + +" not in (text := (await ann.say("/hint 1234")).text):
        assert "gives it away" not in previous
        previous = text
    assert "the next one gives it away" in previous


async def test_asking_for_that_rung_by_kind_is_warned_too(table):
    ann = table.seat("Ann")
    assert "gives it away" in (await ann.say("/hint 1234 operators")).text
    assert "+ + +" in (await ann.say("/hint 1234 operators")).text


async def test_an_unsolvable_puzzle_says_what_would_solve_it(table):
    for command in ("/puzzle", "/hint", "/reveal"):
        assert "two pairs" in (await table.seat("Ann").say(f"{command} 1114")).text


async def test_the_next_hint_follows_the_attempt_and_the_check_leaks_nothing(table):
    ann = table.seat("Ann")
    assert "10/9" not in (await ann.say("/check 1991 (9+1)/9*9")).text
    assert "Your 10/9 is right" in (await ann.say("/hint")).text
    assert LADDER[0] in (await ann.say("/hint")).text
    assert "with 2 hints" in (await ann.say("9*(1+1/9)")).text


async def test_the_solution_follows_the_attempts_until_it_is_described(table):
    ann = table.seat("Ann")
    await ann.say("/check 1245 2/(1+4/5)")
    await ann.say("/hint value")
    await ann.say("/check (5-2)*4+1")
    assert (await ann.say("/reveal")).text.split("\n")[1].startswith("2/(1-4/5)")


async def test_in_the_open_a_hint_is_only_offered(table):
    ann = table.seat("Ann", GROUP, audience="everyone")
    offer = await ann.say("/hint 1991")
    assert LADDER[0] not in offer.text
    assert LADDER[0] in (await ann.press(offer.button("Hint"), audience="popup")).text
