"""Private chats as people type them, in every language."""

from pathlib import Path

import pytest

import fourten
from fourten.games import game_of
from fourten_bot.chat.reply import Reply
from tests.bot.table import Table, text_of


def rows(path):
    lines = (Path(__file__).parent / path).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")][1:]


SHARED = [("", *row) for row in rows("../cases/conversations.tsv")]


async def records(table):
    return {key: value async for key, value, _ in table.store.snapshot() if key.startswith("p:")}


@pytest.mark.parametrize(
    ("locale", "earlier", "message", "result"), [*SHARED, *rows("conversations.tsv")]
)
async def test_conversations(tmp_path, locale, earlier, message, result):
    async with Table.on_sqlite(tmp_path) as table:
        ann = table.seat("Ann", locale=locale)
        for text in filter(None, earlier.split(" | ")):
            await ann.say(text)
        before = await records(table)
        reply, (kind, _, value) = (await ann.say(message)).first, result.partition(" ")
        english = text_of(Reply(reply.parts))
        if kind == "starts":
            assert reply.puzzle == fourten.parse_puzzle(value), english
        elif kind == "hint":
            assert reply.hint == (await table.seat("Bob").say(f"/hint {value}")).first.hint, english
            assert english.startswith(fourten.parse_puzzle(value).text)
        elif kind == "deals":
            assert reply.puzzle and game_of(reply.puzzle).name == value, english
        elif result in ("right", "not right"):
            assert reply.checked.verdict.correct == (result == "right"), english
        elif result in ("yes", "no"):
            assert reply.data["answer"] == result and f"\n{result.title()}. " in english
        elif result == "explains":
            assert "or example" in english and not reply.hint
            assert f"\n{earlier.count(' | ') + 1}) " not in (await ann.say("/hints")).text
        elif result == "nothing":
            assert await records(table) == before and not (reply.hint or reply.puzzle), english
        else:
            expected = {
                "goes on": "With your last step",
                "reveals": "In one line",
                "ends the rush": "fourten rush",
                "next lesson": "Lesson 2 of",
            }
            assert expected[result] in english
