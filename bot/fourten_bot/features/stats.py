"""/stats: a player's own figures."""

from fourten.dailies import date_of
from fourten.wording import counted
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Code, Name, Reply, lines
from fourten_bot.engine.command import Command
from fourten_bot.engine.turn import Turn
from fourten_bot.features.standings.ratings import shown, skill_in
from fourten_bot.pictures import Chart
from fourten_bot.records.community import member_slot
from fourten_bot.records.schedule import schedule_slot
from fourten_bot.records.streak import standing

_WEEKS = 4


async def _stats(turn: Turn) -> list[Reply]:
    if turn.player.anonymous:
        raise RefusalError("I cannot tell who you are while you post as the chat.")
    profile, (streak, today) = await turn.profile(), await standing(turn.tx, turn.player, turn.now)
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
    text = lines(
        Name(turn.player.name),
        f"Solved: {counted(profile.solved, 'puzzle')}, {streak.solved:,} of them daily",
        f"Streak: {current:,} (best {streak.best:,})",
        f"Hints used: {profile.hints:,}",
        f"Level: {profile.level}",
        f"Rating here: {shown(skill):,}" if skill else [],
        ["Last 14 days: ", Code(strip), " (■ no hint, □ with hints)"],
    )
    data = {
        "solved": profile.solved,
        "dailies": streak.solved,
        "hints": profile.hints,
        "streak": current,
        "best_streak": streak.best,
        "rating": skill and shown(skill),
    }
    private = turn.request.audience == "player"
    return [Reply(text, private, picture=Chart(days, current, streak.best), data=data)]


COMMANDS = (Command("stats", _stats, "Your solves, streak and rating"),)
