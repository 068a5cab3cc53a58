"""/stats: a player's own figures."""

from typing import TypedDict

from fourten.dailies import date_of
from fourten.levels import LEVEL_NAMES
from fourten.message import Message, plural
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Code, Name, Reply, lines
from fourten_bot.engine.command import Command
from fourten_bot.engine.feature import Feature
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import ANONYMOUS
from fourten_bot.features.standings.ratings import shown_rating, skill_in
from fourten_bot.pictures import Chart
from fourten_bot.records.community import member_slot
from fourten_bot.records.schedule import schedule_slot
from fourten_bot.records.streak import streak_today

_WEEKS = 4


class StatsData(TypedDict):
    solved: int
    dailies: int
    hints: int
    streak: int
    best_streak: int
    rating: int | None


async def _stats(turn: Turn) -> list[Reply]:
    if turn.player.anonymous:
        raise RefusalError(ANONYMOUS)
    profile, (streak, today) = (
        await turn.profile(),
        await streak_today(turn.tx, turn.player, turn.now),
    )
    if day := (await turn.tx.get(schedule_slot(turn.chat))).open_day:
        today = min(today, day.number)  # a date that is still open here has not been missed
    current, last = streak.current(today), max(today, streak.last)
    member = await turn.tx.get(member_slot(turn.chat, turn.player.id))
    skill = skill_in(member, (await turn.community()).season)

    first = last - date_of(last).weekday() - 7 * (_WEEKS - 1)
    days = tuple(
        result.hints if (result := streak.results.get(number)) else None
        for number in range(first, last + 1)
    )
    strip = "".join("·" if hints is None else "■" if hints == 0 else "□" for hints in days[-14:])
    rating = shown_rating(skill) if skill else None
    text = lines(
        Name(turn.player.name),
        plural(
            "Solved: {count:,} puzzle, {dailies:,} of them daily",
            "Solved: {count:,} puzzles, {dailies:,} of them daily",
            profile.solved,
            dailies=streak.solved,
        ),
        Message("Streak: {current:,} (best {best:,})", current=current, best=streak.best),
        Message("Hints used: {number:,}", number=profile.hints),
        Message("Level: {level}", level=LEVEL_NAMES[profile.level]),
        Message("Rating here: {rating:,}", rating=rating) if skill else None,
        Message("Last 14 days: {days} (■ no hint, □ with hints)", days=Code(strip)),
    )
    data = StatsData(
        solved=profile.solved,
        dailies=streak.solved,
        hints=profile.hints,
        streak=current,
        best_streak=streak.best,
        rating=rating,
    )
    private = turn.request.audience == "player"
    return [Reply(text, private, picture=Chart(days, current, streak.best), data=data)]


FEATURE = Feature(commands=[Command("stats", _stats, Message("Your solves, streak and rating"))])
