import pytest

from fourten_bot.app import FEATURES
from fourten_bot.platforms.discord.rendering import MAX_LENGTH, Renderer


async def test_start_is_three_lines_that_ask_for_the_digits(table):
    ann = table.seat("Ann")
    said = await ann.say("/start")
    assert len(said.text.split("\n")) == 3 and "Send me your four digits" in said.text
    assert (await ann.press(said.button("Deal a puzzle"))).first.puzzle
    assert "Daily #" in (await ann.press(said.button("Today's puzzle"))).text


async def test_help_is_short_and_its_pages_list_every_command(table):
    ann = table.seat("Ann")
    first = await ann.say("/help")
    pages = [await ann.press(button) for row in first.first.buttons for button in row]
    [further, _] = pages[-1].first.buttons
    pages += [await ann.press(button) for button in further]
    assert len(first.text) < 300
    listed = "\n".join(page.text for page in pages)
    assert not [each.name for each in FEATURES.listed if f"\n/{each.name} " not in listed]
    for page in pages:
        assert len(Renderer(FEATURES, "a" * 20, True).text(page.first)) <= MAX_LENGTH
        assert (await ann.press(page.button("◀ Back"))).text == first.text


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("admin", "For admins"),
        ("for Admins", "For admins"),
        ("/duel", "Races"),
        ("daily", "Dailies"),
    ],
)
async def test_a_page_is_found_by_its_name_or_a_command(table, topic, title):
    assert (await table.seat("Ann").say(f"/help {topic}")).text.startswith(title)
