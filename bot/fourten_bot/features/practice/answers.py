"""The ways in which an answer arrives: /check, the Answer button and a plain message."""

import re

from fourten import Puzzle, PuzzleError, parse_puzzle
from fourten.answers.reading import MAX_LENGTH
from fourten.games import MAX_PUZZLE_LENGTH, rules_of
from fourten.message import Message
from fourten.typed import normalise
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import HowToAnswer, Reply, Slash, lines
from fourten_bot.engine.command import Arguments, Command, Option, whole_text
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.check import judge
from fourten_bot.features.practice.current import PUZZLE_OPTION, matching, resolve_puzzle
from fourten_bot.features.practice.puzzle import post_puzzle
from fourten_bot.features.practice.views import about

_ARITHMETIC = re.compile(r"[\d)\]}]\s*[-+*/:^]+\s*[\d(\[{]|\d\s*[(\[{]\s*\d")
_EXPRESSION = re.compile(r"[\d(\[{][\d\s()\[\]{}+*/:-]*[\d)\]}]")


async def _check(turn: Turn, answer: str = "", puzzle: Puzzle | None = None) -> list[Reply]:
    if not answer.strip():
        usage = Message("Put your answer after it, as in {check} 1+2+3+4.", check=Slash("check"))
        raise RefusalError(usage)
    return await judge(turn, await resolve_puzzle(turn, puzzle, answer), answer)


def _read_text(text: str) -> Arguments:
    """A puzzle and an answer from `1991 9*(1+1/9)`, or else no puzzle and the whole text."""
    for gap in reversed(list(re.finditer(r"[:;|]?\s+", text[:MAX_PUZZLE_LENGTH]))):
        named, answer = text[: gap.start()], text[gap.end() :]
        try:
            puzzle = parse_puzzle(named)
        except PuzzleError:
            continue
        expression = _ARITHMETIC.search(normalise(answer)) and answer[0] not in "+-*/=x×÷"
        if expression or rules_of(puzzle).uses_numbers_of(puzzle, answer):
            return {"puzzle": puzzle, "answer": answer}
    return {"answer": text}


async def _prompt(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn)
    await turn.select(puzzle)
    return [about(puzzle, puzzle.goal_wording, HowToAnswer())]


async def _plain_message(turn: Turn, text: str) -> list[Reply]:
    """In private, a puzzle or an answer. In a group, an answer if it clearly is one."""
    answer, arithmetic = await _answer_in(turn, text), _ARITHMETIC.search(normalise(text))
    # Some answers, such as `5*4+3*7 -> 41`, also read as puzzles.
    if turn.chat.private and not (answer == text and await _is_right(turn, text)):
        try:
            return [await post_puzzle(turn, parse_puzzle(text), own=True)]
        except PuzzleError:
            if not any(map(str.isdigit, text)):
                raise RefusalError(
                    *lines(
                        Message("Send a puzzle such as 1991, or an answer such as 1+2+3+4."),
                        Message(
                            "{puzzle} deals one, and {help} tells the rest.",
                            puzzle=Slash("puzzle"),
                            help=Slash("help"),
                        ),
                    )
                ) from None
            if not (answer or arithmetic):
                raise
    elif not answer and not (turn.request.puzzle and arithmetic and _is_bare(text)):
        return []
    turn.conceal, answer = True, answer or text
    return await judge(turn, await resolve_puzzle(turn, answer=answer), answer)


async def _answer_in(turn: Turn, text: str) -> str | None:
    """The message, or an expression among its words, if that uses a live puzzle's numbers."""
    runs = _EXPRESSION.findall(normalise(text[:MAX_LENGTH]))
    for candidate in dict.fromkeys([text, max(runs, key=len, default=text)]):
        if await matching(turn, candidate):
            return candidate
    return None


async def _is_right(turn: Turn, text: str) -> bool:
    puzzle = await resolve_puzzle(turn, answer=text)
    return rules_of(puzzle).check(puzzle, text).correct


def _is_bare(text: str) -> bool:
    """Whether it has no words around it, as `took me 2-3 minutes` has."""
    return not re.search(r"[^\W\d]{2}", normalise(text).lower().removeprefix("answer"))


COMMANDS = (
    Command(
        "check",
        _check,
        Message("Check your answer"),
        [
            Option("answer", Message("Your expression, such as 1+2+3+4"), required=True, parse=str),
            PUZZLE_OPTION,
        ],
        example="1+2+3+4",
        read_text=_read_text,
        holds_answer=True,
    ),
    Command("answer", _prompt, form="check", by_link=True),
    Command("", _plain_message, read_text=whole_text("text")),
)
