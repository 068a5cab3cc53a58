"""When a scheduled race is, among a race's options: `friday 18:00 weekly 5 rounds hard`."""

import re
from collections.abc import Mapping
from datetime import date

from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Slash
from fourten_bot.engine.command import Arguments
from fourten_bot.features.race import options
from fourten_bot.parsing.game_options import read_game_choice, with_game_names
from fourten_bot.parsing.pack_names import take_pack
from fourten_bot.parsing.times import take_time
from fourten_bot.parsing.weekdays import take_weekdays
from fourten_bot.parsing.zones import OFFSET, read_zone, zones_named

_WEEKLY = re.compile(r"\b(?:weekly|(?:every|each) week|every)\b|(?<=day)s\b")
_DATE = re.compile(r"\b\d{4}-\d\d?-\d\d?\b")
_OTHER_DATE = re.compile(
    r"\b\d\d?/\d\d?\b|\b\d\d?\.\d\d?\.|\b\d\d?(?:st|nd|rd|th)\b"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|[a-z]*ber)?\b"
)
_NEAR_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1}
_ROLE = re.compile(r"\brole:(\d+)")
_FILLER = re.compile(r"\A\s*(?:add|new(?! [a-z]))\b|\b(?:once|on|at|in|this|next|race)\b|,")


def read_text(typed: str) -> Arguments:
    pack, typed = take_pack(typed)
    text = with_game_names(typed)
    role, offset = _ROLE.search(text), OFFSET.search(text)
    lengths, text = options.take_lengths(OFFSET.sub(" ", _ROLE.sub(" ", text), 1))
    weekly = bool(_WEEKLY.search(text))
    when, text = _take_day(text)
    if not re.search(r"\d|noon|mid(day|night)", text):
        example = Message("friday 18:00 weekly 5 rounds")
        raise RefusalError(
            Message(
                "Give a day and a time, as in {event} {when}.", event=Slash("event"), when=example
            )
        )
    minute, text = take_time(_FILLER.sub(" ", _WEEKLY.sub(" ", text)))
    zone, text = _take_zone(text)
    return {
        **options.read_text(f"{lengths} {text}"),
        **when,
        "minute": minute,
        "weekly": weekly,
        "zone": read_zone(offset[0]) if offset else zone,
        "pack": pack,
        "role": role[1] if role else None,
    }


def read_fields(fields: Mapping[str, str]) -> Arguments:
    """As one text, since a bare number means something only beside the others."""
    units = {"rounds": " rounds", "seconds": "s"}
    words = (
        f"pack {text}" if name == "pack" else text + units.get(name, "") * text.strip().isdecimal()
        for name, text in fields.items()
    )
    return read_text(" ".join(words))


def _take_day(text: str) -> tuple[Arguments, str]:
    weekdays, text = take_weekdays(text)
    if weekdays is not None and len(weekdays) != 1:
        raise RefusalError(Message("An event is on one day of the week. Add one for each day."))
    near = next((word for word in text.split() if word in _NEAR_DAYS), "")
    written = _DATE.search(text)
    try:
        day = date(*map(int, written[0].split("-"))) if written else None
    except ValueError:
        day = None
    if (written and not day) or _OTHER_DATE.search(text):
        raise RefusalError(Message("Write a date as year, month and day, like 2027-03-05."))
    when = {"weekday": weekdays and weekdays[0], "day": day, "days_ahead": _NEAR_DAYS.get(near)}
    return when, _DATE.sub(" ", text).replace(near or " ", " ")


def _take_zone(text: str) -> tuple[str | None, str]:
    """The words that are no option of a race, if they name a place."""
    words = [word for word in read_game_choice(text).rest if not word.isdecimal()]
    if not (words and zones_named(" ".join(words))):
        return None, text
    return read_zone(" ".join(words)), " ".join(w for w in text.split() if w not in words)
