"""Play through a seeded run of faults, and then compare what players saw with the store."""

import asyncio
import itertools
import json
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from fourten_bot.store.redis import RedisStore
from fourten_bot.store.transaction import Transaction
from tests.operations.faults.club import Club
from tests.operations.faults.learner import Learner
from tests.operations.faults.seats import DiscordSeat, TelegramSeat
from tests.operations.faults.stage import KILLS, UPSETS, Stage, staged

_LEARNERS = 3
_RECOVERY = 90
_SECONDS_A_KILL = 60


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    tally: Counter = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class Crowd:
    def __init__(self, stage, seed, rounds):
        self._kinds = [(TelegramSeat, stage.telegram), (DiscordSeat, stage.discord)]
        self._names, self._rounds = (f"P{n}" for n in itertools.count()), rounds
        self.learners = [
            Learner(kind(server, next(self._names)), Random(f"{seed} {at}"))
            for at, (kind, server) in enumerate(self._kinds * _LEARNERS)
        ]
        self.clubs = []

    async def play(self, enough):
        await asyncio.gather(*(learner.play(enough) for learner in self.learners))

    async def open_clubs(self):
        clubs = [
            Club(*(kind(server, next(self._names)) for _ in range(2)), self._rounds)
            for kind, server in self._kinds
        ]
        self.clubs += clubs
        await asyncio.gather(*(club.open() for club in clubs))

    async def keep_answering(self):
        async with asyncio.TaskGroup() as tasks:
            while True:
                for club in self.clubs:
                    tasks.create_task(club.answer_new_posts())
                await asyncio.sleep(0.3)

    async def audit(self, store):
        tally, tx = Counter(), Transaction(store)
        problems = [
            f"{each.name}: {problem}"
            for each in (*self.learners, *self.clubs)
            async for problem in each.audit(tx, tally)
        ]
        return tally, problems


async def prove(folder, *, seed, kills, rounds, webhook):
    """The seed fixes the faults and their order, though not the instant at which each lands."""
    report, rng, enough = Report(), Random(seed), asyncio.Event()
    async with (
        asyncio.timeout(2 * _RECOVERY + kills * _SECONDS_A_KILL),
        staged(folder, rng, webhook=webhook) as stage,
        asyncio.TaskGroup() as tasks,
    ):
        crowd = Crowd(stage, seed, rounds)
        answering = tasks.create_task(crowd.keep_answering())
        playing = tasks.create_task(crowd.play(enough))
        for fault in _schedule(rng, kills):
            opening = tasks.create_task(crowd.open_clubs())
            if fault is not Stage.kill_both_bots_as_they_post:
                await asyncio.sleep(rng.uniform(0, 1.5))
            await fault(stage)
            report.faults[fault.__name__] += 1
        enough.set()
        await asyncio.gather(playing, opening)
        await stage.healthy()
        report.tally, report.problems = await _settled(stage, crowd)
        answering.cancel()
        report.problems += _complaints(stage)
    return report


def _schedule(rng, kills):
    """Every kind of fault comes at least once."""
    upsets = max(len(UPSETS), kills)
    faults = [
        *itertools.islice(itertools.cycle(KILLS), kills),
        *itertools.islice(itertools.cycle(UPSETS), upsets),
    ]
    rng.shuffle(faults)
    return faults


async def _settled(stage, crowd):
    """Races are still ending, so a problem counts only if it outlasts the time to recover."""
    store, deadline = RedisStore(stage.redis.url, "fourten:"), time.monotonic() + _RECOVERY
    try:
        while True:
            tally, problems = await crowd.audit(store)
            if not problems or time.monotonic() > deadline:
                return tally, problems
            await asyncio.sleep(2)
    finally:
        await store.close()


def _complaints(stage):
    """Broken API rules, and log lines that are not JSON or that report a bug or show a token."""
    yield from stage.discord.violations + stage.telegram.violations
    for bot in stage.bots:
        for line in bot.log.splitlines():
            entry = json.loads(line) if line.startswith("{") else None
            leaks = stage.discord.token in line or stage.telegram.token in line
            if not entry or leaks or ("exceptions" in entry and "fourten" in entry["logger"]):
                yield f"In the log: {line}"
