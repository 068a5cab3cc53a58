"""What an answer earns in the open round."""

import math

from fourten import Puzzle
from fourten.games import puzzle_from_id
from fourten.message import Message
from fourten_bot.chat.request import Chat
from fourten_bot.engine.feature import Answer, AnswerNote
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import hints_used
from fourten_bot.features.race.state import (
    GRACE,
    KEPT,
    RACE,
    Entry,
    Race,
    entry_slot,
    followers_key,
    log_key,
    log_line,
    race_slot,
)
from fourten_bot.records.community import community_slot, save_member
from fourten_bot.store.base import Expire, Rank

_LATE_FOR = 60
"""Seconds for which a late answer is told so. After that the puzzle is only practice."""


async def _race_chats(turn: Turn) -> list[Chat]:
    """This chat and, in private, the group whose race the player has joined."""
    if turn.chat.private and (following := (await turn.profile()).following):
        group = Chat.from_key(following)
        if await turn.tx.store.score(followers_key(group), turn.player.id) is not None:
            return [turn.chat, group]
    return [turn.chat]


async def open_round(turn: Turn) -> Puzzle | None:
    for chat in await _race_chats(turn):
        race = await turn.tx.find(race_slot(chat))
        if race and race.round and race.phase in ("dealt", "open"):
            return puzzle_from_id(race.round.puzzle)
    return None


async def is_round(turn: Turn, puzzle: Puzzle) -> bool:
    for chat in dict.fromkeys([await turn.scoring_chat(puzzle), *await _race_chats(turn)]):
        race = await turn.tx.find(race_slot(chat))
        round_ = race.round if race and race.phase in ("dealt", "open") else None
        if round_ and puzzle_from_id(round_.puzzle).hand == puzzle.hand:
            return True
    return False


async def score_answer(turn: Turn, answer: Answer) -> AnswerNote | None:
    """None unless the puzzle is that of a race's round."""
    for chat in dict.fromkeys([answer.scoring_chat, *await _race_chats(turn)]):
        race = await turn.tx.find(race_slot(chat))
        if race and race.round and race.round.puzzle == answer.puzzle.id:
            if (await turn.tx.get(community_slot(chat))).blocks(turn.player):
                return None
            parts = await _enter(turn, chat, race, answer)
            return None if parts is None else AnswerNote(parts, shown_to_group=True)
    return None


async def _enter(turn: Turn, chat: Chat, race: Race, answer: Answer) -> list[Message] | None:
    assert race.round
    tx, round_, slot = turn.tx, race.round, entry_slot(chat, race, turn.player.id)
    verdict, number = answer.verdict, round_.number
    at, deadline = max(turn.sent_at, round_.dealt_at), round_.deadline or math.inf
    if at >= deadline or race.phase not in ("dealt", "open"):
        if verdict.distance is None or at >= deadline + _LATE_FOR:
            return None
        return [Message("Round {number} is over, so that does not score.", number=number)]
    if race.duellists and turn.player.id not in (each.id for each in race.duellists):
        return [Message("This round belongs to a duel, so it does not score for you.")]

    held, hand, log = await tx.find(slot), await turn.hand(answer.puzzle), log_key(chat, race)
    if not held:
        await save_member(tx, chat, turn.player)
        tx.put(slot, Entry())
        tx.write(Rank(log, log_line(turn.player.id, None), how="append"), Expire(log, KEPT))
    if verdict.distance is None:
        return []
    if held and held.distance is not None and held.distance <= verdict.distance:
        return [Message("Your earlier answer stands in round {number}.", number=number)]
    if hand.revealed_between(round_.dealt_at, math.inf):
        return [
            Message("You have seen the solutions, so you forfeit round {number}.", number=number)
        ]

    hints = hand.hints_between(round_.dealt_at, math.inf)
    tx.put(slot, Entry(distance=verdict.distance, at=at, hints=hints, answer=answer.text))
    tx.write(Rank(log, log_line(turn.player.id, verdict.distance), how="append"))
    if verdict.correct and (race.duellists or race.in_the_open or chat.private):
        # Even in a duel, an answer that was sent earlier may still be on its way.
        closes = math.floor(at) + 1 + GRACE if race.in_the_open and not race.duellists else at
        if closes < deadline:
            tx.put(race_slot(chat), race.closing_by(closes))
    RACE.schedule(tx, chat, turn.now)
    return [_entered(number, verdict.distance, max(0, at - (round_.opened_at or at)), hints)]


def _entered(number: int, distance: int, seconds: float, hints: int) -> Message:
    values = {"number": number, "seconds": seconds, "hints": hints_used(hints)}
    if not distance:
        return Message("Round {number}: solved in {seconds:.1f} s with {hints}.", **values)
    return Message(
        "Round {number}: {distance} away in {seconds:.1f} s with {hints}.",
        distance=distance,
        **values,
    )
