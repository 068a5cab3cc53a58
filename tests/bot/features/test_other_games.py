"""Countdown and "change one number" get all that 4=10 has."""

import pytest

import fourten
from fourten.games import GAMES
from fourten_bot.platforms.buttons import encode
from tests.bot.table import GROUP, printed, solution


@pytest.mark.parametrize("game", [game.name for game in GAMES])
async def test_every_game_has_puzzles_hints_dailies_and_races(table, game):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    dealt = (await ann.say(f"/puzzle hard {game}")).first
    assert dealt.picture.level == "hard"
    assert fourten.coach(dealt.puzzle).hints[0].text in (await ann.say("/hint")).text
    solved = await ann.say(f"/check {solution(dealt.puzzle)}")
    assert solved.public == [f"Ann solved {printed(dealt.puzzle)} with 1 hint."]
    following = (await ann.press(solved.button("Next puzzle"))).first.puzzle
    assert type(following) is type(dealt.puzzle)
    assert "In one line" in (await bob.say("/reveal")).text

    await ann.say(f"/daily setup 9am utc {game}")
    [post] = await table.wait()
    assert "streak 1" in (await bob.say(f"/check {solution(post.reply.puzzle)}")).text

    await ann.say(f"/race 1 round {game}")
    [round_] = await table.wait()
    assert "Round 1: solved" in (await bob.say(f"/check {solution(round_.reply.puzzle)}")).text


@pytest.mark.parametrize("large", range(5))
async def test_the_number_of_large_tiles(table, large):
    ann = table.seat("Ann", GROUP)
    dealt = (await ann.say(f"/puzzle countdown {large}")).first.puzzle
    await ann.say(f"/race 1 round countdown {large} large")
    [round_] = await table.wait()
    for puzzle in (dealt, round_.reply.puzzle):
        assert sum(tile > 10 for tile in puzzle.numbers) == large


async def test_in_a_countdown_race_the_nearest_scores_and_may_improve(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    await ann.say("/race 1 round countdown")
    [round_] = await table.wait()
    puzzle = round_.reply.puzzle
    tiles = " ".join(map(str, puzzle.numbers))
    nearby = [fourten.nearest(f"{tiles} = {puzzle.target + step}") for step in range(1, 6)]
    near = next(each.solution for each in nearby if each.distance == 0)

    await ann.say(f"/check {puzzle.numbers[-1]}")
    await bob.say(f"/check {puzzle.numbers[-1]}")
    assert "away" in (await ann.say(f"/check {near}")).text
    assert "earlier answer stands" in (await ann.say(f"/check {puzzle.numbers[0]}")).text
    await table.wait(61)
    standings = (await ann.say("/leaderboard")).first.data["standings"]
    assert standings == [{"player": "Ann", "points": 7}]


async def test_typed_puzzles_and_answers_in_their_own_forms(table):
    ann = table.seat("Ann")
    assert "Correct" in (await ann.say("/check 5*4+2*7 -> 41 2 to 3")).text
    assert "Correct" in (await ann.say("5*4+3*7 -> 41")).text
    assert (await ann.say("5*4+2*7 -> 48")).first.puzzle.target == 48
    await ann.say("25 50 75 100 3 6 = 952")
    working = "100+6=106\n106*3=318\n318*75=23850\n23850-50=23800\n23800/25=952"
    assert "Correct" in (await ann.say(working)).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/race change one", "5 rounds, 60 s a round, Change one number"),
        ("/race Change one number 3 rounds", "3 rounds, 60 s a round, Change one number"),
        ("/puzzle change one", "->"),
        ("/daily setup 9am change one number berlin", "Change one number puzzle at 09:00"),
    ],
)
async def test_a_name_of_several_words(table, text, expected):
    assert expected in (await table.seat("Ann", GROUP).say(text)).text


async def test_a_rematch_button_fits_telegrams_64_bytes(table):
    await table.seat("Ann", GROUP).say("/race 20 rounds 600s expert countdown with 2 large tiles")
    await table.seat("Ann", GROUP).say("/stop")
    [podium] = await table.wait()
    assert len(encode(podium.button("Rematch")).encode()) <= 64
    assert "20 rounds" in (await table.seat("Ann", GROUP).press(podium.button("Rematch"))).text
