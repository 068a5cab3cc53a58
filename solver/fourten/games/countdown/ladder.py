"""The hints of a Countdown round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fourten.expression import Expression, Step, numbers, steps, value, write
from fourten.games.countdown.forms import form_of
from fourten.games.countdown.solver import Analysis
from fourten.hint import Hint, Ladder
from fourten.wording import counted, listing, times

_MINE = "The solution I have in mind"
_OPERATIONS = {"+": "an addition", "-": "a subtraction", "*": "a multiplication", "/": "a division"}


def ladder(analysis: Analysis, solution: Expression) -> Ladder:
    offers = [*_of_all(analysis), *_of_one(analysis, solution)]
    return Ladder(
        tuple(hint for hint, is_rung in offers if is_rung),
        write(solution),
        tuple(hint for hint, is_rung in offers if not is_rung),
    )


def _of_all(analysis: Analysis) -> Iterator[tuple[Hint, bool]]:
    """What holds for all solutions, each with whether it is worth a rung."""
    distance, fewest = analysis.distance, analysis.fewest_tiles
    text = "It can be made exactly."
    if distance:
        text = f"It cannot be made exactly. The nearest is {distance} away: that is a solution."
    yield Hint("exact", text, str(distance)), True

    needs_all = fewest == len(analysis.puzzle.numbers)
    text = f"The shortest solution uses {counted(fewest, 'tile')}."
    yield (
        Hint("tiles", "Every solution uses all 6 tiles." if needs_all else text, str(fewest)),
        True,
    )

    needed = analysis.needed_tiles
    named = [f"{tile} {times(n)}" if n > 1 else tile for tile, n in Counter(needed).items()]
    text = f"Every solution uses {listing(named)}." if needed else "No tile is in every solution."
    # To name the one tile of a solution would be to give the answer.
    if fewest == 1:
        text, needed = "No more than one tile is needed.", ()
    yield Hint("always", text, " ".join(map(str, needed))), bool(needed) and not needs_all

    unused = analysis.unused_tiles
    text = f"No solution uses {listing(unused, 'or')}." if unused else "No tile can be ruled out."
    yield Hint("never", text, " ".join(map(str, unused))), bool(unused)


def _of_one(analysis: Analysis, solution: Expression) -> Iterator[tuple[Hint, bool]]:
    if isinstance(solution, Step):
        text = f"{_MINE} {_ending(solution)}."
        yield Hint("last", text, solution.operator, particular=True), True
    else:
        yield Hint("last", f"{_MINE} has no steps.", particular=True), False
    if values := _intermediate_values(analysis, solution):
        made = max(values, key=lambda each: (values[each], each))
        yield Hint("value", f"{_MINE} passes through {made}.", str(made), particular=True), True
    else:
        yield Hint("value", f"{_MINE} makes no new value on the way.", particular=True), False


def _ending(last: Step) -> str:
    if last.operator in "+-":
        for operand in (last.left, last.right) if last.operator == "+" else (last.left,):
            family, factors, divisors = form_of(operand)
            tiles = [int(name) for name, _, _ in factors if name.isdigit()]
            if family == "*" and tiles and not divisors:
                verb = "adds" if last.operator == "+" else "subtracts"
                return f"makes a multiple of {max(tiles)}, and last of all {verb}"
    return f"ends with {_OPERATIONS[last.operator]}"


def _intermediate_values(analysis: Analysis, expression: Expression) -> dict[int, int]:
    """The new whole values on the way, each with how many tiles it takes."""
    puzzle, found = analysis.puzzle, {}
    ends = (puzzle.target - analysis.distance, puzzle.target + analysis.distance)
    for step in steps(expression):
        try:
            made = value(step)
        except ZeroDivisionError:
            break
        if made.denominator == 1 and made not in (*puzzle.numbers, *ends):
            found[int(made)] = len(numbers(step))
    return found


def closest(analysis: Analysis, attempts: Sequence[Expression]) -> Expression:
    """The shortest solution that shares most with the attempts; among equals, the easiest."""
    held = {made for attempt in attempts for made in _intermediate_values(analysis, attempt)}

    def shared(solution: Expression) -> int:
        return sum(
            size for made, size in _intermediate_values(analysis, solution).items() if made in held
        )

    shortest = [each.expression for each in analysis.shortest]
    return max(shortest, key=shared) if held else shortest[0]


def nudge(analysis: Analysis, attempts: Sequence[Expression], given: Sequence[Hint]) -> Hint | None:
    """The value of most tiles that the attempts share with a shortest solution."""
    held = {made for attempt in attempts for made in _intermediate_values(analysis, attempt)}
    values = _intermediate_values(analysis, closest(analysis, attempts))
    made = max(held.intersection(values), key=lambda each: (values[each], each), default=None)
    told = {hint.fact for hint in given if hint.kind in ("attempt", "value")}
    if made is None or str(made) in told:
        return None
    return Hint("attempt", f"Your {made} is right: a solution passes through it.", str(made))


def gives_away(analysis: Analysis, hints: Sequence[Hint]) -> bool:
    """Whether there has been a hint about each step of a shortest solution."""
    told = {hint.kind for hint in hints if hint.fact}
    described = len(told & {"last", "value"})
    if "always" in told and len(analysis.needed_tiles) == analysis.fewest_tiles == 2:
        return True  # two tiles and the target leave no doubt about the operator
    return bool(told - {"exact"}) and described >= analysis.fewest_tiles - 1
