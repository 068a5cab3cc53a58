"""Search for text whose cost grows faster than its length: `python -m benchmarks.long_runs [WAY]`.

Long runs of each kind of character go into every command, a bare message and a pack's file. It
exits with 1 if a run that is four times as long costs over eight times as much, and over 20 ms.
"""

import asyncio
import itertools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from fourten_bot.app import FEATURES
from fourten_bot.chat.request import Attachment, Chat, Player, Request, yes
from fourten_bot.engine.engine import Engine
from fourten_bot.store.sqlite import SqliteStore

_RUNS = [
    *" ,;|\t\n\"'`()=+-*/.:@#<>_1a十а",
    ", ",
    "1 ",
    "1,",
    "a ",
    "1+",
    "no ",
    '"",',
    "1158,",
    "= ",
]
_FRAMES = ["{}x", "2346,1158{}", "1158 {}!", "1+1{}5/8", "puzzle,name\n1158{}\n2346"]
_LONGEST_MESSAGE, _LONGEST_FILE = 4000, 400_000
_PLAYER = Player("bench", "ann")


def _ways() -> Iterator[tuple[str, int, Callable[[str], Request]]]:
    def typed(command: str) -> Callable[[str], Request]:
        chat = Chat("bench", "club") if command else _PLAYER.private_chat
        return lambda text: Request(chat, _PLAYER, command, text, is_admin=yes)

    def attached(text: str) -> Request:
        async def read() -> bytes:
            return text.encode()

        file = Attachment(len(text.encode()), read)
        return Request(
            _PLAYER.private_chat, _PLAYER, "pack add", "x", attachment=file, is_admin=yes
        )

    yield "a pack's file", _LONGEST_FILE, attached
    for name in FEATURES.commands:
        if not name or FEATURES.split_command(name):  # the others get only a button's 100 bytes
            yield f"/{name}", _LONGEST_MESSAGE, typed(name)


async def main(folder: Path, only: str = "") -> None:
    engine, found, slowest = Engine(FEATURES, SqliteStore(folder / "store", "")), 0, (0.0, "")

    async def cost(request: Request) -> float:
        start = process_time()
        await engine.handle(request)
        return process_time() - start

    ways = [each for each in _ways() if only in each[0]]
    for (way, most, request), frame, run in itertools.product(ways, _FRAMES, _RUNS):
        count = most // len(run.encode())
        if (long := await cost(request(frame.format(run * count)))) > 0.02:
            # Again with other lengths, since the first may have loaded something.
            long = min([await cost(request(frame.format(run * (count - less)))) for less in (1, 2)])
            short = await cost(request(frame.format(run * (count // 4))))
            if long > max(0.02, 8 * short):
                found += 1
                print(f"{way} {frame!r} {run!r}: {long * 1e3:.0f} ms, {long / short:.0f} times")
        slowest = max(slowest, (long, f"{way} {frame!r} {run!r}"))
    await engine.store.close()
    print(f"{found} grow too fast. The slowest takes {slowest[0] * 1e3:.0f} ms: {slowest[1]}")
    sys.exit(found > 0)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        asyncio.run(main(Path(name), *sys.argv[1:]))
