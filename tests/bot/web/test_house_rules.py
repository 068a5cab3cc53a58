"""House rules on the board: a key or a lock is there only where its rule is on."""

from playwright.async_api import expect

import fourten

EXTRAS = "in order with joins with negation with powers"


async def playing(site, visit, text, device="touch"):
    return await visit(await site.link(puzzle=fourten.parse_puzzle(text).id), device)


async def test_a_minus_a_power_and_a_join(site, visit, device):
    ann = await playing(site, visit, f"2 2 1 4 = 10 {EXTRAS}", device)
    await ann.sees("in that order")
    await ann.enter("-2^2")
    await ann.shows("−2^2", "= −4")
    await ann.enter("+1 4" if device == "touch" else "+14")
    await ann.sees("Solved with no hints")


async def test_a_hectoc(site, visit):
    ann = await playing(site, visit, "hectoc 991347")
    await ann.enter("-(9 9+1)^3")
    await ann.sees("= −1000000")
    await ann.inspect("hectoc")
    await ann.press("joined digits", ".line")
    await ann.press("minus", ".signs")
    await ann.shows("−(9−9+1)^3", "= −1")
    await ann.press("7", ".rack")
    await ann.sees("The numbers must stay in their order.")
    await ann.shows("−(9−9+1)^3")


async def test_a_step_that_is_not_whole_is_marked(site, visit):
    ann = await playing(site, visit, "5 2 4 = 10 whole steps")
    await expect(ann.root.locator('[data-sign="^"]')).to_have_count(0)
    await ann.enter("-")
    await ann.sees("Start with a number.")
    await ann.enter("5/2*4")
    await ann.sees("Every step must make a whole number, 0 or more.", ".board")
    await expect(ann.root.locator(".blamed")).to_have_text("÷")
    await expect(ann.root.locator(".at-target")).to_have_count(0)


async def test_a_value_beyond_the_bound_is_marked(site, visit):
    ann = await playing(site, visit, "999 5 999 1 = 999 with powers")
    await ann.enter("999^5*999")
    await ann.sees("That grows too large", ".board")


async def test_a_power_with_no_value(site, visit):
    ann = await playing(site, visit, "9999 with powers")
    await ann.enter("9^9^9^9")
    await ann.shows("9^9^9^9", "no exact value")


async def test_an_unsolvable_puzzle_offers_its_remedy(site, visit):
    ann = await playing(site, visit, "1111")
    await ann.press("Allow joined digits")
    await ann.sees("Digits may stand side by side")
    await ann.enter("1 1-1*1")
    await ann.sees("Solved with no hints")
