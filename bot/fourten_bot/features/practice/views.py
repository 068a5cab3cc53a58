"""Lines and buttons that many replies share."""

import math
from collections.abc import Sequence
from functools import lru_cache

from fourten import Puzzle
from fourten.games import rules_of
from fourten.wording import counted
from fourten_bot.chat.reply import Button, Code, Part, Reply, lines
from fourten_bot.pictures import Card


def statement(puzzle: Puzzle) -> list[Part]:
    """The puzzle, its level and its rules: all that its card shows."""
    rules = rules_of(puzzle)
    level = rules.level(puzzle)
    title: list[Part] = [Code(puzzle.text), f" · {level}" if level else ""]
    return lines(title, puzzle.goal, rules.why_unsolvable(puzzle) or [])


def card(puzzle: Puzzle) -> Card:
    rules = rules_of(puzzle)
    return Card(rules.face(puzzle), rules.level(puzzle))


@lru_cache(1024)
def play_buttons(puzzle: Puzzle) -> Sequence[Button]:
    keypad = [Button("Keypad", "keypad", puzzle.id)] if rules_of(puzzle).keypad(puzzle) else []
    return (
        Button("Hint", "hint", puzzle.id, style="main"),
        Button("Answer", "answer", puzzle.id),
        *keypad,
        Button("Give up", "giveup", puzzle.id, style="danger"),
    )


def about(
    puzzle: Puzzle, *rows: Part | Sequence[Part], buttons: Sequence[Button] | None = None
) -> Reply:
    """A private reply that names its puzzle and, unless told otherwise, offers its buttons."""
    row = play_buttons(puzzle) if buttons is None else buttons
    return Reply(lines(Code(puzzle.text), *rows), buttons=[row] if row else ())


def private_button_reply(puzzle: Puzzle, button: Button) -> Reply:
    """For a typed command whose reply would spoil the puzzle for the group."""
    return about(puzzle, "Press the button: only you will see what follows.", buttons=[button])


def worked(puzzle: Puzzle, solution: str) -> list[Part]:
    return lines(*map(Code, rules_of(puzzle).working(puzzle, solution)))


def hints_used(count: int) -> str:
    return counted(count, "hint") if count else "no hints"


def page_buttons(page: int, more: bool, template: Button, first: int = 0) -> list[Button]:
    """Back and on, where there are such pages. The template's argument has `{}` for the page."""
    turns = [("◀ Back", page - 1)] * (page > first) + [("More ▶", page + 1)] * more
    return [template._replace(label=a, argument=template.argument.format(b)) for a, b in turns]


def duration(seconds: float) -> str:
    """Rounded up, in the largest units that suit."""
    whole = max(0, math.ceil(seconds))
    if whole <= 180:
        return f"{whole} s"
    hours, minutes = divmod(math.ceil(whole / 60), 60)
    return f"{hours} h {minutes} min".removeprefix("0 h ").removesuffix(" 0 min")
