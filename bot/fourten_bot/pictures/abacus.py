"""The agent's work as an animation: which moments to show, and for how long."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from PIL import Image

from fourten.abacus.boards import Action
from fourten.abacus.explaining import Slide, caption, slides
from fourten.abacus.sums import read_sum
from fourten.abacus.working import Move, Working, work
from fourten.message import ENGLISH, Language, Message, plural
from fourten_bot.pictures.abacus_frame import Painter, Scene
from fourten_bot.pictures.canvas import GOLD, GREEN, PAPER, RED

_EVERY_MOVE_UP_TO, _MOST_SLIDES = 50, 40
# In milliseconds.
_OPENING, _MOVE, _GLIDE, _SLIDE, _CARRY, _CLOSING = 1200, 120, 50, 800, 1400, 3000
_ALL_SLIDES = 16_000


def draw(sum_text: str, language: Language = ENGLISH) -> bytes:
    working = work(read_sum(sum_text))
    painter = Painter(working.sum, len(working.start), language)
    scenes, durations = zip(*_scenes(working), strict=True)
    # One palette for all, so that each frame is stored as its difference from the last.
    first, *rest = (
        painter.paint(scene).quantize(palette=painter.palette, dither=Image.Dither.NONE)
        for scene in scenes
    )
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _scenes(working: Working) -> Iterator[tuple[Scene, int]]:
    """A short sum shows every move, a long one its slides, and a very long one some of those."""
    made = [slide for digit in slides(working) for slide in digit]
    stride = len(made) // (_MOST_SLIDES + 1) + 1
    shown = {slide.at: slide for at, slide in enumerate(made) if not (at % stride and slide.right)}
    longest = _ALL_SLIDES // max(1, len(shown))
    unhurried = len(working.moves) <= _EVERY_MOVE_UP_TO

    at_rest = Move(Action.SUBMIT, 0, 0, working.start, 0, 0, 0)
    opening = Message("Start with the units"), Message("The ring is the agent's finger.")
    yield Scene(at_rest, opening), _OPENING
    words: tuple[Message | str, Message | None] = ("", None)
    for at, move in enumerate(working.moves):
        if slide := shown.get(at):
            words = caption(slide)
            scene = Scene(move, words, _colour(slide))
            if unhurried:
                for left in (0.7, 0.35):
                    yield replace(scene, gliding=(slide.before, left)), _GLIDE
            yield scene, min(longest, _CARRY if words[1] else _SLIDE)
        elif unhurried:
            yield Scene(move, words), _MOVE

    if working.slipped:
        slip = Message("The agent slipped to {result}", result=working.result)
        words, colour = (slip, Message("It is {result}.", result=working.expected)), RED
    else:
        moves = plural("{count:,} move", "{count:,} moves", len(working.moves))
        words, colour = (f"= {working.result}", moves), GREEN
    yield Scene(working.moves[-1], words, colour, done=True), _CLOSING


def _colour(slide: Slide) -> str:
    if not slide.right:
        return RED
    return GREEN if slide.carried else GOLD if slide.overflows else PAPER
