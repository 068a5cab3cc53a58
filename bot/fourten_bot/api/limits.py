"""The limit on each client's requests."""

import ipaddress
import time
from collections.abc import Callable

from fourten_bot.token_bucket import RateLimiter, TokenBucket

MOST_CLIENTS = 50_000


class RateLimit:
    """A token bucket for each client, which holds a minute's requests and refills evenly."""

    def __init__(
        self,
        per_minute: int,
        clock: Callable[[], float] = time.monotonic,
        most_clients: int = MOST_CLIENTS,
    ) -> None:
        self.per_minute = per_minute
        self._limiter = RateLimiter(TokenBucket(per_minute / 60, per_minute), most_clients, clock)

    def wait_for(self, address: str) -> float:
        """0 if a request may go ahead, which counts it; else the seconds until one may."""
        return self._limiter.take(_client_at(address)) if self.per_minute else 0


def _client_at(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:  # a proxy passed on something else, which may be of any length
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
