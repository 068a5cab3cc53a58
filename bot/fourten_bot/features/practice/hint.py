"""/hint and /hints."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fourten import Hint, Puzzle, PuzzleError
from fourten.coaching import Coach
from fourten.games import RULES, read_puzzle, rules_of
from fourten.hint import FACT_NAMES
from fourten.message import Message, listing, plural, sentences
from fourten.wording import cannot_read
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Code, Part, Reply, Restated, Rows, Slash, lines
from fourten_bot.engine.command import Arguments, Command, Option
from fourten_bot.engine.feature import Section
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.contests import take_notice
from fourten_bot.features.practice.current import PUZZLE_OPTION, read_named_puzzle, resolve_puzzle
from fourten_bot.features.practice.views import (
    about,
    in_rows,
    play_buttons,
    private_button_reply,
    puzzle_button,
)
from fourten_bot.parsing.game_options import starting
from fourten_bot.parsing.spelling import closest
from fourten_bot.records.progress import Progress

_CLOSE, _START, _MENU = "close", "start", "facts"
_KINDS = (
    *dict.fromkeys(kind for rules in RULES for kind in rules.hint_kinds),
    _START,
    _CLOSE,
    _MENU,
)
_OTHER_NAMES = {
    "brackets": "parentheses",
    "negative": "fraction",
    "ops": "operators",
    "first": _START,
    "first step": _START,
    "last step": "last",
}
_FILLER = ("next", "more", "please", "another", "step")
_NONE_LEFT = Message("No hints left, but you can ask for a fact.")
_STILL_NONE = Message(
    "No hints left. You can still ask for a fact, and {reveal} shows the solutions.",
    reveal=Slash("reveal"),
)


async def give_hint(turn: Turn, puzzle: Puzzle | None = None, kind: str = "") -> list[Reply]:
    puzzle = await resolve_puzzle(turn, puzzle)
    rules = rules_of(puzzle)
    if kind and kind not in (*rules.hint_kinds, _START, _CLOSE, _MENU):
        kinds = listing(map(Code, rules.hint_kinds))
        advice = Message("The kinds of hint are {kinds}.", kinds=kinds)
        raise RefusalError(sentences(None if kind in _KINDS else cannot_read(kind), advice))
    if why := rules.why_unsolvable(puzzle):
        return [await _unsolvable(turn, puzzle, Hint.saying("count", why))]
    if kind == _MENU:
        return await _facts(turn, puzzle)
    if turn.reply_is_public:
        return [private_button_reply(puzzle, "hint", kind)]

    again = puzzle_button("hint", puzzle, kind)
    if (notice := await take_notice(turn, puzzle)) and not turn.request.scripted:
        text = sentences(notice, Message("Ask again if you want the hint."))
        return [replace(about(puzzle, text, buttons=[again]), on_yes=again)]
    progress = await turn.progress(puzzle)
    coach = progress.coach(puzzle)
    hint, on_yes = _wanted(coach, kind), None
    if hint is None:
        rows: list[Part] = [_STILL_NONE]
    elif kind and coach.has_said(hint):
        progress = progress.but(reread_at=turn.now)
        earlier = next((each for each in progress.hints if each.text == hint.text), None)
        language = await turn.language()
        said = earlier.wording_in(language, puzzle, progress.solution) if earlier else hint.wording
        rows = [Restated([said]), Message("You had that one already, so it is free.")]
    elif hint.kind != progress.warned and coach.would_give_away(hint):
        progress, hint, on_yes = progress.but(warned=hint.kind), None, again
        rows = [Message("Careful: that hint gives it away. Ask again if you want it.")]
    else:
        progress = progress.after_hint(puzzle, hint, turn.now)
        remaining = progress.coach(puzzle).remaining()
        if remaining and remaining[0].gives_away:  # the next line warns of it
            progress = progress.but(warned=remaining[0].kind)
        profile = await turn.profile()
        turn.save_profile(profile.seeing(puzzle).but(hints=profile.hints + 1))
        rows = [Restated(lines(hint.wording, _left(remaining)))]
    await turn.save_progress(puzzle, progress)
    reply = about(puzzle, notice, *rows, hint=hint)
    return [replace(reply, buttons=_buttons(progress.coach(puzzle)), on_yes=on_yes)]


def _wanted(coach: Coach, kind: str) -> Hint | None:
    """The next hint, unless the player asked for another and the game has it."""
    if kind == _CLOSE:
        if not rules_of(coach.puzzle).judges_closeness:
            raise RefusalError(Message("In this game, each verdict says how close you are."))
        if not coach.attempts:
            raise RefusalError(Message("Send me what you have so far, and then ask."))
        if remark := rules_of(coach.puzzle).closeness(coach.puzzle, coach.attempts[-1]):
            return remark
    elif kind and (kind != _START or coach.plan.start):
        return coach.of_kind(kind)
    return next(iter(coach.remaining()), None)


def _buttons(coach: Coach) -> Rows:
    """Once the steps are used up, the first operation takes the place of the next hint."""
    puzzle, usual = coach.puzzle, list(play_buttons(coach.puzzle))
    if not coach.remaining() and coach.untold_start():
        usual[0] = fact_button(puzzle, _START)._replace(style="main")
    return [usual, [puzzle_button("facts", puzzle), puzzle_button("hints", puzzle)]]


def fact_button(puzzle: Puzzle, kind: str) -> Button:
    return Button(FACT_NAMES[kind], "hint", puzzle.id, kind)


def close_button(puzzle: Puzzle) -> Button:
    return Button(Message("Am I close?"), "hint", puzzle.id, _CLOSE, "main")


async def _facts(turn: Turn, puzzle: Puzzle | None = None) -> list[Reply]:
    puzzle = puzzle or await resolve_puzzle(turn)
    buttons = [fact_button(puzzle, kind) for kind in rules_of(puzzle).hint_kinds]
    text = Message("What would you like to know? Each fact counts as a hint.")
    return [replace(about(puzzle, text), buttons=in_rows(buttons, 2))]


async def _unsolvable(turn: Turn, puzzle: Puzzle, hint: Hint) -> Reply:
    """It counts as a hint, since it tells much about the same numbers under other rules."""
    if not (progress := await turn.progress(puzzle)).hints:
        progress = progress.after_hint(puzzle, hint, turn.now)
    await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
    return about(puzzle, Restated([hint.wording]), buttons=[], hint=hint)


def what_is_left(puzzle: Puzzle, progress: Progress) -> Section:
    """How many hints are left, and the first step's button once there are none."""
    remaining = (coach := progress.coach(puzzle)).remaining()
    has_start = not remaining and coach.untold_start()
    return Section([_left(remaining)], [fact_button(puzzle, _START)] if has_start else [])


