"""What is known of a player across puzzles."""

from typing import Self

from fourten import Puzzle
from fourten.levels import LEVELS, Level
from fourten_bot.chat.request import Chat, Player
from fourten_bot.records import keys
from fourten_bot.store.transaction import DAY, Record, Slot

_CHATS_KEPT = 10
_HANDS_KEPT = 80
# A level is 100 points wide: three clean solves climb one, and two reveals drop one.
_LEVEL_WIDTH = 100
_GAIN_BY_HINTS = (34, 17, 0, -17, -25)
_REVEAL_LOSS = 50


class Choice(Record):
    puzzle: str
    at: float


class Profile(Record):
    choices: dict[str, Choice] = {}
    """The last puzzle chosen in each recent chat, by the chat's key."""
    seen: str = ""
    """Recent hands, oldest first, with spaces between."""
    skill: int = 50
    solved: int = 0
    hints: int = 0
    zone: str = ""
    following: str = ""
    """The key of the chat whose race the player has joined from the private chat."""

    @property
    def level(self) -> Level:
        return LEVELS[self.skill // _LEVEL_WIDTH]

    def choosing(self, chat: Chat, puzzle: Puzzle, now: float) -> Self:
        others = [item for item in self.choices.items() if item[0] != chat.key]
        choices = [*others, (chat.key, Choice(puzzle=puzzle.id, at=now))]
        return self.seeing(puzzle).but(choices=dict(choices[-_CHATS_KEPT:]))

    def seeing(self, puzzle: Puzzle) -> Self:
        hands = [*(hand for hand in self.seen.split() if hand != puzzle.hand), puzzle.hand]
        return self.but(seen=" ".join(hands[-_HANDS_KEPT:]))

    def after_solving(self, level: Level, hints: int) -> Self:
        gain = _GAIN_BY_HINTS[min(hints, len(_GAIN_BY_HINTS) - 1)]
        return self._moved(gain, level).but(solved=self.solved + 1)

    def after_revealing(self, level: Level) -> Self:
        return self._moved(-_REVEAL_LOSS, level)

    def _moved(self, points: int, level: Level) -> Self:
        # Doing well below one's level, or badly above it, says nothing new.
        if points * (LEVELS.index(level) - LEVELS.index(self.level)) < 0:
            return self
        return self.but(skill=min(max(self.skill + points, 0), len(LEVELS) * _LEVEL_WIDTH - 1))


def profile_slot(player: Player) -> Slot[Profile]:
    return Slot(keys.of_player(player, "profile"), Profile, 730 * DAY)
