"""/export: a community's results as a CSV file, for its admins."""

import csv
import io
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from functools import partial

from fourten.games import puzzle_from_id
from fourten.message import Message, plural
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import NO_NAME, Button, Document, Reply, lines
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.audit import audit_admin
from fourten_bot.engine.command import Command
from fourten_bot.engine.feature import Feature, PresenceChange
from fourten_bot.engine.turn import Turn
from fourten_bot.features.standings.boards import today_in
from fourten_bot.features.standings.leaderboard import PERIOD_OPTION, read_text
from fourten_bot.features.standings.periods import NAMES, Span, covers
from fourten_bot.records import keys
from fourten_bot.records.community import names
from fourten_bot.records.results import (
    KEPT_DAYS,
    DayResults,
    date_and_player,
    results_key,
    seconds_left,
)
from fourten_bot.store.base import Delete, Expire, Store
from fourten_bot.store.transaction import Slot, Transaction

_COLUMNS = ("player", "date", "puzzle", "solved", "hints", "tries", "points")
_MOST_ROWS, _BATCH = 50_000, 200
"""That many make about 3 MB, which every platform takes."""

Row = tuple[str, str, str, str, int, int, int]


async def _export(turn: Turn, period: Span = "all") -> list[Reply]:
    chat = turn.request.via or turn.chat
    if chat.private:
        raise RefusalError(Message("Results belong to servers and groups: ask in one."))
    if turn.reply_is_public:
        advice = Message("Press the button, and I will send you the file in private.")
        button = Button(Message("Get the results"), "export", "", "" if period == "all" else period)
        return [Reply([advice], buttons=[[button]])]
    rows: list[Row] = []
    today, found = await today_in(turn.tx, chat, turn.now), await _result_keys(turn.tx.store, chat)
    days = {day for day, _ in map(date_and_player, found)}
    days = {day for day in days if covers(chat, period, today, day)}
    wanted = [key for key in reversed(found) if date_and_player(key)[0] in days]
    async for row in _rows(turn.tx.store, chat, wanted):
        if cut_short := len(rows) == _MOST_ROWS:
            break
        rows.append(row)
    if not rows and found:
        raise RefusalError(Message("There are no results for {period}.", period=NAMES[period]))
    if not rows:
        raise RefusalError(Message("There are no results yet. They come from dailies and races."))
    await audit_admin(turn, chat)
    count = plural(
        "{count:,} result of dailies and races.",
        "{count:,} results of dailies and races.",
        len(rows),
    )
    text = lines(count, Message("Older ones did not fit.") if cut_short else None)
    name = f"fourten-results-{datetime.fromtimestamp(turn.now, UTC):%Y-%m-%d}.csv"
    return [Reply(text, document=Document(name, _as_csv(rows[::-1])))]


async def _result_keys(store: Store, chat: Chat) -> list[str]:
    found = await store.keys_of(keys.of_community(chat))
    return [key for key in found if key.startswith(results_key(chat))]


async def _rows(store: Store, chat: Chat, found: list[str]) -> AsyncIterator[Row]:
    for at in range(0, len(found), _BATCH):
        # Apart from the request's transaction, which a player's next solve would restart.
        reader, batch = Transaction(store), found[at : at + _BATCH]
        owners = list(map(date_and_player, batch))
        held = await reader.find_all([Slot(key, DayResults, None) for key in batch])
        players = await names(reader, chat, [player_id for _, player_id in owners])
        for (day, _), name, record in zip(owners, players, held, strict=True):
            for each in reversed(record.results.values()) if record else ():
                puzzle, solved = puzzle_from_id(each.puzzle).text, "yes" if each.solved else "no"
                yield _as_text(name), str(day), puzzle, solved, each.hints, each.tries, each.points


def _as_text(name: str) -> str:
    """A spreadsheet takes `=1+1` for a formula and `007` for a number, unless marked so."""
    name = " ".join(name.split()) or str(NO_NAME)
    return name if name[0].isalpha() else f"'{name}"


def _as_csv(rows: list[Row]) -> bytes:
    """Names are quoted for a spreadsheet that splits at semicolons. Excel needs the mark."""
    file = io.StringIO()
    csv.writer(file).writerow(_COLUMNS)
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig", "replace")


async def _erase(tx: Transaction, chat: Chat, player: Player, now: float) -> None:
    """By date, since the community's list of keys may be far longer."""
    if not chat.private:
        today = datetime.fromtimestamp(now, UTC).date()
        days = (today - timedelta(back) for back in range(-2, KEPT_DAYS + 1))
        tx.write(*(Delete(results_key(chat, day, player.id)) for day in days))


async def _keep_on_return(change: PresenceChange) -> None:
    """The bot's removal had set them all to expire in a month."""
    if change.kind == "joined":
        for key in await _result_keys(change.tx.store, change.chat):
            change.tx.write(Expire(key, seconds_left(date_and_player(key)[0], change.now)))


FEATURE = Feature(
    commands=[
        Command(
            "export",
            _export,
            Message("Get the results here as a spreadsheet"),
            [PERIOD_OPTION],
            read_text=partial(read_text, usable=["period"]),
            useful_in="group",
            admin=True,
            installed=True,
            by_link=True,
        )
    ],
    erase=_erase,
    on_presence=_keep_on_return,
)
