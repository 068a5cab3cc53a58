"""Dealing a puzzle, or setting a player's own."""

import re
from dataclasses import replace
from functools import lru_cache
from random import Random

from fourten import Puzzle, PuzzleError, parse_puzzle
from fourten.games import GAMES, Game, game_of, puzzle_from_id, rules_of
from fourten.levels import LEVELS, Level
from fourten.wording import listing
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, HowToAnswer, Reply, lines
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.permissions import why_not_public
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.dealing import deal, prepared
from fourten_bot.features.practice.views import card, play_buttons, statement
from fourten_bot.parsing.game_options import read_game_choice, suggest_games, suggest_levels
from fourten_bot.records.community import add_membership
from fourten_bot.records.live_puzzles import live_slot


@lru_cache(1024)
def puzzle_reply(puzzle: Puzzle, *, own: bool = False) -> Reply:
    rules = rules_of(puzzle)
    toggles = [
        Button(label, "toggle", puzzle.id, str(at))
        for at, (label, _) in enumerate(rules.toggles(puzzle) if own else ())
    ]
    return Reply(
        lines(statement(puzzle), HowToAnswer() if rules.level(puzzle) else []),
        private=False,
        buttons=[play_buttons(puzzle), toggles] if toggles else [play_buttons(puzzle)],
        puzzle=puzzle,
        picture=card(puzzle),
    )


async def shared(query: str, rng: Random) -> list[Reply]:
    """Puzzles to share in any chat: the one typed or, for no text, one of each level."""
    try:
        puzzles = [await prepared(parse_puzzle(query))] if query.strip() else []
    except PuzzleError:
        return []
    return [
        Reply(statement(puzzle), buttons=[[Button("Play", "play", puzzle.id)]], puzzle=puzzle)
        for puzzle in puzzles or [GAMES[0].deal(level, rng, ()) for level in LEVELS]
    ]


async def post_puzzle(turn: Turn, puzzle: Puzzle, *, own: bool) -> Reply:
    """Present it to the group or, where the admins want it so, to the player alone."""
    await turn.select(await prepared(puzzle))
    reply = puzzle_reply(puzzle, own=own)
    if turn.chat.private:
        return replace(reply, private=True)
    if why := await why_not_public(turn):
        if turn.request.audience != "player":
            raise RefusalError(why, buttons=[[Button("Play in private", "play", puzzle.id)]])
        return replace(reply, private=True, parts=lines(reply.parts, f"{why} Only you see this."))
    by = turn.player.id if own else ""
    if own:
        add_membership(turn.tx, turn.chat, turn.player)
    live = (await turn.live()).posting(puzzle, turn.now, by)
    turn.tx.put(live_slot(turn.chat), live.but(asked_at=turn.now))
    return reply


async def _puzzle(turn: Turn) -> list[Reply]:
    text, options = turn.request.text, turn.request.options
    if not text:
        return await _deal(turn, GAMES[0], None)
    own, target = options.get("puzzle", ""), options.get("game", "").strip()
    if len(re.findall(r"\d", own)) >= 4:  # a form's game can give a player's own puzzle its target
        text = f"{own} = {target}" if target.isdigit() and "=" not in own else own
    try:
        return [await post_puzzle(turn, parse_puzzle(text), own=True)]
    except PuzzleError:
        if len(re.findall(r"\d+", text)) > 2:
            raise
        game, level, rest = read_game_choice(text)
        if rest and not (game or level) and any(map(str.isdigit, text)):
            raise
    if rest and game and game.variant:
        game = game.variant(rest)
    elif rest:
        raise RefusalError(
            f"Give a level ({listing(LEVELS, 'or')}), a game ({listing(suggest_games(''), 'or')}), "
            "or a puzzle of your own, such as 1991."
        )
    return await _deal(turn, game or GAMES[0], level)


async def _next(turn: Turn) -> list[Reply]:
    return await _deal(turn, game_of(puzzle_from_id(turn.request.puzzle)), None)


async def _deal(turn: Turn, game: Game, level: Level | None) -> list[Reply]:
    profile = await turn.profile()
    seen = [*profile.seen.split(), *(puzzle.hand for puzzle in (await turn.live()).live)]
    dealt = await deal(game, level or profile.level, turn.rng, turn.now, seen)
    return [await post_puzzle(turn, dealt, own=False)]


async def _play(turn: Turn) -> list[Reply]:
    return [await post_puzzle(turn, puzzle_from_id(turn.request.puzzle), own=False)]


async def _toggle(turn: Turn) -> list[Reply]:
    puzzle = puzzle_from_id(turn.request.puzzle)
    toggles = {str(at): other for at, (_, other) in enumerate(rules_of(puzzle).toggles(puzzle))}
    toggled, live = toggles.get(turn.request.text, puzzle), await turn.live()
    post = live.post_of(puzzle)
    if (post and post.by != turn.player.id) or (not post and turn.request.audience != "player"):
        raise RefusalError("Only the player who set this puzzle can change its rules.")
    if post:
        turn.tx.put(live_slot(turn.chat), live.without(puzzle).posting(toggled, turn.now, post.by))
    await turn.select(toggled)
    return [replace(puzzle_reply(toggled, own=True), private=not post, replaces=True)]


VARIANT_OPTION = Option("variant", "More about the game, such as 2 large for Countdown")
COMMANDS = (
    Command(
        "puzzle",
        _puzzle,
        "Deal a puzzle, or set your own",
        [
            Option("puzzle", "Your own puzzle, such as 1991, 1234 no + or 3 3 8 8 = 24"),
            Option("level", "How hard; by default it follows your results", suggest=suggest_levels),
            Option("game", "Which game; by default 4=10", suggest=suggest_games),
            VARIANT_OPTION,
        ],
        example="hard 24",
        public=True,
        in_place=True,
    ),
    Command("next", _next, public=True),
    Command("play", _play, public=True, by_link=True),
    Command("toggle", _toggle, in_place=True),
)
