"""An admin's commands: /daily setup, /daily off and /daily status."""

import re
from dataclasses import replace
from datetime import datetime

from fourten.games import GAMES, game_named
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Moment, Part, Place, Reply, Role, Slash, lines
from fourten_bot.engine.command import Command, Option, Run
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily.commands import ZONE_OPTION
from fourten_bot.features.daily.jobs import open_day
from fourten_bot.features.practice.views import duration
from fourten_bot.parsing.game_options import suggest_games, with_game_names
from fourten_bot.parsing.times import clock_time, suggest_times, take_time
from fourten_bot.parsing.zones import OFFSET, read_zone, zone_of
from fourten_bot.records.community import community_slot
from fourten_bot.records.schedule import POST, Schedule, schedule_slot

_ROLE = re.compile(r"\brole:(\d+)")
_FILLER = ("at", "in", "every", "day")
_MOST_CHANNELS = 25
_MOST_LISTED = 8


async def _setup(turn: Turn) -> list[Reply]:
    tx, slot = turn.tx, schedule_slot(turn.chat)
    before, community = await tx.get(slot), await turn.community()
    known_zone = before.zone if before.game else (await turn.profile()).zone
    wanted = _read(turn.request.text, before.but(zone=known_zone))
    if obstacle := (await turn.request.rights()).obstacle:
        raise RefusalError(obstacle)

    # The same time in a zone further east can end the open day early.
    cut_short = before.number_at(turn.now) < wanted.number_at(turn.now)
    schedule = await open_day(tx, turn.chat, wanted, turn.now, cut_short=cut_short)
    schedule = schedule.but(on=True, paused="")
    tx.put(slot, schedule)
    POST.wake(tx, turn.chat, turn.now)
    others = [each for each in community.daily_channels if each != turn.chat.channel]
    channels = await _still_on(turn, others)
    if len(channels) >= _MOST_CHANNELS:
        raise RefusalError(f"At most {_MOST_CHANNELS} channels here can have a daily puzzle.")
    zone = community.zone if channels or community.zone_chosen else schedule.zone
    community = community.but(daily_channels=(*channels, turn.chat.channel), zone=zone)
    tx.put(community_slot(turn.chat), community)
    if turn.chat.private:
        turn.save_profile((await turn.profile()).but(zone=schedule.zone))
    kept = schedule.day and schedule.day.game != schedule.game
    note = "Today's puzzle stays; the new game starts with the next post." if kept else []
    return [Reply(lines(_described(schedule, turn.now), note))]


def _read(typed: str, schedule: Schedule) -> Schedule:
    """The time, zone, game and role, in any order."""
    text = with_game_names(typed)
    role, offset = _ROLE.search(text), OFFSET.search(text)
    minute, text = take_time(OFFSET.sub(" ", _ROLE.sub(" ", text), 1))
    words = [word for word in text.replace(",", " ").split() if word not in _FILLER]
    game = next((game.name for word in words if (game := game_named(word))), schedule.game)
    place = " ".join(
        [offset[0] if offset else "", *(w for w in words if not game_named(w))]
    ).strip()
    if not (place or schedule.zone):
        raise RefusalError("Add a time zone, such as Berlin, America/New_York or UTC+2.")
    zone = read_zone(place) if place else schedule.zone
    return schedule.but(
        minute=minute, zone=zone, game=game or GAMES[0].name, role=role[1] if role else ""
    )


async def _still_on(turn: Turn, channels: list[str]) -> list[str]:
    """Paused ones are forgotten only to make room, so that the status can still explain them."""
    found = await turn.tx.find_all([schedule_slot(replace(turn.chat, channel=c)) for c in channels])
    crowded = len(channels) >= _MOST_CHANNELS
    return [
        channel
        for channel, schedule in zip(channels, found, strict=True)
        if schedule and schedule.on and not (crowded and schedule.paused)
    ]


def _described(schedule: Schedule, now: float) -> list[Part]:
    game = game_named(schedule.game) or GAMES[0]
    text: list[Part] = [
        f"A daily {game.title} puzzle at {clock_time(schedule.minute)} {schedule.zone}"
    ]
    text += [", for ", Role(schedule.role), ". "] if schedule.role else [". "]
    if schedule.paused:
        return [*text, f"Paused: {schedule.paused} ", Slash("daily setup"), " resumes it."]
    at = schedule.starts(schedule.number_at(now) + 1)
    local = datetime.fromtimestamp(at, zone_of(schedule.zone))
    return [
        *text,
        f"Next post: {local:%a %Y-%m-%d %H:%M}, ",
        Moment(at, f"in {duration(at - now)}"),
        ".",
    ]


async def _off(turn: Turn) -> list[Reply]:
    slot = schedule_slot(turn.chat)
    schedule = await turn.tx.get(slot)
    if not schedule.on:
        raise RefusalError("There is no daily puzzle here to turn off.")
    turn.tx.put(slot, schedule.missing_up_to(schedule.number_at(turn.now) - 1).but(on=False))
    return [
        Reply(["The daily puzzle is off here. Players can keep streaks with ", Slash("daily"), "."])
    ]


async def _status(turn: Turn) -> list[Reply]:
    here = await turn.tx.get(schedule_slot(turn.chat))
    off: list[Part] = [
        "The daily puzzle is off here. ",
        Slash("daily setup"),
        " 09:00 Berlin starts one.",
    ]
    rows = [_described(here, turn.now) if here.on else off]
    others = [c for c in (await turn.community()).daily_channels if c != turn.chat.channel]
    found = await turn.tx.find_all([schedule_slot(replace(turn.chat, channel=c)) for c in others])
    elsewhere = [(c, each) for c, each in zip(others, found, strict=True) if each and each.on]
    elsewhere.sort(key=lambda pair: not pair[1].paused)
    rows += [[Place(c), ": ", *_described(each, turn.now)] for c, each in elsewhere[:_MOST_LISTED]]
    return [Reply(lines(*rows))]


def _admin(name: str, run: Run, summary: str, *options: Option, example: str = "") -> Command:
    nested_as = f"daily-admin {name}"
    return Command(
        f"daily {name}",
        run,
        summary,
        options,
        example,
        admin=True,
        installed=True,
        nested_as=nested_as,
    )


COMMANDS = (
    _admin(
        "setup",
        _setup,
        "Post a puzzle here every day",
        Option("time", "Such as 09:00 or 9am", required=True, suggest=suggest_times),
        ZONE_OPTION,
        Option("game", "Which game; by default 4=10", suggest=suggest_games),
        Option("role", "A role to ping", kind="role"),
        example="09:00 Berlin",
    ),
    _admin("off", _off, "Stop the daily puzzle here"),
    _admin("status", _status, "When the next daily puzzle comes"),
)
