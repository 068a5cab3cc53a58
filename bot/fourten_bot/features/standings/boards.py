"""A community's leaderboards. A store ranks lowest first, so scores are kept negated."""

from datetime import date, datetime
from typing import Literal, TypeAlias, get_args

from fourten.message import Message, plural
from fourten_bot.chat.reply import Name
from fourten_bot.chat.request import Chat, Player
from fourten_bot.parsing.zones import zone_of
from fourten_bot.records import keys
from fourten_bot.records.community import community_slot, names
from fourten_bot.store.base import Expire, Rank, Unrank
from fourten_bot.store.transaction import DAY, Transaction

Board: TypeAlias = Literal["race", "daily", "rating"]
Period: TypeAlias = Literal["week", "month", "all"]
BOARDS: tuple[Board, ...] = get_args(Board)
PERIODS: tuple[Period, ...] = get_args(Period)

_KEPT = {"week": 21 * DAY, "month": 45 * DAY}


def board_key(chat: Chat, board: Board, period: Period, day: date) -> str:
    """Ratings have no periods."""
    span = {"week": f"{day:%G-W%V}", "month": f"{day:%Y-%m}", "all": "all"}
    return keys.of_community(chat, f"board:{board}:{span['all' if board == 'rating' else period]}")


def keys_in_use(chat: Chat, board: Board, today: date) -> set[str]:
    """Every key of this board that may not have expired."""
    days = [date.fromordinal(today.toordinal() - back) for back in range(-2, 80)]
    return {board_key(chat, board, period, day) for period in PERIODS for day in days}


async def today_in(tx: Transaction, chat: Chat, now: float) -> date:
    return datetime.fromtimestamp(now, zone_of((await tx.get(community_slot(chat))).zone)).date()


def award(
    tx: Transaction, chat: Chat, board: Board, day: date, player_id: str, points: int
) -> None:
    for period in PERIODS:
        key = board_key(chat, board, period, day)
        tx.write(Rank(key, player_id, -points, "add"))
        if period in _KEPT:
            tx.write(Expire(key, _KEPT[period]))


async def remove_from_boards(tx: Transaction, chat: Chat, player_id: str, now: float) -> None:
    today = await today_in(tx, chat, now)
    tx.write(*(Unrank(key, player_id) for b in BOARDS for key in keys_in_use(chat, b, today)))


async def erase_scores(tx: Transaction, chat: Chat, player: Player, now: float) -> None:
    await remove_from_boards(tx, chat, player.id, now)


async def champion_line(tx: Transaction, chat: Chat, before: date, today: date) -> Message | None:
    """If a week has ended between the two dates, who won it: by race points, or else by dailies."""
    for board in ("race", "daily"):
        key = board_key(chat, board, "week", before)
        if key != board_key(chat, board, "week", today) and (top := await tx.store.ranked(key, 1)):
            [(player_id, score)] = top
            [name] = await names(tx, chat, [player_id])
            others = await tx.store.count(key, score + 0.5) - 1
            return _champion(Name(name), _points(board, round(-score)), others)
    return None


def _points(board: Board, points: int) -> Message:
    if board == "race":
        return Message("{points:,} race points", points=points)
    return Message("{points:,} daily points", points=points)


def _champion(player: Name, points: Message, others: int) -> Message:
    if not others:
        return Message("🏆 Champion of the week: {player} ({points})", player=player, points=points)
    return plural(
        "🏆 Champion of the week: {player} ({points}, level with {count:,} other)",
        "🏆 Champion of the week: {player} ({points}, level with {count:,} others)",
        others,
        player=player,
        points=points,
    )
