"""Where a platform has a field for each option, each is read as what it is."""

import pytest

from fourten_bot.chat.request import Player
from tests.bot.table import GROUP, PLATFORM


@pytest.mark.parametrize(
    ("command", "fields", "expected"),
    [
        ("race", {"rounds": "10", "seconds": "24", "game": "10"}, "10 rounds, 24 s a round, 4=10"),
        ("race", {"game": "24"}, "5 rounds, 60 s a round, 24"),
        ("race", {"rounds": "24"}, "1 to 20 rounds"),
        ("race", {"game": "countdown", "variant": "2"}, "5 rounds, 60 s a round, Countdown"),
        ("race", {"rounds": "three", "seconds": "2 min", "level": "Hard"}, "3 rounds, 120 s"),
        ("duel", {"rounds": "5", "game": "change one"}, "Best of 5, 60 s a round, Change one"),
        ("daily", {"game": "24"}, "Daily #421"),
        ("daily", {"number": "24", "game": "24"}, "Daily #24"),
        ("daily setup", {"time": "10", "zone": "+2", "game": "24"}, "24 puzzle at 10:00 UTC+02"),
        ("daily setup", {"time": "9am", "zone": "Berlin", "game": "chess"}, "Choose one game"),
        ("hint", {"puzzle": "1234 no ()", "kind": "ops"}, "1 2 3 4 = 10 no ()"),
        ("check", {"answer": "9(1+1/9)", "puzzle": "1991"}, "Correct"),
        ("puzzle", {"puzzle": "10 10 4 4", "game": "24"}, "4 4 10 10 = 24"),
        # People type all of it into the first field.
        ("puzzle", {"puzzle": "hard 24"}, "= 24 · hard"),
        ("race", {"rounds": "2 rounds 20s hard"}, "2 rounds, 20 s a round, 4=10, hard"),
        ("daily setup", {"time": "09:00 Berlin"}, "09:00 Europe/Berlin"),
        ("leaderboard", {"period": "daily"}, "Daily points, this week"),
        ("puzzle", {"puzzle": "hard", "level": "easy"}, "Choose one level"),
        ("puzzle", {"puzzle": "1234", "variant": "no +"}, "1 2 3 4 = 10 no +"),
        ("puzzle", {"puzzle": "1234", "level": "hard"}, "cannot read “hard”"),
        ("puzzle", {"puzzle": "3 3 8 8 = 24", "game": "countdown"}, "options disagree"),
        ("race", {"level": "difícil", "variant": "sin división"}, "4=10, no ÷, hard"),
        ("race", {"pack": "un", "level": "facile"}, "A pack has its own puzzles"),
        ("leaderboard", {"period": "week", "board": "month"}, "options disagree"),
    ],
)
async def test_fields(table, command, fields, expected):
    ann, bob = table.seat("Ann", GROUP), Player(PLATFORM, "bob", "Bob")
    assert expected in (await ann.send(command=command, options=fields, other=bob)).text


async def test_a_role_arrives_as_its_id(table):
    ann = table.seat("Ann", GROUP)
    assert "admins and 7" in (await ann.send(command="settings competitions", role="7")).text
    fields = {"time": "9am", "zone": "utc"}
    assert "UTC, for 7." in (await ann.send(command="daily setup", options=fields, role="7")).text


async def test_a_rematch_keeps_a_variant_that_was_only_a_number(table):
    ann = table.seat("Ann", GROUP)
    await ann.send(command="race", options={"game": "countdown", "variant": "4"})
    await ann.say("/stop")
    [podium] = await table.wait()
    assert "5 rounds" in (await ann.press(podium.button("Rematch"))).text
    [round_] = await table.wait()
    assert round_.reply.puzzle.numbers[2:] == (25, 50, 75, 100)
