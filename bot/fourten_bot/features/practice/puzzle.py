"""Dealing a puzzle, or setting a player's own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from fourten import Puzzle, PuzzleError, parse_puzzle
from fourten.games import GAMES, Game, game_of, puzzle_from_id, rules_of
from fourten.levels import LEVELS, Level
from fourten.message import Message, listing, sentences
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, HowToAnswer, Reply, lines
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.command import Arguments, Command, Option, whole_text
from fourten_bot.engine.permissions import why_not_public
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.dealing import deal, prepared
from fourten_bot.features.practice.views import card, play_buttons, statement
from fourten_bot.parsing.game_options import (
    GAME_KEYWORDS,
    game_in,
    level_in,
    read_game_choice,
    suggest_games,
    suggest_levels,
    with_game_names,
)
from fourten_bot.records.community import add_membership
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.store.transaction import Transaction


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


async def shareable_puzzles(query: str, rng: Random) -> list[Reply]:
    """Puzzles to share in any chat: the one typed or, for no text, one of each level."""
    try:
        puzzles = [await prepared(parse_puzzle(query))] if query.strip() else []
    except PuzzleError:
        return []
    return [
        Reply(
            statement(puzzle), buttons=[[Button(Message("Play"), "play", puzzle.id)]], puzzle=puzzle
        )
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
            button = Button(Message("Play in private"), "play", puzzle.id)
            raise RefusalError(why, buttons=[[button]])
        note = sentences(why, Message("Only you see this."))
        return replace(reply, private=True, parts=lines(reply.parts, note))
    by = turn.player.id if own else ""
    if own:
        add_membership(turn.tx, turn.chat, turn.player)
    live = (await turn.live()).posting(puzzle, turn.now, by)
    turn.tx.put(live_slot(turn.chat), live.but(asked_at=turn.now))
    return reply


def _read_text(text: str) -> Arguments:
    """A puzzle, or else a game, a level and a variant in any order."""
    try:
        return {"puzzle": parse_puzzle(text) if text else None}
    except PuzzleError:
        if len(re.findall(r"\d+", text)) > 2:
            raise
        game, level, rest = read_game_choice(text)
        if rest and not (game or level) and any(map(str.isdigit, text)):
            raise
    return {"game": game, "level": level, "variant": " ".join(rest) or None}


def _read_own_puzzle(fields: Mapping[str, str]) -> Arguments | None:
    """With a player's own numbers, a number in the `game` field is the target."""
    own, target = fields.get("puzzle", ""), fields.get("game", "").strip()
    if len(re.findall(r"\d", own)) < 4:
        return None
    return _read_text(f"{own} = {target}" if target.isdigit() and "=" not in own else own)


async def _puzzle(
    turn: Turn,
    puzzle: Puzzle | None = None,
    level: Level | None = None,
    game: Game = GAMES[0],
    variant: str = "",
) -> list[Reply]:
    if puzzle:
        return [await post_puzzle(turn, puzzle, own=True)]
    if variant and game.variant:
        game = game.variant(variant.split())
    elif variant:
        raise RefusalError(
            Message(
                "Give a level (easy, medium, hard or expert), a game ({games}), "
                "or a puzzle of your own, such as 1991.",
                games=listing(GAME_KEYWORDS, "or"),
            )
        )
    return await _deal(turn, game, level)


async def _next(turn: Turn) -> list[Reply]:
    return await deal_another(turn, puzzle_from_id(turn.request.puzzle))


async def _like(turn: Turn, technique: str) -> list[Reply]:
    puzzle = puzzle_from_id(turn.request.puzzle)
    game, rules = game_of(puzzle), rules_of(puzzle)
    if game.deal_like and any(each.id == technique and each.dealt for each in rules.techniques):
        game = replace(game, deal=partial(game.deal_like, technique))
    return await _deal(turn, game, rules.level(await prepared(puzzle)), puzzle.hand)


async def deal_another(turn: Turn, puzzle: Puzzle) -> list[Reply]:
    return await _deal(turn, game_of(puzzle), None)


async def _deal(turn: Turn, game: Game, level: Level | None, *also_seen: str) -> list[Reply]:
    profile = await turn.profile()
    seen = [
        *also_seen,
        *profile.seen.split(),
        *(puzzle.hand for puzzle in (await turn.live()).live),
    ]
    dealt = await deal(turn.features, game, level or profile.level, turn.rng, turn.now, seen)
    return [await post_puzzle(turn, dealt, own=False)]


async def _play(turn: Turn) -> list[Reply]:
    return [await post_puzzle(turn, puzzle_from_id(turn.request.puzzle), own=False)]


async def _toggle(turn: Turn, rule: str) -> list[Reply]:
    puzzle = puzzle_from_id(turn.request.puzzle)
    toggles = {str(at): other for at, (_, other) in enumerate(rules_of(puzzle).toggles(puzzle))}
    toggled, live = toggles.get(rule, puzzle), await turn.live()
    post = live.post_of(puzzle)
    if (post and post.by != turn.player.id) or (not post and turn.request.audience != "player"):
        raise RefusalError(Message("Only the player who set this puzzle can change its rules."))
    if post:
        turn.tx.put(live_slot(turn.chat), live.without(puzzle).posting(toggled, turn.now, post.by))
    await turn.select(toggled)
    return [replace(puzzle_reply(toggled, own=True), private=not post, replaces=True)]


async def erase_setter(tx: Transaction, chat: Chat, player: Player, _now: float) -> None:
    live = await tx.get(live_slot(chat))
    posts = tuple(post.but(by="") if post.by == player.id else post for post in live.posts)
    if posts != live.posts:
        tx.put(live_slot(chat), live.but(posts=posts))


LEVEL_OPTION = Option(
    "level",
    Message("How hard; by default it follows your results"),
    suggest=suggest_levels,
    parse=level_in,
)
GAME_OPTION = Option(
    "game", Message("Which game; by default 4=10"), suggest=suggest_games, parse=game_in
)
VARIANT_OPTION = Option(
    "variant", Message("More about the game, such as 2 large for Countdown"), parse=with_game_names
)
COMMANDS = (
    Command(
        "puzzle",
        _puzzle,
        Message("Deal a puzzle, or set your own"),
        [
            Option("puzzle", Message("Your own puzzle, such as 1991, 1234 no + or 3 3 8 8 = 24")),
            LEVEL_OPTION,
            GAME_OPTION,
            VARIANT_OPTION,
        ],
        example=Message("hard 24"),
        read_text=_read_text,
        read_fields=_read_own_puzzle,
        public=True,
        in_place=True,
    ),
    Command("next", _next, public=True),
    Command("like", _like, read_text=whole_text("technique"), public=True),
    Command("play", _play, public=True, by_link=True),
    Command("toggle", _toggle, read_text=whole_text("rule"), in_place=True),
)
