"""What an answer earns in the open round."""

import math

from fourten import Puzzle, Verdict
from fourten_bot.chat.request import Chat
from fourten_bot.engine.feature import AnswerNote
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import hints_used
from fourten_bot.features.race.state import (
    GRACE,
    KEPT,
    RACE,
    Entry,
    Race,
    entry_slot,
    log_key,
    log_line,
    race_slot,
)
from fourten_bot.records.community import community_slot, save_member
from fourten_bot.store.base import Expire, Rank

_LATE_FOR = 60
"""Seconds for which a late answer is told so. After that the puzzle is only practice."""


async def score_answer(
    turn: Turn, scoring_chat: Chat, puzzle: Puzzle, verdict: Verdict, answer: str
) -> AnswerNote | None:
    """None unless the puzzle is that of a race's round."""
    for chat in dict.fromkeys([scoring_chat, *await turn.race_chats()]):
        race = await turn.tx.find(race_slot(chat))
        if race and race.round and race.round.puzzle == puzzle.id:
            if (await turn.tx.get(community_slot(chat))).blocks(turn.player):
                return None
            return await _enter(turn, chat, race, puzzle, verdict, answer)
    return None


async def _enter(
    turn: Turn, chat: Chat, race: Race, puzzle: Puzzle, verdict: Verdict, answer: str
) -> AnswerNote | None:
    assert race.round
    tx, round_, slot = turn.tx, race.round, entry_slot(chat, race, turn.player.id)
    at, deadline = max(turn.sent_at, round_.dealt_at), round_.deadline or math.inf
    if at >= deadline or race.phase not in ("dealt", "open"):
        late = verdict.distance is not None and at < deadline + _LATE_FOR
        return (
            AnswerNote([f"Round {round_.number} is over, so that does not score."])
            if late
            else None
        )
    if race.duellists and turn.player.id not in (each.id for each in race.duellists):
        return AnswerNote(["This round belongs to a duel, so it does not score for you."])

    held, hand, log = await tx.find(slot), await turn.hand(puzzle), log_key(chat, race)
    if not held:
        await save_member(tx, chat, turn.player)
        tx.put(slot, Entry())
        tx.write(Rank(log, log_line(turn.player.id, None), how="append"), Expire(log, KEPT))
    if verdict.distance is None:
        return AnswerNote([])
    if held and held.distance is not None and held.distance <= verdict.distance:
        return AnswerNote([f"Your earlier answer stands in round {round_.number}."])
    if hand.revealed_between(round_.dealt_at, math.inf):
        return AnswerNote([f"You have seen the solutions, so you forfeit round {round_.number}."])

    hints = hand.hints_between(round_.dealt_at, math.inf)
    tx.put(slot, Entry(distance=verdict.distance, at=at, hints=hints, answer=answer))
    tx.write(Rank(log, log_line(turn.player.id, verdict.distance), how="append"))
    if verdict.correct and (race.duellists or race.in_the_open or chat.private):
        # Even in a duel, an answer that was sent earlier may still be on its way.
        closes = math.floor(at) + 1 + GRACE if race.in_the_open and not race.duellists else at
        if closes < deadline:
            tx.put(race_slot(chat), race.closing_by(closes))
    RACE.wake(tx, chat, turn.now)
    used = f"{max(0, at - (round_.opened_at or at)):.1f} s"
    what = f"{verdict.distance} away" if verdict.distance else "solved"
    return AnswerNote([f"Round {round_.number}: {what} in {used} with {hints_used(hints)}."])
