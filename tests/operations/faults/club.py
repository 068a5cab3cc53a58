"""A group of two, who set up a daily and run a race, and answer all that is posted."""

import asyncio
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

from fourten_bot.features.race.state import race_slot
from fourten_bot.features.standings.boards import board_key
from fourten_bot.records.schedule import schedule_slot
from tests.operations.faults.learner import solution_of
from tests.operations.faults.seats import APOLOGY, puzzle_in

ROUND_SECONDS = 4
_POST = re.compile(r"Daily #\d+|Round \d+ of \d+(?: is over)?|The race is over")
_TRY_AGAIN = f"{APOLOGY}|Telegram did not tell me"
_POINTS = re.compile(r"\d\) (\w+) \+(\d+)")


class Club:
    def __init__(self, first, second, rounds):
        self.seats, self._rounds, self.name = (first, second), rounds, f"{first.name}'s club"
        place = first.new_group()
        for seat in self.seats:
            seat.sit(place)
        self.chat = first.chat
        self._answered, self._hurried = set(), False
        self._queued_in_time = set()

    async def open(self):
        far_off = datetime.now(UTC) + timedelta(hours=12)  # so that the day does not turn
        await self.seats[0].send("daily setup", time=f"{far_off:%H:%M}", zone="UTC")
        plan = {"rounds": f"{self._rounds}r", "seconds": f"{ROUND_SECONDS}s", "level": "easy"}
        await self.seats[1].send("race", **plan)

    async def answer_new_posts(self):
        if len(self._answered) > self._rounds:
            return
        if not self._hurried and self.seats[1].lobby():
            self._hurried = True
            await self.seats[1].press(self.seats[1].lobby(), "Start now")
        for title, [(text, posted_at), *_] in self._posts().items():
            if title not in self._answered and "is over" not in title:
                self._answered.add(title)
                answer = {"puzzle": puzzle_in(text), "answer": solution_of(puzzle_in(text))}
                times = await asyncio.gather(*(seat.send("check", **answer) for seat in self.seats))
                if posted_at and max(times) < posted_at + ROUND_SECONDS:
                    self._queued_in_time.add(title)

    async def audit(self, tx, tally):
        """Yields each way in which the posts, the replies and the store disagree."""
        posts = self._posts()
        for title, copies in posts.items():
            tally["posts"] += 1
            tally["posts repeated on Telegram"] += len(copies) - 1
            if len(copies) > 1 and self.chat.platform == "discord":
                yield f"{title} was posted {len(copies)} times"
            if len({puzzle_in(text) for text, _ in copies}) > 1:
                yield f"{title} was posted with different puzzles"
        for audit in (self._audit_daily, self._audit_race):
            async for problem in audit(tx, posts, tally):
                yield problem

    async def _audit_daily(self, tx, posts, tally):
        day = (await tx.get(schedule_slot(self.chat))).open_day
        title = next((each for each in posts if each.startswith("Daily")), None)
        if day or title or self._promised(self.seats[0], "Next post"):
            tally["dailies"] += 1
            if not (day and day.posted and title):
                yield f"the daily is {day}, and the group has seen {title}"
        board = await self._board(tx, "daily")
        for seat in self.seats:
            earned = bool(title) and self._promised(seat, "· streak 1")
            tally["daily solves"] += earned
            if board[seat.name] not in ((10,) if earned else (0, 10)):
                yield f"{seat.name} has {board[seat.name]} daily points: {seat.heard()}"

    async def _audit_race(self, tx, posts, tally):
        race = await tx.find(race_slot(self.chat))
        if race or self._promised(self.seats[1], "Race!"):
            tally["races"] += 1
            if not (race and race.phase == "over" and "The race is over" in posts):
                yield f"the race has not ended: {race}"
                return
        announced = Counter()
        for number in range(1, len(race.hands) + 1 if race else 0):
            title = f"Round {number} of {self._rounds}"
            results = {text for text, _ in posts.get(f"{title} is over", ())}
            if len(results) != 1:
                yield f"{title} has the results {results}"
            points = {name: int(n) for text in results for name, n in _POINTS.findall(text)}
            announced.update(points)
            for seat in self.seats:
                words = f"Round {number}: solved"
                earned = self._promised(seat, words, title in self._queued_in_time)
                tally["race answers"] += earned
                if earned and seat.name not in points:
                    yield f"{seat.name}'s answer in {title} did not score: {seat.heard()}"
        # A lone player earns nothing.
        if (board := await self._board(tx, "race")) != (
            announced if len(announced) > 1 else Counter()
        ):
            yield f"the leaderboard has {board}, and the results said {announced}"

    def _promised(self, seat, words, queued=True):
        """The player was told so, or else the platform queued the command and none was refused."""
        heard = "\n".join(seat.heard())
        return words in heard or (seat.queues and queued and not re.search(_TRY_AGAIN, heard))

    def _posts(self):
        posts = {}
        for text, posted_at in self.seats[0].public():
            if title := _POST.match(text):
                posts.setdefault(title[0], []).append((text, posted_at))
        return posts

    async def _board(self, tx, board):
        key = board_key(self.chat, board, "all", datetime.now(UTC).date())
        scores = dict(await tx.store.ranked(key, 10))
        return Counter({seat.name: -scores.get(seat.player.id, 0) for seat in self.seats})
