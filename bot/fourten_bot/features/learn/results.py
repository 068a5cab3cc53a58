"""Recording how a player fares with each technique, in lessons and in practice."""

from fourten.games import GAMES, game_of, rules_of
from fourten.message import Message, sentences
from fourten_bot.chat.reply import Button, lines
from fourten_bot.engine.feature import Result, Section
from fourten_bot.engine.turn import Turn
from fourten_bot.features.learn import lessons
from fourten_bot.features.learn.state import TO_MASTER, Standing, learning_slot


async def record_result(turn: Turn, result: Result) -> Section | None:
    puzzle, solution, unaided = result
    game = str(puzzle.target)
    if game_of(puzzle).name != game or game not in lessons.GAMES:
        return None
    learning = await turn.tx.get(learning_slot(turn.player))
    path = learning.path(game)
    lesson = next((each for each in path.lessons if each.puzzle == puzzle.id), None)
    used = solution or (await turn.progress(puzzle)).coach(puzzle).plan.solution or ""
    technique = lesson.technique if lesson else rules_of(puzzle).technique(puzzle, used).id
    if technique not in (each.id for each in lessons.path_of(game)):
        return None
    path = path.counting(technique, unaided=unaided)
    if lesson:
        path = path.resuming(lesson).after_result(turn.now, unaided=unaided)
    turn.tx.put(learning_slot(turn.player), learning.with_path(game, path))
    if not lesson:
        return None
    over = technique not in (each.technique for each in path.lessons)
    return Section([_verdict(path.of(technique), over=over)])


def _verdict(standing: Standing, *, over: bool) -> Message:
    if standing.mastered and over:
        return Message("🎓 You have mastered this technique.")
    count = Message(
        "Lesson: {number} of {needed} solved with no hint.",
        number=min(standing.earned, TO_MASTER),
        needed=TO_MASTER,
    )
    return sentences(count, Message("It will come back in a few days.") if over else None)


async def mastery(turn: Turn) -> Section | None:
    learning = await turn.tx.get(learning_slot(turn.player))
    rows, buttons, total = [], [], 0
    for game in (each for each in GAMES if each.name in learning.paths):
        path, techniques = learning.path(game.name), lessons.path_of(game.name)
        total += (mastered := sum(path.of(each.id).mastered for each in techniques))
        rows.append(
            Message(
                "Techniques mastered at {game}: {number} of {total}",
                game=game.title,
                number=mastered,
                total=len(techniques),
            )
        )
        for weak in (each for each in techniques if each.id == path.weakest):
            rows.append(Message("Weakest: {name}", name=weak.name))
            label = Message("Practise: {name}", name=weak.name)
            buttons.append(Button(label, "puzzle", "", f"{game.name} {weak.id}"))
    figures = [(total, Message("mastered"))] if total else []
    return Section(lines(*rows), buttons, {"mastered": total}, figures)
