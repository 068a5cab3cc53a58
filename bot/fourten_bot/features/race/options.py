"""A race's options, in any order: `/race 10 rounds hard 24`, `/race 1 round 120s`."""

import re
from collections.abc import Mapping

from fourten.levels import LEVELS
from fourten.wording import clipped, listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.features.race.state import Plan
from fourten_bot.parsing.game_options import (
    read_game_choice,
    read_seconds,
    suggest_games,
    with_game_names,
)

MOST_ROUNDS = 20
SHORTEST, LONGEST = 3, 600

_ROUNDS = re.compile(
    r"\b(\d{1,9})\s*(?:rounds?|r)\b|\b(?:best\s*of|bo|rounds\s*[:=]?)\s*(\d{1,9})\b"
)
_SECONDS = re.compile(r"(?<!\d)\d{1,9}\s*(?:s|secs?|seconds?|m|mins?|minutes?)(?![a-z])")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS, 1)}
_FILLER = ("of", "a", "per", "each", "round", "and", "with", "at")


def read_plan(text: str, options: Mapping[str, str], rounds: int = 5) -> Plan:
    """A bare number is the number of rounds, unless it names a game other than the default."""
    if options:
        units = {"rounds": " rounds", "seconds": "s"}
        text = " ".join(v + units.get(k, "") * v.strip().isdigit() for k, v in options.items())
    text = " ".join(_NUMBER_WORDS.get(word, word) for word in with_game_names(text).split())
    counts = [int(a or b) for a, b in _ROUNDS.findall(text)]
    times = [read_seconds(each) or 0 for each in _SECONDS.findall(text)]
    if re.search(r"\d\s*m[a-z]*\s*\d+\s*s", text):
        times = [sum(times)]
    words = _SECONDS.sub(" ", _ROUNDS.sub(" ", text)).split()
    if "10" in words and not counts and not options:  # ten rounds; 4=10 needs no asking for
        counts = [int(words.pop(words.index("10")))]
    game, level, rest = read_game_choice(" ".join(words))
    variant = ""
    if game and game.variant and any(w not in _FILLER and not w.isdigit() for w in rest):
        game.variant(rest)  # refuses what it cannot read
        variant, rest = " ".join(word for word in rest if word not in _FILLER), []
    counts += [int(word[:9]) for word in rest if word.isdigit()]
    if unknown := [word for word in rest if not word.isdigit() and word not in _FILLER]:
        raise RefusalError(
            f"I cannot read “{clipped(unknown[0])}”. The options are like 5 rounds, 60s, "
            f"a level ({listing(LEVELS, 'or')}) and a game ({listing(suggest_games(''), 'or')})."
        )
    if len(counts) > 1 or len(times) > 1:
        raise RefusalError("Give the rounds and the time once each, as in 5 rounds 60s.")
    plan = Plan(rounds=next(iter(counts), rounds), level=level, variant=variant)
    plan = plan.but(game=game.name) if game else plan
    plan = plan.but(seconds=next(iter(times), plan.seconds))
    if not 1 <= plan.rounds <= MOST_ROUNDS:
        raise RefusalError(f"A race has 1 to {MOST_ROUNDS} rounds. For a time, write 60s.")
    if not SHORTEST <= plan.seconds <= LONGEST:
        raise RefusalError(f"A round lasts from {SHORTEST} to {LONGEST} seconds.")
    return plan


def as_argument(plan: Plan) -> str:
    """For a button: with spaces for its plus signs, `read_plan` reads it."""
    words = [f"{plan.rounds}r", f"{plan.seconds}s", plan.level, plan.game, *plan.variant.split()]
    return "+".join(filter(None, words))
