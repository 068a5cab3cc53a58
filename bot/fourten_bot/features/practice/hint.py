"""/hint and /hints."""

from difflib import get_close_matches
from functools import partial

from fourten import Hint, Puzzle, PuzzleError, parse_puzzle
from fourten.games import RULES, rules_of
from fourten.hint import FACT_NAMES
from fourten.message import Message, listing, plural, sentences
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Part, Reply, Slash
from fourten_bot.engine.command import Arguments, Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.current import PUZZLE_OPTION, read_named_puzzle, resolve_puzzle
from fourten_bot.features.practice.views import (
    about,
    play_buttons,
    private_button_reply,
    puzzle_button,
)
from fourten_bot.parsing.game_options import starting
from fourten_bot.records.progress import Progress

_KINDS = tuple(dict.fromkeys(kind for rules in RULES for kind in rules.hint_kinds))
_OTHER_NAMES = {"brackets": "parentheses", "negative": "fraction", "ops": "operators"}
_FILLER = ("next", "more", "please", "another")
_NONE_LEFT = Message("No hints left. {reveal} shows the solutions.", reveal=Slash("reveal"))


async def give_hint(turn: Turn, puzzle: Puzzle | None = None, kind: str = "") -> list[Reply]:
    puzzle = await resolve_puzzle(turn, puzzle)
    rules = rules_of(puzzle)
    if kind and kind not in rules.hint_kinds:
        kinds = listing(rules.hint_kinds)
        raise RefusalError(Message("The kinds of hint are {kinds}.", kinds=kinds))
    if why := rules.why_unsolvable(puzzle):
        return [await _unsolvable(turn, puzzle, Hint.saying("count", why))]
    if turn.reply_is_public:
        return [private_button_reply(puzzle, "hint", kind)]

    progress = await turn.progress(puzzle)
    coach = progress.coach(puzzle)
    hint = coach.of_kind(kind) if kind else next(iter(coach.remaining()), None)
    if hint is None:
        rows = [_NONE_LEFT]
    elif hint in coach.given:
        progress = progress.but(reread_at=turn.now)
        earlier = progress.hints[coach.given.index(hint)]
        rows = [earlier.wording, Message("You had that one already, so it is free.")]
    elif hint.kind not in ("attempt", progress.warned) and coach.would_give_away(hint):
        progress, hint = progress.but(warned=hint.kind), None
        rows = [Message("Careful: that hint gives it away. Ask again if you want it.")]
    else:
        progress, footer = _give(puzzle, progress, hint, turn.now)
        profile = await turn.profile()
        turn.save_profile(profile.seeing(puzzle).but(hints=profile.hints + 1))
        rows = [hint.wording, footer]
    await turn.save_progress(puzzle, progress)
    buttons = [*play_buttons(puzzle), puzzle_button("hints", puzzle)]
    return [about(puzzle, *rows, buttons=buttons, hint=hint)]


def fact_button(puzzle: Puzzle, kind: str) -> Button:
    return Button(FACT_NAMES[kind], "hint", puzzle.id, kind)


async def _unsolvable(turn: Turn, puzzle: Puzzle, hint: Hint) -> Reply:
    """It counts as a hint, since it tells much about the same numbers under other rules."""
    if not (progress := await turn.progress(puzzle)).hints:
        progress = progress.after_hint(puzzle, hint, turn.now)
    await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
    return about(puzzle, hint.wording, buttons=[], hint=hint)


def _give(puzzle: Puzzle, progress: Progress, hint: Hint, now: float) -> tuple[Progress, Message]:
    """The progress after a hint, and the line that says what is left."""
    progress = progress.after_hint(puzzle, hint, now)
    coach = progress.coach(puzzle)
    if not (remaining := coach.remaining()):
        return progress, _NONE_LEFT
    left = plural("{count} hint left.", "{count} hints left.", len(remaining))
    if coach.would_give_away(remaining[0]):
        warning = Message("Careful: the next one gives it away.")
        return progress.but(warned=remaining[0].kind), sentences(left, warning)
    return progress, left


def _read_text(text: str) -> Arguments:
    """A puzzle and a kind of hint, either of which may come first or be absent."""
    words = [word for word in text.split() if word.lower() not in _FILLER]
    try:  # first, since `no parentheses` belongs to the puzzle
        return read_named_puzzle(" ".join(words))
    except PuzzleError:
        for word, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            if kind := _kind(word):
                return {"puzzle": parse_puzzle(" ".join(rest)) if rest else None, "kind": kind}
        if any(map(str.isdigit, text)):
            raise
    return {"kind": " ".join(words)}


def _kind(word: str) -> str:
    close = get_close_matches(word.lower(), [*_KINDS, *_OTHER_NAMES], 1, 0.7)
    return _OTHER_NAMES.get(close[0], close[0]) if close else ""


async def _hints(turn: Turn, puzzle: Puzzle | None = None) -> list[Reply]:
    puzzle = await resolve_puzzle(turn, puzzle)
    if turn.reply_is_public:
        return [private_button_reply(puzzle, "hints")]
    progress = await turn.progress(puzzle)
    if not progress.hints:
        return [about(puzzle, Message("You have taken no hints on this one."))]
    await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
    rows: list[list[Part]] = [
        [f"{at}) ", each.wording] for at, each in enumerate(progress.hints, 1)
    ]
    return [about(puzzle, *rows)]


COMMANDS = (
    Command(
        "hint",
        give_hint,
        Message("Get your next hint, or one kind of hint"),
        [
            PUZZLE_OPTION._replace(parse=None),
            Option(
                "kind",
                Message("One kind of hint"),
                suggest=partial(starting, words=_KINDS),
                parse=lambda word: _kind(word) or word,
            ),
        ],
        example="1991",
        read_text=_read_text,
        in_place=True,
    ),
    Command(
        "hints",
        _hints,
        Message("See the hints you have had, for free"),
        [PUZZLE_OPTION],
        read_text=read_named_puzzle,
        by_link=True,
        useful_in="private",
    ),
)
