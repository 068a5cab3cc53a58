"""What each lesson says, in the order of the path, and choosing its puzzles."""

from collections.abc import Sequence
from functools import cache
from random import Random

from fourten import Puzzle
from fourten.games.four.dealing import needing
from fourten.games.four.techniques import TECHNIQUES
from fourten.message import Message
from fourten.technique import Technique

GAMES = ("10", "24")
TEXTS = {
    "add-subtract": Message(
        "Add all four numbers and see how far over you are. "
        "Subtracting a number instead lowers the total by twice that number."
    ),
    "factor-pair": Message(
        "Think of two values that multiply to the target. "
        "If you have one of them, make the other from the remaining numbers."
    ),
    "adjust": Message(
        "Multiply to get somewhere near the target. "
        "Then close the gap by adding or subtracting what is left."
    ),
    "spare-0-or-1": Message(
        "Adding 0 or multiplying by 1 changes nothing. "
        "So set the 0 or the 1 aside, and make the target from the other numbers."
    ),
    "make-0-or-1": Message(
        "Sometimes two of the numbers already make the target. "
        "Turn the others into a 0 or a 1, which you can use up without changing anything."
    ),
    "divide-first": Message(
        "Division is the step that people forget. "
        "Look for one that comes out whole, and then add or subtract."
    ),
    "two-products": Message(
        "Split the numbers into two pairs and multiply each. "
        "Two large products can differ by exactly the target."
    ),
    "multiple": Message(
        "Pick one number to divide by at the end. "
        "The others must then make the target times that number."
    ),
    "subtract-negative": Message(
        "Subtracting a negative value is the same as adding. "
        "So where + is banned, go below zero inside parentheses and subtract that."
    ),
    "multiply-fraction": Message(
        "A step may leave a fraction. "
        "Divide the target by one of your numbers, make that fraction from the rest, and multiply."
    ),
    "divide-fraction": Message(
        "Dividing by a fraction below 1 makes a number bigger. "
        "Divide one of your numbers by the target to see which fraction you need."
    ),
}
LENGTH = 5
_EASIER_PART = 0.8


@cache
def path_of(game: str) -> list[Technique]:
    """Without the techniques that the game never needs."""
    by_id = {each.id: each for each in TECHNIQUES}
    return [by_id[name] for name in TEXTS if needing(int(game), name)]


def example_for(game: str, technique: str) -> Puzzle:
    """The easiest of those with fewest bans."""
    return min(needing(int(game), technique), key=lambda each: len(each.bans))


def choose(game: str, technique: str, count: int, seen: Sequence[str], rng: Random) -> list[Puzzle]:
    """Different hands, getting harder: unseen ones, and then those seen longest ago."""
    example, stock = example_for(game, technique), needing(int(game), technique)
    # One puzzle for each hand: that with fewest bans.
    plainest = {p.hand: p for p in sorted(stock, key=lambda each: -len(each.bans))}
    usable = [p for p in stock if p is plainest[p.hand] and p.hand != example.hand]
    last_seen = {hand: at for at, hand in enumerate(seen)}
    fresh = [each for each in usable if each.hand not in last_seen]
    if len(fresh) <= count:
        oldest = sorted(usable, key=lambda each: last_seen.get(each.hand, -1))[:count]
        return [each for each in usable if each in oldest]
    size = max(count, int(len(fresh) * _EASIER_PART))
    return [rng.choice(fresh[size * at // count : size * (at + 1) // count]) for at in range(count)]
