"""Build the tables of puzzles to deal: `python -m tools.build_deals`."""

import json
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from fourten import coach
from fourten.expression import OPERATORS
from fourten.games.four.dealing import BY_TECHNIQUE, TABLE, TARGETS, deals, encode
from fourten.games.four.difficulty import level
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.solver import analyse
from fourten.levels import LEVELS


def variants(numbers: tuple[int, ...]) -> Iterator[FourPuzzle]:
    """The hand's solvable 4=10 puzzles in which every ban matters.

    A ban matters if lifting it alone adds a solution, or gives one a simpler spelling.
    """
    puzzles = [
        FourPuzzle(numbers, 10, "".join(banned), pairs)
        for pairs in (1, 0)
        for size in range(len(OPERATORS) + 1)
        for banned in combinations(OPERATORS, size)
    ]
    solutions = {puzzle: analyse(puzzle).solutions for puzzle in puzzles}
    for puzzle, found in solutions.items():
        if found and all(solutions[puzzle.toggled(ban)] != found for ban in puzzle.bans):
            yield puzzle


def candidates(target: int) -> Iterator[FourPuzzle]:
    if target == 10:
        for numbers in combinations_with_replacement(range(10), 4):
            yield from variants(numbers)
    else:
        for numbers in combinations_with_replacement(range(1, 14), 4):
            yield FourPuzzle(numbers, target)


def build() -> str:
    """The table's text."""
    table = {}
    for target in TARGETS:
        rated = [(level(puzzle), encode(puzzle)) for puzzle in candidates(target)]
        table[target] = {
            name: " ".join(code for rating, code in rated if rating == name) for name in LEVELS
        }
    return json.dumps(table, indent=1) + "\n"


def build_by_technique() -> str:
    """The same puzzles by the technique that their hints teach, and then by level."""
    table: dict[int, dict[str | None, dict[str, str]]] = {target: {} for target in TARGETS}
    for target, name in product(TARGETS, LEVELS):
        for puzzle in deals(target, name):
            codes = table[target].setdefault(coach(puzzle).technique, {})
            codes[name] = f"{codes.get(name, '')} {encode(puzzle)}".strip()
    return json.dumps(table, indent=1, sort_keys=True) + "\n"


def main() -> None:
    TABLE.write_text(build())
    BY_TECHNIQUE.write_text(build_by_technique())
    for target in TARGETS:
        for name in LEVELS:
            stock = deals(target, name)
            hands, unbanned = {each.hand for each in stock}, sum(not each.bans for each in stock)
            print(f"{target} {name}: {len(stock)} puzzles, {len(hands)} hands, {unbanned} unbanned")


if __name__ == "__main__":
    main()
