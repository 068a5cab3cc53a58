"""/help, made from the commands' declarations."""

from collections import defaultdict
from collections.abc import Sequence

from fourten.games import GAMES
from fourten.wording import listing
from fourten_bot.chat.reply import Button, Code, Part, Reply, Slash, Strong, joined, lines
from fourten_bot.engine.command import Command
from fourten_bot.features.daily.scoring import SCORING

_INTRODUCTION = (
    "Make 10 from four digits: each once, in any order, with + − × ÷ and at most one pair of "
    "parentheses. Stuck? I nudge, one hint at a time."
)
_CHANNELS = (
    "In a private channel, only its player sees a puzzle and there are no races. "
    "In a daily-only channel, nothing is dealt at all."
)


def help_reply(commands: Sequence[Command], *, admin: bool) -> Reply:
    usage: list[list[Part]] = [
        [Slash(each.name), f" {each.example}".rstrip(), f" — {each.summary}"]
        for each in commands
        if each.admin == admin
    ]
    if admin:
        return Reply(lines(Strong("For admins"), *usage, "", _CHANNELS))
    titles = defaultdict(list)
    for game in GAMES:
        titles[game.scoring.description].append(game.title)
    text = lines(
        _INTRODUCTION,
        "",
        *usage,
        [Slash("help"), " admin — Dailies and settings"],
        "",
        ["Your own puzzles: ", *joined([[Code(game.example)] for game in GAMES])],
        "",
        *(f"Racing at {listing(games, 'or')}, {rule}." for rule, games in titles.items()),
        ["Using ", Slash("reveal"), f" forfeits a round. {SCORING}"],
    )
    return Reply(text, buttons=[[Button("Deal a puzzle", "puzzle", style="main")]])
