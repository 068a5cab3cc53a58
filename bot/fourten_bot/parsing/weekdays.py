"""Days of the week, as people type them. Monday is 0."""

import re

EVERY_DAY = tuple(range(7))
_NAMES = (
    *("mon(?:day)?", "tue(?:sday)?", "wed(?:nesday)?", "thu(?:r|rsday)?", "fri(?:day)?"),
    *("sat(?:urday)?", "sun(?:day)?"),
)
_DAY = rf"(?:{'|'.join(_NAMES)})s?\b\.?"
_GROUPS = {
    r"(?:week|work|school) ?days?": EVERY_DAY[:5],
    r"week ?ends?": EVERY_DAY[5:],
    r"(?:every|each) ?day|all (?:days|week)|daily": EVERY_DAY,
}
_PHRASE = re.compile(
    rf"(?P<but>\b(?:no|not|except|but|without)\s+(?:on\s+)?)?(?<![\w/])(?:"
    rf"(?P<first>{_DAY})(?:\s*(?:-|–|to|through|until)\s*(?P<last>{_DAY}))?"
    rf"|(?P<group>(?:{'|'.join(_GROUPS)})\b))"
)


def take_weekdays(text: str) -> tuple[tuple[int, ...] | None, str]:
    """The days that lower-case text names, if any, and the text without them."""
    text = re.sub(rf"(?<=[a-z])/(?={_DAY})", " ", text)
    named: dict[bool, set[int]] = {False: set(), True: set()}
    excepting = False
    for match in _PHRASE.finditer(text):
        excepting = excepting or bool(match["but"])
        named[excepting].update(_days_of(match))
    days = (named[False] or set(EVERY_DAY)) - named[True]
    return (tuple(sorted(days)) if any(named.values()) else None), _PHRASE.sub(" ", text)


def _days_of(match: re.Match[str]) -> tuple[int, ...]:
    if group := match["group"]:
        return next(days for words, days in _GROUPS.items() if re.fullmatch(words, group))
    first, last = (_number(each) for each in (match["first"], match["last"] or match["first"]))
    return tuple((first + at) % 7 for at in range((last - first) % 7 + 1))


def _number(word: str) -> int:
    return next(at for at, name in enumerate(_NAMES) if word.startswith(name[:3]))
