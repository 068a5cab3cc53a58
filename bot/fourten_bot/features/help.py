"""/help, made from the features' declarations."""

from collections.abc import Sequence

from fourten.games import GAMES
from fourten.message import Message, listing
from fourten_bot.chat.reply import Button, Code, Part, Reply, Slash, Strong, lines
from fourten_bot.engine.command import Command, Option, whole_text
from fourten_bot.engine.feature import Feature, Features
from fourten_bot.engine.turn import Turn

_INTRODUCTION = Message(
    "Make 10 from four digits: each once, in any order, with + − × ÷ and at most one pair of "
    "parentheses. Stuck? I nudge, one hint at a time."
)
_CHANNELS = Message(
    "In a private channel, only its player sees a puzzle and there are no races. "
    "In a daily-only channel, nothing is dealt at all."
)


def help_reply(features: Features, *, admin: bool) -> Reply:
    usage = [_usage(each) for each in features.listed if each.admin == admin]
    if admin:
        return Reply(lines(Strong(Message("For admins")), *usage, "", _CHANNELS))
    examples = listing((Code(game.example) for game in GAMES), "")
    # In reverse, so that the first-listed mode's rules end the help.
    rules = [part for each in reversed([*features]) if each.help for part in (" ", *each.help)]
    text = lines(
        _INTRODUCTION,
        "",
        *usage,
        Message("{help} admin — Dailies and settings", help=Slash("help")),
        "",
        Message("Your own puzzles: {examples}", examples=examples),
        "",
        rules[1:],
    )
    return Reply(text, buttons=[[Button(Message("Deal a puzzle"), "puzzle", style="main")]])


def _usage(command: Command) -> Sequence[Part]:
    example = [" ", command.example] if command.example else []
    return [Slash(command.name), *example, " — ", command.summary or ""]


async def _help(turn: Turn, admin: bool) -> list[Reply]:
    return [help_reply(turn.features, admin=admin)]


FEATURE = Feature(
    commands=[
        Command(
            "help",
            _help,
            Message("How to play"),
            [Option("topic", Message("admin, for the admins' commands"))],
            read_text=whole_text("admin", lambda text: "admin" in text.lower()),
            aliases=["start"],
        )
    ]
)
