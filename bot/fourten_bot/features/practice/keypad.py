"""The keypad: an answer built by tapping."""

from dataclasses import replace

from fourten import Puzzle
from fourten.expression import OPERATORS
from fourten.games import rules_of
from fourten.keypad import CLEAR, UNDO, Keypad
from fourten.wording import signs
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Code, Part, Reply, lines
from fourten_bot.engine.command import Command
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.check import judge
from fourten_bot.features.practice.current import resolve_puzzle
from fourten_bot.features.practice.hint import PUZZLE_OPTION
from fourten_bot.features.practice.views import private_button_reply
from fourten_bot.records import keys
from fourten_bot.store.transaction import DAY, Record, Slot

_SUBMIT = "="


class Taps(Record):
    pressed: str = ""


def _slot(turn: Turn, puzzle: Puzzle) -> Slot[Taps]:
    return Slot(keys.of_player(turn.player, f"taps:{puzzle.id}"), Taps, 7 * DAY)


def board(puzzle: Puzzle, keypad: Keypad, pressed: str = "") -> Reply:
    def key(label: str, name: str) -> Button:
        usable = keypad.can_press(pressed, name)
        return Button(label, "key", puzzle.id, name, "plain" if usable else "off")

    numbers = [key(str(number), str(at)) for at, number in enumerate(keypad.numbers)]
    ready = keypad.can_submit(pressed)
    rows = [
        *([numbers] if len(numbers) <= 5 else [numbers[:3], numbers[3:]]),
        [key(signs(symbol), symbol) for symbol in OPERATORS],
        [key("(", "("), key(")", ")"), key("Undo", UNDO), key("Clear", CLEAR)],
        [
            Button("Submit", "key", puzzle.id, _SUBMIT, "main" if ready else "off"),
            Button("Hint", "hint", puzzle.id),
        ],
    ]
    return Reply(lines(Code(puzzle.text), _display(keypad, pressed)), buttons=rows)


def _display(keypad: Keypad, pressed: str) -> list[Part]:
    if not pressed:
        return ["Tap a number to start."]
    shown = Code(signs(keypad.text(pressed)))
    if sum(map(str.isdigit, pressed)) < 2:
        return [shown]
    value = keypad.running_value(pressed)
    return [shown, "  divides by zero" if value is None else f"  = {value}"]


def _keypad_of(puzzle: Puzzle) -> Keypad:
    if keypad := rules_of(puzzle).keypad(puzzle):
        return keypad
    raise RefusalError("This kind of puzzle has no keypad: type your answer.")


async def _open(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn, turn.request.text)
    keypad = _keypad_of(puzzle)
    if turn.reply_is_public:
        return [private_button_reply(puzzle, Button("Keypad", "keypad", puzzle.id))]
    return [board(puzzle, keypad, (await turn.tx.get(_slot(turn, puzzle))).pressed)]


async def _tap(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn)
    keypad, slot, key = _keypad_of(puzzle), _slot(turn, puzzle), turn.request.text
    taps = await turn.tx.get(slot)
    pressed = taps.pressed
    if key != _SUBMIT:
        pressed = keypad.press(pressed, key)
        turn.tx.put(slot, taps.but(pressed=pressed))
        return [replace(board(puzzle, keypad, pressed), replaces=True)]
    if not keypad.can_submit(pressed):
        # A second tap on Submit must not wipe the verdict that the first one brought.
        raise RefusalError("There is nothing complete to submit.")
    verdict, (first, *rest) = await judge(turn, puzzle, keypad.answer(pressed))
    if verdict.correct:
        turn.tx.delete(slot)
    else:
        parts = lines(first.parts, _display(keypad, pressed))
        first = replace(board(puzzle, keypad, pressed), parts=parts)
    return [replace(first, replaces=True), *rest]


COMMANDS = (
    Command("keypad", _open, "Build your answer by tapping", [PUZZLE_OPTION], by_link=True),
    Command("key", _tap),
)
