"""A state machine over joins, hints, answers, deadlines, restarts and duplicates.

The model keeps each round's answers and works out the points from the rule in /help.
"""

import asyncio
import math
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from fourten_bot.chat.request import Rights
from fourten_bot.store.sqlite import SqliteStore
from tests.bot.table import GROUP, Clock, Table, solution

SECONDS = 20
PLAYERS = st.sampled_from(["Ann", "Bob", "Cy"])


@dataclass
class Round:
    puzzle: object
    opened_at: float
    deadline: float
    closed: bool = False
    hints: Counter = field(default_factory=Counter)
    revealed: set = field(default_factory=set)
    solves: dict = field(default_factory=dict)


class Races(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner, clock = tempfile.TemporaryDirectory(), asyncio.Runner(), Clock()
        self.table = Table(SqliteStore(Path(self.folder.name, "store"), "", clock), clock)
        self.round, self.joined, self.sent = None, set(), []
        self.answered, self.totals = set(), Counter()

    def teardown(self):
        self.runner.run(self.table.store.close())
        self.runner.close()
        self.folder.cleanup()

    def say(self, name, text, chat=GROUP, **fields):
        fields["update"] = f"u{len(self.sent)}"
        self.sent.append((name, text, chat, fields))
        return self.runner.run(self.table.seat(name, chat).say(text, **fields))

    @initialize(in_the_open=st.booleans())
    def start(self, in_the_open):
        async def rights():
            return Rights(hides_answers=not in_the_open, relays=True)

        self.in_the_open = in_the_open
        self.link = self.say("Host", f"/race 4 rounds {SECONDS}s", rights=rights)
        self.work()

    @rule()
    def work(self):
        for post in self.runner.run(self.table.wait()):
            if post.chat == GROUP and post.reply.puzzle:
                assert not self.round or self.round.closed
                self.round = Round(post.reply.puzzle, post.at, math.ceil(post.at + SECONDS))
            elif post.chat == GROUP and " is over: " in post.text:
                self.close()
        assert self.round.closed or self.table.clock.now < self.round.deadline

    def close(self):
        round_ = self.round
        assert not round_.closed and self.table.clock.now >= round_.deadline
        round_.closed = True
        solves = sorted(round_.solves.items(), key=lambda item: item[1][0])
        for place, (name, (at, hints)) in enumerate(solves):
            if at <= round_.deadline:
                speed = round(20 * (1 - min(max((at - round_.opened_at) / SECONDS, 0), 1)))
                self.totals[name] += max(5, 30 + speed - 5 * hints) + 50 * (place == 0)
        self.credited = len(self.answered) > 1

    @rule(seconds=st.sampled_from([1, 3, 6, 19]), worked=st.booleans())
    def wait(self, seconds, worked):
        self.table.clock.now += seconds
        if worked:
            self.work()

    @rule()
    def restart(self):
        self.table = self.table.another(seed=len(self.sent))

    @rule(name=PLAYERS)
    def join(self, name):
        press = self.table.seat(name).press(self.link.button("Play in private"), via=GROUP)
        if "You are in" in self.runner.run(press).text:
            self.joined.add(name)

    @rule(name=PLAYERS, in_private=st.booleans())
    def hint(self, name, in_private):
        text = self.say(name, f"/hint {self.round.puzzle.text}", None if in_private else GROUP).text
        self.round.hints[name] += " left." in text and text.count("\n") == 2

    @rule(name=PLAYERS)
    def reveal(self, name):
        self.say(name, f"/reveal {self.round.puzzle.text}", None)
        self.round.revealed.add(name)

    @rule(
        name=PLAYERS, right=st.sampled_from([True, True, False]), delay=st.sampled_from([0, 0, 7])
    )
    def answer(self, name, right, delay):
        round_ = self.round
        at = max(math.floor(self.table.clock.now - delay), round_.opened_at)
        text = solution(round_.puzzle) if right else "1000+1"
        chat = None if name in self.joined else GROUP
        self.say(name, f"/check {text}", chat, puzzle=round_.puzzle.id, sent_at=at)
        if round_.closed or at >= round_.deadline:
            return
        self.answered.add(name)
        if right and name not in round_.revealed and name not in round_.solves:
            round_.solves[name] = (at, round_.hints[name])
            if self.in_the_open:
                round_.deadline = min(round_.deadline, math.floor(at) + 4)

    @precondition(lambda self: self.sent)
    @rule(data=st.data())
    def redeliver(self, data):
        name, text, chat, fields = data.draw(st.sampled_from(self.sent))
        assert not self.runner.run(self.table.seat(name, chat).say(text, **fields)).replies

    @invariant()
    def the_leaderboard_adds_up(self):
        said = self.runner.run(self.table.seat("Host", GROUP).say("/leaderboard"))
        shown = {row["player"]: row["points"] for row in said.first.data["standings"]}
        assert shown == (dict(self.totals) if getattr(self, "credited", False) else {})


TestRaces = Races.TestCase
TestRaces.settings = settings(max_examples=40, stateful_step_count=50)
