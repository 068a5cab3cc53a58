"""Giving up."""

from dataclasses import replace

from fourten import Puzzle
from fourten.games import rules_of
from fourten.wording import counted
from fourten_bot.chat.reply import Button, Code, Part, Reply, lines
from fourten_bot.engine.command import Command
from fourten_bot.engine.permissions import next_button
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.current import resolve_puzzle
from fourten_bot.features.practice.hint import PUZZLE_OPTION
from fourten_bot.features.practice.views import about, private_button_reply, worked

_MOST_LISTED = 25


def solutions(puzzle: Puzzle, first: str | None = None) -> list[Part]:
    """One solution with its working, then one for each other idea."""
    rules = rules_of(puzzle)
    ideas = rules.ideas(puzzle)
    first = first or ideas[0]
    shown = rules.idea_of(puzzle, first)
    others = [each for each in ideas if rules.idea_of(puzzle, each) != shown]
    total = max(len(others), rules.idea_count(puzzle) - 1)
    rest = f"{counted(total, 'other idea')}:" if others else "That is the only idea."
    unlisted = total - _MOST_LISTED
    return lines(
        [Code(first), ", step by step:"],
        worked(puzzle, first),
        rest,
        *map(Code, others[:_MOST_LISTED]),
        f"and {unlisted} more." if unlisted > 0 else [],
    )


async def _reveal(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn, turn.request.text)
    rules = rules_of(puzzle)
    if why := rules.why_unsolvable(puzzle):
        return [about(puzzle, why, buttons=[])]
    if turn.reply_is_public:
        return [
            private_button_reply(puzzle, Button("Give up", "giveup", puzzle.id, style="danger"))
        ]
    progress = await turn.progress(puzzle)
    if progress.solved_at is None and progress.revealed_at is None:
        profile = (await turn.profile()).seeing(puzzle)
        turn.save_profile(profile.after_revealing(rules.level(puzzle) or "easy"))
    first = progress.revealed_at or turn.now
    await turn.save_progress(puzzle, progress.but(revealed_at=first, shown_at=turn.now))
    listed = solutions(puzzle, progress.coach(puzzle).ladder.solution)
    reply = about(puzzle, listed, buttons=await next_button(turn, puzzle))
    return [replace(reply, replaces=turn.request.pressed)]


async def _confirm(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn)
    solved = (await turn.progress(puzzle)).solved_at is not None
    question = (
        "Show every idea? Your solve still counts."
        if solved
        else "Give up and see the solutions? This puzzle will then never count as solved."
    )
    buttons = [
        Button("Yes, reveal", "reveal", puzzle.id, style="danger"),
        Button("Keep trying", "keep", puzzle.id),
    ]
    return [about(puzzle, question, buttons=buttons)]


async def _keep_trying(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn)
    return [replace(about(puzzle, puzzle.goal), replaces=True)]


COMMANDS = (
    Command("reveal", _reveal, "Give up and see the solutions", [PUZZLE_OPTION]),
    Command("giveup", _confirm, by_link=True),
    Command("keep", _keep_trying),
)
