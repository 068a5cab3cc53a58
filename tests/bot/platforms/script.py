"""One game, played the same way on every platform.

A driver has two players in one group. `command` and `press` return what the player then sees
in private, by whatever means the platform has; `public` returns all that the group can see.
"""

import fourten

LADDER = [hint.text for hint in fourten.coach("1991").hints]


async def play_the_game(driver):
    await driver.post("ann", "1991")
    assert "Make 10 from 1, 1, 9 and 9" in await driver.public("Make 10")

    assert LADDER[0] in await driver.hint("ann")
    assert LADDER[1] in await driver.press("ann", "Hint")
    assert LADDER[0] in await driver.press("bob", "Hint")
    assert "9 three times and 1 once" in await driver.answer("ann", "(9+1)/9*9")

    await driver.restart()

    assert "Your 10/9 is right" in await driver.press("ann", "Hint")
    assert "Solved with 3 hints" in await driver.answer("ann", "9 x (1 + 1/9) = 10")
    assert "10/9 = 1 + 1 ÷ 9" in await driver.give_up("bob")
    assert "does not count" in await driver.answer("bob", "9*(1+1/9)")

    seen = await driver.public("solved")
    assert seen.count("solved") == 1 and "3 hints" in seen
    assert not any(secret in seen for secret in [*LADDER, "1/9", "10/9"])
