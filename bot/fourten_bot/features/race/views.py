"""What a race says: the round with its live scoreboard, the round's result, and the podium."""

import math
from collections.abc import Sequence
from datetime import datetime

from fourten.games import puzzle_from_id, rules_of
from fourten.wording import counted
from fourten_bot.chat.reply import (
    Button,
    Code,
    HowToAnswer,
    Moment,
    Name,
    Part,
    Reply,
    Strong,
    joined,
    lines,
)
from fourten_bot.chat.request import Chat
from fourten_bot.features.practice.dealing import prepared
from fourten_bot.features.practice.views import card, duration, hints_used, play_buttons, statement
from fourten_bot.features.race.options import as_argument
from fourten_bot.features.race.scoring import entries
from fourten_bot.features.race.state import Entry, Race, race_slot, scores_slot
from fourten_bot.features.standings.ratings import GAMES_A_DAY
from fourten_bot.parsing.zones import zone_of
from fourten_bot.pictures import Podium
from fourten_bot.records.community import community_slot, names
from fourten_bot.store.transaction import Transaction

_LISTED = 8
_SOLUTIONS = 4


def heading(race: Race) -> Strong:
    assert race.round
    number, rounds = race.round.number, race.plan.rounds
    return Strong(f"Duel, round {number}" if race.duellists else f"Round {number} of {rounds}")


def join_button(race: Race) -> list[Button]:
    return [Button("Play in private", "join")] if race.relayed else []


async def scoreboard(
    tx: Transaction, chat: Chat, race: Race, finished: dict[str, Entry], now: float
) -> Reply:
    assert race.round
    puzzle = await prepared(puzzle_from_id(race.round.puzzle))
    how: Part = "Reply to this message with your answer." if race.in_the_open else HowToAnswer()
    solvers = [[Name(name)] for name in await names(tx, chat, list(finished)[:_LISTED])]
    text = lines(
        heading(race),
        statement(puzzle),
        how,
        await deadline_line(tx, chat, race, now),
        ["In so far: ", *joined(solvers), _more(len(finished))] if finished else [],
        await _standings(tx, chat, race, 5),
    )
    buttons = [row for row in (play_buttons(puzzle), join_button(race)) if row]
    return Reply(text, False, buttons, puzzle, card(puzzle), data={"round": race.round.number})


async def open_scoreboard(tx: Transaction, chat: Chat, now: float) -> Reply | None:
    """For someone who comes in while a round is open."""
    race = await tx.find(race_slot(chat))
    if not race or race.phase != "open":
        return None
    _, finished = await entries(tx, chat, race)
    return await scoreboard(tx, chat, race, finished, now)


async def deadline_line(tx: Transaction, chat: Chat, race: Race, now: float) -> list[Part]:
    assert race.round
    deadline = race.round.deadline or math.ceil(now + race.plan.seconds)
    local = datetime.fromtimestamp(deadline, zone_of((await tx.get(community_slot(chat))).zone))
    left = duration(min(deadline - now, race.plan.seconds))
    return ["Ends ", Moment(deadline, f"in {left}, at {local:%H:%M:%S %Z}"), "."]


async def result(tx: Transaction, chat: Chat, race: Race) -> Reply:
    assert race.round
    puzzle = await prepared(puzzle_from_id(race.round.puzzle))
    placed = (await tx.get(scores_slot(chat))).last_round
    rules, start = rules_of(puzzle), race.round.opened_at or race.round.dealt_at
    players = await names(tx, chat, [each.player for each in placed[:_LISTED]])
    rows: list[list[Part]] = [
        [f"{at}) ", Name(name), f" +{placing.points} · {_how(placing.entry, start)}"]
        for at, (name, placing) in enumerate(zip(players, placed, strict=False), 1)
    ]
    right = [each.entry.answer for each in placed if each.entry.distance == 0]
    found = list({rules.idea_of(puzzle, each): each for each in reversed(right)}.values())
    shown = [[Code(each)] for each in found[:_SOLUTIONS] or rules.ideas(puzzle)[:1]]
    text = lines(
        [heading(race), " is over: ", Code(puzzle.text)],
        *rows,
        _more(len(placed)).strip() or [],
        ["Found: " if found else "Nobody solved it. One solution: ", *joined(shown)],
        await _standings(tx, chat, race, _LISTED),
    )
    return Reply(text, private=False)


async def podium(tx: Transaction, chat: Chat, race: Race) -> Reply:
    table, duel = await tx.get(scores_slot(chat)), bool(race.duellists)
    top = await _top(tx, chat, race, _LISTED)
    unit, note = "round" if duel else "point", ""
    rows: list[list[Part]] = [[f"{at}) ", name, f" · {counted(n, unit)}"] for at, name, n in top]
    if len(table.standings) == 1:
        note = "It takes two players to earn points and ratings."
    elif race.unrated:
        note = "Not rated: one of its players stopped it early."
    elif top and top[0][2] and not table.rated:
        note = f"Not rated: the same players can have {GAMES_A_DAY} rated games a day."
    text = lines(
        [Strong(f"The {'duel' if duel else 'race'} is over."), f" {race.ending}".rstrip()],
        *rows,
        note or [],
    )
    steps = tuple((place, name.text, score) for place, name, score in top[:3] if score)
    again = Button("Rematch", "rematch", argument=race.id if duel else as_argument(race.plan))
    picture = Podium(steps, unit) if steps else None
    return Reply(text, False, [[again._replace(style="main")]], picture=picture)


async def _top(tx: Transaction, chat: Chat, race: Race, count: int) -> list[tuple[int, Name, int]]:
    """Place, name and score. Equal scores share a place."""
    scores = (await tx.get(scores_slot(chat))).in_order(duel=bool(race.duellists))
    values = list(scores.values())
    players = await names(tx, chat, list(scores)[:count])
    return [(values.index(v) + 1, Name(name), v) for name, v in zip(players, values, strict=False)]


async def _standings(tx: Transaction, chat: Chat, race: Race, count: int) -> Sequence[Part]:
    top = await _top(tx, chat, race, count)
    return ["Standings: ", *joined([[name, f" {score}"] for _, name, score in top])] if top else []


def _how(entry: Entry, start: float) -> str:
    away = f"{entry.distance} away · " if entry.distance else ""
    return f"{away}{max(0, entry.at - start):.1f} s · {hints_used(entry.hints)}"


def _more(count: int) -> str:
    return f" and {count - _LISTED:,} more" if count > _LISTED else ""
