"""A club's term through both real client libraries, with a restart each week.

It has a weekly event from a pack, a weekday daily, and an export that must match the boards.
"""

import re
import time
from collections import Counter

import pytest

import fourten
from fourten_bot.features.race import jobs
from fourten_bot.platforms import lifecycle
from fourten_bot.platforms.discord import messenger
from fourten_bot.platforms.telegram import pacing, update_progress
from tests.bot.features.test_results import rows_in
from tests.bot.platforms.test_dailies import Clock, post_number, posts
from tests.bot.platforms.test_races import posted
from tests.bot.table import moment
from tests.operations.faults.seats import puzzle_in

WEEKS, DAY, HOUR = 6, 86_400, 3600
MONDAY = moment("2027-03-01T00:00Z")  # Berlin's clocks change at the end of the fourth week
HANDS = ["2346", "0125", "1158", "1991", "3478"]
FILE = "\r\n".join(
    ["Spring term;", "Nr;Puzzle", *(f"{n};{int(h)}" for n, h in enumerate(HANDS, 1))]
)


class OnDiscord:
    def __init__(self, server):
        self.server, self.teacher = server, server.user("Teacher")
        self.pupils = [server.user(name) for name in ("Ann", "=1+1")]
        guild = server.guild("Club", admins=[self.teacher])
        self.place, self.role = guild.channel, server.role(guild)

    async def set_up(self):
        def slash(command, **options):
            return self.teacher.slash(command, self.place, **options)

        file = self.server.attachment(FILE.encode("utf-8-sig"))
        assert "5 puzzles" in (await slash("pack add", name="spring", file=file)).text
        await slash("daily-admin setup", time="8:00", zone="Berlin", levels="easy", days="mon-fri")
        await slash("event add", when="fridays 6pm", rounds="1", pack="spring", role=self.role)

    async def answer(self, pupil, post):
        puzzle = puzzle_in(post.text.replace("\\", "").replace("`", ""))
        await pupil.submit(await pupil.press(post, "Answer"), fourten.solve(puzzle).solutions[0])
        return puzzle

    async def board(self, name):
        said = await self.teacher.slash("leaderboard", self.place, period="all", board=name)
        return said.text.replace("*", "")

    async def export(self):
        said = await self.teacher.slash("export", self.place)
        assert said.ephemeral
        return said.message.files[0].data


class OnTelegram:
    def __init__(self, server):
        self.server, self.teacher = server, server.user("Teacher")
        self.pupils = [server.user(name) for name in ("Ann", "=1+1")]
        self.place = server.group("Club", admins=[self.teacher], bot_admin=True)

    async def set_up(self):
        saved = await self.teacher.ask("/pack add spring", self.place, file=FILE.encode("utf-16"))
        assert "5 puzzles" in saved.text
        self.teacher.say("/daily setup 8:00 Berlin easy mon-fri", self.place)
        await posted(self.place, "Next post")
        self.teacher.say("/event fridays 6pm 1 round pack spring", self.place)
        await posted(self.place, "Event 1 is set")

    async def answer(self, pupil, post):
        await pupil.follow((await pupil.press(post, "Answer")).url)
        await pupil.ask(fourten.solve(puzzle := puzzle_in(post.text)).solutions[0])
        return puzzle

    async def board(self, name):
        return (await self.teacher.ask(f"/leaderboard all {name}", self.place)).text

    async def export(self):
        offer = await self.teacher.ask("/export", self.place)
        link = (await self.teacher.press(offer, "Get the results")).url
        assert not offer.media and "Only an admin" in (await self.pupils[0].follow(link)).text
        return (await self.teacher.follow(link)).media.data


@pytest.fixture(params=[OnDiscord, OnTelegram])
def club(request, discord_server, telegram_server, monkeypatch):
    """Weeks pass in seconds, so the waits that keep to the platforms' limits are lifted."""
    monkeypatch.setattr(pacing, "_SPACING", 0)
    monkeypatch.setattr(pacing, "_PER_WINDOW", 10**6)
    monkeypatch.setattr(lifecycle, "TICK", 0.02)
    monkeypatch.setattr(jobs, "_WHEN_ALL_ARE_DONE", 0.1)
    for module in (messenger, update_progress):
        monkeypatch.setattr(module, "_IN_FLIGHT", 0)
    return request.param(discord_server if request.param is OnDiscord else telegram_server)


async def test_a_term(club, serving):
    def turn_to(week, day, berlin_hour):
        ahead_of_utc = 2 if week >= 4 else 1
        at = MONDAY + (7 * week + day) * DAY + (berlin_hour - ahead_of_utc) * HOUR
        clock.skipped = at - time.time()

    clock = club.server.clock = Clock()
    (ann, bob), raced = club.pupils, []
    for week in range(WEEKS):
        turn_to(week, 0, 8.1)
        async with serving(club.server, clock, ready=False, pictures=False):
            if not week:
                await club.set_up()
            for day in range(5):
                turn_to(week, day, 8.2)
                post = await post_number(club.place, 5 * week + day + 1)
                assert "· easy" in post.text and ("Champion" in post.text) == bool(week and not day)
                for pupil in club.pupils[: 1 + day % 2]:
                    await club.answer(pupil, post)
            turn_to(week, 4, 17.8)
            await posted(club.place, "A race starts here", week + 1)
            turn_to(week, 4, 18.01)
            lobby = await posted(club.place, "Race!", week + 1)
            for pupil in club.pupils:
                await pupil.press(lobby, "Join")
            await club.teacher.press(lobby, "Start now")
            round_ = await posted(club.place, "Round 1 of 1", 2 * week + 1)
            raced.append(await club.answer(ann, round_))
            await club.answer(bob, round_)
            await posted(club.place, "The race is over", week + 1)
            turn_to(week, 5, 12)
            if week == WEEKS - 1:
                boards = [await club.board(name) for name in ("race", "daily")]
                rows = rows_in(await club.export())

    assert len(posts(club.place)) == 5 * WEEKS
    assert raced == [fourten.parse_puzzle(each).text for each in (HANDS * 2)[:WEEKS]]
    on_boards, exported = Counter(), Counter()
    for name, points in re.findall(r"\d\) (\S+) · ([\d,]+)", "\n".join(boards)):
        on_boards[name] += int(points.replace(",", ""))
    for name, *_, points in rows:
        exported[name.removeprefix("'")] += int(points)
    assert exported == on_boards and len(exported) == 2 and len(rows) == WEEKS * (5 + 2 + 2)
