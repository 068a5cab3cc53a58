"""Every screen in real Chromium: by touch on a small light phone, by keyboard on a dark desktop."""

import re

import pytest
from playwright.async_api import expect

import fourten
from fourten.games import puzzle_from_id
from fourten_bot.chat.request import Rights
from fourten_bot.records.profile import profile_slot
from fourten_bot.store.transaction import Transaction
from tests.bot.table import GROUP, printed, solution

AWKWARD = "<img src=x> & <b>Bo"


async def current(site):
    profile = await Transaction(site.table.store).get(profile_slot(site.table.players["ann"]))
    return puzzle_from_id(max(profile.choices.values(), key=lambda each: each.at).puzzle)


async def solve(ann, puzzle):
    """With no Check, which a right answer does not need."""
    await ann.enter(fourten.coach(puzzle).solution)


async def hint_is_in_view_with_the_tiles(ann):
    for each in (".hint-text[aria-pressed=true]", ".rack", ".actions"):
        await expect(ann.root.locator(each)).to_be_in_viewport(ratio=0.99)


async def lit(ann):
    return "".join(await ann.root.locator(".keys .lit").all_text_contents())


async def test_a_stuck_player_is_led_to_the_answer(site, visit, device):
    ann = await visit(await site.link(), device)
    await ann.sees("Daily #")
    await ann.inspect("home")
    for digit in "1158":
        await (ann.press(digit, ".stuck") if device == "touch" else ann.page.keyboard.press(digit))
    await expect(ann.root.locator(".rules")).to_be_in_viewport(ratio=0.99)
    await ann.inspect("new")
    await ann.press("Change the bans")
    await ann.press("plus")
    await ann.inspect("own")
    await ann.press("Play")
    await expect(ann.button("plus, banned")).to_be_visible()

    await ann.press("Am I close?")
    await ann.sees("Join two numbers")
    await ann.enter("8*5-1-1")
    await ann.shows("8×5−1−1", "= 38")
    await ann.press("Check")
    await ann.sees("Not yet.", ".wrong")
    await ann.inspect("wrong")
    await ann.press("Clear")
    await expect(ann.root.locator(".wrong")).to_have_count(0)
    await ann.enter("1/5")
    await ann.shows("1÷5", "= 1/5")
    await ann.press("Am I close?")
    await ann.sees("Keep 1÷5", ".coach")
    assert await lit(ann) == "15"
    await ann.inspect("close")
    for _ in range(2):
        await ann.press("Hint")
    await ann.press("Explain")
    await ann.sees("undo the step")
    await ann.page.get_by_label("Your value").fill("0.8")
    await ann.inspect("question")
    await ann.press("Send")
    await ann.sees("Yes. Now make 4/5")
    await ann.press("Hint")
    await ann.sees("Make 4/5 from 1, 1 and 5", ".coach")
    assert await lit(ann) == "115"
    await hint_is_in_view_with_the_tiles(ann)
    await ann.inspect("hints")
    await ann.press(re.compile("Keep 8 for last"))
    assert await lit(ann) == "8÷"

    await ann.press("Clear")
    await ann.enter("8/(1-1/5)")
    await ann.shows("8÷(1−1÷5)", "= 10")
    await ann.sees("Solved with 4 hints", ".headline")
    await ann.sees("Work backwards")
    await expect(ann.root.locator(".main:visible")).to_have_count(1)
    await ann.inspect("solved")
    await ann.press("Next puzzle")
    await ann.shows("", "")
    await ann.press("Ask a question")
    await ann.inspect("questions")
    await ann.page.get_by_label("A step or a value").fill("9973")
    await ann.press("Does it help?")
    await ann.sees("No solution makes 9973", ".coach")
    await ann.press("Give up")
    await ann.inspect("give-up")
    await ann.press("Yes, reveal")
    await ann.sees("In one line")
    await ann.inspect("revealed")


async def test_the_other_games(site, visit, device):
    ann = await visit(await site.link(), device)
    for title, name in ("24", "24"), ("Countdown", "countdown"):
        await ann.press(title, ".games")
        await ann.press("Hint")
        await hint_is_in_view_with_the_tiles(ann)
        await ann.inspect(name)
        await solve(ann, await current(site))
        await ann.sees("Solved with 1 hint")
        await ann.sees("Rating +", ".badge")
        await ann.inspect(f"{name}-solved")
        await ann.press("Home")

    await ann.press("Change one number")
    puzzle = await current(site)
    place, new = puzzle.answers()[0]
    for _ in range(3):
        await ann.press("Hint")
    await expect(ann.root.locator(".lit")).to_have_attribute("data-tile", str(place))
    await ann.activate(ann.root.locator(".lit"))
    await ann.inspect("change")
    for digit in str(new):
        await (ann.press(digit, ".pad") if device == "touch" else ann.page.keyboard.press(digit))
    await expect(ann.root.locator(".value")).to_have_text(f"= {puzzle.target}")
    await ann.sees("Solved with 3 hints")


