"""Dealing a puzzle, or setting a player's own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from fourten import Puzzle, PuzzleError, parse_puzzle
from fourten.games import GAMES, Game, game_of, puzzle_from_id, rules_of
from fourten.levels import LEVELS, Level
from fourten.message import Message, sentences
from fourten.technique import techniques_named
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, HowToAnswer, Reply, lines
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.command import Arguments, Command, Option, whole_text
from fourten_bot.engine.permissions import why_not_public
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.contests import take_notice
from fourten_bot.features.practice.dealing import deal, deal_near, prepared
from fourten_bot.features.practice.packs import next_of_pack, pack_of
from fourten_bot.features.practice.rating import rating_in, suitable_hardness
from fourten_bot.features.practice.results import leave_deal
from fourten_bot.features.practice.views import card, play_buttons, statement
from fourten_bot.parsing.game_options import (
    game_in,
    level_in,
    read_game_choice,
    suggest_games,
    suggest_levels,
    with_game_names,
)
from fourten_bot.parsing.pack_names import read_pack_name, take_pack
from fourten_bot.records.community import add_membership
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.records.profile import Deal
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


async def post_puzzle(turn: Turn, puzzle: Puzzle, *, own: bool, pack: str = "") -> Reply:
    """Present it to the group or, where the admins want it so, to the player alone."""
    await turn.select(await prepared(puzzle))
    reply = puzzle_reply(puzzle, own=own)
    if turn.chat.private:
        notice = await take_notice(turn, puzzle)
        return replace(reply, private=True, parts=lines(reply.parts, notice))
    if why := await why_not_public(turn):
        if turn.request.audience != "player":
            button = Button(Message("Play in private"), "play", puzzle.id)
            raise RefusalError(why, buttons=[[button]])
        note = sentences(why, Message("Only you see this."))
        return replace(reply, private=True, parts=lines(reply.parts, note))
    by = turn.player.id if own else ""
    if own:
        add_membership(turn.tx, turn.chat, turn.player)
    live = (await turn.live()).posting(puzzle, turn.now, by, pack=pack)
    turn.tx.put(live_slot(turn.chat), live.but(asked_at=turn.now))
    return reply


def _read_text(text: str) -> Arguments:
    """A puzzle, or else a game, a level and a variant in any order."""
    if pack := _only_pack(text):
        return {"pack": pack}
    try:
        return {"puzzle": parse_puzzle(text) if text else None}
    except PuzzleError:
        if len(numbers := re.findall(r"\d+", text)) > 3:
            raise
        game, level, rest = read_game_choice(text)
        names_one = techniques_named(" ".join(rest), (game or GAMES[0]).techniques)
        if not names_one and (len(numbers) > 2 or (numbers and rest and not (game or level))):
            raise
    return {"game": game, "level": level, "variant": " ".join(rest) or None}


def _only_pack(text: str) -> str | None:
    pack, rest = take_pack(text)
    if pack and rest:
        raise RefusalError(PACK_ALONE)
    return pack


def _read_own_puzzle(fields: Mapping[str, str]) -> Arguments | None:
    """With a player's own numbers, a number in the `game` field is the target."""
    own, target = fields.get("puzzle", ""), fields.get("game", "").strip()
    if len(re.findall(r"\d", own)) < 4 or "pack" in fields:
        return None
    return _read_text(f"{own} = {target}" if target.isdigit() and "=" not in own else own)


async def _puzzle(
    turn: Turn,
    puzzle: Puzzle | None = None,
    level: Level | None = None,
    game: Game = GAMES[0],
    variant: str = "",
    pack: str = "",
) -> list[Reply]:
    if pack and (puzzle or level or variant):
        raise RefusalError(PACK_ALONE)
    if pack:
        return await _deal_from_pack(turn, turn.chat, pack)
    if puzzle:
        return [await post_puzzle(turn, puzzle, own=True)]
    return await _deal(turn, game, level, variant)


async def _next(turn: Turn) -> Sequence[Reply]:
    return await deal_another(turn, puzzle_from_id(turn.request.puzzle))


async def _like(turn: Turn, technique: str) -> list[Reply]:
    puzzle = puzzle_from_id(turn.request.puzzle)
    game = game_of(puzzle)
    known = game.wish and techniques_named(technique, game.techniques)
    return await _deal(turn, game, None, technique if known else "", after=puzzle)


async def deal_another(turn: Turn, puzzle: Puzzle) -> Sequence[Reply]:
    """Whatever the player asked for when this one was dealt, or else the same game."""
    if found := await pack_of(turn, puzzle):
        return await _deal_from_pack(turn, *found, after=puzzle)
    last = (await turn.profile()).deal
    if last.puzzle == puzzle.id and (command := turn.features.commands.get(last.command)):
        return await command.run(turn, **command.arguments(replace(turn.request, text=last.text)))
    return await _deal(turn, game_of(puzzle), None, "", after=puzzle)


async def _deal(
    turn: Turn, game: Game, level: Level | None, variant: str, after: Puzzle | None = None
) -> list[Reply]:
    if variant and not game.wish:
        raise RefusalError(Message("{game} has only levels to choose from.", game=game.title))
    wished = game.wish(variant.split()) if game.wish else game
    await leave_deal(turn)
    profile, live = await turn.profile(), (await turn.live()).live
    seen = [*profile.seen.split(), *(each.hand for each in filter(None, [after, *live]))]
    if level:
        dealt = await deal(turn.features, wished, level, turn.rng, turn.now, seen)
    else:
        hardness = suitable_hardness(rating_in(profile, game))
        if after and (await turn.progress(after)).unaided:
            # Their own puzzle is not rated, but it shows what they can do.
            hardness = max(hardness, game.hardness(await prepared(after)) - 1)
        dealt = await deal_near(turn, wished, hardness, seen)
    first_time = not (await turn.hand(dealt)).puzzles
    wish = " ".join(filter(None, [game.name, level, variant]))
    await note_deal(turn, dealt, Deal(text=wish, rated=first_time))
    return [await post_puzzle(turn, dealt, own=False)]


async def _deal_from_pack(
    turn: Turn, chat: Chat, name: str, after: Puzzle | None = None
) -> list[Reply]:
    """`chat` is the group whose pack it is, which a link may have led the player out of."""
    await leave_deal(turn)
    puzzle, heading = await next_of_pack(turn, chat, name, after)
    await note_deal(turn, puzzle, Deal(pack=name))
    if chat != turn.chat:
        await turn.save_progress(puzzle, (await turn.progress(puzzle)).but(stage=chat.key))
    reply = await post_puzzle(turn, puzzle, own=False, pack=name)
    return [replace(reply, parts=lines(heading, reply.parts))]


async def note_deal(turn: Turn, puzzle: Puzzle, deal: Deal) -> None:
    """Remember what Next should do. A puzzle that was finished before starts afresh."""
    turn.save_profile((await turn.profile()).but(deal=deal.but(puzzle=puzzle.id)))
    if (progress := await turn.progress(puzzle)).finished:
        await turn.save_progress(puzzle, progress.restarted())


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
    Message("How hard; by default it follows your rating"),
    suggest=suggest_levels,
    parse=level_in,
)
GAME_OPTION = Option(
    "game", Message("Which game; by default 4=10"), suggest=suggest_games, parse=game_in
)
PACK_OPTION = Option(
    "pack", Message("The name of one of this server's packs"), parse=read_pack_name
)
PACK_ALONE = Message("A pack has its own puzzles, so give no game or level with it.")
VARIANT_OPTION = Option(
    "variant",
    Message("A technique such as fractions, a ban such as no +, or 2 large for Countdown"),
    parse=with_game_names,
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
            PACK_OPTION,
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
