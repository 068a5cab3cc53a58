"""Doing what a message in words asks for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from fourten import Puzzle, PuzzleError, parse_puzzle
from fourten.expression import OPERATORS
from fourten.games import rules_of
from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Reply
from fourten_bot.engine.permissions import may_run
from fourten_bot.engine.turn import Turn
from fourten_bot.features.conversation.guesses import ask_for_digits
from fourten_bot.features.practice.current import current_puzzle, resolve_puzzle
from fourten_bot.features.practice.hint import give_hint
from fourten_bot.features.practice.puzzle import deal_another, post_puzzle
from fourten_bot.features.practice.reveal import confirm_giving_up
from fourten_bot.features.practice.views import about, next_button
from fourten_bot.i18n.phrases import Remark

Action: TypeAlias = Callable[[Turn, Puzzle], Awaitable[Sequence[Reply]]]

_COMMAND_OF = {"deal": "puzzle", "manual": "help"}
_SMALL_TALK = {
    "comment": Message("All right. I am here if you need me."),
    "thanks": Message("Glad to help."),
    # Giving up cannot be undone, so a stray word never confirms it.
    "yes": Message("To say yes to a question, press the button under it."),
}
_WITHOUT_A_PUZZLE = ("help", "rules")
"""With no puzzle open, these ask how to play."""


async def act_on(turn: Turn, remark: Remark) -> Sequence[Reply] | None:
    """None if the subject does not suit the intent."""
    intent, subject = remark
    try:
        named = parse_puzzle(subject) if subject else None
    except PuzzleError:
        return None if intent in _ON_A_PUZZLE else await _run(turn, intent, subject)
    if intent in _ON_A_PUZZLE:
        return await _on_a_puzzle(turn, intent, named)
    if named and intent in ("", "start", "deal", "thanks"):
        return [await post_puzzle(turn, named, own=True)]
    if intent in _SMALL_TALK:
        return None if subject else [await _small_talk(turn, _SMALL_TALK[intent])]
    return await _run(turn, intent, subject)


async def _on_a_puzzle(turn: Turn, intent: str, named: Puzzle | None) -> Sequence[Reply] | None:
    # A picture probably shows another puzzle than the open one.
    if not named and turn.request.has_picture:
        raise ask_for_digits(turn)
    if not named and not await current_puzzle(turn):
        if intent in _WITHOUT_A_PUZZLE:
            return await _run(turn, "help", "")
        raise ask_for_digits(turn)
    return await _ON_A_PUZZLE[intent](turn, await resolve_puzzle(turn, named))


async def _run(turn: Turn, intent: str, text: str) -> Sequence[Reply] | None:
    """Run the intent's command as if it had been typed, unless it cannot read the text."""
    command = turn.features.commands.get(_COMMAND_OF.get(intent, intent)) if intent else None
    if not command or (text and not (command.options or command.example)):
        return None
    if intent == "deal" and not text and (puzzle := await current_puzzle(turn)):
        return await deal_another(turn, puzzle)
    try:
        arguments = command.arguments(replace(turn.request, text=text))
        return await command.run(turn, **arguments) if await may_run(turn, command) else None
    except (RefusalError, PuzzleError):
        if not text:
            raise
    turn.tx.discard()
    return None


async def _more(turn: Turn, puzzle: Puzzle) -> Sequence[Reply]:
    if (await turn.progress(puzzle)).finished:
        return await deal_another(turn, puzzle)
    return await give_hint(turn, puzzle)


async def _next(turn: Turn, puzzle: Puzzle) -> Sequence[Reply]:
    """Before a solve it could mean a hint or a puzzle, so it is not acted on."""
    return await deal_another(turn, puzzle) if (await turn.progress(puzzle)).finished else ()


async def _help(turn: Turn, puzzle: Puzzle) -> Sequence[Reply]:
    if (await turn.progress(puzzle)).finished:
        return await _run(turn, "help", "") or ()
    return await give_hint(turn, puzzle)


async def _rules(_turn: Turn, puzzle: Puzzle) -> Sequence[Reply]:
    return [about(puzzle, puzzle.goal_wording)]


async def _fact(turn: Turn, puzzle: Puzzle, kind: str) -> Sequence[Reply]:
    """A game with no such fact has a rule that settles the question."""
    known = kind in rules_of(puzzle).hint_kinds
    return await (give_hint(turn, puzzle, kind) if known else _rules(turn, puzzle))


async def _sign(turn: Turn, puzzle: Puzzle, sign: str) -> Sequence[Reply]:
    """Whether an operator is needed: that it never is, or else which ones always are."""
    if "operators" not in rules_of(puzzle).hint_kinds:
        return await _rules(turn, puzzle)
    never = (await turn.progress(puzzle)).coach(puzzle).of_kind("never")
    return await give_hint(turn, puzzle, "never" if sign in never.fact else "always")


async def _small_talk(turn: Turn, text: Message) -> Reply:
    if not (puzzle := await current_puzzle(turn)):
        return Reply([text])
    finished = (await turn.progress(puzzle)).finished
    return about(puzzle, text, buttons=await next_button(turn, puzzle) if finished else None)


_ON_A_PUZZLE: dict[str, Action] = {
    "hint": give_hint,
    "help": _help,
    "more": _more,
    "next": _next,
    "rules": _rules,
    **{kind: partial(give_hint, kind=kind) for kind in ("close", "facts")},
    "first step": partial(give_hint, kind="start"),
    "giveup": confirm_giving_up,
    **{
        kind: partial(_fact, kind=kind)
        for kind in ("parentheses", "fraction", "count", "operators")
    },
    **{sign: partial(_sign, sign=sign) for sign in OPERATORS},
}
