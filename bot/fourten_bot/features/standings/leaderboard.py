"""/leaderboard, and the admins' commands that tidy it."""

import re
from functools import partial
from typing import TypedDict

from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Name, Part, Reply, Strong, lines
from fourten_bot.chat.request import Player
from fourten_bot.engine.command import (
    PLAYER_EXAMPLE,
    PLAYER_OPTION,
    Arguments,
    Command,
    Option,
    required_player,
    setting,
)
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import page_buttons
from fourten_bot.features.standings.boards import (
    BOARDS,
    PERIODS,
    Board,
    Period,
    board_key,
    keys_in_use,
    remove_from_boards,
    today_in,
)
from fourten_bot.parsing.game_options import starting
from fourten_bot.records.community import community_slot, id_of, member_slot, names
from fourten_bot.store.base import Delete

PAGE = 10
_TITLES = {
    "race": Message("Race points"),
    "daily": Message("Daily points"),
    "rating": Message("Ratings"),
}
_SPANS = {"week": Message("this week"), "month": Message("this month"), "all": Message("all time")}
_LABELS = {
    "race": Message("Race"),
    "daily": Message("Daily"),
    "rating": Message("Rating"),
    "week": Message("This week"),
    "month": Message("This month"),
    "all": Message("All time"),
}
_OTHER_WORDS = {
    "races": "race",
    "points": "race",
    "dailies": "daily",
    "ratings": "rating",
    "weekly": "week",
    "monthly": "month",
    "alltime": "all",
    "time": "",
    "this": "",
    "page": "",
}


class Row(TypedDict):
    player: str
    points: int


class LeaderboardData(TypedDict):
    standings: list[Row]


def _read_text(text: str) -> Arguments:
    """A board, a period and a page counted from 1, in any order."""
    words = [_OTHER_WORDS.get(word, word) for word in re.findall(r"[^\s,-]+", text.lower())]
    pages = [word for word in words if re.fullmatch(r"[0-9]{1,6}", word)]
    if set(words) - {*BOARDS, *PERIODS, *pages, ""}:
        raise RefusalError(Message("Choose week, month or all, and race, daily or rating."))
    board = next((each for each in BOARDS if each in words), None)
    period = next((each for each in PERIODS if each in words), None)
    return {"board": board, "period": period, "page": max(1, int(pages[0])) if pages else None}


async def _leaderboard(
    turn: Turn, board: Board = "race", period: Period = "week", page: int = 1
) -> list[Reply]:
    if turn.chat.private:
        advice = Message("Leaderboards belong to servers and groups: ask in one.")
        return [Reply([advice], data=LeaderboardData(standings=[]))]
    store = turn.tx.store
    key = board_key(turn.chat, board, period, await today_in(turn.tx, turn.chat, turn.now))
    start = (page - 1) * PAGE
    ranked = await store.ranked(key, PAGE + 1, start=start)
    rows = ranked[:PAGE]
    players = await names(turn.tx, turn.chat, [player_id for player_id, _ in rows])

    # Equal scores share a place, even across pages.
    places = {rows[0][1]: await store.count(key, rows[0][1]) + 1} if rows else {}
    table: list[list[Part]] = [
        [f"{places.setdefault(score, at)}) ", Name(name), f" · {-score:,.0f}"]
        for at, (name, (_, score)) in enumerate(zip(players, rows, strict=True), start + 1)
    ]
    title = _TITLES[board]
    if board != "rating":
        title = Message("{board}, {period}", board=title, period=_SPANS[period])
    text = lines(
        Strong(title), lines(*table) or Message("Nobody is here yet."), await _own_place(turn, key)
    )

    show = partial(Button, command="leaderboard")
    paging = show("", argument=f"{board}-{period}-{{}}")
    buttons = [
        [show(_LABELS[each], argument=f"{each}-{period}") for each in BOARDS if each != board]
        + [
            show(_LABELS[each], argument=f"{board}-{each}")
            for each in PERIODS
            if each != period and board != "rating"
        ],
        page_buttons(page, len(ranked) > PAGE, paging, first=1),
    ]
    standings = [Row(player=n, points=int(-s)) for n, (_, s) in zip(players, rows, strict=True)]
    return [
        Reply(
            text,
            private=turn.request.audience == "player",
            buttons=[row for row in buttons if row],
            replaces=turn.request.pressed,
            data=LeaderboardData(standings=standings),
        )
    ]


async def _own_place(turn: Turn, key: str) -> list[Part]:
    store = turn.tx.store
    if (score := await store.score(key, turn.player.id)) is None:
        return []
    place, size = await store.count(key, score) + 1, await store.count(key)
    text = Message(
        "{player} is number {place:,} of {size:,}, with {points:,}.",
        player=Name(turn.player.name),
        place=place,
        size=size,
        points=round(-score),
    )
    return ["\n", text]


def _read_reset(text: str) -> Arguments:
    return {**_read_text(text), "page": None}


async def _reset(
    turn: Turn, board: Board | None = None, period: Period | None = None
) -> list[Reply]:
    if not board:
        raise RefusalError(Message("Say which board to reset: race, daily or rating."))
    today = await today_in(turn.tx, turn.chat, turn.now)
    chosen = {board_key(turn.chat, board, period, today)} if period else None
    turn.tx.write(*map(Delete, chosen or keys_in_use(turn.chat, board, today)))
    done = Message("{board} have been reset.", board=_TITLES[board])
    if board == "rating":
        community = await turn.community()
        turn.tx.put(community_slot(turn.chat), community.but(season=community.season + 1))
    elif period:
        done = Message(
            "{board} for {period} have been reset.", board=_TITLES[board], period=_SPANS[period]
        )
    return [Reply([done])]


async def _remove(turn: Turn, player: Player | None) -> list[Reply]:
    player = required_player(player)
    player_id = await id_of(turn.tx, turn.chat, player)
    slot = member_slot(turn.chat, player_id)
    if not (member := await turn.tx.find(slot)):
        raise RefusalError(Message("{player} is on no board here.", player=Name(player.name)))
    turn.tx.put(slot, member.but(skill=None))
    await remove_from_boards(turn.tx, turn.chat, player_id, turn.now)
    done = Message("{player} has been removed from every board here.", player=Name(member.name))
    return [Reply([done])]


_BOARD = Option("board", Message("race, daily or rating"), suggest=partial(starting, words=BOARDS))
_PERIOD = Option("period", Message("week, month or all"), suggest=partial(starting, words=PERIODS))
COMMANDS = (
    Command(
        "leaderboard",
        _leaderboard,
        Message("Race points, daily points and ratings"),
        [_PERIOD, _BOARD],
        example=Message("month"),
        read_text=_read_text,
        useful_in="group",
        in_place=True,
        installed=True,
    ),
    setting(
        "reset",
        _reset,
        Message("Empty a leaderboard"),
        Message("race week"),
        [_BOARD._replace(required=True), _PERIOD],
        _read_reset,
    ),
    setting(
        "remove",
        _remove,
        Message("Take a player off the leaderboards"),
        PLAYER_EXAMPLE,
        [PLAYER_OPTION],
    ),
)
