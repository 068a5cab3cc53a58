"""Fixing a round's places, and the race's result."""

from fourten.scoring import Finish
from fourten_bot.chat.request import Chat
from fourten_bot.features.race.state import (
    IDLE_ROUNDS,
    Entry,
    Placing,
    Race,
    Scores,
    Standing,
    entry_slot,
    log_key,
    log_line,
    scores_slot,
)
from fourten_bot.features.standings.boards import award, today_in
from fourten_bot.features.standings.ratings import rate
from fourten_bot.store.base import Delete
from fourten_bot.store.transaction import Transaction

_ALL = 1_000_000


async def entries(tx: Transaction, chat: Chat, race: Race) -> tuple[list[str], dict[str, Entry]]:
    """All who answered, and the answers that count: nearest, earliest, first committed."""
    assert race.round
    order = dict(await tx.store.ranked(log_key(chat, race), _ALL))
    players = list(dict.fromkeys(line.partition(":")[0] for line in order))
    found = await tx.find_all([entry_slot(chat, race, each) for each in players])
    deadline = race.round.deadline
    counted = [
        (entry.distance, entry.at, order.get(log_line(each, entry.distance), _ALL), each, entry)
        for each, entry in zip(players, found, strict=True)
        # The deadline may have been brought forward since by an answer that was sent earlier.
        if entry and entry.distance is not None and (deadline is None or entry.at <= deadline)
    ]
    present = [each for each, entry in zip(players, found, strict=True) if entry]
    return present, {each: entry for *_, each, entry in sorted(counted, key=lambda row: row[:3])}


def placings(race: Race, finished: dict[str, Entry]) -> tuple[Placing, ...]:
    assert race.round
    start, seconds = race.round.opened_at or race.round.dealt_at, race.plan.seconds
    counted = list(finished.items())[:1] if race.duellists else list(finished.items())
    finishes = [
        Finish(entry.distance or 0, min(max((entry.at - start) / seconds, 0), 1), entry.hints)
        for _, entry in counted
    ]
    points = race.plan.chosen_game.scoring.points(finishes)
    return tuple(
        Placing(player=each, entry=entry, points=earned)
        for (each, entry), earned in zip(counted, points, strict=True)
    )


async def score_round(tx: Transaction, chat: Chat, race: Race, now: float) -> Race:
    """Call on a closed round, which no answer can change any more."""
    players, finished = await entries(tx, chat, race)
    placed, table = placings(race, finished), await tx.get(scores_slot(chat))
    # A duellist who has accepted is playing, even if the other is always quicker.
    playing = [*players, *(each.id for each in race.duellists if each.id)]
    standings = {**dict.fromkeys(playing, Standing()), **table.standings}
    for at, placing in enumerate(placed):
        old = standings[placing.player]
        won = at == 0 and placing.points > 0
        standings[placing.player] = old.but(points=old.points + placing.points, wins=old.wins + won)
    # A lone player's points wait until someone else has answered too.
    if len(standings) > 1:
        today = await today_in(tx, chat, now)
        for each, standing in standings.items():
            if standing.points > standing.credited:
                award(tx, chat, "race", today, each, standing.points - standing.credited)
        standings = {each: old.but(credited=old.points) for each, old in standings.items()}
    tx.put(scores_slot(chat), table.but(standings=standings, last_round=placed))
    tx.write(Delete(log_key(chat, race)), *(Delete(entry_slot(chat, race, p).key) for p in players))
    played = any(each.points for each in placed) if race.duellists else players
    return race.but(phase="scored", idle=0 if played else race.idle + 1)


def is_over(race: Race, table: Scores) -> bool:
    if race.ending or race.idle >= IDLE_ROUNDS:
        return True
    if race.duellists:
        return any(2 * each.wins > race.plan.rounds for each in table.standings.values())
    return race.round is not None and race.round.number >= race.plan.rounds


async def conclude(tx: Transaction, chat: Chat, race: Race, now: float) -> Race:
    table = await tx.get(scores_slot(chat))
    scores = table.in_order(duel=bool(race.duellists))
    if len(scores) > 1 and any(scores.values()) and not race.unrated:
        rated = await rate(tx, chat, race.id, await today_in(tx, chat, now), scores)
        tx.put(scores_slot(chat), table.but(rated=rated))
    idle = "idle" if race.idle >= IDLE_ROUNDS else ""
    return race.but(phase="ending", ending=race.ending or idle)