async def test_the_daily_a_lesson_a_rush_and_the_stats(site, visit, device):
    ann = await visit(await site.link(), device, permissions=["clipboard-read", "clipboard-write"])
    await ann.press(re.compile("Daily #"))
    await ann.sees("Daily #", "h1")
    await solve(ann, await current(site))
    await ann.sees("day streak", ".result")
    await ann.sees("Next daily in")
    await expect(ann.root.locator(".main:visible")).to_have_text("Share")
    await ann.inspect("daily")
    await ann.press("Share")
    await ann.sees("Copied", "#notices")
    assert (await ann.page.evaluate("navigator.clipboard.readText()")).startswith("fourten #")
    await ann.page.go_back()
    await ann.sees("Streak: 1")

    await ann.press(re.compile("Lessons"))
    await ann.press(re.compile("Up next"))
    await expect(ann.root.locator(".demo.solved")).to_be_visible()
    await ann.inspect("lesson")
    await ann.press("Start")
    await solve(ann, await current(site))
    await ann.sees("Solved with no hints")
    await ann.page.reload()
    await expect(ann.root.get_by_role("img", name="1 of 3 solved")).to_be_visible()
    for _ in range(2):
        await ann.press("Next puzzle")
        await ann.sees("Lesson: ", "h1")
        await solve(ann, await current(site))
    await ann.sees("You have mastered")
    await ann.inspect("mastered")
    await ann.press("Home")
    await ann.press(re.compile("Lessons"))
    await expect(ann.root.get_by_role("img", name="3 of 3 solved")).to_be_visible()
    await ann.inspect("lessons")
    await ann.press("Home")

    await ann.press(re.compile("Rush"))
    await ann.sees("3 minutes")
    await ann.inspect("rush-rules")
    await ann.press("24")
    await ann.press("Start")
    await ann.sees("2", ".count-in")
    await ann.sees("0", ".score-box")
    await solve(ann, await current(site))
    await ann.sees("1", ".score-box")
    missed = await current(site)
    await ann.inspect("rush")
    site.table.clock.now += 168
    await ann.press("Skip")
    site.table.clock.now += 3  # the page's own clock runs out by itself
    await ann.sees("A new personal best")
    await ann.inspect("rush-result")
    await ann.press(printed(missed))
    await ann.press("Hint")
    await ann.sees("Hint 1")
    assert missed.target == 24 and await current(site) == missed
    await ann.press("Home")

    await ann.press(re.compile("Stats"))
    await ann.sees("Mastered", ".techniques")
    await expect(ann.root.get_by_role("img", name="Mar 1: No hint")).to_be_visible()
    await expect(ann.root.get_by_role("img", name="Your rating went from")).to_be_visible()
    await ann.inspect("stats")


async def test_settings(site, visit, device):
    ann = await visit(await site.link(), device)
    await ann.press("Settings")
    await ann.press("Dark" if device == "touch" else "Light")
    await ann.root.get_by_label("Time zone").select_option("Europe/Berlin")
    await ann.root.locator("main:not([aria-busy])").wait_for()
    await ann.page.reload()
    await expect(ann.root.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    scheme = "dark" if device == "touch" else "light"
    await expect(ann.root.locator("body")).to_have_css("color-scheme", scheme)
    await ann.root.get_by_label("Language").select_option("ru")
    await ann.sees("Настройки", "h1")
    await ann.press("Забыть меня")
    await ann.inspect("settings")
    await ann.activate(ann.root.locator(".danger"))
    await expect(ann.root.locator(".settings")).to_have_count(0)
    assert not [key async for key, *_ in site.table.store.snapshot() if key.startswith("p:")]


@pytest.mark.parametrize("size", [(568, 320), (844, 390)])
async def test_a_phone_on_its_side_shows_the_whole_board(site, visit, size):
    ann = await visit(None, viewport=dict(zip(("width", "height"), size, strict=True)))
    for name, text in ("four", "1158"), ("countdown", "25 50 75 100 3 6 = 952"):
        await ann.page.goto("about:blank")
        await ann.page.goto(await site.link(puzzle=fourten.parse_puzzle(text).id))
        await ann.press("Hint")
        await hint_is_in_view_with_the_tiles(ann)
        await expect(ann.root.locator(".board")).to_be_in_viewport(ratio=0.99)
        await ann.inspect(f"{name}-sideways-{size[0]}")


async def test_a_race_arrives_live(site, visit, device):
    table, bo = site.table, site.table.seat(AWKWARD, GROUP)
    ann = await visit(await site.link(chat=GROUP), device)
    await ann.press(re.compile("Stats"))
    await ann.sees("Techniques")
    lobby = await bo.say("/race 2 rounds easy", rights=with_a_lobby)
    await expect(ann.button("A race is on. Join in")).to_be_visible()
    await ann.inspect("race-call")
    await ann.press("A race is on. Join in")
    await bo.press(lobby.button("Join"))
    await ann.press("Join")
    await ann.sees(f"Joined: {AWKWARD}, Ann")
    await ann.inspect("race-lobby")
    await bo.press(lobby.button("Start now"))
    for number in 1, 2:
        [round_] = await table.wait(6)
        await ann.sees(f"Round {number} of 2", "h1")
        await expect(ann.root.get_by_role("timer")).to_have_text(re.compile("1:0|0:5"))
        await solve(ann, round_.reply.puzzle)
        await ann.sees(f"Round {number}: solved in")
        await bo.say(f"/check {solution(round_.reply.puzzle)}")
        await ann.sees(f"In so far: Ann, {AWKWARD}")
        await ann.inspect(f"race-round-{number}")
        await table.wait(1)
        await table.wait(4)
        await ann.sees(f"Round {number} of 2 is over")
        await ann.sees("Ann (you)", ".scores")
        await ann.inspect(f"race-result-{number}")
    await ann.sees("The race is over.")
    assert await ann.root.locator("main img").count() == 0


async def with_a_lobby():
    return Rights(lobby=True)


async def test_a_puzzle_with_no_solution_and_a_link_that_has_expired(site, visit):
    ann = await visit(await site.link(puzzle=fourten.parse_puzzle("1111").id))
    await ann.sees("It has no solution")
    await ann.inspect("unsolvable")
    link = await site.link()
    site.table.clock.now += 601
    late = await visit(link)
    await late.sees("This link has expired")
    await late.inspect("expired")
