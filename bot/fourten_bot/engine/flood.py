"""A limit on how fast one player may send. It is in memory, so a flood never reaches the store."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

MOST_PLAYERS = 20_000


@dataclass(slots=True)
class _Bucket:
    left: float
    at: float
    warned: bool = False


class FloodLimit:
    """A token bucket for each player who has sent something lately."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second, self._burst, self._clock = per_second, burst, clock
        self._buckets: OrderedDict[str, _Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def admits(self, player: str) -> bool:
        now = self._clock()
        bucket = self._buckets.pop(player, None)
        if not bucket or self._left(bucket, now) >= self._burst:
            bucket = _Bucket(self._burst, now)
        self._make_room(now)
        self._buckets[player] = bucket
        left = self._left(bucket, now)
        bucket.left, bucket.at = left - 1 if left >= 1 else left, now
        return left >= 1

    def first_warning(self, player: str) -> bool:
        """For a player just refused: true once, and again only after their bucket has refilled."""
        bucket = self._buckets[player]
        warned, bucket.warned = bucket.warned, True
        return not warned

    def _left(self, bucket: _Bucket, now: float) -> float:
        return bucket.left + (now - bucket.at) * self._per_second

    def _make_room(self, now: float) -> None:
        """The longest silent go first, so a player who is flooding is never forgotten."""
        while self._buckets and (
            len(self._buckets) >= MOST_PLAYERS
            or self._left(next(iter(self._buckets.values())), now) >= self._burst
        ):
            self._buckets.popitem(last=False)
