"""How soon a tile answers a tap, and the first load's size: `python -m benchmarks.board_taps`."""

import asyncio
import tempfile
from pathlib import Path
from statistics import median, quantiles

import fourten
from tests.bot.table import Table
from tests.bot.web.site import board_site
from tests.support.browser import Visitor, chromium

SLOWDOWN, GOAL_MILLISECONDS, TAPS = 4, 100, 120
_BETWEEN_TAPS_SECONDS = 0.25
# From the finger's lifting to the first task after the frame that shows the change.
_TIMING = """() => {
    window.delays = [];
    addEventListener('pointerup', ({ timeStamp }) => addEventListener('click', () =>
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))),
        { once: true }));
}"""
_LOADED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


async def measure(visitor: Visitor, link: str) -> tuple[int, list[float]]:
    page = visitor.page
    await page.goto(link)
    await (tiles := page.locator(".rack button")).first.wait_for()
    loaded = await page.evaluate(_LOADED)
    boxes = [await each.bounding_box() for each in await tiles.all()]
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await page.evaluate(_TIMING)
    for tap in range(TAPS):
        box = boxes[tap % len(boxes)]
        await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await asyncio.sleep(_BETWEEN_TAPS_SECONDS)
    return loaded, await page.evaluate("delays")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            Table.on_sqlite(Path(folder)) as table,
            board_site(table) as site,
            chromium() as browser,
        ):
            for text in "1158", "25 50 75 100 3 6 = 952":
                link = await site.link(puzzle=fourten.parse_puzzle(text).id)
                loaded, delays = await measure(await Visitor.arriving(browser, "touch"), link)
                slow = quantiles(delays, n=20)[-1]
                print(
                    f"{text}: first load {loaded / 1000:.0f} kB; median {median(delays):.0f} ms, "
                    f"p95 {slow:.0f} ms, which is {slow / GOAL_MILLISECONDS:.2f} of the goal"
                )


if __name__ == "__main__":
    asyncio.run(main())
