"""House rules where they meet the chat, the keypad, the modes and other languages."""

import pytest

from tests.bot.table import GROUP, solution

GAMES = ["train", "krypto", "hectoc", "three numbers whole steps", "24 in order"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "ru", "ja"])
async def test_a_deal_is_hinted_solved_and_followed_by_its_like(table, game, language):
    ann = table.seat("Ann")
    await ann.say(f"/language {language}")
    puzzle = (await ann.say(f"/puzzle {game} medium")).first.puzzle
    for command in ("/hint", "/explain", "/hint", "/hint", "/hint"):
        await ann.say(command)
    assert (await ann.say(solution(puzzle))).first.checked.verdict.correct
    following = (await ann.say("/next")).first.puzzle
    assert (following.switches, len(following.numbers)) == (puzzle.switches, len(puzzle.numbers))


@pytest.mark.parametrize(
    ("typed", "label", "eased"),
    [
        ("1116", "Allow two pairs of parentheses", "1 1 1 6 = 10 any parentheses"),
        ("1111", "Allow joined digits", "1 1 1 1 = 10 with joins one pair"),
        ("2 3 12 = 2 in order no -", "Allow any order", "2 3 12 = 2 no -"),
    ],
)
async def test_a_button_allows_the_one_rule_that_gives_a_solution(table, typed, label, eased):
    ann = table.seat("Ann")
    said = await ann.say(typed)
    assert "no solution" in said.text
    assert (await ann.press(said.button(label))).first.puzzle.text == eased
    assert (await ann.say("/hint")).first.hint


async def test_the_keypad_has_only_the_keys_of_the_rules(table):
    ann = table.seat("Ann")
    plain = await ann.say("/keypad 1234")
    assert "^" not in [each.label for row in plain.first.buttons for each in row]
    said = await ann.say("/keypad 2 3 1 8 = 10 in order with joins with negation with powers")
    assert said.button("3").style == "off"
    for label in ["−", "2", "^", "3", "+", "1", "8", "Submit"]:
        said = await ann.press(said.button(label))
    assert said.first.checked.verdict.correct


@pytest.mark.parametrize("game", GAMES)
async def test_a_rush(table, game):
    ann = table.seat("Ann")
    puzzle = next(each.puzzle for each in (await ann.say(f"/rush {game}")).replies if each.puzzle)
    await ann.say(solution(puzzle))
    await table.wait(200)
    assert "Best rush: 1 at" in (await ann.say("/stats")).text


async def test_a_pack_gives_a_daily_house_rules(table):
    ann = table.seat("Ann", GROUP)
    assert "no daily of its own" in (await ann.say("/daily setup 09:00 UTC krypto")).text
    added = await ann.say("/pack add mix\ntrain 4172\nhectoc 991347\nkrypto 2 4 3 6 5 = 6")
    assert "3 puzzles" in added.text
    assert "no daily of its own" in (await ann.say("/daily setup 12:05 UTC krypto pack mix")).text
    await ann.say("/daily setup 12:05 UTC pack mix")
    await table.wait(600)
    assert " in order" in table.wall.of(GROUP)[-1].text


async def test_a_race(table):
    ann = table.seat("Ann", GROUP)
    await ann.say("/race krypto 1 round")
    await table.wait(60)
    puzzle = next(each.reply.puzzle for each in table.wall.of(GROUP) if each.reply.puzzle)
    assert len(puzzle.numbers) == 5
    assert (await ann.say(f"/check {solution(puzzle)}")).first.checked.verdict.correct


async def test_a_ban_in_words_keeps_the_house_rules(table):
    ann = table.seat("Ann")
    await ann.say("train 4172")
    assert (await ann.say("no division")).first.puzzle.text == "4 1 7 2 = 10 in order no /"


@pytest.mark.parametrize(
    ("messages", "text"),
    [
        (["my carriage is 6843, digits have to stay in order"], "6 8 4 3 = 10 in order"),
        (["carriage 4172 in order please"], "4 1 7 2 = 10 in order"),
        (["4172 keep the order"], "4 1 7 2 = 10 in order"),
        (["train game 6843"], "6 8 4 3 = 10 in order"),
        (["1158 no fractions"], "1 1 5 8 = 10 whole steps"),
        (["train 1116", "with negation"], "1 1 1 6 = 10 in order with negation"),
        (["1111", "allow joined digits"], "1 1 1 1 = 10 with joins one pair"),
    ],
)
async def test_a_rule_in_words_is_never_dropped(table, messages, text):
    ann = table.seat("Ann")
    said = [await ann.say(each) for each in messages]
    assert said[-1].first.puzzle.text == text


@pytest.mark.parametrize(
    ("puzzle", "message", "said", "unsaid"),
    [
        ("4172", "in order", "Send the numbers in their order", "Make 10"),
        ("4172 with negation", "whole steps", "do not go with negation", "Make 10"),
        ("hectoc 232205", "rules", "side by side", "stuck together"),
        ("hectoc 100100", "100+1*00", "cannot start with 0", "cannot be joined"),
        ("train 6843", "8-6", "must stay as 6, 8, 4, 3", "side by side"),
    ],
)
async def test_a_reply_agrees_with_the_rules(table, puzzle, message, said, unsaid):
    ann = table.seat("Ann")
    await ann.say(puzzle)
    text = (await ann.say(message)).text
    assert said in text and unsaid not in text
