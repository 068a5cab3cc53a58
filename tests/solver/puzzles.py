"""Puzzles to test on."""

import csv
from itertools import combinations_with_replacement
from pathlib import Path

from hypothesis import strategies as st

from fourten.games.four.puzzle import FourPuzzle
from tests.solver import brute_force

DIGIT_HANDS = list(combinations_with_replacement(range(10), 4))
CARD_HANDS = list(combinations_with_replacement(range(1, 14), 4))
# Every pattern, zeros and ones, hands that need a fraction or two pairs, and the largest numbers.
AWKWARD_HANDS = [
    *((0, 0, 0, 0), (1, 1, 1, 1), (5, 5, 5, 5), (999, 999, 999, 999)),
    *((0, 0, 0, 7), (1, 1, 1, 4), (0, 2, 2, 2), (1, 5, 5, 5)),
    *((0, 0, 1, 1), (1, 1, 9, 9), (3, 3, 8, 8), (5, 5, 7, 7)),
    *((0, 0, 1, 9), (1, 1, 5, 8), (0, 2, 5, 5), (2, 2, 4, 6), (1, 998, 999, 999)),
    *((0, 1, 2, 5), (1, 2, 3, 4), (3, 4, 7, 8), (1, 3, 4, 6), (1, 2, 11, 13), (996, 997, 998, 999)),
]

any_hands = st.tuples(*[st.integers(0, 13) | st.integers(0, 999)] * 4)
bans = st.sets(st.sampled_from("+-*/"), max_size=3).map("".join)
any_puzzles = st.builds(FourPuzzle, any_hands, st.integers(-9999, 9999), bans, st.integers(0, 2))
awkward_hands = st.sampled_from(AWKWARD_HANDS)


@st.composite
def likely_puzzles(draw, hands=awkward_hands):
    """A target that the hand can make, though perhaps not under the rules drawn."""
    hand = tuple(sorted(draw(hands)))
    whole = [int(made) for made in brute_force.by_value(hand) if made.denominator == 1]
    targets = sorted((made for made in whole if abs(made) <= 9999), key=lambda made: abs(made - 10))
    pairs = draw(st.sampled_from([1, 2, 0]))
    return FourPuzzle(hand, draw(st.sampled_from(targets)), draw(st.just("") | bans), pairs)


def cases(name):
    with (Path(__file__).parents[1] / "cases" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
