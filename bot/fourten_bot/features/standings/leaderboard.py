"""/leaderboard, and the admins' commands that tidy it."""

import re
from functools import partial

from fourten.wording import listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Name, Part, Reply, Strong, lines
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.admin.settings import PLAYER_OPTION, named_player, setting
from fourten_bot.features.practice.views import page_buttons
from fourten_bot.features.standings.boards import (
    BOARDS,
    PERIODS,
    Board,
    Period,
    board_key,
    keys_in_use,
    today_in,
)
from fourten_bot.parsing.game_options import starting
from fourten_bot.records.community import community_slot, id_of, member_slot, names
from fourten_bot.store.base import Delete, Unrank

PAGE = 10
_TITLES = {"race": "Race points", "daily": "Daily points", "rating": "Ratings"}
_SPANS = {"week": "this week", "month": "this month", "all": "all time"}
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


def _read(text: str) -> tuple[Board | None, Period | None, int]:
    """A board, a period and a page counted from 1, in any order."""
    words = [_OTHER_WORDS.get(word, word) for word in re.findall(r"[^\s,-]+", text.lower())]
    pages = [word for word in words if re.fullmatch(r"[0-9]{1,6}", word)]
    if set(words) - {*BOARDS, *PERIODS, *pages, ""}:
        raise RefusalError(f"Choose {listing(PERIODS, 'or')}, and {listing(BOARDS, 'or')}.")
    board = next((each for each in BOARDS if each in words), None)
    period = next((each for each in PERIODS if each in words), None)
    return board, period, max(1, int(pages[0])) if pages else 1


async def _leaderboard(turn: Turn) -> list[Reply]:
    if turn.chat.private:
        advice = "Leaderboards belong to servers and groups: ask in one."
        return [Reply([advice], data={"standings": []})]
    chosen, span, page = _read(turn.request.text)
    board, period, store = chosen or "race", span or "week", turn.tx.store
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
    title = _TITLES[board] + ("" if board == "rating" else f", {_SPANS[period]}")
    text = lines(Strong(title), lines(*table) or "Nobody is here yet.", await _own_place(turn, key))

    show = partial(Button, command="leaderboard")
    paging = show("", argument=f"{board}-{period}-{{}}")
    buttons = [
        [show(each.title(), argument=f"{each}-{period}") for each in BOARDS if each != board]
        + [
            show(_SPANS[each].capitalize(), argument=f"{board}-{each}")
            for each in PERIODS
            if each != period and board != "rating"
        ],
        page_buttons(page, len(ranked) > PAGE, paging, first=1),
    ]
    standings = [{"player": n, "points": int(-s)} for n, (_, s) in zip(players, rows, strict=True)]
    return [
        Reply(
            text,
            private=turn.request.audience == "player",
            buttons=[row for row in buttons if row],
            replaces=turn.request.pressed,
            data={"standings": standings},
        )
    ]


async def _own_place(turn: Turn, key: str) -> list[Part]:
    store = turn.tx.store
    if (score := await store.score(key, turn.player.id)) is None:
        return []
    place, size = await store.count(key, score) + 1, await store.count(key)
    return ["\n", Name(turn.player.name), f" is number {place:,} of {size:,}, with {-score:,.0f}."]


async def _reset(turn: Turn) -> list[Reply]:
    board, period, _ = _read(turn.request.text)
    if not board:
        raise RefusalError(f"Say which board to reset: {listing(BOARDS, 'or')}.")
    today = await today_in(turn.tx, turn.chat, turn.now)
    chosen = {board_key(turn.chat, board, period, today)} if period else None
    turn.tx.write(*map(Delete, chosen or keys_in_use(turn.chat, board, today)))
    if board == "rating":
        community = await turn.community()
        turn.tx.put(community_slot(turn.chat), community.but(season=community.season + 1))
    span = f" for {_SPANS[period]}" if period and board != "rating" else ""
    return [Reply([f"{_TITLES[board]}{span} have been reset."])]


async def _remove(turn: Turn) -> list[Reply]:
    today = await today_in(turn.tx, turn.chat, turn.now)
    player = named_player(turn)
    player_id = await id_of(turn.tx, turn.chat, player)
    slot = member_slot(turn.chat, player_id)
    if not (member := await turn.tx.find(slot)):
        raise RefusalError(Name(player.name), " is on no board here.")
    turn.tx.put(slot, member.but(skill=None))
    for board in BOARDS:
        turn.tx.write(*(Unrank(key, player_id) for key in keys_in_use(turn.chat, board, today)))
    return [Reply([Name(member.name), " has been removed from every board here."])]


_BOARD = Option("board", listing(BOARDS, "or"), suggest=partial(starting, words=BOARDS))
_PERIOD = Option("period", listing(PERIODS, "or"), suggest=partial(starting, words=PERIODS))
COMMANDS = (
    Command(
        "leaderboard",
        _leaderboard,
        "Race points, daily points and ratings",
        [_PERIOD, _BOARD],
        example="month",
        in_place=True,
        installed=True,
    ),
    setting(
        "reset", _reset, "Empty a leaderboard", "race week", _BOARD._replace(required=True), _PERIOD
    ),
    setting("remove", _remove, "Take a player off the leaderboards", "@name", PLAYER_OPTION),
)
