"""An answer gets one verdict, whichever way it comes in and whatever stands around it."""

import asyncio
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import fourten
from fourten.answers import grammar, lines
from fourten_bot.cli.commands import app
from tests.bot.table import GROUP, Table

SLOW = (Path(__file__).parents[1] / "cases/slow-answer.txt").read_text("utf-8").strip()
RIGHT = ["1+2+3+4", "2*3+4*1", "(4*3)-2/1", "3*4=12, 12-2=10, 10*1=10"]
WRONG = ["1+2+3-4", "1*2+3+4", "2*3+4", "4+3+2", "3*4-2", "(4+1)*2*3", "1+2+3", "2+3+4+1+1"]
TALK = ["", "🎉", "lol", "is it", "I think", "got it:", ":)", "<:party:1122334455>", "?", "easy"]
BEFORE = ["-", "√", "2*", "5+", "twice", "half of", "minus", "1", "0.", "sqrt", "negative", "∛"]
AFTER = [
    "^2",
    "²",
    ".5",
    ",5",
    "!",
    "%",
    "0",
    "plus 5",
    "squared",
    "halved",
    "/2",
    "- 1",
    "times two",
]


def wrapped(answers, around):
    spaces = st.sampled_from(["", " "])
    parts = st.tuples(around, spaces, st.sampled_from(answers), spaces, around)
    return parts.map(lambda each: "".join(each).strip())


@settings(max_examples=500)
@given(wrapped(WRONG, st.sampled_from(TALK) | st.text(st.characters(exclude_categories=["N"]))))
def test_no_talk_turns_a_wrong_answer_right(text):
    assert not fourten.check("1234", text).correct


@settings(max_examples=500)
@given(
    st.sampled_from(TALK),
    st.sampled_from(BEFORE + AFTER),
    st.sampled_from(RIGHT[:3]),
    st.sampled_from(TALK),
)
def test_nothing_that_changes_the_value_is_ignored(opening, change, answer, closing):
    changed = (
        f"{change} {answer}" if change in BEFORE else f"{answer}{' ' * change[0].isalpha()}{change}"
    )
    assert fourten.check("1234", f"{opening} {answer} {closing}").correct
    assert not fourten.check("1234", f"{opening} {changed} {closing}").correct


@settings(max_examples=40)
@given(text=wrapped(RIGHT + WRONG, st.sampled_from(TALK + BEFORE + AFTER)))
def test_every_way_in_agrees(tmp_path_factory, text):
    async def in_chat():
        async with Table.on_sqlite(tmp_path_factory.mktemp("table")) as table:
            ann, bob = table.seat("Ann"), table.seat("Bob", GROUP, audience="everyone")
            puzzle = (await ann.say("1234")).first.puzzle.id
            await bob.say("/puzzle 1234")
            ways = [
                await ann.say(f"/check {text}"),
                await ann.send(command="check", options={"answer": text}),
                await ann.send(command="check", text=text, puzzle=puzzle),
                await ann.send(text=text),
                await ann.send(text=text, puzzle=puzzle),
            ]
            # A group leaves alone what may be chatter, but never a right answer.
            if (in_group := await bob.send(text=text)).replies or verdict.correct:
                ways.append(in_group)
            return {each.first.checked.verdict for each in ways}

    verdict = fourten.check("1234", text)
    assert asyncio.run(in_chat()) == {verdict}
    batch = CliRunner().invoke(app, ["check", "--json"], f"1234\t{text}\n")
    assert json.loads(batch.stdout)["message"] == verdict.message


@pytest.mark.parametrize("live", [1, 20])
async def test_a_message_is_read_once_and_within_a_limit(table, monkeypatch, live):
    ann, read, parse = table.seat("Ann", GROUP), [], grammar.parse
    split, lines_of = [], lines.lines_of
    for _ in range(live):
        await ann.say("/puzzle")
    monkeypatch.setattr(grammar, "parse", lambda text: read.append(text) or parse(text))
    monkeypatch.setattr(lines, "lines_of", lambda text: split.append(text) or lines_of(text))
    await ann.say(SLOW.replace("777", str(700 + live)))
    assert 0 < len(read) == len(set(read)) < 60 and 0 < len(split) == len(set(split))
