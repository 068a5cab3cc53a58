"""A player's commands: /daily, /timezone and the buttons on the post."""

import re
from dataclasses import replace

from fourten.dailies import daily
from fourten.games import GAMES, game_named, puzzle_from_id
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, HowToAnswer, Part, Reply, Slash, lines
from fourten_bot.engine.command import Command, Option
from fourten_bot.engine.turn import Turn
from fourten_bot.features.daily import ranking
from fourten_bot.features.daily.scoring import result_of, share
from fourten_bot.features.daily.views import daily_post, title
from fourten_bot.features.practice.current import resolve_puzzle
from fourten_bot.features.practice.dealing import prepared
from fourten_bot.features.practice.views import card, page_buttons, play_buttons, statement
from fourten_bot.parsing.game_options import read_game_choice, suggest_games
from fourten_bot.parsing.zones import read_zone, suggest_zones
from fourten_bot.records.schedule import Schedule, schedule_slot
from fourten_bot.records.streak import personal_schedule, standing, streak_slot

ZONE_OPTION = Option("zone", "A city or an offset, such as Berlin or UTC+2", suggest=suggest_zones)
_PAGE = 20


async def _daily(turn: Turn) -> list[Reply]:
    # The first number is the puzzle's, even 10 or 24, unless a form said otherwise.
    options, text = turn.request.options, turn.request.text
    asked = re.search(
        r"(?<![\d=-])#?(\d+)(?![\d=])", options.get("number", "") if options else text
    )
    game, level, rest = read_game_choice(text.replace(asked[0], " ", 1) if asked else text)
    if level or set(rest) - {"today"}:
        raise RefusalError(
            *(Slash("daily"), " shows today's puzzle and ", Slash("daily"), " 12 an old one. "),
            *("Admins have ", Slash("daily setup"), "."),
        )
    schedule = await turn.tx.get(schedule_slot(turn.chat))
    day = schedule.open_day
    own = (await personal_schedule(turn.tx, turn.player)).number_at(turn.now)
    today = day.number if day else own
    number = int(asked[1][:9]) if asked else today
    if not 1 <= number <= today:
        raise RefusalError(f"Today's is #{today}, so choose a number from 1 to {today}.")

    name = game.name if game else day.game if day else GAMES[0].name
    if day and (number, name) == (day.number, day.game):
        await turn.select(puzzle_from_id(day.puzzle))
        reply, _ = await daily_post(turn.tx, turn.chat, schedule.but(role=""), day)
        return [replace(reply, private=True)]
    puzzle, counts = await prepared(daily(name, number)), number == own and not day
    await turn.select(puzzle)
    heading = [*title(number), "" if counts else " · for practice"]
    twin = asked and not game and game_named(asked[1])
    tip: list[Part] = (
        [f"For today's {twin.title}, use ", Slash("daily"), f" {today} {twin.name}."]
        if twin
        else []
    )
    parts = lines(heading, statement(puzzle), HowToAnswer(), tip)
    buttons = [play_buttons(puzzle)]
    return [Reply(parts, True, buttons, puzzle, card(puzzle), data={"daily": number})]


async def _result(turn: Turn) -> list[Reply]:
    result = await result_of(turn, puzzle_from_id(turn.request.puzzle))
    streak, today = await standing(turn.tx, turn.player, turn.now)
    number = next((each for each in streak.results if str(each) == turn.request.text), None)
    if not (result and number):
        raise RefusalError("You have no result for this daily.")
    return [Reply(share(number, result, streak.current(today)))]


async def _solvers(turn: Turn) -> list[Reply]:
    """The button names the puzzle, since that remembers which group a link came from."""
    if not (match := re.fullmatch(r"(\d{1,9})-(\d{1,6})(-turn)?", turn.request.text)):
        raise RefusalError("I do not know that button.")
    number, page, puzzle = int(match[1]), int(match[2]), await resolve_puzzle(turn)
    chat = await turn.scoring_chat(puzzle)
    count = await ranking.count(turn.tx, chat, number)
    rows = await ranking.page(turn.tx, chat, number, _PAGE, page * _PAGE)
    if not rows:
        raise RefusalError(f"Lists of solvers are kept for {ranking.KEPT_DAYS} days.")
    text = lines(f"Daily #{number} was solved by {count:,}:", *(row.parts for row in rows))
    buttons = page_buttons(
        page, count > (page + 1) * _PAGE, Button("", "solvers", puzzle.id, f"{number}-{{}}-turn")
    )
    return [Reply(text, buttons=[buttons] if buttons else (), replaces=bool(match[3]))]


async def _timezone(turn: Turn) -> list[Reply]:
    profile = await turn.profile()
    if not turn.request.text:
        advice: list[Part] = [Slash("timezone"), " Berlin changes it."]
        return [Reply([f"Your time zone is {profile.zone or 'UTC'}. ", *advice])]
    zone = read_zone(turn.request.text)
    streak, today = await standing(turn.tx, turn.player, turn.now)
    carried = streak.carried(today, Schedule(zone=zone).number_at(turn.now))
    # Once between two solves, or hopping the date line would keep a streak alive for ever.
    if carried != streak and not streak.home and streak.moved_after != streak.last:
        turn.tx.put(streak_slot(turn.player), carried.but(moved_after=streak.last))
    turn.save_profile(profile.but(zone=zone))
    return [Reply([f"Your time zone is {zone}. Your own ", Slash("daily"), " turns at midnight."])]


COMMANDS = (
    Command(
        "daily",
        _daily,
        "Today's puzzle, or an old one for practice",
        [
            Option("number", "An old puzzle's number"),
            Option("game", "Which game", suggest=suggest_games),
        ],
    ),
    Command("timezone", _timezone, "Set when your day turns", [ZONE_OPTION], example="Berlin"),
    Command("result", _result, by_link=True),
    Command("solvers", _solvers, by_link=True),
)
