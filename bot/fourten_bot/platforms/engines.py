"""The engine as a chat platform needs it."""

from fourten_bot.engine.engine import Engine
from fourten_bot.engine.flood import FloodLimit
from fourten_bot.engine.metrics import Metrics
from fourten_bot.settings import Settings
from fourten_bot.store import store_for

_PATIENCE = 3.0
"""Long enough for Redis to restart, and short enough for a player to wait."""


def engine_for(settings: Settings, metrics: Metrics | None = None) -> Engine:
    rate = settings.player_requests_per_second
    limit = FloodLimit(rate, settings.player_burst) if rate else None
    return Engine(store_for(settings), limit=limit, metrics=metrics, patience=_PATIENCE)
