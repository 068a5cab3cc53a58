"""The hints of a change-one puzzle."""

from fourten.games.change.puzzle import Change, ChangePuzzle, total, written
from fourten.hint import Hint, Ladder

_MINE = "The answer I have in mind"
_DIVIDES = "Think about what divides the gap: a number moves the total in steps of its partner."
_ORDINALS = ("first", "second")


def ladder(puzzle: ChangePuzzle, change: Change) -> Ladder:
    """The last two rungs describe `change`."""
    answers, gap, side = puzzle.answers(), puzzle.gap, change.place // 2
    count = "is exactly 1 answer" if len(answers) == 1 else f"are {len(answers)} answers"
    way = f"It makes {total(puzzle.numbers)} now, so it must go {'up' if gap > 0 else 'down'}"
    whose = "Every answer" if all(each.place // 2 == side for each in answers) else _MINE
    product = f"{whose} changes the {_ORDINALS[side]} product."
    number = f"{_MINE} changes {_name(puzzle, change.place)}."
    rungs = (
        Hint("count", f"There {count}.", str(len(answers))),
        Hint("gap", f"{way}: the gap is {abs(gap)}.", str(gap)),
        Hint("divides", _DIVIDES),
        Hint("product", product, str(side), particular=True),
        Hint("number", number, str(change.place), particular=True),
    )
    return Ladder(rungs, written(puzzle.after(change)))


def _name(puzzle: ChangePuzzle, place: int) -> str:
    number = puzzle.numbers[place]
    if puzzle.numbers.count(number) == 1:
        return f"the {number}"
    article = "one" if puzzle.partner(place) == number else "the"
    return f"{article} {number} in the {_ORDINALS[place // 2]} product"
