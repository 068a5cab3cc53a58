"""Which records a request will probably read, so that one round trip brings them all.

A wrong guess costs a second read and nothing else.
"""

from collections import OrderedDict
from contextlib import suppress
from typing import Any

from fourten import Puzzle, PuzzleError
from fourten.games import puzzle_from_id
from fourten_bot.chat.request import Player, Request
from fourten_bot.features.race.state import race_slot
from fourten_bot.records.community import community_slot
from fourten_bot.records.live_puzzles import live_slot
from fourten_bot.records.profile import profile_slot
from fourten_bot.records.progress import hand_slot
from fourten_bot.records.schedule import schedule_slot
from fourten_bot.store.transaction import Slot

_MOST_PLAYERS = 10_000


class Prefetcher:
    def __init__(self) -> None:
        self._puzzles: OrderedDict[str, Puzzle] = OrderedDict()

    def slots(self, request: Request) -> list[Slot[Any]]:
        chat, player = request.chat, request.player
        slots: list[Slot[Any]] = [
            profile_slot(player),
            live_slot(chat),
            community_slot(chat),
            schedule_slot(chat),
            race_slot(chat),
        ]
        puzzle = self._puzzles.get(player.key)
        if request.puzzle:
            with suppress(PuzzleError):
                puzzle = puzzle_from_id(request.puzzle)
        return [*slots, hand_slot(player, puzzle)] if puzzle else slots

    def note(self, player: Player, puzzle: Puzzle | None) -> None:
        """What the player's last request was about, if anything."""
        self._puzzles.pop(player.key, None)
        if puzzle:
            self._puzzles[player.key] = puzzle
            if len(self._puzzles) > _MOST_PLAYERS:
                self._puzzles.popitem(last=False)
