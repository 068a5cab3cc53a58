"""Puzzles whose numbers are also in something that counts, and telling the player so in time."""

from fourten import Puzzle
from fourten.message import Message
from fourten_bot.engine.feature import Contest, Mode
from fourten_bot.engine.turn import Turn


async def mode_of(turn: Turn, puzzle: Puzzle) -> Mode | None:
    """What the puzzle is being played as, unless that is practice. The latest to begin wins."""
    hooks = [feature.mode for feature in turn.features if feature.mode]
    modes = [mode for hook in hooks if (mode := await hook(turn, puzzle))]
    return max(modes, key=lambda each: each.since, default=None)


async def _contest(turn: Turn, puzzle: Puzzle) -> Contest | None:
    for feature in turn.features:
        if feature.contest and (found := await feature.contest(turn, puzzle)):
            return found
    return None


async def start_afresh(turn: Turn, puzzle: Puzzle) -> None:
    """What a player did before a contest began neither helps nor harms them in it."""
    if (contest := await _contest(turn, puzzle)) and contest.puzzle == puzzle:
        progress = await turn.progress(puzzle)
        if progress.is_older_than(contest.since):
            await turn.save_progress(puzzle, progress.restarted())


async def take_notice(turn: Turn, puzzle: Puzzle, *, again: bool = False) -> Message | None:
    """That help with this puzzle counts against a contest, unless the player has been told."""
    contest = await _contest(turn, puzzle)
    if not contest or not contest.notice:
        return None
    progress = await turn.progress(puzzle)
    if progress.notified == contest.since and not again:
        return None
    await turn.save_progress(puzzle, progress.but(notified=contest.since))
    return contest.notice
