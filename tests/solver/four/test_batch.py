import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourten import PuzzleError, count_solutions, solve
from fourten.games.four.puzzle import FourPuzzle
from tests.solver.puzzles import AWKWARD_HANDS, CARD_HANDS, DIGIT_HANDS, any_hands


def one_by_one(hands, target, one_pair):
    return [solve(FourPuzzle(hand, target, "", 1 if one_pair else 2)).count for hand in hands]


@pytest.mark.parametrize("one_pair", [False, True])
@pytest.mark.parametrize(
    ("hands", "target"),
    [(CARD_HANDS, 24), (DIGIT_HANDS, 10), (DIGIT_HANDS, 0), (AWKWARD_HANDS, 1)],
)
def test_it_counts_what_the_solver_lists(hands, target, one_pair):
    assert count_solutions(hands, target, one_pair=one_pair) == one_by_one(hands, target, one_pair)


@given(st.lists(any_hands, max_size=8), st.integers(-30, 30), st.booleans())
def test_hands_may_come_in_any_order(hands, target, one_pair):
    counts = count_solutions(iter(hands), target, one_pair=one_pair)
    assert counts == one_by_one(hands, target, one_pair)


def test_it_takes_a_narrow_array():
    assert count_solutions(np.array([[8, 3, 8, 3], [1, 1, 1, 1]], np.uint8), 24) == [1, 0]


@pytest.mark.parametrize(
    ("hand", "target"),
    [
        *[(hand, 10) for hand in ([1, 2, 3], [1, 2, 3, -4], [1, 2, 3, 1000], [1, 2, 3, 4.5])],
        *[("1234", 10), ([1, 2, 3, 10**30], 10), ([1, 2, 3, 4], 10_000), ([1, 2, 3, 4], 2.5)],
    ],
)
def test_it_refuses_what_is_no_puzzle(hand, target):
    with pytest.raises(PuzzleError):
        count_solutions([hand], target)
