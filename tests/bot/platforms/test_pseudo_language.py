"""The words that platforms and pictures add. `Table` checks those of the features."""

import re

import pytest

from fourten import parse_puzzle
from fourten.message import plural
from fourten_bot.app import FEATURES
from fourten_bot.chat.reply import NO_NAME, Reply
from fourten_bot.engine.engine import Engine
from fourten_bot.features.practice.views import card
from fourten_bot.pictures import AbacusAnimation, Chart, Podium, canvas, drawn
from fourten_bot.platforms.telegram import pacing
from fourten_bot.platforms.terminal.client import TerminalClient
from tests.support.pseudo_language import PSEUDO, english_in, untranslated


def assert_translated(*texts):
    """Commands, puzzles and the player's name are the same in every language."""
    assert texts and all(re.search("[а-я]", each, re.I) for each in texts), texts
    text = re.sub(r"/[\w@-]+( (setup|status|off|show))?|\bAnn\b|<t:\d+:R>", "", " ".join(texts))
    assert not english_in(text.replace("Europe", ""))


def descriptions(commands):
    for each in commands:
        yield each["description"]
        yield from descriptions(each.get("options", ()))


def test_a_sentence_that_is_no_message_is_found():
    assert untranslated(Reply(["Not yet"])) == ["Not", "yet"]
    assert untranslated(Reply([plural("{count} {what}", "{count} {what}", 2, what="hints")]))


async def test_on_discord(discord_server, serving):
    ann, channel = discord_server.user("Ann"), discord_server.guild("Club").channel
    async with serving(discord_server, language=PSEUDO):
        posted = (await ann.slash("puzzle", channel, puzzle="1991")).message
        form = await ann.press_id(posted, "fourten:answer:1-1-9-9t10p1:")
        hint, verdict = await ann.slash("hint", channel), await ann.submit(form, "1+1")
        discord_server.deny_bot(channel, "send_messages")
        refusal = await ann.slash("race", channel)
    assert_translated(posted.text, *posted.labels, hint.text, verdict.text, refusal.text)
    assert_translated(*descriptions(discord_server.commands))


async def test_on_telegram(telegram_server, serving, monkeypatch):
    monkeypatch.setattr(pacing, "_SPACING", 0.05)
    ann, group = telegram_server.user("Ann"), telegram_server.group("Family")
    async with serving(telegram_server, language=PSEUDO):
        posted, own = await ann.ask("/puzzle@fourten_bot 1991", group), await ann.ask("1234")
        popup = await ann.press_data(posted, "fourten:hint:1-1-9-9t10p1:")
        [shared] = (await ann.inline("1991"))["results"]
    assert_translated(posted.text, *posted.labels, own.text, popup.text, shared["description"])
    for menu in telegram_server.commands.values():
        assert_translated(*descriptions(menu))
    assert telegram_server.commands


async def test_on_a_terminal(table):
    shown, engine = [], Engine(FEATURES, table.store, table.clock, language=PSEUDO)
    client = TerminalClient(engine, "Zoë", "club", shown.append)
    for text in ("1+1", "/nope", "/press 1", "/puzzle 1991", "/settings channel open", "/race"):
        await client.enter(text)
    plain = [[text for text, style in line.spans if style != "bold cyan"] for line in shown]
    assert len(shown) == 7
    assert_translated(*map("".join, plain), *client.buttons)


@pytest.mark.parametrize(
    "picture",
    [
        *(card(parse_puzzle(text)) for text in ("1991", "1114", "3388=24", "5*4+2*7 -> 41")),
        card(parse_puzzle("25 50 75 100 3 6 = 952")),
        Chart((0, None, 2), 1, 5),
        Podium(((1, NO_NAME, plural("{count:,} point", "{count:,} points", 9)),)),
        AbacusAnimation("99999+1-7"),
        AbacusAnimation("+".join(["1" * 16] * 3)),
    ],
    ids=lambda picture: type(picture).__name__,
)
async def test_on_pictures(picture, monkeypatch):
    written, text = [], canvas.Canvas.text

    def record(self, at, words, *more, **options):
        written.append(words)
        text(self, at, words, *more, **options)

    monkeypatch.setattr(canvas.Canvas, "text", record)
    # A language of its own, so that no part of the picture comes from a cache.
    language = PSEUDO._replace(translations=type(PSEUDO.translations)())
    translated = await drawn(picture, language)
    assert_translated(" ".join(written))
    assert not re.search("[A-Za-z]", "".join(written)) and translated != await drawn(picture)
