"""The same actions, through the chat alone and through a mix of the chat and the board."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from fourten.games import puzzle_from_id
from fourten_bot.chat.request import Rights
from fourten_bot.features.race.state import race_slot
from fourten_bot.platforms.web.commands import state_of
from fourten_bot.platforms.web.rendering import as_json
from fourten_bot.platforms.web.sessions import Session, begin
from fourten_bot.records.profile import profile_slot
from fourten_bot.records.schedule import schedule_slot
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot.table import GROUP, Table, solution
from tests.bot.web.site import Client, board_site

CHATS = {"Ann": GROUP, "Bob": GROUP, "Cy": replace(GROUP, channel="elsewhere")}
STEPS = 70
# What says only which way an action came: sessions, marks of updates and a chat's open question.
_OF_A_SURFACE = re.compile(r"u:.*|.*:board:(ticket:.*|last)|.*:question|behind")
_ROUTE_FIELDS = {"stage", "choices", "by", "message", "lobby_message", "lobby_shows"}


async def with_a_lobby():
    return Rights(lobby=True)


class World:
    """With `on_board`, each action that a board can make goes through one when that says so."""

    def __init__(self, site, on_board=lambda: False):
        self.site, self.table, self.on_board, self.boards = site, site.table, on_board, {}

    async def board(self, name):
        """A new session for a player who has none, or whose last has ended."""
        if name not in self.boards or (await self.boards[name].request("state")).status == 401:
            session = Session(self.table.seat(name).blank.player, CHATS[name])
            self.boards[name] = Client(
                self.site.http, self.site.url, await begin(self.table.engine, session)
            )
        return self.boards[name]

    async def play(self, name, command, puzzle=None, text="", in_group=False):
        if self.on_board():
            self.table.clock.now += 0.001  # as a seat does
            return await (await self.board(name)).run(command, puzzle.id if puzzle else "", text)
        seat = self.table.seat(name, CHATS[name] if in_group else None)
        if not (in_group and puzzle):
            options = {"options": {"answer": text}} if command == "check" else {}
            return await seat.send(
                command=command, puzzle=puzzle.id if puzzle else "", text=text, **options
            )
        options = {"puzzle": puzzle.text, **({"answer": text} if text else {})}
        return await seat.send(command=command, options=options)

    async def stored(self):
        found = {}
        async for key, value, _ in self.table.store.snapshot():
            if not _OF_A_SURFACE.fullmatch(key) and not key.startswith("due:"):
                found[key] = (
                    json.loads(value, object_hook=_plain)
                    if key != "format" and isinstance(value, str)
                    else value
                )
        return {key: value for key, value in found.items() if value != {}}

    async def shown(self, name, puzzle):
        """What a board shows on a reload, and what the chat says of the points."""
        session = Session(self.table.seat(name).blank.player, CHATS[name])
        state = as_json(await state_of(self.table.engine, session, puzzle.id), session.language)
        boards = [
            await self.table.seat("Admin", GROUP).say(f"/leaderboard {each} all")
            for each in ("race", "daily")
        ]
        return {**state, "version": ""}, [each.text for each in boards]


def _plain(fields):
    return {name: each for name, each in fields.items() if name not in _ROUTE_FIELDS and each != {}}


async def open_puzzles(table, name, posted):
    """Each that the player could be working on, and whether it is the group's."""
    tx, found = Transaction(table.store), []
    if day := (await tx.get(schedule_slot(GROUP))).day:
        found += [(day.puzzle, True)] * 2
    race = await tx.find(race_slot(CHATS[name]))
    if race and race.phase == "open":
        found += [(race.round.puzzle, True)] * 4
    if posted and CHATS[name] == GROUP:
        found.append((posted.id, True))
    if dealt := (await tx.get(profile_slot(table.seat(name).blank.player))).deal.puzzle:
        found += [(dealt, False)] * 2
    return [(puzzle_from_id(each), in_group) for each, in_group in found]


class Script:
    """Chooses each action by the state of the world in which all goes through the chat."""

    def __init__(self, seed, table):
        self.rng, self.table, self.posted = Random(seed), table, None

    async def next_action(self):
        rng, name = self.rng, self.rng.choice(list(CHATS))
        puzzle, in_group = rng.choice(await open_puzzles(self.table, name, self.posted))
        race = await Transaction(self.table.store).find(race_slot(CHATS[name]))
        wrong, seconds = "*".join(map(str, puzzle.numbers)), rng.choice([4, 20, 70, 70, DAY])

        def play(*arguments, **options):
            return lambda world: world.play(name, *arguments, **options)

        def admin(text, **fields):
            return lambda world: world.table.seat("Admin", GROUP, **fields).say(text)

        async def post(world, count):
            for _ in range(count):
                self.posted = (await admin("/puzzle 24")(world)).first.puzzle

        other = {"other": self.table.seat(name).blank.player}
        actions = {
            "hint": (5, play("hint", puzzle, in_group=in_group)),
            "right": (6, play("check", puzzle, solution(puzzle), in_group=in_group)),
            "wrong": (2, play("check", puzzle, wrong, in_group=in_group)),
            "reread": (1, play("hints", puzzle, in_group=in_group)),
            "reveal": (1, play("reveal", puzzle, in_group=in_group)),
            "daily": (1, play("daily", in_group=True)),
            "deal": (1, play("puzzle")),
            "learn": (2, play("learn", text=rng.choice(["", "1", "2"]))),
            "rush": (1, play("rush")),
            "join": (2 * bool(race), play("enter", text=race.id if race else "", in_group=True)),
            "post": (1, lambda world: post(world, 1)),
            "flood": (0.5, lambda world: post(world, 21)),
            "race": (2, admin("/race 2 rounds 100s", rights=with_a_lobby)),
            "block": (0.7, admin("/settings block", **other)),
            "unblock": (1.5, admin("/settings unblock", **other)),
            "erase": (0.5, lambda world: world.table.seat(name).say("/forgetme yes")),
            "wait": (4, lambda world: world.table.wait(seconds)),
        }
        [what] = rng.choices(list(actions), [weight for weight, _ in actions.values()])
        return f"{name}: {what} {puzzle.text}", actions[what][1], name, puzzle


@pytest.mark.parametrize("seed", range(6))
async def test_the_board_changes_nothing_but_the_way_in(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("fourten_bot.platforms.web.routes.seconds_since_arrival", lambda _: 0)
    coin, history = Random(-seed), []
    async with (
        Table.on_sqlite(tmp_path / "chat") as one,
        Table.on_sqlite(tmp_path / "mixed") as other,
        board_site(one) as by_chat,
        board_site(other, player_requests_per_second=0) as mixed,
    ):
        worlds = World(by_chat), World(mixed, lambda: coin.random() < 0.6)
        for world in worlds:
            await world.table.seat("Admin", GROUP).say("/daily setup 09:00 UTC")
            await world.table.wait()
        script = Script(seed, by_chat.table)
        for _ in range(STEPS):
            label, act, name, puzzle = await script.next_action()
            history.append(label)
            now, seen = by_chat.table.clock.now // 1 + 1, []
            for world in worlds:
                world.table.clock.now = now
                await act(world)
                await world.table.wait()
                seen.append((await world.stored(), await world.shown(name, puzzle)))
            for key in seen[0][0].keys() | seen[1][0].keys():
                assert seen[0][0].get(key) == seen[1][0].get(key), (key, history[-8:])
            assert seen[0][1] == seen[1][1], history[-8:]
