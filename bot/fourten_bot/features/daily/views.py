"""What a daily's post says."""

from fourten.dailies import date_of
from fourten.games import puzzle_from_id
from fourten_bot.chat.reply import (
    Button,
    HowToAnswer,
    Name,
    Part,
    Reply,
    Role,
    Strong,
    joined,
    lines,
)
from fourten_bot.chat.request import Chat
from fourten_bot.features.daily import ranking
from fourten_bot.features.practice.dealing import prepared
from fourten_bot.features.practice.views import card, play_buttons, statement
from fourten_bot.features.standings.boards import champion_line
from fourten_bot.records.schedule import Day, Schedule
from fourten_bot.store.transaction import Transaction

LISTED = 10
_RECAPPED = 8


def title(number: int) -> list[Part]:
    day = date_of(number)
    return [Strong(f"Daily #{number}"), f" · {day:%A} {day.day} {day:%B %Y}"]


async def daily_post(
    tx: Transaction, chat: Chat, schedule: Schedule, day: Day
) -> tuple[Reply, int]:
    """The post, and how many solvers it counts."""
    puzzle, previous = await prepared(puzzle_from_id(day.puzzle)), schedule.previous
    count = await ranking.count(tx, chat, day.number)
    best = await ranking.page(tx, chat, day.number, LISTED) if count else []
    more = [Button("My result", "result", day.puzzle, str(day.number))]
    if count > LISTED:
        more.append(Button("All solvers", "solvers", day.puzzle, f"{day.number}-0"))
    if previous:
        more.append(Button(f"Solutions to #{previous.number}", "giveup", previous.puzzle))
    ping: list[Part] = [" ", Role(schedule.role, ping=True)] if schedule.role else []
    text = lines(
        [*title(day.number), *ping],
        statement(puzzle),
        HowToAnswer(),
        ["\n", *await _recap(tx, chat, previous, day)] if previous else [],
        f"\nSolved by {count:,} so far:" if count else "\nNobody has solved it yet.",
        *(solver.parts for solver in best),
    )
    buttons = [play_buttons(puzzle), more]
    data = {"daily": day.number}
    return Reply(text, False, buttons, puzzle, card(puzzle), data=data), count


async def _recap(tx: Transaction, chat: Chat, previous: Day, day: Day) -> list[Part]:
    number = previous.number
    recap: list[Part] = [f"Nobody solved #{number}."]
    if count := await ranking.count(tx, chat, number):
        unaided = await ranking.count(tx, chat, number, unaided=True)
        best = await ranking.page(tx, chat, number, _RECAPPED)
        named = joined([[Name(each.name), "" if each.result.hints else " ★"] for each in best])
        others = f" and {count - len(best):,} more" if count > len(best) else ""
        recap = [
            f"#{number} was solved by {count:,}, {unaided:,} with no hint (★): ",
            *named,
            others,
        ]
    return lines(recap, await champion_line(tx, chat, date_of(number), date_of(day.number)))
