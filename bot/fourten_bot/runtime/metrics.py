"""The game's figures for Prometheus. Only `fourten run` makes these."""

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram

from fourten_bot.engine.metrics import Metrics, Status

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)


class PrometheusMetrics(Metrics):
    def __init__(self, registry: CollectorRegistry = REGISTRY) -> None:
        self._commands = Counter(
            "fourten_commands",
            "Requests from players",
            ["platform", "command", "outcome"],
            registry=registry,
        )
        self._seconds = Histogram(
            "fourten_command_seconds",
            "Time from taking a request to having its reply",
            ["command"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._store_failures = Counter(
            "fourten_store_failures", "Attempts that the store failed", registry=registry
        )
        self._lag = Gauge(
            "fourten_due_work_lag_seconds",
            "How overdue the oldest unclaimed job is",
            ["platform", "lane"],
            registry=registry,
        )

    def command(self, platform: str, name: str, status: Status, seconds: float) -> None:
        self._commands.labels(platform, name, status).inc()
        if status != "limited":  # a flood would drown the times of real requests
            self._seconds.labels(name).observe(seconds)

    def store_failed(self) -> None:
        self._store_failures.inc()

    def due_work(self, platform: str, lane: str, lag: float) -> None:
        self._lag.labels(platform, lane).set(lag)
