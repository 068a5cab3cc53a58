from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings

import fourten
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.solver import match
from tests.solver import brute_force
from tests.solver.puzzles import (
    AWKWARD_HANDS,
    CARD_HANDS,
    DIGIT_HANDS,
    any_hands,
    cases,
    likely_puzzles,
)

EVERY_BAN = ["".join(signs) for size in range(5) for signs in combinations("+-*/", size)]


def solvable(hands, target, banned="", max_pairs=2):
    puzzles = (FourPuzzle(hand, target, banned, max_pairs) for hand in hands)
    return {puzzle.numbers for puzzle in puzzles if fourten.solve(puzzle).count}


def assert_agrees_with_brute_force(puzzle):
    solved, legal = fourten.solve(puzzle), brute_force.spellings(puzzle)
    used = [set(each.operators) for each in legal]
    allowed = [sign for sign in "+-*/" if sign not in puzzle.banned and legal]
    assert set(solved.solutions) <= {each.text for each in legal}, puzzle
    listed = sorted(map(brute_force.function, solved.solutions))
    assert listed == sorted({each.function for each in legal}), puzzle
    assert solved.without_parentheses == any(each.pairs == 0 for each in legal), puzzle
    assert list(solved.never_used) == [s for s in allowed if all(s not in u for u in used)], puzzle
    assert list(solved.always_used) == [s for s in allowed if all(s in u for u in used)], puzzle


@pytest.mark.parametrize("case", cases("puzzles.tsv"), ids=lambda case: case["puzzle"])
def test_the_cases(case):
    solved = fourten.solve(case["puzzle"])
    assert solved.count == int(case["count"])
    assert solved.without_parentheses == (case["without_parentheses"] == "true")
    assert solved.never_used == tuple(case["never_used"])
    assert solved.always_used == tuple(case["always_used"])


@pytest.mark.parametrize("hand", AWKWARD_HANDS, ids=str)
def test_it_agrees_with_brute_force_under_every_rule(hand):
    for target in (10, 24, 0, 1, -2):
        for banned in EVERY_BAN:
            for max_pairs in (0, 1, 2):
                assert_agrees_with_brute_force(FourPuzzle(hand, target, banned, max_pairs))


@settings(max_examples=settings().max_examples // 4)
@given(likely_puzzles(any_hands))
def test_it_agrees_with_brute_force_on_any_hand(puzzle):
    assert_agrees_with_brute_force(puzzle)


def test_the_published_hands_that_make_ten():
    unlimited, one_pair = solvable(DIGIT_HANDS, 10), solvable(DIGIT_HANDS, 10, max_pairs=1)
    assert (len(DIGIT_HANDS), len(unlimited), len(one_pair)) == (715, 552, 549)
    assert unlimited - one_pair == {(1, 1, 1, 4), (1, 1, 1, 6), (1, 1, 4, 9)}
    assert [len(solvable(DIGIT_HANDS, 10, ban, 1)) for ban in "+-*/"] == [476, 376, 452, 439]
    assert len(solvable(DIGIT_HANDS, 10, max_pairs=0)) == 439


def test_the_published_hands_that_make_24_and_their_ideas():
    hands = solvable(CARD_HANDS, 24)
    assert (len(CARD_HANDS), len(hands)) == (1820, 1362)
    assert sum(fourten.rate(FourPuzzle(hand, 24)).ideas for hand in hands) == 3017


def commuted_forms(tree):
    if isinstance(tree, int):
        return {tree}
    left, sign, right = tree
    forms = {(a, sign, b) for a in commuted_forms(left) for b in commuted_forms(right)}
    return forms | {(b, sign, a) for a, _, b in forms if sign in "+*"}


def test_the_published_number_of_spellings():
    def shape(tree):
        return brute_force.substitute(tree, dict.fromkeys(brute_force.leaves(tree)))

    # Several texts can be one tree: a+b+c+d, (a+b)+c+d and (a+b+c)+d.
    texts = Counter(
        shape(brute_force.tree(form)) for form, _ in brute_force.forms() if form.count("(") <= 1
    )
    total = 0
    for hand in DIGIT_HANDS:
        found = match(FourPuzzle(hand, 10, max_pairs=1)).trees()
        total += sum(texts[shape(tree)] for tree in set().union(*map(commuted_forms, found)))
    assert total == 47_937
