"""The path of lessons as a whole, and where a puzzle stands on it."""

from typing import Literal, NamedTuple

from fourten import Puzzle, coach
from fourten.games import GAMES, Game, game_named
from fourten.message import Message
from fourten_bot.chat.reply import Code, Part, Strong, lines
from fourten_bot.engine.feature import PlayedAs, Section
from fourten_bot.engine.turn import Turn
from fourten_bot.features.learn import lessons
from fourten_bot.features.learn.state import TO_MASTER, Lesson, Path, learning_slot
from fourten_bot.features.practice.views import worked
from fourten_bot.store.transaction import DAY

Stage = Literal["mastered", "current", "due", "open"]


class Step(NamedTuple):
    name: Message
    earned: int
    """Out of TO_MASTER."""
    state: Stage
    text: str
    """What to give /learn for it."""


class GamePath(NamedTuple):
    game: str
    title: Message
    steps: list[Step]


class LessonState(NamedTuple):
    introduction: Section | None
    """What to read before the puzzle on screen, if that opens a lesson or a review."""


async def paths(turn: Turn) -> dict[str, object]:
    learning = await turn.tx.get(learning_slot(turn.player))
    games = [
        GamePath(game.name, game.title, _steps(learning.path(game.name), game.name, turn.now))
        for game in GAMES
        if game.name in lessons.GAMES
    ]
    return {"game": learning.game, "toMaster": TO_MASTER, "paths": games}


def _steps(path: Path, game: str, now: float) -> list[Step]:
    techniques = lessons.path_of(game)
    under_way = [each.technique for each in reversed(path.lessons) if not each.is_review]
    untaught = [each.id for each in techniques if not path.of(each.id).taught]

    def stage(technique: str) -> Stage:
        standing = path.of(technique)
        if standing.is_due(now):
            return "due"
        if standing.mastered:
            return "mastered"
        return "current" if [technique] == [*under_way, *untaught][:1] else "open"

    return [
        Step(
            each.name, min(path.of(each.id).earned, TO_MASTER), stage(each.id), f"{game} {each.id}"
        )
        for each in techniques
    ]


async def _dealt(turn: Turn, puzzle: Puzzle) -> tuple[Game, Path, Lesson | None] | None:
    """The path that dealt the puzzle, if one did, and its lesson unless it is finished."""
    deal = (await turn.profile()).deal
    if (deal.command, deal.puzzle) != ("learn", puzzle.id):
        return None
    path = (await turn.tx.get(learning_slot(turn.player))).path(deal.text)
    lesson = next((each for each in path.lessons if each.puzzle == puzzle.id), None)
    return game_named(deal.text) or GAMES[0], path, lesson


async def plays(turn: Turn, puzzle: Puzzle | None) -> PlayedAs | None:
    if not (puzzle and (dealt := await _dealt(turn, puzzle))):
        return None
    (game, _, lesson), title = dealt, Message("Lesson")
    for technique in lessons.path_of(game.name):
        if lesson and technique.id == lesson.technique:
            title = Message("Lesson: {name}", name=technique.name)
    return PlayedAs(puzzle, turn.player.private_chat, "lesson", title)


async def board_state(turn: Turn, played: PlayedAs | None) -> dict[str, LessonState]:
    game, path, lesson = (played and await _dealt(turn, played.puzzle)) or (GAMES[0], Path(), None)
    opening = introduction(game, path, lesson, turn.now) if lesson and not lesson.done else None
    return {"lesson": LessonState(Section(opening) if opening else None)}


def introduction(game: Game, progress: Path, lesson: Lesson, now: float) -> list[Part]:
    path = lessons.path_of(game.name)
    number, technique = next(it for it in enumerate(path, 1) if it[1].id == lesson.technique)
    name, text = technique.name, technique.method
    title = Message("Lesson {number} of {total}: {name}", number=number, total=len(path), name=name)
    heading = Strong(Message("Review: {name}", name=name) if lesson.is_review else title)
    if lesson.done:
        return lines(heading, text if now - lesson.shown_at > DAY else None)
    if lesson.is_review and progress.of(lesson.technique).due_at:
        return lines(heading, text)
    example = lessons.example_for(game.name, lesson.technique)
    task = Message("Now you. To master it, solve three this way with no hint.")
    return lines(
        heading,
        text,
        "",
        Message("For example, {puzzle}:", puzzle=Code(example.text)),
        worked(example, coach(example).solution or ""),
        [] if lesson.is_review else lines("", task),
    )
