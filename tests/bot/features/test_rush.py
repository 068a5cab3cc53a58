import fourten
from fourten_bot.chat.request import Chat
from tests.bot.table import GROUP, PLATFORM, solution, text_of


async def run(seat, solves):
    said = await seat.say("/rush")
    puzzles = [said.first.puzzle]
    for _ in range(solves):
        said = await seat.say(solution(said.first.puzzle))
        assert said.first.checked.verdict.correct and len(said.replies) == 1
        puzzles.append(said.first.puzzle)
    return said, puzzles


async def test_puzzles_get_harder_and_the_result_comes_on_time_after_a_restart(table):
    ann = table.seat("Ann")
    _, puzzles = await run(ann, 11)
    levels = [fourten.rate(each).level for each in puzzles]
    assert levels[::4] == ["easy", "medium", "hard"] and levels[-1] == "expert"
    assert await table.wait(179) == []
    [result] = await table.another().wait(1)
    assert "11 puzzles in 3 minutes" in result.text and "new personal best" in result.text
    assert result.chat == Chat(PLATFORM, "@ann") and "=" not in result.text.replace("4=10", "")
    late = await ann.say(solution(puzzles[-1]))
    assert "Time was up" in late.text and len(late.replies) == 1 and await table.wait(60) == []

    await run(ann, 1)
    [result] = await table.wait(180)
    assert "Personal best: 11" in result.text and "Best rush: 11" in (await ann.say("/stats")).text


async def test_a_skip_costs_time_and_a_second_tap_does_not(table):
    ann = table.seat("Ann")
    first, _ = await run(ann, 0)
    assert (await ann.press(first.button("Skip"))).first.puzzle != first.first.puzzle
    assert "gone by" in (await ann.press(first.button("Skip"))).text
    assert await table.wait(169) == [] and len(await table.wait(1)) == 1
    assert (await ann.say("new puzzle")).first.picture


async def test_help_makes_a_solve_a_skip_and_nothing_in_a_rush_is_rated(table):
    ann = table.seat("Ann")
    said, _ = await run(ann, 1)
    await ann.say("/hint")
    said = await ann.say(solution(said.first.puzzle))
    assert "counts as a skip" in said.text and said.first.data["rush_score"] == 1
    assert "An edit" in (await ann.say(solution(said.first.puzzle), edited=True)).text
    assert (await ann.say("/stats")).first.data["puzzle_ratings"] == {}


async def test_an_answer_counts_by_when_it_was_sent(table):
    ann, bob = table.seat("Ann"), table.seat("Bob")
    (_, [hers]), (_, [his]) = await run(ann, 0), await run(bob, 0)
    table.clock.now += 185
    assert "1 puzzle in" in (await ann.say(solution(hers), sent_at=table.clock.now - 10)).text
    assert "0 puzzles in" in text_of((await bob.say(solution(his))).replies[1])
    assert await table.wait() == []


async def test_a_rush_that_is_on_is_not_restarted_and_a_link_does_not_start_one(table):
    ann = table.seat("Ann")
    offer = await table.seat("Ann", GROUP, audience="everyone").say("/rush")
    rules = await ann.press(offer.button("Try a rush"))
    assert not rules.first.puzzle
    started = await ann.press(rules.button("Start"))
    assert (await ann.say("/rush")).first.puzzle == started.first.puzzle