def _left(remaining: Sequence[Hint]) -> Message:
    if not remaining:
        return _NONE_LEFT
    steps = sum(each.kind != "attempt" for each in remaining)  # remarks come and go
    left = plural("{count} hint left.", "{count} hints left.", max(steps, 1))
    warning = Message("Careful: the next one gives it away.")
    return sentences(left, warning) if remaining[0].gives_away else left


def _read_text(text: str) -> Arguments:
    """A puzzle and a kind of hint, either of which may come first or be absent."""
    words = [word for word in text.split() if word.lower() not in _FILLER]
    try:  # first, since `no parentheses` belongs to the puzzle
        return read_named_puzzle(" ".join(words))
    except PuzzleError:
        for word, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            if kind := _kind(word):
                return {"puzzle": read_puzzle(" ".join(rest)) if rest else None, "kind": kind}
        if any(map(str.isdigit, text)):
            raise
    return {"kind": " ".join(words)}


def _kind(word: str) -> str:
    close = closest(word.lower(), [*_KINDS, *_OTHER_NAMES], 70)
    return _OTHER_NAMES.get(close[0], close[0]) if close else ""


async def _hints(turn: Turn, puzzle: Puzzle | None = None) -> list[Reply]:
    puzzle = await resolve_puzzle(turn, puzzle)
    if turn.reply_is_public:
        return [private_button_reply(puzzle, "hints")]
    progress = await turn.progress(puzzle)
    if not progress.hints:
        return [about(puzzle, Message("You have taken no hints on this one."))]
    await turn.save_progress(puzzle, progress.but(reread_at=turn.now))
    language = await turn.language()
    rows: list[list[Part]] = [
        [f"{at}) ", each.wording_in(language, puzzle, progress.solution)]
        for at, each in enumerate(progress.hints, 1)
    ]
    return [about(puzzle, Restated(lines(*rows)))]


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
    Command("facts", _facts, by_link=True),
)
