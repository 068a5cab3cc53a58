"""An admin's commands: /daily setup, /daily off and /daily status."""

import re
from dataclasses import replace
from datetime import datetime

from fourten.games import GAMES, Game, game_named
from fourten.levels import LEVELS
from fourten.message import Message, sentences
from fourten.wording import clipped
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Moment, Part, Place, Reply, Role, Slash, lines
from fourten_bot.engine.command import Arguments, Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily.commands import ZONE_OPTION
from fourten_bot.features.daily.jobs import POST, open_day
from fourten_bot.features.practice.puzzle import GAME_OPTION
from fourten_bot.features.practice.views import duration
from fourten_bot.parsing.game_options import (
    required_game,
    with_game_names,
)
from fourten_bot.parsing.times import clock_time, suggest_times, take_time
from fourten_bot.parsing.zones import OFFSET, read_zone, zone_of, zones_named
from fourten_bot.records.community import community_slot
from fourten_bot.records.messages import unpack
from fourten_bot.records.schedule import Schedule, schedule_slot

_ROLE = re.compile(r"\brole:(\d+)")
_FILLER = ("at", "in", "every", "day")
_OFF = Message("The daily puzzle is off here.")
_MOST_CHANNELS = 25
_MOST_LISTED = 8
_MOST_ZONE_WORDS = 4


async def _setup(
    turn: Turn, minute: int, zone: str = "", game: Game | None = None, role: str = ""
) -> list[Reply]:
    tx, slot = turn.tx, schedule_slot(turn.chat)
    before, community = (await tx.get(slot)).as_of(turn.now), await turn.community()
    if not (zone := zone or (before.zone if before.game else (await turn.profile()).zone)):
        raise RefusalError(Message("Add a time zone, such as Berlin, America/New_York or UTC+2."))
    name = game.name if game else before.game or GAMES[0].name
    wanted = before.but(minute=minute, zone=zone, game=name, role=role)
    rights = await turn.request.rights()
    if rights.obstacle:
        raise RefusalError(rights.obstacle)

    # The same time in a zone further east can end the open day early.
    cut_short = before.number_at(turn.now) < wanted.number_at(turn.now)
    schedule = await open_day(tx, turn.chat, wanted, turn.now, cut_short=cut_short)
    schedule = schedule.but(on=True, paused="")
    tx.put(slot, schedule)
    POST.schedule(tx, turn.chat, turn.now)
    others = [each for each in community.daily_channels if each != turn.chat.channel]
    channels = await _still_on(turn, others)
    if len(channels) >= _MOST_CHANNELS:
        raise RefusalError(
            Message("At most {limit} channels here can have a daily puzzle.", limit=_MOST_CHANNELS)
        )
    zone = community.zone if channels or community.zone_chosen else schedule.zone
    community = community.but(daily_channels=(*channels, turn.chat.channel), zone=zone)
    tx.put(community_slot(turn.chat), community)
    if turn.chat.private:
        turn.save_profile((await turn.profile()).but(zone=schedule.zone))
    kept = schedule.day and schedule.day.game != schedule.game
    note = Message("Today's puzzle stays; the new game starts with the next post.")
    return [Reply(lines(_described(schedule, turn.now), note if kept else None, rights.no_ping))]


def _read_text(typed: str) -> Arguments:
    """The time, zone, game and role, in any order."""
    text = with_game_names(typed)
    role, offset = _ROLE.search(text), OFFSET.search(text)
    minute, text = take_time(OFFSET.sub(" ", _ROLE.sub(" ", text), 1))
    words = [word for word in text.replace(",", " ").split() if word not in _FILLER]
    place = [*([offset[0]] if offset else []), *(w for w in words if not game_named(w))]
    return {
        "minute": minute,
        "zone": _read_place(place) if place else None,
        "game": next(filter(None, map(game_named, words)), None),
        "role": role[1] if role else None,
    }


