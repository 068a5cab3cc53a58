import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourten import Reason, check, solve
from fourten.games.four.puzzle import FourPuzzle
from tests.solver import brute_force
from tests.solver.puzzles import any_hands, bans, cases, likely_puzzles
from tests.support.reference import reference


@pytest.mark.parametrize("case", cases("answers.tsv"), ids=lambda case: case["answer"][:24])
def test_the_cases(case):
    verdict = check(case["puzzle"], case["answer"])
    assert verdict.reason == case["reason"]
    assert verdict.correct == (case["reason"] == "correct")


def test_the_verdicts_equal_the_published_labels():
    lines = reference("typed-answers/gpt4-24.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    assert {row["correct"] for row in rows} == {True, False}
    assert [
        row for row in rows if check(f"{row['numbers']}=24", row["reply"]).correct != row["correct"]
    ] == []


@pytest.mark.parametrize(
    ("puzzle", "answer", "said"),
    [
        ("1991", "(9+1)/9*9", "uses 9 three times and 1 once, where the puzzle has two of each"),
        ("1125", "2*5", "leaves out 1"),
        ("1991", "11-9/9", "11, which the puzzle does not have (digits cannot be joined)"),
        ("0155", "05+5*1", "uses 05"),
        ("1234 no + ()", "(1+2)*3-4", "+ and parentheses"),
        ("1114", "(1+1)(1+4)", "the limit is one pair"),
        ("1155", "5+5/(1-1)", "divides by 1−1"),
        ("1237", "3*7/2*1", "makes 21/2"),
    ],
)
def test_a_wrong_answer_is_told_why(puzzle, answer, said):
    assert said in check(puzzle, answer).message


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("-(1+1)*(7/(1-1)", Reason.UNREADABLE),
        ("-(1+1)*(7/(1-1))", Reason.NOT_ALLOWED),
        ("(1+1)*(7/(1-1))", Reason.WRONG_NUMBERS),
        ("(1+4)/(1-1)", Reason.BANNED_OPERATOR),
        ("(4-1)/(1-1)", Reason.TOO_MANY_PARENTHESES),
        ("4*1/(1-1)", Reason.DIVISION_BY_ZERO),
    ],
)
def test_the_first_fault_is_the_reason(answer, reason):
    assert check("1114 no +", answer).reason is reason


@pytest.mark.parametrize(
    ("answer", "needed"),
    [
        ("1+(2+(3+4))", 0),
        ("(1*2)+(3/4)", 0),
        ("1*(2/(3))*4", 0),
        ("1-(2*3)-4", 0),
        ("1-(2+(3-4))", 1),
        ("1/(2*3)+4", 1),
        ("((1+2)+3)*4", 1),
        ("1-(2-(3-4))", 2),
    ],
)
def test_only_needed_pairs_count(answer, needed):
    refusals = (Reason.BANNED_OPERATOR, Reason.TOO_MANY_PARENTHESES)
    for allowed, rule in enumerate(["no ()", "one pair", "any parentheses"]):
        assert (check(f"1234 {rule}", answer).reason in refusals) == (needed > allowed)


@given(
    st.builds(FourPuzzle, any_hands, st.integers(-2, 24), bans, st.integers(0, 2))
    | likely_puzzles()
)
def test_every_listed_solution_passes(puzzle):
    for solution in solve(puzzle).solutions:
        assert solution.isascii()
        assert check(puzzle, solution).correct


@given(likely_puzzles())
def test_every_legal_spelling_passes_and_none_of_another_value(puzzle):
    for each in brute_force.spellings(puzzle)[::40]:
        assert check(puzzle, each.text).correct
    for each in brute_force.by_value(puzzle.numbers).get(puzzle.target + 1, [])[::40]:
        assert not check(puzzle, each.text).correct
