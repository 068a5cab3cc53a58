"""/race and /stop, and the start that duels share."""

from dataclasses import replace

from fourten.wording import counted
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Name, Part, Reply, Slash, Strong, lines
from fourten_bot.chat.request import Player
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.permissions import require_permission
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.puzzle import VARIANT_OPTION
from fourten_bot.features.practice.views import duration
from fourten_bot.features.race.options import read_plan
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
from fourten_bot.parsing.game_options import suggest_games, suggest_levels
from fourten_bot.records.community import add_membership
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.store.base import Delete

INVITATION = 120


async def begin(turn: Turn, plan: Plan, duellists: tuple[Duellist, ...] = ()) -> Race:
    tx, chat = turn.tx, turn.chat
    old = await tx.find(race_slot(chat))
    if old and old.phase != "over":
        what = "duel" if old.duellists else "race"
        raise RefusalError(
            f"A {what} is on here already. Its starter or an admin can ", Slash("stop"), " it."
        )
    await require_permission(turn)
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
    RACE.wake(tx, chat, race.due_at)
    return race


def terms_of(plan: Plan) -> str:
    level = plan.level or "getting harder"
    return f"{duration(plan.seconds)} a round, {plan.chosen_game.title}, {level}"


def opening(turn: Turn, race: Race, first_line: list[Part]) -> Reply:
    if turn.chat.private:
        way = "Alone, it is practice: no points or rating."
    elif race.duellists:
        answers = "are in the open" if race.in_the_open else "stay private"
        way = f"The first correct answer takes the round. Answers {answers}."
    elif race.in_the_open:
        way = (
            "I cannot delete messages here, so this is played in the open: reply to the round. "
            f"The first correct answer closes it, with {GRACE} seconds' grace."
        )
    else:
        way = "Answers stay private, and everyone who solves in time scores. Answer to join."
    buttons = [row] if (row := join_button(race)) else []
    return Reply(lines(first_line, way), private=turn.chat.private, buttons=buttons)


async def start_race(turn: Turn) -> list[Reply]:
    if turn.request.text.lower() in ("stop", "end", "cancel"):
        return await stop(turn)
    plan = read_plan(turn.request.text, turn.request.options)
    if showing := await open_scoreboard(turn.tx, turn.chat, turn.now):
        parts = lines("A round is on here already.", showing.parts)
        return [replace(showing, parts=parts, private=True, optional=turn.reply_is_public)]
    first_line: list[Part] = [
        Strong("Race!"),
        f" {counted(plan.rounds, 'round')}, {terms_of(plan)}.",
    ]
    return [opening(turn, await begin(turn, plan), first_line)]


async def stop(turn: Turn) -> list[Reply]:
    race = await turn.tx.find(race_slot(turn.chat))
    if not race or race.phase in ("ending", "over") or race.ending:
        raise RefusalError("There is no race or duel here to stop.")
    if race.starter != turn.player.id and not await turn.request.is_admin():
        raise RefusalError("Only the player who started it, or an admin, can stop it.")
    # Stopping while ahead wins no rating, and stopping while behind does not dodge the loss.
    scores = (await turn.tx.get(scores_slot(turn.chat))).in_order(duel=bool(race.duellists))
    ahead = len(scores) > 1 and next(iter(scores)) == turn.player.id
    race = race.but(ending="It was stopped.", unrated=ahead and len(race.hands) < race.plan.rounds)
    if race.phase == "invited":
        race = race.but(phase="over")
    elif race.phase in ("dealt", "open"):
        race = race.closing_by(turn.now)
    turn.tx.put(race_slot(turn.chat), race)
    RACE.wake(turn.tx, turn.chat, turn.now)
    return [Reply([Name(turn.player.name), " has stopped it."], private=turn.chat.private)]


OPTIONS = [
    Option("seconds", "How long a round lasts; by default 60"),
    Option("level", "By default the rounds get harder", suggest=suggest_levels),
    Option("game", "Which game; by default 4=10", suggest=suggest_games),
    VARIANT_OPTION,
]
COMMANDS = (
    Command(
        "race",
        start_race,
        "Start a race that anyone can join",
        [Option("rounds", "How many; by default 5"), *OPTIONS],
        example="5 rounds 60s",
        public=True,
        installed=True,
    ),
    Command("stop", stop, "Stop the race or duel that you started", public=True, installed=True),
)
