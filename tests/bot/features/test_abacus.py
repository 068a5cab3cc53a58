import asyncio
import threading
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from fourten.abacus import working
from fourten_bot.pictures import AbacusAnimation, abacus, abacus_frame, drawn
from fourten_bot.pictures.abacus import draw
from fourten_bot.pictures.canvas import GREEN, RED
from fourten_bot.threads import ABACUS
from tests.bot.table import GROUP
from tests.solver.abacus.agents import Clumsy, forgetful
from tests.support.waiting import until

LONG = "98765432109876543219"
LONGEST = "+".join([LONG] * 5)


@pytest.fixture
def ada(table):
    return table.seat("Ada", GROUP)


def last_colours(gif):
    image = Image.open(BytesIO(gif))
    image.seek(image.n_frames - 1)
    return {colour for _, colour in image.convert("RGB").getcolors()}


async def test_the_chat_gets_the_result_the_carries_and_the_beads(ada):
    said = await ada.say("/abacus 478 + 256")
    assert said.public == [said.text]
    assert said.text.startswith("478 + 256 = 734\n")
    assert "8 + 6 = 14. Keep 4, carry 1" in said.text
    assert said.text.endswith("│●●●\n0478 → 0484 → 0534 → 0734")
    assert (said.first.picture, said.first.data["result"]) == (AbacusAnimation("478+256"), 734)


async def test_a_slip_is_owned_up_to(ada, monkeypatch):
    monkeypatch.setattr(working, "shipped", forgetful)
    said = await ada.say("/abacus 8+6")
    assert said.text.startswith("8 + 6 = 14\nThe agent slipped: after 6 moves its beads show 4.")
    assert said.first.data == {"result": 4, "moves": 6, "correct": False}


@pytest.mark.parametrize("agent", [working.shipped, Clumsy])
@pytest.mark.parametrize("text", [LONGEST, f"{10**19}-{'9' * 19}", "888888888888+888888888888"])
async def test_the_text_fits_a_caption(ada, monkeypatch, text, agent):
    monkeypatch.setattr(working, "shipped", agent)
    said = await ada.say(f"/abacus {text}")
    assert len(said.text) <= 900
    assert said.text.splitlines()[2].startswith(("Units: ", "Tens: "))


@pytest.mark.parametrize(("text", "why"), [("", "478+256"), ("3-5", "negative"), ("6*7", "adds")])
async def test_a_bad_sum_is_refused_privately(ada, text, why):
    said = await ada.say(f"/abacus {text}")
    assert why in said.text
    assert (said.public, said.first.picture) == ([], None)


async def test_the_agent_works_off_the_event_loop(ada, monkeypatch):
    threads, agent = [], working.shipped()
    monkeypatch.setattr(
        working, "shipped", lambda: threads.append(threading.current_thread()) or agent
    )
    await ada.say("/abacus 1+1")
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()


@pytest.mark.parametrize("text", ["0+0", "478+256", LONGEST])
async def test_the_animation_is_a_small_short_gif(text):
    gif = await drawn(AbacusAnimation(text))
    image, milliseconds = Image.open(BytesIO(gif)), 0
    for frame in range(image.n_frames):
        image.seek(frame)
        milliseconds += image.info["duration"]
    assert (image.format, image.n_frames > 2) == ("GIF", True)
    assert len(gif) < 1_000_000
    assert milliseconds < 30_000


def test_the_last_frame_is_red_only_after_a_slip(monkeypatch):
    red, green = ImageColor.getrgb(RED), ImageColor.getrgb(GREEN)
    assert last_colours(draw("8+6")) & {red, green} == {green}
    monkeypatch.setattr(working, "shipped", forgetful)
    assert last_colours(draw("8+6")) & {red, green} == {red}


async def test_a_crowd_at_the_abacus_is_bounded_and_holds_up_no_hint(table):
    release = threading.Event()
    ABACUS.start(release.wait, 60)
    try:
        sums = [asyncio.create_task(table.seat(f"P{n}").say("/abacus 1+2")) for n in range(20)]
        await until(lambda: sum(each.done() for each in sums) == 15, "the refusals")
        assert (await table.seat("Ann").say("/hint 25 50 75 100 3 6 = 952")).first.hint
    finally:
        release.set()
    texts = [each.text for each in await asyncio.gather(*sums)]
    assert (sum("busy" in each for each in texts), sum("= 3" in each for each in texts)) == (15, 5)


def test_the_clear_colour_is_in_the_gifs_table_and_no_ink_uses_it():
    table_size = 2 << (draw("1+1")[10] & 7)
    assert len(abacus_frame._palette().getpalette()) // 3 <= abacus._CLEAR < table_size
