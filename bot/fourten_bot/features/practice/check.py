"""Judging an answer, recording it, and saying how it went without spoiling it for others."""

from dataclasses import replace

from fourten import Puzzle, Reason, Verdict
from fourten.games import rules_of
from fourten.wording import counted
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Code, Name, Part, Reply, lines
from fourten_bot.chat.request import Chat
from fourten_bot.engine.command import Command
from fourten_bot.engine.permissions import next_button
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily.scoring import score_daily
from fourten_bot.features.practice.current import resolve_puzzle
from fourten_bot.features.practice.views import about, hints_used, play_buttons, worked
from fourten_bot.features.race.answers import score_answer
from fourten_bot.records.community import community_slot
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.records.progress import Progress


async def judge(turn: Turn, puzzle: Puzzle, answer: str) -> tuple[Verdict, list[Reply]]:
    if turn.player.anonymous:
        raise RefusalError(
            "I cannot tell who you are while you post as the chat. Use the Answer button.",
            buttons=[play_buttons(puzzle)],
        )
    rules, before = rules_of(puzzle), await turn.progress(puzzle)
    verdict, tidy = rules.check(puzzle, answer), rules.tidy(puzzle, answer)
    scoring_chat = await turn.scoring_chat(puzzle)
    if (await turn.tx.get(community_slot(scoring_chat))).blocks(turn.player):
        scoring_chat = turn.chat
    raced = await score_answer(turn, scoring_chat, puzzle, verdict, tidy) if tidy else None
    if not (verdict.correct and tidy):
        await turn.save_progress(puzzle, before.after_attempt(tidy) if tidy else before)
        lead = "" if verdict.reason is Reason.UNREADABLE else "Not yet. "
        reply = about(puzzle, lead + verdict.message, raced.parts if raced else [])
        return verdict, [replace(reply, optional=turn.reply_is_public and raced is not None)]

    progress, headline = await _record(turn, puzzle, before, tidy)
    if verdict.distance:
        headline += [f" It is {verdict.distance} away, and nothing is nearer."]
    credits = list(filter(None, [raced, await score_daily(turn, scoring_chat, puzzle)]))
    reply = await _showing(turn, puzzle, progress, headline, tidy)
    if credits:
        # The daily's post or the race's scoreboard tells the group.
        parts = lines(reply.parts, *(["\n", *credit.parts] for credit in credits))
        reply = replace(reply, parts=parts, data={k: v for c in credits for k, v in c.data.items()})
        aside = Chat(turn.chat.platform, f"@{turn.player.id}")
        return verdict, [replace(reply, to=aside, optional=True) if turn.reply_is_public else reply]

    first = progress.solved_at != before.solved_at
    news = _announcement(turn, puzzle, scoring_chat, len(progress.hints))
    if turn.reply_is_public:
        return verdict, [news if first else about(puzzle, headline, buttons=[_my_working(puzzle)])]
    post = (await turn.tx.get(live_slot(scoring_chat))).post_of(puzzle)
    announced = first and post and not post.quiet and not scoring_chat.private
    return verdict, [reply, news] if announced else [reply]


async def _record(
    turn: Turn, puzzle: Puzzle, progress: Progress, solution: str
) -> tuple[Progress, list[Part]]:
    """The progress after a correct answer, and the line that says what it was worth."""
    rules = rules_of(puzzle)
    known = {rules.idea_of(puzzle, each): each for each in progress.found}
    same = known.get(rules.idea_of(puzzle, solution))
    headline: list[Part]
    if progress.solved_at is None and progress.revealed_at is None:
        progress = progress.but(solved_at=turn.now)
        profile = (await turn.profile()).seeing(puzzle)
        turn.save_profile(profile.after_solving(rules.level(puzzle) or "easy", len(progress.hints)))
        headline = [f"Correct! Solved with {hints_used(len(progress.hints))}."]
    elif progress.solved_at is None:
        headline = ["That is right, but you gave this one up, so it does not count as solved."]
    elif same is None:
        headline = ["Correct, and a new idea!"]
    elif turn.reply_is_public:
        headline = ["Correct, and the same idea as one that you found before."]
    else:
        headline = ["Correct, and the same idea as your ", Code(same), "."]
    if same is None:
        progress = progress.but(found=(*progress.found, solution))
    await turn.save_progress(puzzle, progress)
    return progress, headline


def _announcement(turn: Turn, puzzle: Puzzle, scoring_chat: Chat, hints: int) -> Reply:
    return Reply(
        [Name(turn.player.name), " solved ", Code(puzzle.text), f" with {hints_used(hints)}."],
        private=False,
        buttons=[[_my_working(puzzle)]] if turn.reply_is_public else (),
        to=None if scoring_chat == turn.chat else scoring_chat,
    )


def _my_working(puzzle: Puzzle) -> Button:
    return Button("My working", "steps", puzzle.id)


async def _showing(
    turn: Turn, puzzle: Puzzle, progress: Progress, headline: list[Part], solution: str
) -> Reply:
    left = rules_of(puzzle).idea_count(puzzle) - len(progress.found)
    buttons = await next_button(turn, puzzle)
    footer = "That is the only idea." if len(progress.found) == 1 else "You have found every idea."
    if left > 0:
        footer = f"{counted(left, 'other idea')} to find."
        buttons += [each for each in play_buttons(puzzle) if each.command in ("answer", "keypad")]
        buttons.append(Button("Show the rest", "giveup", puzzle.id))
    return about(puzzle, headline, worked(puzzle, solution), footer, buttons=buttons)


async def _steps(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn)
    progress = await turn.progress(puzzle)
    if not progress.found:
        return [about(puzzle, "You have not solved this one yet.")]
    return [await _showing(turn, puzzle, progress, ["Your working:"], progress.found[-1])]


COMMANDS = (Command("steps", _steps, by_link=True),)
