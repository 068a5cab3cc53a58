"""Giving hints, one at a time."""

from difflib import get_close_matches

from fourten import Hint, Puzzle, PuzzleError, parse_puzzle
from fourten.games import RULES, rules_of
from fourten.wording import counted, listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Part, Reply, Slash
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.current import resolve_puzzle
from fourten_bot.features.practice.views import about, play_buttons, private_button_reply
from fourten_bot.parsing.game_options import starting
from fourten_bot.records.progress import Progress

_KINDS = tuple(dict.fromkeys(kind for rules in RULES for kind in rules.hint_kinds))
_OTHER_NAMES = {"brackets": "parentheses", "negative": "fraction", "ops": "operators"}
_FILLER = ("next", "more", "please", "another")
_NONE_LEFT: list[Part] = ["No hints left. ", Slash("reveal"), " shows the solutions."]


async def _hint(turn: Turn) -> list[Reply]:
    named, kind = _read(turn.request.text, turn.request.options.get("kind", ""))
    puzzle = await resolve_puzzle(turn, named)
    rules = rules_of(puzzle)
    if kind and kind not in rules.hint_kinds:
        raise RefusalError(f"The kinds of hint are {listing(rules.hint_kinds)}.")
    if why := rules.why_unsolvable(puzzle):
        # It counts, since it tells much about the same numbers under other rules.
        if not (progress := await turn.progress(puzzle)).hints:
            progress = progress.after_hint(puzzle, Hint("count", why), turn.now)
        await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
        return [about(puzzle, why, buttons=[])]
    if turn.reply_is_public:
        return [private_button_reply(puzzle, Button("Hint", "hint", puzzle.id, kind, "main"))]

    progress = await turn.progress(puzzle)
    coach = progress.coach(puzzle)
    hint = coach.of_kind(kind) if kind else next(iter(coach.remaining()), None)
    rows: list[Part | list[Part]] = []
    if hint is None:
        rows = [_NONE_LEFT]
    elif hint in coach.given:
        progress = progress.but(reread_at=turn.now)
        rows = [hint.text, "You had that one already, so it is free."]
    elif hint.kind not in ("attempt", progress.warned) and coach.would_give_away(hint):
        progress = progress.but(warned=hint.kind)
        rows = ["Careful: that hint gives it away. Ask again if you want it."]
    else:
        progress, footer = _give(puzzle, progress, hint, turn.now)
        profile = await turn.profile()
        turn.save_profile(profile.seeing(puzzle).but(hints=profile.hints + 1))
        rows = [hint.text, footer]
    await turn.save_progress(puzzle, progress)
    buttons = [*play_buttons(puzzle), Button("Hints so far", "hints", puzzle.id)]
    return [about(puzzle, *rows, buttons=buttons)]


def _give(
    puzzle: Puzzle, progress: Progress, hint: Hint, now: float
) -> tuple[Progress, list[Part]]:
    """The progress after a hint, and the line that says what is left."""
    progress = progress.after_hint(puzzle, hint, now)
    coach = progress.coach(puzzle)
    if not (remaining := coach.remaining()):
        return progress, _NONE_LEFT
    left = f"{counted(len(remaining), 'hint')} left."
    if coach.would_give_away(remaining[0]):
        return progress.but(warned=remaining[0].kind), [
            f"{left} Careful: the next one gives it away."
        ]
    return progress, [left]


def _read(text: str, option: str) -> tuple[str, str]:
    """The puzzle text and the kind of hint, either of which may come first or be absent."""
    if option:
        return text.removesuffix(option).strip(), _kind(option) or option
    if not (words := [word for word in text.split() if word.lower() not in _FILLER]):
        return "", ""
    text = " ".join(words)
    try:
        parse_puzzle(text)  # first, since `no parentheses` belongs to the puzzle
    except PuzzleError:
        if kind := _kind(words[0]):
            return " ".join(words[1:]), kind
        if kind := _kind(words[-1]):
            return " ".join(words[:-1]), kind
        if not any(map(str.isdigit, text)):
            return "", text
    return text, ""


def _kind(word: str) -> str:
    close = get_close_matches(word.lower(), [*_KINDS, *_OTHER_NAMES], 1, 0.7)
    return _OTHER_NAMES.get(close[0], close[0]) if close else ""


async def _hints(turn: Turn) -> list[Reply]:
    puzzle = await resolve_puzzle(turn, turn.request.text)
    if turn.reply_is_public:
        return [private_button_reply(puzzle, Button("Hints so far", "hints", puzzle.id))]
    progress = await turn.progress(puzzle)
    if not progress.hints:
        return [about(puzzle, "You have taken no hints on this one.")]
    await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
    return [about(puzzle, *(f"{at}) {hint.text}" for at, hint in enumerate(progress.hints, 1)))]


PUZZLE_OPTION = Option("puzzle", "A puzzle, such as 1991; by default the current one")
COMMANDS = (
    Command(
        "hint",
        _hint,
        "Get your next hint, or one kind of hint",
        [PUZZLE_OPTION, Option("kind", "One kind of hint", suggest=lambda t: starting(t, _KINDS))],
        example="1991",
        in_place=True,
    ),
    Command("hints", _hints, "See the hints you have had, for free", [PUZZLE_OPTION], by_link=True),
)
