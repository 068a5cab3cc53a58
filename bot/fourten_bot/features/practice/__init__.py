"""Puzzles, hints, answers and solutions. Other features may use it, and it names none of them."""

from fourten_bot.engine.feature import Feature
from fourten_bot.features.practice import answers, check, hint, keypad, puzzle, reveal

FEATURE = Feature(
    commands=(
        *puzzle.COMMANDS,
        *hint.COMMANDS,
        *answers.COMMANDS,
        *check.COMMANDS,
        *keypad.COMMANDS,
        *reveal.COMMANDS,
    ),
    erase=puzzle.erase_setter,
)
