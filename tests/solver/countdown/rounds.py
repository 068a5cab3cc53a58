"""Rounds to test on."""

from hypothesis import strategies as st

from fourten.games.countdown.dealing import LARGE, SMALL
from fourten.games.countdown.puzzle import CountdownPuzzle

FAMOUS = "25 50 75 100 3 6 = 952"
INEXACT = "75 25 50 9 6 5 = 587"

_show_tiles = st.permutations(LARGE + SMALL).map(lambda tiles: tiles[:6])
_any_tiles = st.lists(st.integers(1, 999), min_size=6, max_size=6)
rounds = st.builds(CountdownPuzzle, (_show_tiles | _any_tiles).map(tuple), st.integers(100, 999))
