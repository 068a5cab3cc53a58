"""The board behind a proxy that holds responses back until they end."""

from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from fourten_bot.doctor import board
from fourten_bot.settings import Settings
from tests.bot.table import GROUP


@asynccontextmanager
async def proxy(site, buffered):
    """Gives the board's address there. `buffered` lists the methods that it holds back."""

    async def forward(request):
        url, body = site.url.removesuffix("/play/") + request.path_qs, await request.read()
        async with site.http.request(
            request.method, url, data=body, headers=request.headers
        ) as answer:
            headers = {"Content-Type": answer.content_type}
            if request.method in buffered:
                return web.Response(status=answer.status, body=await answer.read(), headers=headers)
            response = web.StreamResponse(status=answer.status, headers=headers)
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
            return response

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", forward)
    async with TestServer(app, host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}/play/"


@pytest.mark.parametrize("buffered", [["GET"], ["GET", "POST"]], ids="+".join)
async def test_a_race_appears_and_any_delay_is_told(site, visit, buffered):
    async with proxy(site, buffered) as url:
        ann = await visit((await site.link(chat=GROUP)).replace(site.url, url))
        await ann.sees("Lessons")
        await site.table.seat("Bo", GROUP).say("/race")
        if "POST" in buffered:
            await ann.sees("Live updates are not getting through", "#notices")
        await site.table.wait()
        await ann.root.locator(".banner button, .play").first.wait_for()
        await ann.page.close()
        found = await board.examine(Settings(public_url=url))
    held_back = [each for each in found if "holds streams back" in each.text]
    assert len(held_back) == ("POST" in buffered) == len(found) - 1
