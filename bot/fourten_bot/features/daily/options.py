"""The options of /daily setup, in any order. What is not given is None."""

import re

from fourten.games import game_named
from fourten.levels import LEVELS, Level
from fourten.message import Message
from fourten.wording import clipped
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.engine.command import Arguments
from fourten_bot.parsing.game_options import with_game_names
from fourten_bot.parsing.pack_names import take_pack
from fourten_bot.parsing.times import take_time
from fourten_bot.parsing.weekdays import take_weekdays
from fourten_bot.parsing.zones import OFFSET, read_zone, zones_named

_ROLE = re.compile(r"\brole:(\d+)|\bno (?:ping|role)\b")
_NO_PACK = re.compile(r"\bno pack\b|\bpack (?:none|off)\b", re.IGNORECASE)
_LEVEL = "|".join(LEVELS)
_LEVELS = re.compile(
    rf"\b(?:(?P<all>(?:any|all|every) levels?)|(?P<from_easy>up to )?(?:{_LEVEL})"
    rf"(?:\s*(?:-|–|\.\.|/|to|or|and)\s*(?:{_LEVEL}))*)\b"
)
_HAS_TIME = re.compile(r"\d|\b(?:noon|midday|midnight)\b")
_FILLER = ("at", "in", "on", "every", "day", "days", "and", "only", "level", "levels")
_MOST_ZONE_WORDS = 4


def read_text(typed: str) -> Arguments:
    pack, typed = ("", _NO_PACK.sub(" ", typed)) if _NO_PACK.search(typed) else take_pack(typed)
    text = with_game_names(typed)
    role, offset = _ROLE.search(text), OFFSET.search(text)
    weekdays, text = take_weekdays(OFFSET.sub(" ", _ROLE.sub(" ", text), 1))
    levels, text = _take_levels(text)
    # 24 and 4=10 are games, and never times.
    timed = _HAS_TIME.search(re.sub(r"(?<!\S)(24|4=10)(?!\S)", "", text))
    minute, text = take_time(text) if timed else (None, text)
    words = [word for word in text.replace(",", " ").split() if word not in _FILLER]
    place = [*([offset[0]] if offset else []), *(w for w in words if not game_named(w))]
    return {
        "minute": minute,
        "zone": _read_place(place) if place else None,
        "game": next(filter(None, map(game_named, words)), None),
        "role": (role[1] or "") if role else None,
        "levels": levels,
        "weekdays": weekdays,
        "pack": pack,
    }


def _take_levels(text: str) -> tuple[tuple[Level, ...] | None, str]:
    """All from the lowest that is named to the highest."""
    matches = list(_LEVELS.finditer(text))
    named = [at for match in matches for at, level in enumerate(LEVELS) if level in match[0]]
    named += [0 for match in matches if match["all"] or match["from_easy"]]
    named += [len(LEVELS) for match in matches if match["all"]]
    return (LEVELS[min(named) : max(named) + 1] if named else None), _LEVELS.sub(" ", text)


def _read_place(words: list[str]) -> str:
    """The zone is blamed only if no part of the words names one."""
    try:
        return read_zone(" ".join(words))
    except RefusalError:
        for size in range(min(len(words) - 1, _MOST_ZONE_WORDS), 0, -1):
            for zone, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
                if zones_named(" ".join(zone)) or OFFSET.fullmatch(" ".join(zone)):
                    raise RefusalError(
                        Message(
                            "I cannot read “{text}”. Give a time and a time zone and perhaps a "
                            "game, levels and days, as in 09:00 Berlin 24 easy-medium mon-fri.",
                            text=clipped(" ".join(rest), 30),
                        )
                    ) from None
        raise
