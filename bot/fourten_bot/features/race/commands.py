"""/race and /stop, and the start that duels share."""

from dataclasses import replace
from typing import Any

from fourten.levels import LEVEL_NAMES
from fourten.message import Message, plural, sentences
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Name, Reply, Role, Slash, Strong, lines
from fourten_bot.chat.request import Player
from fourten_bot.engine.command import Arguments, Command
from fourten_bot.engine.permissions import why_not_public
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import duration
from fourten_bot.features.race.options import OTHER_OPTIONS, ROUNDS_OPTION, plan_of, read_text
from fourten_bot.features.race.state import (
    GRACE,
    RACE,
    Duellist,
    Plan,
    Race,
    followers_key,
    race_slot,
    scores_slot,
)
from fourten_bot.features.race.views import join_button, open_scoreboard
from fourten_bot.records.community import add_membership
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.store.base import Delete

INVITATION = 120


async def begin(turn: Turn, plan: Plan, duellists: tuple[Duellist, ...] = ()) -> Race:
    tx, chat = turn.tx, turn.chat
    old = await tx.find(race_slot(chat))
    if old and old.phase != "over":
        busy = (
            Message("A duel is on here already.")
            if old.duellists
            else Message("A race is on here already.")
        )
        advice = Message("Its starter or an admin can {stop} it.", stop=Slash("stop"))
        raise RefusalError(sentences(busy, advice))
    await _require_permission(turn)
    rights = await turn.request.rights()
    if rights.obstacle:
        raise RefusalError(rights.obstacle)
    race = Race(
        id=f"{turn.rng.getrandbits(40):010x}",
        plan=plan,
        starter=turn.player.id,
        phase="invited" if duellists else "waiting",
        due_at=turn.now + INVITATION * bool(duellists),
        duellists=duellists,
        in_the_open=not rights.hides_answers,
        relayed=rights.relays,
    )
    tx.put(race_slot(chat), race)
    for player_id in (race.starter, *(each.id for each in duellists)):
        add_membership(tx, chat, Player(chat.platform, player_id))
    tx.put(live_slot(chat), (await turn.live()).but(asked_at=turn.now))
    tx.delete(scores_slot(chat))
    if turn.request.command != "rematch":
        tx.write(Delete(followers_key(chat)))
    RACE.schedule(tx, chat, race.due_at)
    return race


async def _require_permission(turn: Turn) -> None:
    if why := await why_not_public(turn):
        raise RefusalError(why)
    who = (await turn.community()).competitions
    role = who.removeprefix("role:")
    if who == "everyone" or role in turn.request.roles or await turn.request.is_admin():
        return
    if who == "admins":
        raise RefusalError(Message("Only admins can start a competition here."))
    raise RefusalError(
        Message("Only admins and {role} can start a competition here.", role=Role(role))
    )


def terms_of(plan: Plan) -> Message:
    return Message(
        "{duration} a round, {game}, {level}",
        duration=duration(plan.seconds),
        game=plan.chosen_game.title,
        level=LEVEL_NAMES[plan.level] if plan.level else Message("getting harder"),
    )


def opening(turn: Turn, race: Race, title: Message, details: Message) -> Reply:
    text = lines([Strong(title), " ", details], _how_it_is_played(turn, race))
    buttons = [row] if (row := join_button(race)) else []
    return Reply(text, private=turn.chat.private, buttons=buttons)


def _how_it_is_played(turn: Turn, race: Race) -> Message:
    if turn.chat.private:
        return Message("Alone, it is practice: no points or rating.")
    if race.duellists and race.in_the_open:
        return Message("The first correct answer takes the round. Answers are in the open.")
    if race.duellists:
        return Message("The first correct answer takes the round. Answers stay private.")
    if race.in_the_open:
        return Message(
            "I cannot delete messages here, so this is played in the open: reply to the round. "
            "The first correct answer closes it, with {seconds} seconds' grace.",
            seconds=GRACE,
        )
    return Message("Answers stay private, and everyone who solves in time scores. Answer to join.")


def _read_text(text: str) -> Arguments:
    return {"stopping": True} if text.lower() in ("stop", "end", "cancel") else read_text(text)


async def _race(turn: Turn, stopping: bool = False, **options: Any) -> list[Reply]:
    return await (stop(turn) if stopping else start_race(turn, plan_of(**options)))


async def start_race(turn: Turn, plan: Plan) -> list[Reply]:
    if showing := await open_scoreboard(turn.tx, turn.chat, turn.now):
        parts = lines(Message("A round is on here already."), showing.parts)
        return [replace(showing, parts=parts, private=True, optional=turn.reply_is_public)]
    details = plural(
        "{count} round, {terms}.", "{count} rounds, {terms}.", plan.rounds, terms=terms_of(plan)
    )
    return [opening(turn, await begin(turn, plan), Message("Race!"), details)]


async def stop(turn: Turn) -> list[Reply]:
    race = await turn.tx.find(race_slot(turn.chat))
    if not race or race.phase in ("ending", "over") or race.ending:
        raise RefusalError(Message("There is no race or duel here to stop."))
    if race.starter != turn.player.id and not await turn.request.is_admin():
        raise RefusalError(Message("Only the player who started it, or an admin, can stop it."))
    # Stopping while ahead wins no rating, and stopping while behind does not dodge the loss.
    scores = (await turn.tx.get(scores_slot(turn.chat))).in_order(duel=bool(race.duellists))
    ahead = len(scores) > 1 and next(iter(scores)) == turn.player.id
    race = race.but(ending="stopped", unrated=ahead and len(race.hands) < race.plan.rounds)
    if race.phase == "invited":
        race = race.but(phase="over")
    elif race.phase in ("dealt", "open"):
        race = race.closing_by(turn.now)
    turn.tx.put(race_slot(turn.chat), race)
    RACE.schedule(turn.tx, turn.chat, turn.now)
    text = Message("{player} has stopped it.", player=Name(turn.player.name))
    return [Reply([text], private=turn.chat.private)]


COMMANDS = (
    Command(
        "race",
        _race,
        Message("Start a race that anyone can join"),
        [ROUNDS_OPTION, *OTHER_OPTIONS],
        example=Message("5 rounds 60s"),
        read_text=_read_text,
        public=True,
        installed=True,
    ),
    Command(
        "stop", stop, Message("Stop the race or duel that you started"), public=True, installed=True
    ),
)
