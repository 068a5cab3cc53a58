"""One player at one terminal."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from fourten.wording import signs
from fourten_bot.app import COMMANDS, typed
from fourten_bot.chat.reply import Button, Reply, Slash
from fourten_bot.chat.request import Chat, Player, Request, yes
from fourten_bot.engine.engine import Engine
from fourten_bot.engine.scheduler import Scheduler
from fourten_bot.features.race.views import open_scoreboard
from fourten_bot.platforms.terminal import feed
from fourten_bot.platforms.terminal.feed import PLATFORM, FeedMessenger
from fourten_bot.platforms.terminal.rendering import Line, line_of
from fourten_bot.store.base import StoreError
from fourten_bot.store.transaction import Transaction


class TerminalClient:
    def __init__(
        self, engine: Engine, user: str, group: str | None, show: Callable[[Line], None]
    ) -> None:
        self._engine, self._show_line = engine, show
        self._player = Player(PLATFORM, _key(user), user, handle=f"@{_key(user.lower())}")
        self.chat = Chat(PLATFORM, _key(group) if group else f"@{self._player.id}")
        self.buttons: dict[str, list[Button]] = {}
        """The newest buttons with each label, in lower case."""
        self._seen = 0
        self._scheduler = Scheduler(engine, FeedMessenger(engine.store))
        self._busy = asyncio.Lock()

    async def join(self) -> None:
        await self._engine.open()
        said = await feed.read(self._engine.store, self.chat)
        self._seen = said.total
        for line in said.lines:
            self._remember(line)

    async def show_open_round(self) -> None:
        tx = Transaction(self._engine.store)
        if showing := await open_scoreboard(tx, self.chat, self._engine.clock()):
            self._show(line_of(showing))

    async def leave(self) -> None:
        """Waits for due work in hand, so that no job is left under a lease."""
        await self._busy.acquire()

    async def catch_up(self) -> None:
        async with self._busy:
            await self._catch_up()

    async def enter(self, text: str) -> None:
        async with self._busy:
            await self._catch_up()
            request = self._request(text.strip())
            if isinstance(request, Reply):
                self._show(line_of(request))
                return
            for reply in (await self._engine.handle(request)).replies:
                await self._deliver(reply)
            await self._catch_up()

    def _request(self, text: str) -> Request | Reply:
        request = Request(
            self.chat, self._player, "", text, update=secrets.token_hex(6), is_admin=yes
        )
        if not text.startswith("/"):
            # All that is typed here is meant for the game, even in a group.
            return request if self.chat.private else replace(request, command="check")
        name, rest, *_ = [*text[1:].split(maxsplit=1), "", ""]
        if name.lower() == "press":
            if not (buttons := self.buttons.get(signs(rest.strip("[]").lower()))):
                return Reply([f"There is no button “{rest[:40]}” to press."])
            _, command, puzzle, argument, _ = buttons[0]
            return replace(request, command=command, puzzle=puzzle, text=argument, pressed=True)
        if command_and_text := typed(text[1:]):
            request = replace(request, command=command_and_text[0], text=command_and_text[1])
            return _with_other(request) if COMMANDS[request.command].names_a_player else request
        return Reply(["I do not know that command. ", Slash("help"), " lists them."])

    async def _deliver(self, reply: Reply) -> None:
        line = line_of(reply)
        if not reply.private:
            try:
                await feed.append(self._engine.store, reply.to or self.chat, line, self._player)
                await self._show_feed()
                return
            except StoreError:
                pass  # the others miss it, but this player must not
        self._show(line)

    async def _catch_up(self) -> None:
        await self._scheduler.drain()
        with suppress(StoreError):  # the next command will tell the player
            await self._show_feed()

    async def _show_feed(self) -> None:
        said = await feed.read(self._engine.store, self.chat)
        for line in said.since(self._seen):
            self._show(line)
        self._seen = said.total

    def _show(self, line: Line) -> None:
        self._remember(line)
        self._show_line(line)

    def _remember(self, line: Line) -> None:
        labelled: dict[str, list[Button]] = {}
        for button in (button for row in line.buttons for button in row):
            same = labelled.setdefault(signs(button.label.lower()), [])
            if button.style != "off":
                same.append(button)
        self.buttons.update(labelled)


def _with_other(request: Request) -> Request:
    """The first word names a player, unless it answers a challenge."""
    name, _, rest = request.text.partition(" ")
    if not name or name.lower() in ("accept", "decline", "stop"):
        return request
    name = name.removeprefix("@")
    return replace(request, other=Player(PLATFORM, f"@{_key(name.lower())}", name), text=rest)


def _key(name: str) -> str:
    return quote(name, safe="", errors="surrogatepass")
