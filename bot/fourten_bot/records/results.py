"""What each player did in a community's dailies and races, for its admins to export."""

from datetime import UTC, date, datetime, time

from fourten_bot.chat.request import Chat
from fourten_bot.records import keys
from fourten_bot.records.values import PuzzleId
from fourten_bot.store.transaction import DAY, Record, Slot, Transaction

KEPT_DAYS = 400


class PuzzleResult(Record):
    puzzle: PuzzleId
    solved: bool = False
    hints: int = 0
    tries: int = 0
    points: int = 0
    """Those that went on a leaderboard."""


class DayResults(Record):
    """One player's, on one date."""

    results: dict[str, PuzzleResult] = {}
    """By the daily or the round, in the order of play."""


def results_key(chat: Chat, day: date | str = "", player_id: str = "") -> str:
    return keys.of_community(chat, f"results:{day}:{player_id}" if day else "results:")


def date_and_player(key: str) -> tuple[date, str]:
    *_, day, player_id = key.split(":")
    return date.fromisoformat(day), player_id


def seconds_left(day: date, now: float) -> float:
    return datetime.combine(day, time(), UTC).timestamp() + KEPT_DAYS * DAY - now


async def save_result(
    tx: Transaction,
    chat: Chat,
    player_id: str,
    day: date,
    what: str,
    result: PuzzleResult,
    now: float,
) -> None:
    """A solve is never replaced. The player must have been saved as a member."""
    if chat.private:
        return
    slot = Slot(results_key(chat, day, player_id), DayResults, seconds_left(day, now))
    held = await tx.find_readable(slot) or DayResults()
    if not (what in held.results and held.results[what].solved):
        tx.put(slot, held.but(results={**held.results, what: result}))
