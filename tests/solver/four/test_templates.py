import pytest

import fourten
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.templates import DATA, PATTERNS
from tests.solver import brute_force
from tests.solver.puzzles import AWKWARD_HANDS
from tools.build_templates import build


@pytest.mark.parametrize("name", PATTERNS)
def test_sympy_rebuilds_what_ships(name):
    assert build(name).splitlines() == (DATA / f"{name}.json").read_text().splitlines()


@pytest.mark.parametrize(
    ("any_parentheses", "counts"),
    [(False, [63, 214, 299, 579, 1107]), (True, [64, 223, 309, 609, 1170])],
)
def test_the_number_of_different_functions(any_parentheses, counts):
    equations = fourten.equation_map(any_parentheses=any_parentheses)
    assert list(equations) == ["eq_aaaa", "eq_aaab", "eq_aabb", "eq_aabc", "eq_abcd"]
    assert [len(texts) for texts in equations.values()] == counts
    assert [len(set(map(brute_force.function, texts))) for texts in equations.values()] == counts


@pytest.mark.parametrize("max_pairs", [1, 2])
def test_substituting_into_the_map_finds_each_solution_once(max_pairs):
    equations = fourten.equation_map(any_parentheses=max_pairs == 2)
    for hand in AWKWARD_HANDS:
        numerals = sorted(set(hand), key=hand.count, reverse=True)
        values = dict(zip("abcd", numerals, strict=False))
        pattern = "".join(name * hand.count(value) for name, value in values.items())
        found = {target: [] for target in (10, 24, 0, 1, 2)}
        for template in equations[f"eq_{pattern}"]:
            assert template.count("(") <= max_pairs
            text = "".join(str(values.get(char, char)) for char in template)
            try:
                made = brute_force.results(brute_force.tree(text))[-1]
            except ZeroDivisionError:
                continue
            if made in found:
                found[made].append(brute_force.function(text))
        for target, functions in found.items():
            legal = brute_force.spellings(FourPuzzle(hand, target, max_pairs=max_pairs))
            assert sorted(functions) == sorted({each.function for each in legal}), (hand, target)
