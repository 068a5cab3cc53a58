"""What a correct answer to a daily earns."""

from datetime import UTC, datetime
from typing import TypedDict

from fourten import Puzzle
from fourten.dailies import coming_hands, daily, date_of, number_of
from fourten.games import GAMES, Game
from fourten.message import Message
from fourten_bot.chat.reply import Part, lines
from fourten_bot.chat.request import Chat
from fourten_bot.engine.feature import Answer, AnswerNote
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily import ranking
from fourten_bot.features.daily.jobs import TALLY
from fourten_bot.features.standings.boards import award
from fourten_bot.records.community import member_slot, save_member
from fourten_bot.records.progress import KEPT_DAYS
from fourten_bot.records.schedule import Day, schedule_slot
from fourten_bot.records.streak import Result, personal_schedule, streak_slot, streak_today

RULE = Message(
    "A daily earns 10 points, less 2 for each hint and 1 for each wrong try, and at least 1."
)
_NUMBERS_KEPT = 4
_MOST_MARKS = 10


class StreakData(TypedDict):
    streak: int


async def score_daily(turn: Turn, answer: Answer) -> AnswerNote | None:
    """None unless it is a correct answer to today's puzzle."""
    if not answer.verdict.correct:
        return None
    scoring_chat, day, number = await _todays(turn, answer.scoring_chat, answer.puzzle)
    if not number:
        return None
    if not (result := await result_of(turn, answer.puzzle)):
        seen = Message(
            "You have seen the solutions, so daily #{number} does not count.", number=number
        )
        return AnswerNote([seen])

    streak, today = await streak_today(turn.tx, turn.player, turn.now)
    streak = streak.carried(today, number).solving(number, result, scoring_chat.key if day else "")
    turn.tx.put(streak_slot(turn.player), streak)
    if day:
        await _add_to_rankings(turn, scoring_chat, day, result)
    length = streak.current(streak.last)
    return AnswerNote(share(number, result, length), StreakData(streak=length))


async def is_todays(turn: Turn, puzzle: Puzzle) -> bool:
    *_, number = await _todays(turn, await turn.scoring_chat(puzzle), puzzle)
    return bool(number)


async def result_of(turn: Turn, puzzle: Puzzle) -> Result | None:
    """As of the first solve. Help with the same numbers and target counts, under any rules."""
    hand = await turn.hand(puzzle)
    progress = hand.on(puzzle)
    if progress.solved_at is None or hand.revealed_between(0, progress.solved_at):
        return None
    misses = sum(each.misses for each in hand.puzzles.values())
    return Result(hints=hand.hints_between(0, progress.solved_at), tries=misses + 1)


def share(number: int, result: Result, streak: int) -> list[Part]:
    """Says nothing of the puzzle, so it can be pasted anywhere."""
    marks = "💡" * min(result.hints, _MOST_MARKS) + "🟥" * min(result.tries - 1, _MOST_MARKS)
    return lines(
        Message("fourten #{number} {marks}", number=number, marks=f"{marks}🟩"),
        Message("{result} · streak {streak}", result=ranking.described(result), streak=streak),
    )


async def _todays(turn: Turn, scoring_chat: Chat, puzzle: Puzzle) -> tuple[Chat, Day | None, int]:
    """The chat whose open daily this is, its day, and its number (0 if it is no daily).

    The day is None for a player's own daily, which no schedule posted.
    """
    scheduled = False
    for chat in dict.fromkeys([scoring_chat, turn.chat]):
        schedule = await turn.tx.get(schedule_slot(chat))
        if day := schedule.answerable(turn.sent_at):
            scheduled = chat == turn.chat
            if day.puzzle == puzzle.id:
                return chat, day, day.number
    number = (await personal_schedule(turn.tx, turn.player)).number_at(turn.sent_at)
    own = not scheduled and any(daily(game.name, number) == puzzle for game in GAMES)
    return scoring_chat, None, number if own else 0


async def _add_to_rankings(turn: Turn, scoring_chat: Chat, day: Day, result: Result) -> None:
    member = await save_member(turn.tx, scoring_chat, turn.player)
    ranking.add(turn.tx, scoring_chat, day, turn.player.id, result, turn.now)
    TALLY.schedule(turn.tx, scoring_chat, turn.now)
    if day.number not in member.dailies and not scoring_chat.private:
        dailies = (*member.dailies, day.number)[-_NUMBERS_KEPT:]
        turn.tx.put(member_slot(scoring_chat, turn.player.id), member.but(dailies=dailies))
        points = max(1, 10 - 2 * result.hints - (result.tries - 1))
        award(turn.tx, scoring_chat, "daily", date_of(day.number), turn.player.id, points)


def reserved_hands(game: Game, now: float) -> frozenset[str]:
    """The coming dailies: giving one up in practice would cost that day's streak."""
    return coming_hands(game.name, number_of(datetime.fromtimestamp(now, UTC).date()), KEPT_DAYS)
