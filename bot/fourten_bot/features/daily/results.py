"""A solved daily's result. It says nothing of the puzzle, so it can be forwarded anywhere."""

from fourten import Puzzle
from fourten.message import Message
from fourten_bot.chat.reply import Button, Part, PlayLink, Reply, lines
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily import ranking
from fourten_bot.features.daily.reminders import REMIND_ME, reminder_slot
from fourten_bot.features.practice.sharing import shareable
from fourten_bot.records.streak import Result

_MOST_MARKS = 10
_MILESTONES = (3, 7, 14, 30, 50)


def result_lines(number: int, result: Result, streak: int) -> list[Part]:
    marks = "💡" * min(result.hints, _MOST_MARKS) + "🟥" * min(result.tries - 1, _MOST_MARKS)
    return lines(
        Message("fourten #{number} {marks}", number=number, marks=f"{marks}🟩"),
        Message("{result} · streak {streak}", result=ranking.described(result), streak=streak),
    )


async def result_reply(
    turn: Turn, puzzle: Puzzle, number: int, result: Result, streak: int
) -> Reply:
    share = Button(Message("Share"), "sharedaily", puzzle.id, str(number), "share")
    reminded = await turn.tx.find(reminder_slot(turn.player))
    return shareable(
        result_lines(number, result, streak),
        PlayLink("daily", "daily"),
        share,
        [] if reminded else [REMIND_ME],
    )


def milestone(streak: int) -> Message | None:
    if streak in _MILESTONES or (streak and 0 in (streak % 100, streak % 365)):
        return Message("🔥 {days:,} days in a row!", days=streak)
    return None
