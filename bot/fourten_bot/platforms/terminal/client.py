"""One player at one terminal."""

import asyncio
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from anyascii import anyascii

from fourten.message import ENGLISH, Message
from fourten.wording import signs
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.chat.reply import Reply
from fourten_bot.chat.request import (
    DOWNLOAD_FAILED,
    Attachment,
    Chat,
    Player,
    Request,
    handle_for,
    yes,
)
from fourten_bot.engine.command import UNKNOWN_COMMAND
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.lifecycle import Platform
from fourten_bot.platforms.terminal import feed
from fourten_bot.platforms.terminal.feed import PLATFORM, FeedMessenger
from fourten_bot.platforms.terminal.rendering import Line, LineButton, line_of
from fourten_bot.records.languages import chat_language
from fourten_bot.store.base import CorruptRecordError, StoreError
from fourten_bot.store.transaction import Transaction


def player_and_chat(user: str, group: str | None) -> tuple[Player, Chat]:
    player = Player(PLATFORM, _key(user), user, handle=handle_for(user))
    return player, Chat(PLATFORM, _key(group)) if group else player.private_chat


class TerminalClient(Platform):
    def __init__(
        self,
        engine: Engine,
        user: str,
        group: str | None,
        show: Callable[[Line], None],
        *,
        scripted: bool = False,
        locale: str = ENGLISH.code,
    ) -> None:
        super().__init__(engine, FeedMessenger(engine.store), owns_store=False)
        self._show_line, self._scripted, self._locale = show, scripted, locale
        self._player, self.chat = player_and_chat(user, group)
        self.buttons: dict[str, list[LineButton]] = {}
        """The newest buttons with each label, in lower case."""
        self._seen = 0
        self._busy = asyncio.Lock()

    async def join(self) -> None:
        await self.engine.open()
        said = await feed.read(self.engine.store, self.chat)
        self._seen = said.total
        for line in said.lines:
            self._remember(line)

    async def show_active_posts(self) -> None:
        tx, now = Transaction(self.engine.store), self.engine.clock()
        for feature in self.engine.features:
            with suppress(CorruptRecordError):  # a command that needs it will say so
                if feature.active_post and (post := await feature.active_post(tx, self.chat, now)):
                    self.show(replace(post, language=await chat_language(tx, self.chat)))

    def show(self, reply: Reply) -> None:
        self._show(line_of(reply))

    async def tell(self, reply: Reply) -> None:
        """Show the player something of the terminal's own, in their language."""
        self.show(replace(reply, language=await self.engine.language_of(self._blank())))

    def may_run_jobs(self) -> bool:
        """Not during a command, whose replies must reach the feed before the posts it causes."""
        return not self._busy.locked()

    async def tick(self) -> None:
        if self.may_run_jobs():
            async with self._busy:
                await self._catch_up()

    async def finish_replies(self) -> None:
        """`enter` has shown each reply by the time that it returns."""

    async def enter(self, text: str) -> None:
        async with self._busy:
            await self._catch_up()
            request = self._request(text.strip())
            if isinstance(request, Reply):
                await self.tell(request)
                return
            for reply in (await self.engine.handle(request)).replies:
                await self._deliver(reply)
            await self._catch_up()

    def _blank(self) -> Request:
        return Request(
            self.chat,
            self._player,
            "",
            update=secrets.token_hex(6),
            locale=self._locale,
            names_are_handles=True,
            is_admin=yes,
            scripted=self._scripted,
        )

    def _request(self, text: str) -> Request | Reply:
        request = replace(self._blank(), text=text)
        if not text.startswith("/"):
            # All that is typed here is meant for the game, even in a group.
            return request if self.chat.private else replace(request, command="check")
        name, rest, *_ = [*text[1:].split(maxsplit=1), "", ""]
        if name.lower() == "press":
            if not (buttons := self.buttons.get(_label_key(rest.strip("[]")))):
                return Reply([Message("There is no button “{label}” to press.", label=rest[:40])])
            _, command, puzzle, argument, _ = buttons[0]
            return replace(request, command=command, puzzle=puzzle, text=argument, pressed=True)
        if not (known := self.engine.features.split_command(text[1:])):
            return replace(request, command=UNKNOWN_COMMAND, text=text[1:])
        typed, rest = known
        request = replace(request, command=typed.name, text=rest)
        return _with_file(request) if typed.takes_a_file else request

    async def _deliver(self, reply: Reply) -> None:
        line = line_of(reply)
        if not reply.private:
            try:
                await feed.append(self.engine.store, reply.to or self.chat, line, self._player)
                await self._show_feed()
                return
            except StoreError:
                pass  # the others miss it, but this player must not
        self._show(line)

    async def _catch_up(self) -> None:
        await self.scheduler.drain()
        with suppress(StoreError):  # the next command will tell the player
            await self._show_feed()

    async def _show_feed(self) -> None:
        said = await feed.read(self.engine.store, self.chat)
        for line in said.since(self._seen):
            self._show(line)
        self._seen = said.total

    def _show(self, line: Line) -> None:
        self._remember(line)
        self._show_line(line)

    def _remember(self, line: Line) -> None:
        labelled: dict[str, list[LineButton]] = {}
        for button in (button for row in line.buttons for button in row):
            same = labelled.setdefault(_label_key(button.label), [])
            if button.style != "off":
                same.append(button)
        self.buttons.update(labelled)


def _with_file(request: Request) -> Request:
    """What follows the first word is a file, if one has that path."""
    name, _, rest = request.text.partition(" ")
    path = os.path.expanduser(rest.strip(" '\""))  # noqa: PTH111 (Path's raises for ~nobody)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for text that is too long)
        return request

    async def read() -> bytes:
        try:
            return await asyncio.to_thread(Path(path).read_bytes)
        except OSError:
            raise RefusalError(DOWNLOAD_FAILED) from None

    return replace(request, text=name, attachment=Attachment(Path(path).stat().st_size, read))


def _label_key(label: str) -> str:
    """As it can be typed in any terminal: in the nearest ASCII, and without its pictures."""
    words = re.sub(r":\w+:", "", anyascii(signs(label))).lower().split()
    return " ".join(words) or label


def _key(name: str) -> str:
    return quote(name, safe="", errors="surrogatepass")
