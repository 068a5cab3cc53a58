import pytest

import fourten
from tests.bot.table import GROUP


async def test_deals_are_solvable_fresh_and_sometimes_have_bans(table):
    ann = table.seat("Ann")
    dealt = [(await ann.say("/puzzle")).first.puzzle for _ in range(60)]
    assert all(fourten.solve(puzzle).count for puzzle in dealt)
    assert len({puzzle.numbers for puzzle in dealt}) == 60
    assert 5 < sum(" no " in puzzle.text for puzzle in dealt) < 40


@pytest.mark.parametrize(
    ("text", "target", "level"),
    [
        ("hard", 10, "hard"),
        ("24 Expert", 24, "expert"),
        ("medium 24", 24, "medium"),
        ("4 = 10, hard", 10, "hard"),
        ("24", 24, "easy"),
    ],
)
async def test_a_level_and_a_game_in_any_combination(table, text, target, level):
    puzzle = (await table.seat("Ann").say(f"/puzzle {text}")).first.puzzle
    assert (puzzle.target, fourten.rate(puzzle).level) == (target, level)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("easy hard", "one level"),
        ("banana", "Give a level"),
        ("123", "four numbers"),
        ("10 10 24 24", "target"),
        ("1" * 300, "200 characters"),
    ],
)
async def test_a_bad_order_names_its_cause_and_loses_nothing(table, text, cause):
    ann = table.seat("Ann")
    await ann.say("/puzzle 1991")
    assert cause in (await ann.say(f"/puzzle {text}")).text
    assert (await ann.say("/hint")).text.startswith("1 1 9 9")


async def test_only_its_setter_toggles_a_puzzles_bans(table):
    ann, bob = table.seat("Ann", GROUP), table.seat("Bob", GROUP)
    said = await ann.say("/puzzle 1234")
    assert "Only the player" in (await bob.press(said.button("Bans"))).text
    for label, text in [("Ban +", "no +"), ("Ban ()", "no + ()"), ("Allow +", "no ()")]:
        said = await ann.press((await ann.press(said.button("Bans"))).button(label))
        assert said.first.replaces and said.first.puzzle.text == f"1 2 3 4 = 10 {text}"
    assert (await bob.say("/hint")).text.startswith("1 2 3 4 = 10 no ()")


async def test_bare_puzzle_text_starts_it_in_private(table):
    assert (await table.seat("Ann").say("3388=24")).first.puzzle.text == "3 3 8 8 = 24"


async def test_a_forms_game_gives_an_own_puzzle_its_target(table):
    options = {"puzzle": "3 3 8 8", "game": "24"}
    said = await table.seat("Ann").send(command="puzzle", options=options)
    assert said.first.puzzle.text == "3 3 8 8 = 24"
