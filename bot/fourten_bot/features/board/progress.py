"""What a board may show of a player's progress without being asked."""

from typing import NamedTuple

from fourten import Puzzle
from fourten_bot.engine.feature import Mode
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.contests import mode_of
from fourten_bot.features.practice.reveal import first_revealed
from fourten_bot.records.progress import GivenHint


class Shown(NamedTuple):
    mode: Mode | None = None
    hints: tuple[GivenHint, ...] = ()
    earlier_hints: int = 0
    """How many were taken before the mode began. Reading them again counts against it."""
    solution: str | None = None
    """The one that the hints describe. Never for the player's eyes."""
    solved: bool = False
    revealed: bool = False
    answer: str = ""
    """Once it is finished: the player's own, or the one that was revealed."""


async def shown(turn: Turn, puzzle: Puzzle) -> Shown:
    """Help from before a daily, a round or a rush began would be free help in it."""
    mode = await mode_of(turn, puzzle)
    progress = await turn.progress(puzzle)

    def is_recent(moment: float | None) -> bool:
        return moment is not None and moment >= (mode.since if mode else 0)

    reread = is_recent(progress.reread_at)
    hints = tuple(each for each in progress.hints if reread or is_recent(each.at))
    solved = is_recent(progress.solved_at)
    revealed = is_recent(progress.shown_at or progress.revealed_at)
    answer = progress.found[-1] if solved and progress.found else ""
    if revealed and not answer:
        answer = first_revealed(puzzle, progress)
    earlier = len(progress.hints) - len(hints)
    return Shown(mode, hints, earlier, progress.solution, solved, revealed, answer)
