"""/duel: a challenge, its answer, and rematches."""

import re
from dataclasses import replace

from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Name, Reply, Slash, Strong, lines
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.admin.settings import PLAYER_OPTION, named_player
from fourten_bot.features.practice.views import duration
from fourten_bot.features.race.commands import (
    INVITATION,
    OPTIONS,
    begin,
    opening,
    start_race,
    stop,
    terms_of,
)
from fourten_bot.features.race.options import read_plan
from fourten_bot.features.race.state import RACE, Duellist, Plan, Race, race_slot
from fourten_bot.records.community import save_member


async def _duel(turn: Turn) -> list[Reply]:
    request = turn.request
    if answer := {"accept": _accept, "decline": _decline, "stop": stop}.get(request.text.lower()):
        return await answer(turn)
    other = named_player(turn)
    if turn.chat.private or turn.player.anonymous or other.anonymous:
        raise RefusalError("A duel is between two people in a group, under their own names.")
    if turn.player.answers_to(other.id):
        raise RefusalError("You cannot duel yourself.")
    plan = read_plan(request.text, request.options, rounds=3)
    if plan.rounds not in (3, 5):
        raise RefusalError("A duel is best of 3 or best of 5.")
    return [await _challenge(turn, plan, Duellist(id=other.id, name=other.name))]


async def _challenge(turn: Turn, plan: Plan, other: Duellist) -> Reply:
    race = await begin(turn, plan, (Duellist(id=turn.player.id, name=turn.player.name), other))
    await save_member(turn.tx, turn.chat, turn.player)
    text = lines(
        [Name(turn.player.name), " challenges ", Name(other.name), " to a duel."],
        f"Best of {plan.rounds}, {terms_of(plan)}. Accept within {duration(INVITATION)}.",
    )
    accept = Button("Accept", "accept", argument=race.id, style="main")
    return Reply(text, False, [[accept, Button("Decline", "decline", argument=race.id)]])


async def _invitation(turn: Turn) -> Race:
    race = await turn.tx.find(race_slot(turn.chat))
    stale = race and turn.request.pressed and turn.request.text != race.id
    if not race or race.phase != "invited" or stale or turn.sent_at > race.due_at:
        raise RefusalError("That challenge is no longer open.")
    if not turn.player.answers_to(race.duellists[1].id):
        raise RefusalError("That challenge is for ", Name(race.duellists[1].name), ".")
    return race


async def _accept(turn: Turn) -> list[Reply]:
    race = await _invitation(turn)
    first, second = race.duellists[0], Duellist(id=turn.player.id, name=turn.player.name)
    race = race.but(phase="waiting", due_at=turn.now, duellists=(first, second))
    turn.tx.put(race_slot(turn.chat), race)
    await save_member(turn.tx, turn.chat, turn.player)
    RACE.wake(turn.tx, turn.chat, turn.now)
    terms = f": best of {race.plan.rounds}, {terms_of(race.plan)}."
    reply = opening(
        turn, race, [Strong("Duel!"), " ", Name(first.name), " against ", Name(second.name), terms]
    )
    return [replace(reply, replaces=True)]


async def _decline(turn: Turn) -> list[Reply]:
    turn.tx.put(race_slot(turn.chat), (await _invitation(turn)).but(phase="over"))
    return [Reply([Name(turn.player.name), " has declined the duel."], False, replaces=True)]


async def _rematch(turn: Turn) -> list[Reply]:
    """A race's button holds its options; a duel's holds its id."""
    text = turn.request.text
    if not re.fullmatch(r"[0-9a-f]{10}", text):
        turn.request = replace(turn.request, text=text.replace("+", " "))
        return await start_race(turn)
    duel = await turn.tx.find(race_slot(turn.chat))
    others = [each for each in duel.duellists if each.id != turn.player.id] if duel else []
    if not duel or duel.id != text or len(others) != 1:
        raise RefusalError(
            "Only the last duel's players can do that. Start your own with ", Slash("duel"), "."
        )
    return [await _challenge(turn, duel.plan, others[0])]


COMMANDS = (
    Command(
        "duel",
        _duel,
        "Challenge one player",
        [PLAYER_OPTION, Option("rounds", "Best of 3 or of 5"), *OPTIONS],
        example="@name",
        public=True,
        installed=True,
    ),
    Command("accept", _accept, in_place=True),
    Command("decline", _decline, in_place=True),
    Command("rematch", _rematch, public=True, in_place=True),
)
