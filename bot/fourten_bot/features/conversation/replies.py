"""The handlers for what can be said in words and has no command of its own."""

from collections.abc import Sequence
from dataclasses import replace

from fourten import Puzzle
from fourten.message import Message
from fourten_bot.chat.reply import Button, Reply, lines
from fourten_bot.engine.command import Command
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.current import current_puzzle, resolve_puzzle
from fourten_bot.features.practice.views import about, next_button
from fourten_bot.records.questions import Question

SMALL_TALK = {
    "comment": Message("All right. I am here if you need me."),
    "thanks": Message("Glad to help."),
    "yes": Message("I have no question open, so that changes nothing."),
}


async def say(turn: Turn, intent: str = "comment") -> Sequence[Reply]:
    """Answer small talk. An exact yes to a question never comes here."""
    if intent == "yes" and (question := await turn.question()):
        return [await _asked_again(turn, question)]
    if not (puzzle := await current_puzzle(turn)):
        return [Reply([SMALL_TALK[intent]])]
    finished = (await turn.progress(puzzle)).finished
    buttons = await next_button(turn, puzzle) if finished else None
    return [about(puzzle, SMALL_TALK[intent], buttons=buttons)]


async def _asked_again(turn: Turn, question: Question) -> Reply:
    advice = Message("If you are sure, send just “yes”, or press the button.")
    commands = turn.features.commands
    if asking := commands.get(commands[question.command].asked_by):
        turn.request = replace(turn.request, puzzle=question.puzzle)
        reply, *_ = await asking.run(turn)
        return replace(reply, parts=lines(reply.parts, advice))
    yes = Button(Message("Yes"), question.command, question.puzzle, question.argument, "main")
    return Reply([advice], buttons=[[yes]], on_yes=yes)


async def _rules(turn: Turn, puzzle: Puzzle | None) -> Sequence[Reply]:
    puzzle = await resolve_puzzle(turn, puzzle)
    return [about(puzzle, puzzle.goal_wording)]


TALK, RULES = Command("talk", say), Command("rules", _rules)
