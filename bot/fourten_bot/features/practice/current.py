"""Which puzzle a command means."""

from fourten import Puzzle, parse_puzzle
from fourten.games import puzzle_from_id, rules_of
from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Slash
from fourten_bot.engine.command import Option, optional_text
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.dealing import prepared

PUZZLE_OPTION = Option(
    "puzzle", Message("A puzzle, such as 1991; by default the current one"), parse=parse_puzzle
)
read_named_puzzle = optional_text("puzzle", parse_puzzle)


async def resolve_puzzle(turn: Turn, named: Puzzle | None = None, answer: str = "") -> Puzzle:
    """The first that applies: named, pressed or replied to, matched by numbers, active, newest."""
    return await prepared(await _resolve_puzzle(turn, named, answer))


async def _resolve_puzzle(turn: Turn, named: Puzzle | None, answer: str) -> Puzzle:
    request = turn.request
    if named:
        await turn.select(named)
        return named
    if request.puzzle:
        puzzle = puzzle_from_id(request.puzzle)
        if request.via:
            await turn.select(puzzle)
            progress = await turn.progress(puzzle)
            await turn.save_progress(puzzle, progress.but(stage=request.via.key))
        return puzzle
    if answer and (matched := await matching(turn, answer)):
        return matched
    if active := await _active(turn):
        return active
    if newest := await recent(turn):
        return newest[0]
    raise RefusalError(
        Message(
            "There is no puzzle here yet. {puzzle} deals one, and {puzzle} 1991 sets your own.",
            puzzle=Slash("puzzle"),
        )
    )


async def _active(turn: Turn) -> Puzzle | None:
    for feature in turn.features:
        if feature.active_puzzle and (puzzle := await feature.active_puzzle(turn)):
            return puzzle
    return None


async def recent(turn: Turn) -> list[Puzzle]:
    """The chat's live puzzles and the player's last choice in it, newest first."""
    choice = (await turn.profile()).choices.get(turn.chat.key)
    dated = [(post.at, post.puzzle) for post in (await turn.live()).posts]
    if choice:
        dated.append((choice.at, choice.puzzle))
    dated.sort(key=lambda pair: pair[0])
    return [puzzle_from_id(puzzle_id) for _, puzzle_id in reversed(dated)]


async def matching(turn: Turn, answer: str) -> Puzzle | None:
    """The newest live puzzle whose numbers the answer uses."""
    if not any(map(str.isdigit, answer)):
        return None
    live = filter(None, [await _active(turn), *await recent(turn)])
    fitting = (each for each in live if rules_of(each).uses_numbers_of(each, answer))
    return next(fitting, None)
