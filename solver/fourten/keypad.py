"""Building an expression key by key. What has been pressed is a string, a character a key."""

from dataclasses import dataclass
from fractions import Fraction

from fourten.answers.reading import parse
from fourten.expression import OPERATORS, value

UNDO, CLEAR = "u", "c"


@dataclass(frozen=True)
class Keypad:
    """A number's key is its position, so that equal numbers are used up one at a time."""

    numbers: tuple[int, ...]
    operators: str
    pairs: int
    needs_all: bool = True
    whole_steps: bool = False
    """Whether each step must give a whole number above zero."""

    def can_press(self, pressed: str, key: str) -> bool:
        wants_operand = not pressed or pressed[-1] in OPERATORS + "("
        unused = [str(at) for at in range(len(self.numbers)) if str(at) not in pressed]
        if key in (UNDO, CLEAR):
            return bool(pressed)
        if key == "(":
            return wants_operand and pressed.count("(") < self.pairs
        if key == ")":
            return not wants_operand and pressed.count("(") > pressed.count(")")
        if key in tuple(self.operators):
            return not wants_operand and bool(unused)
        return wants_operand and key in unused

    def press(self, pressed: str, key: str) -> str:
        """What has been pressed after this key, which changes nothing if it cannot be pressed."""
        if not self.can_press(pressed, key):
            return pressed
        return pressed[:-1] if key == UNDO else "" if key == CLEAR else pressed + key

    def text(self, pressed: str) -> str:
        return "".join(str(self.numbers[int(key)]) if key.isdigit() else key for key in pressed)

    def answer(self, pressed: str) -> str:
        """The expression so far, without a dangling operator and with its parentheses closed."""
        text = self.text(pressed).rstrip(OPERATORS + "(")
        return text + ")" * (text.count("(") - text.count(")"))

    def running_value(self, pressed: str) -> Fraction | None:
        """None before the first number, and after a division by zero."""
        try:
            return value(parse(answer).expression) if (answer := self.answer(pressed)) else None
        except ZeroDivisionError:
            return None

    def can_submit(self, pressed: str) -> bool:
        used = sum(key.isdigit() for key in pressed)
        return used == len(self.numbers) if self.needs_all else used > 0
