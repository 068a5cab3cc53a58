"""Replies to what was not understood. They change nothing, and offer the likeliest buttons."""

import re
from difflib import get_close_matches

from fourten import parse_puzzle
from fourten.games import rules_of
from fourten.message import Message, sentences
from fourten.typed import normalise
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Button, Code, Slash, lines
from fourten_bot.engine.turn import Turn
from fourten_bot.features.practice.current import current_puzzle
from fourten_bot.features.practice.hint import fact_button
from fourten_bot.features.practice.views import DEAL, HELP, SEND_DIGITS, play_buttons
from fourten_bot.i18n.phrases import Phrases, phrases_for

_NOT_UNDERSTOOD = Message("I did not catch that.")
_FOUR_DIGITS = re.compile(r"(?<!\d)\d(?:[ ,]*\d){3}(?!\d)")
_FITS_A_BUTTON = re.compile(r"[ -~]{0,32}")
_MOST_GUESSES = 2


def phrases(turn: Turn) -> Phrases:
    # An answer is read whole by the solver, so no phrase may take words or signs from it.
    return phrases_for(tuple(each.name for each in turn.features.listed if not each.holds_answer))


def ask_for_digits(turn: Turn) -> RefusalError:
    lead = Message("I cannot read pictures.") if turn.request.has_picture else None
    return RefusalError(sentences(lead, SEND_DIGITS), buttons=[[DEAL, HELP]])


async def not_understood(turn: Turn, text: str) -> RefusalError:
    digits = _FOUR_DIGITS.search(normalise(text))
    if turn.request.has_picture and not digits:
        return ask_for_digits(turn)
    puzzle, intents = await current_puzzle(turn), phrases(turn).mentioned(text)
    likely = [
        Button(command.summary or "", command.name)
        for command in turn.features.listed
        if command.name in intents and command.name not in ("puzzle", "hint", "help")
    ]
    if digits:
        other = parse_puzzle(re.sub(r"\D", "", digits[0]))
        likely.insert(0, Button(Message("Play {puzzle}", puzzle=other.text), "play", other.id))
    if puzzle:
        likely += [fact_button(puzzle, k) for k in intents if k in rules_of(puzzle).hint_kinds]
        advice = sentences(
            _NOT_UNDERSTOOD, Message("Say “hint”, type your answer, or pick a button.")
        )
        parts, usual = lines(Code(puzzle.text), advice), [play_buttons(puzzle), [DEAL, HELP]]
    else:
        parts, usual = [sentences(_NOT_UNDERSTOOD, SEND_DIGITS)], [[DEAL, HELP]]
    return RefusalError(*parts, buttons=[row for row in (likely[:_MOST_GUESSES], *usual) if row])


def nearest_command(turn: Turn, text: str) -> RefusalError:
    """It is offered and not run, since a wrong guess could spend a hint."""
    name, _, rest = text.partition(" ")
    names = [each.name for each in turn.features.listed if " " not in each.name]
    unknown = Message("I do not know that command.")
    if not (close := get_close_matches(name[:32].lower(), names, 1, 0.6)):
        advice = Message("{help} lists them.", help=Slash("help"))
        return RefusalError(sentences(unknown, advice), buttons=[[HELP]])
    guess = sentences(unknown, Message("Did you mean {command}?", command=Slash(close[0])))
    if not (turn.chat.private and _FITS_A_BUTTON.fullmatch(rest)):
        return RefusalError(guess)
    return RefusalError(guess, buttons=[[Button(Message("Yes"), close[0], "", rest, "main")]])
