"""Time zones, as people type them."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from fourten.message import Message, listing, sentences
from fourten.wording import clipped
from fourten_bot.chat.refusal import RefusalError

OFFSET = re.compile(
    r"(?:(?<!/)\b(?:utc|gmt)\s*|(?<!\S))([+-])\s*(\d{1,2})(?::?(\d\d)|(\.7?5))?(?!\.?\d)", re.I
)

# People who type EST mean New York's clock, summer time and all.
_COMMON_NAMES = {
    "utc gmt z": "UTC",
    "et est edt eastern": "America/New_York",
    "nyc boston washington miami atlanta": "America/New_York",
    "us usa america": "America/New_York America/Chicago America/Denver America/Los_Angeles",
    "ct cdt central dallas houston": "America/Chicago",
    "cst": "America/Chicago Asia/Shanghai America/Mexico_City",
    "mt mdt mountain": "America/Denver",
    "mst": "America/Denver America/Phoenix",
    "pt pst pdt pacific california seattle san_francisco": "America/Los_Angeles",
    "uk england scotland wales": "Europe/London",
    "bst": "Europe/London Asia/Dhaka",
    "cet cest munich hamburg": "Europe/Berlin",
    "eet eest": "Europe/Athens",
    "msk": "Europe/Moscow",
    "ist": "Asia/Kolkata Asia/Jerusalem Europe/Dublin",
    "delhi new_delhi mumbai bangalore": "Asia/Kolkata",
    "beijing": "Asia/Shanghai",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "aest aedt": "Australia/Sydney Australia/Brisbane",
    "nzst nzdt": "Pacific/Auckland",
}
_MOST_CHOICES = 6


@cache
def zone_of(name: str) -> tzinfo:
    """The zone with a name that `read_zone` gave."""
    if match := OFFSET.fullmatch(name):
        return timezone(_offset(match), name)
    return UTC if name == "UTC" else ZoneInfo(name)


def read_zone(text: str) -> str:
    if match := OFFSET.fullmatch(text.strip()):
        if int(match[3] or 0) > 59 or not -12 <= _offset(match) / timedelta(hours=1) <= 14:
            raise RefusalError(Message("An offset must be from UTC-12 to UTC+14."))
        return f"UTC{match[1]}{int(match[2]):02}:{_minutes(match)}"
    key = _key(text)
    choices = _distinct(_index().get(key) or _index().get(key.removesuffix(" time"), []))
    if len(choices) == 1:
        return choices[0]
    shown = clipped(text.strip(), 30)
    if choices:
        if choices[_MOST_CHOICES:]:
            zones = listing(choices[:_MOST_CHOICES], "")
            raise RefusalError(
                Message("“{text}” could be {zones} or another. Which one?", text=shown, zones=zones)
            )
        zones = listing(choices, "or")
        raise RefusalError(
            Message("“{text}” could be {zones}. Which one?", text=shown, zones=zones)
        )
    advice = Message("Give a large city, such as Berlin, or an offset, such as UTC+2.")
    if close := [_index()[each][0] for each in get_close_matches(key[:40], _index(), 3, 0.75)]:
        advice = Message("Did you mean {zones}?", zones=listing(dict.fromkeys(close), "or"))
    unknown = Message("I do not know the time zone “{text}”.", text=shown)
    raise RefusalError(sentences(unknown, advice))


def suggest_zones(typed: str) -> list[str]:
    if OFFSET.fullmatch(typed.strip()):
        return [typed.strip()]
    key = _key(typed)
    matching = sorted((name for name in _index() if key in name), key=lambda name: name.find(key))
    return list(dict.fromkeys(zone for name in matching for zone in _index()[name]))


def _minutes(match: re.Match[str]) -> str:
    return match[3] or {".5": "30", ".75": "45"}.get(match[4], "00")


def _offset(match: re.Match[str]) -> timedelta:
    size = timedelta(hours=int(match[2]), minutes=int(_minutes(match)))
    return -size if match[1] == "-" else size


def _key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.sub(r"[_,.]", " ", plain).split())


def _distinct(names: list[str]) -> list[str]:
    """One name for each clock: Europe/Busingen is only another name for Berlin's."""
    year = [datetime.now(UTC) + timedelta(days=days) for days in range(0, 366, 7)]
    clocks: dict[object, str] = {}
    for name in names:
        clocks.setdefault(tuple(day.astimezone(zone_of(name)).utcoffset() for day in year), name)
    return list(clocks.values())


@cache
def _index() -> dict[str, list[str]]:
    """Zones by their name, their city, their country and their common names."""

    def rows(name: str) -> list[list[str]]:
        text = files("tzdata").joinpath(name).read_text("utf-8")
        return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]

    index = defaultdict(list)
    countries = {code: name for code, name, *_ in rows("zoneinfo/iso3166.tab")}
    current = [(zone, countries[code]) for code, _, zone, *_ in rows("zoneinfo/zone.tab")]
    for zone, country in [*current, *((zone, "") for (zone,) in rows("zones") if "/" in zone)]:
        # The signs of Etc/GMT+2 and its kin are the opposite of what anyone means.
        city = "" if zone.startswith("Etc/") else zone.rpartition("/")[2]
        for name in filter(None, (zone, city, country)):
            index[_key(name)].append(zone)
    for words, zones in _COMMON_NAMES.items():
        index.update(dict.fromkeys(map(_key, words.split()), zones.split()))
    return dict(index)
