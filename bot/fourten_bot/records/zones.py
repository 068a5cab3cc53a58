"""A stored time zone."""

from typing import Annotated, TypeAlias

from pydantic import AfterValidator

from fourten_bot.parsing.zones import zone_of


def _known(name: str) -> str:
    try:
        if name:
            zone_of(name)
    except (LookupError, OSError) as error:
        raise ValueError("unknown time zone") from error
    return name


Zone: TypeAlias = Annotated[str, AfterValidator(_known)]
"""With any other name, the record counts as corrupt."""
