"""The board on a real port, over a `Table`, so that a test can turn the clock."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

import aiohttp
from fastapi import FastAPI

from fourten_bot.app import FEATURES
from fourten_bot.engine.feature import Features
from fourten_bot.features import board
from fourten_bot.platforms.service import HttpSite, announcer
from fourten_bot.platforms.web.routes import Board
from fourten_bot.runtime.http import listening, serve_on
from fourten_bot.settings import Settings
from tests.bot.table import PLATFORM, Table
from tests.support.waiting import bounded


class Site:
    def __init__(self, table, url, http):
        self.table, self.url, self.http = table, url, http

    async def link(self, name="Ann", chat=None, puzzle=""):
        """The address that a press on Board gives."""
        said = await self.table.seat(name, chat).send(command="board", puzzle=puzzle)
        return said.button("Open the board").argument

    async def sign_in(self, **proof):
        return await self.http.post(f"{self.url}api/sign-in", json=proof)

    async def client(self, name="Ann", chat=None, puzzle=""):
        link = (await self.link(name, chat, puzzle)).partition("#link=")[2]
        return Client(self.http, self.url, (await (await self.sign_in(link=link)).json())["token"])


class Client:
    """What the page does, without a browser. `heard` has all that it was sent."""

    def __init__(self, http, url, token):
        self.http, self.url, self.token, self.heard = http, url, token, ""

    def at(self, site):
        return Client(self.http, site.url, self.token)

    async def request(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        method = "GET" if body is None else "POST"
        return await self.http.request(method, f"{self.url}api/{path}", json=body, headers=headers)

    async def get(self, path, body=None):
        response = await self.request(path, body)
        assert response.status == 200
        self.heard += json.dumps(content := await response.json(), ensure_ascii=False)
        return content

    async def run(self, command, puzzle="", text="", id=None):
        sent = {"id": id or uuid4().hex, "command": command, "puzzle": puzzle, "text": text}
        return await self.get("command", sent)

    @asynccontextmanager
    async def following(self):
        """Gives `await news(stage)`: the next news of a race at that stage."""
        async with await self.request("race", {}) as response:

            async def next_at(stage):
                async for line in response.content:
                    if line.startswith(b"data: "):
                        news = json.loads(line[6:])
                        self.heard += json.dumps(news, ensure_ascii=False)
                        if (news["race"] and news["race"]["stage"]) == stage:
                            return news
                return None

            yield lambda stage: bounded(next_at(stage), f"a race at the stage {stage}")


def said(outcome):
    """All the panels on the screen: the replies, and those of the state."""
    standing = [(outcome["puzzle"] or {}).get("status"), outcome["daily"]["result"]]
    panels = filter(None, [*outcome.get("replies", ()), *standing])
    lines = (line for panel in panels for line in panel["lines"])
    return "\n".join("".join(text for _, text in line) for line in lines)


@asynccontextmanager
async def board_site(table, mini_app=None, **settings):
    """Another process on the table's store."""
    with listening("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/play/"
        features = Features(*FEATURES, board.feature(url))
        own, stop = Table(table.store, table.clock, table.wall, 410, features), asyncio.Event()
        own.players = table.players
        site = HttpSite(FastAPI(), announcers={PLATFORM: announcer(table.wall)}, mini_app=mini_app)
        web = Board(own.engine, site, Settings(**settings))
        services = asyncio.gather(serve_on(listener, site.app, stop), web.run(stop))
        try:
            async with aiohttp.ClientSession() as http:
                yield Site(own, url, http)
        finally:
            stop.set()
            await services
