"""/settings: what the admins of a community decide."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from fourten.wording import listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Name, Part, Place, Reply, Role, Slash, joined, lines
from fourten_bot.chat.request import Player
from fourten_bot.engine.command import Command, Option, Run
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.views import duration
from fourten_bot.parsing.game_options import read_seconds, starting
from fourten_bot.parsing.zones import read_zone, suggest_zones
from fourten_bot.records.community import Community, Use, add_membership, community_slot, id_of
from fourten_bot.store.transaction import DAY

_USES: tuple[Use, ...] = get_args(Use)
_MOST_ENTRIES, _MOST_LISTED = 500, 15
PLAYER_OPTION = Option("player", "Which player", required=True, kind="player")


def _summary(community: Community) -> Reply:
    channels: list[list[Part]] = [[Place(c), f" {use}"] for c, use in community.channels.items()]
    channels.append([f"{'others' if channels else 'all'} {community.other_channels}"])
    who, cooldown = community.competitions, community.cooldown
    starters: list[Part] = ["admins and ", Role(who.removeprefix("role:"))] if ":" in who else [who]
    blocked = _some([[Name(name)] for name in community.blocked.values()])
    text = lines(
        ["Channels: ", *_some(channels)],
        f"Cooldown on public puzzles: {duration(cooldown) if cooldown else 'off'}",
        ["Competitions are started by: ", *starters],
        f"Weeks turn in: {community.zone}",
        ["Blocked: ", *blocked] if blocked else "Blocked: nobody",
        [Slash("help"), " admin says how to change these."],
    )
    return Reply(text)


def _some(items: Sequence[Sequence[Part]]) -> list[Part]:
    hidden = len(items) - _MOST_LISTED
    return joined([*items[-_MOST_LISTED:], *([[f"and {hidden} more"]] if hidden > 0 else [])])


async def _save(turn: Turn, **changes: object) -> list[Reply]:
    if turn.chat.private:
        raise RefusalError("Settings are for servers and groups.")
    community = (await turn.community()).but(**changes)
    if max(len(community.channels), len(community.blocked)) > _MOST_ENTRIES:
        raise RefusalError(f"That list can have at most {_MOST_ENTRIES} entries.")
    turn.tx.put(community_slot(turn.chat), community)
    return [_summary(community)]


async def _show(turn: Turn) -> list[Reply]:
    if turn.request.text not in ("", "show"):
        raise RefusalError("There is no such setting. ", Slash("help"), " admin lists them.")
    return await _save(turn)


def _use(text: str) -> Use:
    typed = "-".join(text.lower().split())
    if use := next((use for use in _USES if typed in (use, use.removesuffix("-only"))), None):
        return use
    raise RefusalError(f"Choose {listing(_USES, 'or')}.")


async def _channel(turn: Turn) -> list[Reply]:
    channels = (await turn.community()).channels
    return await _save(turn, channels={**channels, turn.chat.channel: _use(turn.request.text)})


async def _default(turn: Turn) -> list[Reply]:
    return await _save(turn, other_channels=_use(turn.request.text))


async def _cooldown(turn: Turn) -> list[Reply]:
    seconds = 0 if turn.request.text.lower() == "off" else read_seconds(turn.request.text)
    if seconds is None or seconds > DAY:
        raise RefusalError("Give a time of up to a day, such as 30s or 5m, or off.")
    return await _save(turn, cooldown=seconds)


async def _competitions(turn: Turn) -> list[Reply]:
    if not (who := re.search(r"role:\d+|^everyone$|^admins?$", turn.request.text.lower())):
        raise RefusalError("Choose everyone or admins or, on Discord, a role.")
    return await _save(turn, competitions="admins" if who[0] == "admin" else who[0])


async def _zone(turn: Turn) -> list[Reply]:
    return await _save(turn, zone=read_zone(turn.request.text), zone_chosen=True)


def named_player(turn: Turn) -> Player:
    if turn.request.other:
        return turn.request.other
    raise RefusalError("Name a player: mention them, or send this as a reply to them.")


async def _block(turn: Turn) -> list[Reply]:
    player = named_player(turn)
    player = replace(player, id=await id_of(turn.tx, turn.chat, player))
    add_membership(turn.tx, turn.chat, player)
    blocked = {player.id: player.name[:64]}
    return await _save(turn, blocked={**(await turn.community()).blocked, **blocked})


async def _unblock(turn: Turn) -> list[Reply]:
    player, blocked = named_player(turn), (await turn.community()).blocked
    known_as = {player.id, player.handle, await id_of(turn.tx, turn.chat, player)}
    kept = {key: name for key, name in blocked.items() if key not in known_as}
    if kept == blocked:
        raise RefusalError(Name(player.name), " is not on the list of blocked players.")
    return await _save(turn, blocked=kept)


def setting(name: str, run: Run, summary: str, example: str, *options: Option) -> Command:
    return Command(f"settings {name}", run, summary, options, example, admin=True, installed=True)


_USE = Option("use", listing(_USES, "or"), required=True, suggest=partial(starting, words=_USES))
COMMANDS = (
    Command(
        "settings",
        _show,
        "See this community's settings",
        admin=True,
        installed=True,
        nested_as="settings show",
    ),
    setting("channel", _channel, "Make this channel open, private or daily-only", "private", _USE),
    setting("default", _default, "The same, for channels with no setting", "open", _USE),
    setting(
        "cooldown",
        _cooldown,
        "Space out public puzzles in each channel",
        "5m",
        Option("time", "Such as 30s, 5m or off", required=True),
    ),
    setting(
        "competitions",
        _competitions,
        "Choose who may start races and duels",
        "admins",
        Option(
            "who", "everyone or admins", suggest=partial(starting, words=("everyone", "admins"))
        ),
        Option("role", "Admins and this role", kind="role"),
    ),
    setting(
        "zone",
        _zone,
        "Set the time zone in which weeks turn",
        "Berlin",
        Option("zone", "Such as Berlin or UTC+2", required=True, suggest=suggest_zones),
    ),
    setting("block", _block, "Keep a player from playing here", "@name", PLAYER_OPTION),
    setting("unblock", _unblock, "Let a player play again", "@name", PLAYER_OPTION),
)
