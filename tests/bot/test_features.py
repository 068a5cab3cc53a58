"""A mode declares itself, and nothing else needs to know of it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import fourten_bot
from fourten_bot.app import FEATURES
from fourten_bot.chat.request import Chat, Player
from fourten_bot.engine.feature import Features
from fourten_bot.platforms.discord.slash import slash_commands
from fourten_bot.platforms.lifecycle import Platform
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot import toy_mode
from tests.bot.table import GROUP, PLATFORM, Table, solution

WITH_TOY = Features(*FEATURES, toy_mode.FEATURE)
# On Discord a private chat has a channel of its own.
DM = Chat(PLATFORM, "@zelda", "55")


async def test_a_new_mode_gets_help_a_slash_command_answers_and_due_work(connect):
    table = Table(connect(), features=WITH_TOY)
    ann = table.seat("Ann", GROUP)
    text = (await ann.press((await ann.say("/help")).button("Sprints"))).text
    assert "/sprint — Solve all you can" in text and "A sprint lasts a minute." in text
    assert "sprint" in [each.name for each in slash_commands(table.engine, None, "")]

    await ann.say("/sprint")
    assert "counts in your sprint" in (await ann.say("/check 1234 1+2+3+4")).text
    assert await table.wait(59) == []
    assert [post.text for post in await table.another().wait(2)] == ["Time! 1 puzzle."]
    assert "sprint" not in (await ann.say("/check 1991 9*(1+1/9)")).text


async def use_every_command(table, chat):
    """Each command with its example, then each button that it brings, and all that falls due."""
    zelda, bob = table.seat("Zelda", chat), table.seat("Bob", GROUP)
    for command in sorted(
        table.engine.features.listed, key=lambda each: each.name != "daily setup"
    ):
        if command.name in ("forgetme", "stop", "daily off", "settings channel"):
            continue  # these would undo or prevent the rest
        text = f"/{command.name} {command.example}".replace("@name", "")
        said = await zelda.say(text, other=Player(PLATFORM, "eve", "Eve"))
        for reply in [*said.replies, *(post.reply for post in await table.wait(1))]:
            for seat in (zelda, bob) if reply.puzzle else ():
                await seat.say(f"/check {solution(reply.puzzle)}", puzzle=reply.puzzle.id)
            for button in (button for row in reply.buttons for button in row):
                await zelda.press(button)


@pytest.mark.parametrize("chat", [GROUP, DM], ids=["group", "private"])
@pytest.mark.parametrize("seconds", [0, 100])
async def test_nothing_that_any_feature_wrote_names_an_erased_player(connect, chat, seconds):
    table = Table(connect(), features=WITH_TOY)
    await use_every_command(table, chat)
    await table.wait(seconds)
    assert len([key for key in await table.store.scan("") if "zelda" in key]) > 5
    assert await table.traces_after_erasure() == []


async def test_a_mode_that_forgets_to_erase_is_found_out(connect):
    table = Table(connect(), features=Features(*FEATURES, replace(toy_mode.FEATURE, erase=None)))
    await use_every_command(table, GROUP)
    assert [key for key, _ in await table.traces_after_erasure()] == ["c:test:club:general:sprint"]


async def test_a_new_modes_keys_expire_with_its_chat_unless_the_bot_comes_back(table):
    table = Table(table.store, table.clock, features=WITH_TOY)
    tx = Transaction(table.store)
    tx.put(toy_mode.sprint_slot(GROUP), toy_mode.Sprint())
    await tx.commit()
    for events, kept in [(["left", "joined"], True), (["left"], False)]:
        for event in events:
            await table.engine.notify(event, GROUP)
            await table.wait(DAY)
        await table.wait(31 * DAY)
        assert bool(await table.store.scan("c:test:club:general:sprint")) == kept


async def test_a_platform_that_stops_at_once_still_cleans_up(table):
    class Brief(Platform):
        finished = False

        def may_run_jobs(self):
            return True

        async def finish_replies(self):
            self.finished = True

    platform = Brief(table.engine, table.wall, owns_store=False)
    platform.start()
    await platform.stop()
    assert platform.finished


def test_a_name_may_be_declared_only_once():
    with pytest.raises(ValueError, match="same name"):
        Features(*WITH_TOY, toy_mode.FEATURE)


async def test_practice_works_with_no_other_feature(connect):
    table = Table(connect(), features=Features(next(iter(FEATURES))))
    assert "Correct" in (await table.seat("Ann", GROUP).say("/check 1234 1+2+3+4")).text


MODES = r"(?<![a-z])(races?|duels?|daily|dailies|abacus|streaks?|leaderboards?)(?![a-z])"
PLATFORMS = "discord|telegram|terminal"


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("engine", f"{MODES}|{PLATFORMS}"),
        ("features/practice", f"{MODES}|{PLATFORMS}"),
        ("features/privacy", f"{MODES}|{PLATFORMS}"),
    ],
)
def test_shared_code_names_no_mode_and_no_platform(folder, words):
    files = list((Path(fourten_bot.__file__).parent / folder).glob("*.py"))
    lines = [line for file in files for line in file.read_text("utf-8").lower().splitlines()]
    # The one exception is the question that tells a player what /forgetme erases.
    assert files
    assert [line for line in lines if re.search(words, line) and "erase your" not in line] == []
