"""The types of stored fields that allow only some values. Any other makes a record corrupt."""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo

from fourten import PuzzleError
from fourten.games import puzzle_from_id
from fourten_bot.parsing.zones import zone_of

T = TypeVar("T")

THOROUGH = "thorough"
"""The validation context in which the doctor reads a record."""
MINUTES_A_DAY = 24 * 60


def doctor_requires(is_sound: Callable[[T], bool]) -> AfterValidator:
    """A check that only the doctor makes, so that the bot can use the rest of the record."""

    def checked(value: T, info: ValidationInfo) -> T:
        if info.context == THOROUGH and not is_sound(value):
            raise ValueError("impossible value")
        return value

    return AfterValidator(checked)


def is_puzzle_id(text: str) -> bool:
    try:
        puzzle_from_id(text)
    except PuzzleError:
        return False
    return True


def _known_zone(name: str) -> str:
    try:
        if name:
            zone_of(name)
    except (LookupError, OSError) as error:
        raise ValueError("unknown time zone") from error
    return name


Zone: TypeAlias = Annotated[str, AfterValidator(_known_zone)]
MinuteOfDay: TypeAlias = Annotated[int, Field(ge=0, lt=MINUTES_A_DAY)]
Weekday: TypeAlias = Annotated[int, Field(ge=0, le=6)]
PuzzleId: TypeAlias = Annotated[str, doctor_requires(is_puzzle_id)]
PuzzleIdOrEmpty: TypeAlias = Annotated[
    str, doctor_requires(lambda text: not text or is_puzzle_id(text))
]
