"""A real `fourten play --json` process in a shared chat."""

import asyncio
import json
import sys
from pathlib import Path

FOURTEN = str(Path(sys.executable).with_name("fourten"))


class Terminal:
    def __init__(self, user, chat="club"):
        self._arguments = ["play", "--json", "--user", user, "--chat", chat]
        self.heard = []

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.close()

    async def start(self):
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        self._process = await asyncio.create_subprocess_exec(FOURTEN, *self._arguments, **pipes)
        await self.ask("/help")
        return self

    async def close(self):
        self._process.stdin.close()
        return await asyncio.wait_for(self._process.wait(), 60)

    async def ask(self, text, private=True):
        self._process.stdin.write(f"{text}\n".encode())
        return await self._until(lambda reply: reply["private"] == private)

    async def wait_for(self, text):
        return await self._until(lambda reply: text in reply["text"])

    async def _until(self, wanted):
        async with asyncio.timeout(30):
            while True:
                self.heard.append(json.loads(await self._process.stdout.readline()))
                if wanted(self.heard[-1]):
                    return self.heard[-1]