def _read_place(words: list[str]) -> str:
    """The zone is blamed only if no part of the words names one."""
    if any(word in LEVELS for word in words):
        raise RefusalError(
            Message("A daily's level cannot be chosen: everyone gets the same puzzle.")
        )
    try:
        return read_zone(" ".join(words))
    except RefusalError:
        for size in range(min(len(words) - 1, _MOST_ZONE_WORDS), 0, -1):
            for zone, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
                if zones_named(" ".join(zone)) or OFFSET.fullmatch(" ".join(zone)):
                    raise RefusalError(
                        Message(
                            "I cannot read “{text}”. Give a time, a time zone and perhaps a game, "
                            "as in 09:00 Berlin 24.",
                            text=clipped(" ".join(rest), 30),
                        )
                    ) from None
        raise


async def _still_on(turn: Turn, channels: list[str]) -> list[str]:
    """Paused channels stay listed, for the status, unless the list is full."""
    found = await turn.tx.find_all([schedule_slot(replace(turn.chat, channel=c)) for c in channels])
    crowded = len(channels) >= _MOST_CHANNELS
    return [
        channel
        for channel, schedule in zip(channels, found, strict=True)
        if schedule and schedule.on and not (crowded and schedule.paused)
    ]


def _described(schedule: Schedule, now: float) -> Message:
    game = game_named(schedule.game) or GAMES[0]
    values = {"game": game.title, "time": clock_time(schedule.minute), "zone": schedule.zone}
    what = Message("A daily {game} puzzle at {time} {zone}.", **values)
    if schedule.role:
        role = Role(schedule.role)
        what = Message("A daily {game} puzzle at {time} {zone}, for {role}.", role=role, **values)
    if schedule.paused:
        why, setup = unpack(schedule.paused), Slash("daily setup")
        return sentences(what, Message("Paused: {why} {setup} resumes it.", why=why, setup=setup))
    at = schedule.starts(schedule.number_at(now) + 1)
    countdown = Moment(at, Message("in {duration}", duration=duration(at - now)))
    following = Message(
        "Next post: {time:EEE y-MM-dd HH:mm}, {countdown}.",
        time=datetime.fromtimestamp(at, zone_of(schedule.zone)),
        countdown=countdown,
    )
    return sentences(what, following)


async def _off(turn: Turn) -> list[Reply]:
    slot = schedule_slot(turn.chat)
    schedule = await turn.tx.get(slot)
    if not schedule.on:
        raise RefusalError(Message("There is no daily puzzle here to turn off."))
    turn.tx.put(slot, schedule.missing_up_to(schedule.number_at(turn.now) - 1).but(on=False))
    advice = Message("Players can keep streaks with {daily}.", daily=Slash("daily"))
    return [Reply([sentences(_OFF, advice)])]


async def _status(turn: Turn) -> list[Reply]:
    here = await turn.tx.get(schedule_slot(turn.chat))
    off = sentences(_OFF, Message("{setup} 09:00 Berlin starts one.", setup=Slash("daily setup")))
    rows: list[list[Part]] = [[_described(here, turn.now) if here.on else off]]
    others = [c for c in (await turn.community()).daily_channels if c != turn.chat.channel]
    found = await turn.tx.find_all([schedule_slot(replace(turn.chat, channel=c)) for c in others])
    elsewhere = [(c, each) for c, each in zip(others, found, strict=True) if each and each.on]
    elsewhere.sort(key=lambda pair: not pair[1].paused)
    rows += [[Place(c), ": ", _described(each, turn.now)] for c, each in elsewhere[:_MOST_LISTED]]
    return [Reply(lines(*rows))]


def _for_admins(command: Command) -> Command:
    name, nested_as = f"daily {command.name}", f"daily-admin {command.name}"
    return replace(command, name=name, nested_as=nested_as, admin=True, installed=True)


_SETUP = Command(
    "setup",
    _setup,
    Message("Post a puzzle here every day"),
    [
        Option("time", Message("Such as 09:00 or 9am"), required=True, suggest=suggest_times),
        ZONE_OPTION._replace(parse=lambda text: read_zone(with_game_names(text))),
        GAME_OPTION._replace(parse=required_game),
        Option("role", Message("A role to ping"), kind="role"),
    ],
    example=Message("09:00 Berlin"),
    read_text=_read_text,
)
COMMANDS = (
    _for_admins(_SETUP),
    _for_admins(Command("off", _off, Message("Stop the daily puzzle here"))),
    _for_admins(Command("status", _status, Message("When the next daily puzzle comes"))),
)
