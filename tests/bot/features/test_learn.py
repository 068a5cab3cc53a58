from random import Random

import pytest

import fourten
from fourten.games.four.dealing import needing
from fourten_bot.features.learn import lessons
from fourten_bot.store.transaction import DAY
from tests.bot.table import GROUP, solution


@pytest.mark.parametrize(("game", "count"), [("10", 11), ("24", 10)])
async def test_the_whole_path_is_mastered_with_puzzles_that_need_each_technique(table, game, count):
    ann = table.seat("Ann")
    said = await ann.say(f"/learn {game}")
    for technique in lessons.path_of(game):
        assert "For example" in said.text and str(technique.method) in said.text
        assert fourten.coach(lessons.example_for(game, technique.id)).technique == technique.id
        puzzles = []
        for _ in range(3):
            puzzles.append(said.first.puzzle)
            solved = await ann.say(fourten.coach(said.first.puzzle).solution)
            said = await ann.press(solved.button("Next puzzle"))
        assert "mastered this" in solved.text
        assert set(puzzles) <= set(needing(int(game), technique.id))
        assert puzzles == sorted(puzzles, key=lambda each: fourten.rate(each).difficulty)
        assert lessons.example_for(game, technique.id).hand not in [each.hand for each in puzzles]
    assert f"{count} of {count}" in (await ann.say("/stats")).text
    assert "mastered every technique" in solved.text and said.text.startswith("🏁")
    assert fourten.rate(said.first.puzzle).level in ("hard", "expert")
    assert "Your rating" in (await ann.say(solution(said.first.puzzle))).text


async def test_each_learn_goes_on_from_where_the_player_is(table):
    ann = table.seat("Ann")
    first = (await ann.say("/learn 24")).first.puzzle
    await ann.say("/puzzle")
    assert (await table.another().seat("Ann").say("/learn")).first.puzzle == first
    await ann.say("/hint")
    assert "0 of 3" in (await ann.say(solution(first))).text
    assert (await ann.say("/learn")).first.puzzle != first


async def test_a_failed_technique_comes_back_days_later_on_a_new_hand(table):
    ann, failed = table.seat("Ann"), []
    for _ in range(5):
        failed.append((await ann.say("/learn")).first.puzzle.hand)
        said = await ann.say("/reveal")
    assert "come back" in said.text
    second = await ann.say("/learn")
    await table.wait(2 * DAY)
    assert second.text.startswith("Lesson 2") and "Lesson 2" in (await ann.say("/learn")).text
    await table.wait(2 * DAY)
    review = await ann.say("/learn")
    assert review.text.startswith("Review: add and subtract")
    assert review.first.puzzle.hand not in failed
    assert "1 of 3" in (await ann.say(solution(review.first.puzzle))).text
    assert (await ann.say("/learn")).first.puzzle == second.first.puzzle
    for _ in range(2):
        await table.wait(4 * DAY)
        said = await ann.say(solution((await ann.say("/learn")).first.puzzle))
    await table.wait(9 * DAY)
    assert "mastered this" in said.text and "Lesson 2" in (await ann.say("/learn")).text
    assert "Lesson 5" in (await ann.say("/learn 5")).text


def test_when_hands_run_out_the_oldest_seen_are_used():
    seen = [each.hand for each in needing(10, "multiply-fraction")]
    seen.remove(lessons.example_for("10", "multiply-fraction").hand)
    assert [
        each.hand for each in lessons.choose("10", "multiply-fraction", 5, seen, Random(1))
    ] == seen[:5]


async def test_a_puzzle_that_was_given_up_can_be_mastered_when_it_comes_again(table):
    ann = table.seat("Ann")
    for each in needing(10, "multiply-fraction"):
        await ann.say(f"/reveal {each}", scripted=True)
    assert (
        "1 of 3" in (await ann.say(solution((await ann.say("/learn fractions")).first.puzzle))).text
    )


async def test_what_has_no_lesson_is_told_so(table):
    ann = table.seat("Ann")
    assert "4=10 and for 24" in (await ann.say("/learn countdown")).text
    assert "find a factor pair" in (await ann.say("/learn 24 negatives")).text
    assert not (await table.seat("Ann", GROUP, audience="everyone").say("/learn")).first.puzzle
