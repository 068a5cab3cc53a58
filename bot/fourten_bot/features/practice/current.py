"""Which puzzle a command means."""

from fourten import Puzzle, parse_puzzle
from fourten.games import puzzle_from_id, rules_of
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Slash
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.dealing import prepared
from fourten_bot.features.race.state import race_slot


async def resolve_puzzle(turn: Turn, named: str = "", answer: str = "") -> Puzzle:
    """The first that applies: named, pressed or replied to, matched by numbers, raced, newest."""
    return await prepared(await _resolve_puzzle(turn, named, answer))


async def _resolve_puzzle(turn: Turn, named: str, answer: str) -> Puzzle:
    request = turn.request
    if named:
        puzzle = parse_puzzle(named)
        await turn.select(puzzle)
        return puzzle
    if request.puzzle:
        puzzle = puzzle_from_id(request.puzzle)
        if request.via:
            await turn.select(puzzle)
            progress = await turn.progress(puzzle)
            await turn.save_progress(puzzle, progress.but(stage=request.via.key))
        return puzzle
    if answer and (matched := await matching(turn, answer)):
        return matched
    if racing := await open_round(turn):
        return racing
    if newest := await recent(turn):
        return newest[0]
    raise RefusalError(
        "There is no puzzle here yet. ",
        *(Slash("puzzle"), " deals one, and ", Slash("puzzle"), " 1991 sets your own."),
    )


async def open_round(turn: Turn) -> Puzzle | None:
    """The puzzle of the race here or, in private, of the race that the player has joined."""
    for chat in await turn.race_chats():
        race = await turn.tx.find(race_slot(chat))
        if race and race.round and race.phase in ("dealt", "open"):
            return puzzle_from_id(race.round.puzzle)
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
    live = filter(None, [await open_round(turn), *await recent(turn)])
    fitting = (each for each in live if rules_of(each).uses_numbers_of(each, answer))
    return next(fitting, None)
