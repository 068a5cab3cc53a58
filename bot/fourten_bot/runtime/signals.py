"""Stopping on Ctrl+C or SIGTERM."""

import asyncio
import signal


def stop_event() -> asyncio.Event:
    """An event that either signal sets. Windows lacks the loop's own `add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop
