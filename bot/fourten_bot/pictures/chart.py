"""Four weeks of a player's dailies, as a calendar."""

from fourten.message import Language, Message
from fourten_bot.pictures.canvas import GOLD, GREEN, GROUND, MARGIN, MUTED, PANEL, PAPER, Canvas

_CELL, _STEP, _TOP = 62, 70, 84
_FIGURES_AT = 660
# Translators: the initials of the days, from Monday.
_WEEKDAYS = Message("M T W T F S S")
_LEGEND = Message("★ no hint   1, 2… hints taken")


def draw(days: tuple[int | None, ...], streak: int, best: int, language: Language) -> bytes:
    canvas = Canvas(440)
    for column, letter in enumerate(_WEEKDAYS.text(language).split()):
        canvas.text((MARGIN + column * _STEP + _CELL // 2, 52), letter, 26, MUTED)
    for at, hints in enumerate(days):
        left, top = MARGIN + at % 7 * _STEP, _TOP + at // 7 * _STEP
        colour = PANEL if hints is None else GOLD if hints else GREEN
        canvas.panel((left, top, _CELL, _CELL), colour, 14)
        if hints is not None:
            canvas.text((left + _CELL // 2, top + _CELL // 2), str(hints or "★"), 32, GROUND)
    canvas.text((MARGIN, 396), _LEGEND.text(language), 24, MUTED, align="l")
    figures = [(120, streak, Message("streak"), GOLD), (270, best, Message("best"), PAPER)]
    for top, figure, label, colour in figures:
        canvas.text((_FIGURES_AT, top), f"{figure:,}", 84, colour, width=200)
        canvas.text((_FIGURES_AT, top + 62), label.text(language), 28, MUTED)
    return canvas.png()
