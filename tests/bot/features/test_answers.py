import pytest

from tests.bot.table import GROUP


async def test_a_solve_is_announced_once_without_the_answer(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    await ann.say("/puzzle 1991")
    said = await bob.say("/check 9(1+1/9)")
    assert said.first.private and "Correct" in said.text and "1 ÷ 9" not in said.text
    assert said.public == ["Bob solved 1 1 9 9 = 10 with no hints."]
    assert (await bob.say("/check 9(1+1/9)")).public == []


async def test_a_puzzle_that_was_never_posted_is_not_announced(table):
    assert (await table.seat("Ann", GROUP).say("/check 1991 9(1+1/9)")).public == []


async def test_a_revealed_puzzle_never_counts_as_solved(table):
    ann = table.seat("Ann", GROUP)
    posted = await ann.say("/puzzle 1991")
    question = await ann.press(posted.button("Give up"))
    assert "1/9" not in question.text
    assert "10/9 = 1 + 1 ÷ 9" in (await ann.press(question.button("Yes, reveal"))).text
    said = await ann.say("/check 9(1+1/9)")
    assert "does not count" in said.text and said.public == []


async def test_a_rearrangement_is_recognised_and_a_new_idea_is_counted(table):
    ann = table.seat("Ann")
    assert "6 other ways to find" in (await ann.say("/check 1234 1+2+3+4")).text
    assert "same way as your 1+2+3+4" in (await ann.say("4+(3+2)+1")).text
    text = (await ann.say("2*3+4*1")).text
    assert "new way" in text and "5 other ways" in text


async def test_reveal_lists_one_solution_for_each_idea(table):
    assert "other way" not in (await table.seat("Ann").say("/reveal 0125")).text
    text = (await table.seat("Ann").say("/reveal 1234", scripted=True)).text
    assert len(text.partition("6 other ways:\n")[2].split("\n")) == 6


@pytest.mark.parametrize(
    "text", ["1991 9*(1+1/9)", "1 9 9 1: 9 * (1 + 1 / 9)", "1991 no - 9(1+1/9)", "1991=10 (1+1/9)9"]
)
async def test_the_puzzle_may_come_before_the_answer(table, text):
    assert "Correct" in (await table.seat("Ann").say(f"/check {text}")).text


async def test_which_puzzle_a_command_means(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)

    async def meant(text, **fields):
        return (await ann.say(text, **fields)).text.split("\n")[0].split("·")[0].replace(" ", "")

    assert "/puzzle" in (await ann.say("/hint")).text
    first = await bob.say("/puzzle 1991")
    await bob.say("/puzzle 1234")
    assert await meant("/hint") == "1234=10"
    assert await meant("/hint", puzzle=first.first.puzzle.id) == "1199=10"
    assert await meant("/check 9+9+1+1") == "1199=10"
    assert await meant("/check 5+5") == "1234=10"
    assert await meant("/hint 5555", puzzle=first.first.puzzle.id) == "5555=10"
    assert await meant("/hint") == "5555=10"
    await bob.say("/puzzle 0125")
    assert await meant("/hint") == "0125=10"


async def test_in_the_open_no_reply_repeats_an_answer(table):
    ann = table.seat("Ann", GROUP, audience="everyone")
    await ann.say("/puzzle 1991")
    for answer in ("9*(1+1/9)", "(1/9+1)*9"):
        said = await ann.say(answer)
        assert said.conceal and len(said.replies) == 1 and "1/9" not in said.text


@pytest.mark.parametrize("text", ["nice one!", "took me 2-3 minutes", "see you at 10:30", "1991"])
async def test_chatter_in_a_group_is_left_alone(table, text):
    ann = table.seat("Ann", GROUP, audience="everyone")
    posted = await ann.say("/puzzle 1991")
    for replied_to in ("", posted.first.puzzle.id):
        said = await ann.say(text, puzzle=replied_to)
        assert not said.replies and not said.conceal


@pytest.mark.parametrize("text", ["got it: 9*(1+1/9)", "9 x (1+1/9) lol", "9*(1+1/9) 🎉"])
async def test_an_answer_among_words_is_found_and_concealed(table, text):
    ann = table.seat("Ann", GROUP, audience="everyone")
    await ann.say("/puzzle 1991")
    said = await ann.say(text)
    assert said.conceal and "Ann solved" in said.text


async def test_a_stand_in_is_never_scored(table):
    ghost = table.seat("Club", GROUP, audience="everyone", anonymous=True)
    await ghost.say("/puzzle 1991")
    said = await ghost.say("/check 9*(1+1/9)")
    assert "who you are" in said.text and said.public == []


async def test_a_solve_in_private_is_announced_in_the_group_that_linked_to_it(table):
    posted = await table.seat("Ann", GROUP).say("/puzzle 1991")
    bob = table.seat("Bob")
    await bob.press(posted.button("Answer"), via=GROUP)
    said = await bob.say("9*(1+1/9)")
    assert said.replies[1].to == GROUP and said.public == ["Bob solved 1 1 9 9 = 10 with no hints."]
