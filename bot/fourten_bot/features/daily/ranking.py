"""Who solved a chat's daily: fewest hints first, then fewest tries. Speed only breaks ties."""

from typing import NamedTuple

from fourten.wording import counted
from fourten_bot.chat.reply import Name, Part
from fourten_bot.chat.request import Chat
from fourten_bot.features.practice.views import hints_used
from fourten_bot.records.community import names
from fourten_bot.records.schedule import Day, solvers_key
from fourten_bot.records.streak import Result
from fourten_bot.store.base import Expire, Rank
from fourten_bot.store.transaction import DAY, Transaction

KEPT_DAYS = 14
# A score's digits are hints, tries, and milliseconds into the day.
_TRY, _HINT = 10**9, 10**12


class Solver(NamedTuple):
    name: str
    result: Result

    @property
    def parts(self) -> list[Part]:
        return [Name(self.name), f" · {described(self.result)}"]


def described(result: Result) -> str:
    return f"{hints_used(result.hints)} · {counted(result.tries, 'try', 'tries')}"


def add(tx: Transaction, chat: Chat, day: Day, player_id: str, result: Result, now: float) -> None:
    elapsed = min(max(int((now - day.opened_at) * 1000), 0), _TRY - 1)
    score = result.hints * _HINT + min(result.tries, 999) * _TRY + elapsed
    key = solvers_key(chat, day.number)
    tx.write(Rank(key, player_id, score, "lower"), Expire(key, KEPT_DAYS * DAY))


async def page(
    tx: Transaction, chat: Chat, number: int, count: int, start: int = 0
) -> list[Solver]:
    rows = await tx.store.ranked(solvers_key(chat, number), count, start=start)
    return [
        Solver(name, Result(hints=int(score // _HINT), tries=int(score % _HINT // _TRY)))
        for name, (_, score) in zip(
            await names(tx, chat, [row[0] for row in rows]), rows, strict=True
        )
    ]


async def count(tx: Transaction, chat: Chat, number: int, *, unaided: bool = False) -> int:
    key = solvers_key(chat, number)
    return await (tx.store.count(key, _HINT) if unaided else tx.store.count(key))
