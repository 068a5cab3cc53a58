"""Pictures. A reply holds only the description of one; a platform that can show it draws it."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from fourten.levels import Level
from fourten.rules import CardFace
from fourten.wording import counted, listing


@dataclass(frozen=True)
class Card:
    face: CardFace
    level: Level | None

    @property
    def description(self) -> str:
        """For screen readers."""
        face = self.face
        bans = f" Banned: {listing(face.struck)}." if face.struck else ""
        level = f" Level: {self.level}." if self.level else ""
        return f"{face.title}: {' '.join(face.tiles)}, target {face.target}.{bans}{level}"


@dataclass(frozen=True)
class Chart:
    days: tuple[int | None, ...]
    """From a Monday to today: the hints that each daily took, or None if it was not solved."""
    streak: int
    best: int

    @property
    def description(self) -> str:
        solved = sum(hints is not None for hints in self.days)
        return f"Dailies solved on {solved} of the last {len(self.days)} days."


@dataclass(frozen=True)
class Podium:
    steps: tuple[tuple[int, str, int], ...]
    """Place, name and score, best first."""
    unit: str

    @property
    def description(self) -> str:
        return "; ".join(f"{at}: {name}, {counted(n, self.unit)}" for at, name, n in self.steps)


@dataclass(frozen=True)
class AbacusAnimation:
    """An animation: a GIF, where the others are PNGs."""

    sum: str

    @property
    def description(self) -> str:
        return f"An agent works {self.sum} on an abacus."


Picture: TypeAlias = Card | Chart | Podium | AbacusAnimation


_REMEMBERED = 1500
"""About 17 MB. A card that has been forgotten takes under 2 ms to draw again."""
_drawings: dict[Picture, Future[bytes]] = {}
_drawing_thread = ThreadPoolExecutor(
    1, "fourten-pictures"
)  # one, since FreeType's fonts are shared


def file_name(picture: Picture) -> str:
    return "abacus.gif" if isinstance(picture, AbacusAnimation) else "fourten.png"


async def drawn(picture: Picture) -> bytes:
    """Drawn off the event loop, and remembered. Those who want it meanwhile share one drawing."""
    if isinstance(picture, AbacusAnimation):
        return await asyncio.to_thread(_animated, picture)
    if not (drawing := _drawings.get(picture)):
        drawing = _drawings[picture] = _drawing_thread.submit(_drawn, picture)
        if len(_drawings) > _REMEMBERED:
            del _drawings[next(iter(_drawings))]
    return (
        drawing.result() if drawing.done() else await asyncio.shield(asyncio.wrap_future(drawing))
    )


def _drawn(picture: Card | Chart | Podium) -> bytes:
    from fourten_bot.pictures import card, chart, podium  # the terminal never needs Pillow

    match picture:
        case Card(face, level):
            return card.draw(face, level)
        case Chart(days, streak, best):
            return chart.draw(days, streak, best)
        case Podium(steps, unit):
            return podium.draw(steps, unit)


@lru_cache(8)  # these are large
def _animated(picture: AbacusAnimation) -> bytes:
    from fourten_bot.pictures import abacus

    return abacus.draw(picture.sum)
