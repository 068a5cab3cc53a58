"""The coach asks, listens and explains."""

import pytest

import fourten
from fourten_bot.chat.reply import Reply
from fourten_bot.features.learn import lessons
from fourten_bot.features.learn.state import Lesson, learning_slot
from fourten_bot.store.transaction import DAY, transact
from tests.bot.features.test_rating import rating
from tests.bot.table import GROUP, solution, text_of


async def after(table, earlier, **fields):
    table.clock.now += 40 * DAY  # so that no puzzle here is the daily
    ann = table.seat("Ann", **fields)
    for text in earlier.split(" | "):
        await ann.say(text)
    return ann


async def hints_taken(seat):
    return text_of(Reply((await seat.say("/hints")).first.parts)).count(") ")


ASKED = "1158 | hint | hint"


@pytest.mark.parametrize(
    ("earlier", "message", "reply", "answer", "cost"),
    [
        (ASKED, "4/5", "Yes. Now make 4/5 from 1, 1 and 5.", "yes", 0),
        (ASKED, "four fifths", "Yes. Now make", "yes", 0),
        (ASKED, "does 0.8 help?", "Yes. Now make", "yes", 0),
        (ASKED, "1/2", "8 ÷ (1/2) makes 16, not 10. Try a larger value.", "no", 0),
        (ASKED, "is 2 right?", "makes 4, not 10. Try a smaller", "no", 0),
        (ASKED, "0", "8 ÷ 0 divides by zero.", "no", 0),
        (ASKED, "1/5", "That makes 1/5, with 1 and 8 still to use.", None, 0),
        (ASKED, "is 8 last?", "it is free", "yes", 0),
        (f"{ASKED} | hint", "1/5", "Yes. Now make 1/5 from 1 and 5.", "yes", 0),
        (f"{ASKED} | hint", "4/5", "Yes. Now make 4/5", "yes", 0),
        (f"{ASKED} | hint", "where does the 5 go", "undo the step", None, 0),
        ("1235 no + | hint | hint", "Twelve, I think.", "Yes. Now make 12", "yes", 0),
        ("1235 no + | hint | hint", "12 but i cant make it", "Yes. Now make 12", "yes", 0),
        ("2447 no + | hint | hint", "so is it 2 times 7 minus 4?", "with 4 still to use", None, 0),
        ("0779 no + | hint | hint", "5", "Try a value below zero.", "no", 0),
        ("25 50 75 100 3 6 = 952 | hint | hint", "927", "Yes. Now make 927", "yes", 0),
        ("1158", "can I do it without dividing?", "No. Every solution uses ÷.", "no", 1),
        ("1158", "do I need brackets?", "Yes. Every solution needs", "yes", 1),
        ("1158", "do I need negative numbers?", "No. ", "no", 1),
        ("1158", "is the last step a division?", "Yes. A solution keeps ÷ for last", "yes", 1),
        ("1158", "do I start with the 8?", "No solution has 8 in its first step", "no", 1),
        ("1158", "Do I need to multiply anything?", "without ×", "no", 1),
        ("1158", "do I need to make 14?", "No solution makes 14", "no", 1),
        ("1158 | is 5 last?", "is 5 last?", "it is free", "no", 0),
        ("1158", "is 6 last?", "No solution keeps 6", "no", 0),
        ("1158", "do I need the 8?", "Yes. Every solution uses 8", "yes", 0),
        ("1234 no +", "do I need to add?", "No. It can be done without +", "no", 0),
        ("1234 no +", "can I add?", "No. Make 10", None, 0),
        ("1158", "is it impossible?", "No. It can be done.", "no", 0),
        ("1 1 2 2 3 3 = 999", "is it possible?", "No. Get as near", "no", 0),
        ("25 50 75 100 3 6 = 952", "do I need the 25?", "Every solution uses 25", "yes", 1),
        ("25 50 75 100 3 6 = 952", "does 100+3 help?", "has 100 + 3 in it", "yes", 1),
        ("1559 = 24", "6 times 4?", "Yes. A solution has 6 × 4", "yes", 1),
        ("1234 | hint", "does 12 help?", "My other hints follow another way.", "yes", 1),
        ("1 7 12 12 = 24 | hint", "12 x 2 maybe", "has 12 × 2 in it", "yes", 1),
        ("1 7 12 12 = 24", "12/12 = 1 is that good", "12 ÷ 12", "no", 1),
        ("4678 | 4x8 is 32 and 6x7 is 42", "so 42-32?", "Correct", None, 0),
        (ASKED, "1-1/5", "with 8 still to use. That is the value that I asked for.", None, 0),
        ("1158", "this looks impossible", "It can be done", "no", 0),
        ("3899 no + | hint | hint | hint", "27-8-9", "Correct", None, 0),
        ("0368 no + | hint | hint", "do i have to use the zero", "each once", None, 0),
        ("1235 no + | hint", "explain", "(2 + 5) × 3 − 4", None, 0),
        ("1158", "honestly i dont want a hint, give me a minute", "did not catch", None, 0),
        ("2458 no + *", "no plus AND no times?? is this even possible", "It can be", "yes", 0),
        ("1158 | hint", "2nd hint", "Keep 8 for last", None, 1),
        ("1158", "wait negatives are allowed?", "each once", None, 0),
        ("1158", "8-5?", "That makes 3", None, 0),
        ("1158", "why?", "Make 10 from", None, 0),
        ("1158", "What are parentheses for?", "what to work out first", None, 0),
        ("2278 | hint", "I don't remember what a product is", "a product from multi", None, 0),
        ("1268 no + ()", "what does no () mean", "and no parentheses", None, 0),
        ("2259", "is it ok to use 22 as a number", "cannot be stuck together", None, 0),
        ("1158 | hint", "i dont get it, another hint", "Keep 8 for last", None, 1),
        ("1158 | hint", "another", "Keep 8 for last", None, 1),
        ("1158", "I'm stuck already, could somebody please help me", "Hint 1", None, 1),
        ("0179 no +", "how do i get 10 if i cant add", "Hint 1", None, 1),
        ("1158", "hmm that doesnt help", "Take a hint", None, 0),
        ("1158", "honestly no more hints for me today please", "did not catch", None, 0),
        ("1158", "I tried 8 times 5 and got nowhere", "That makes 40", None, 0),
        ("2 7 12 13 = 24 | 13-7", "x2", "That makes 12, with 12 still", None, 0),
        ("5*4+2*7 -> 41 | hint", "explain", "changes the total", None, 0),
    ],
)
async def test_what_a_player_says_back(table, earlier, message, reply, answer, cost):
    ann = await after(table, earlier)
    before, said = await hints_taken(ann), await ann.say(message)
    assert reply in said.text and said.first.data.get("answer") == answer
    assert await hints_taken(ann) - before == cost


@pytest.mark.parametrize(
    ("locale", "why", "last", "helps", "without", "possible"),
    [
        (
            "es",
            "no entiendo",
            "¿el 8 va al final?",
            "¿sirve 1/5?",
            "¿se puede sin dividir?",
            "¿tiene solución?",
        ),
        (
            "fr",
            "pourquoi ?",
            "le 8 est en dernier ?",
            "1/5 est utile ?",
            "on peut faire sans division ?",
            "c'est possible ?",
        ),
        (
            "ja",
            "どういう意味？",
            "8は最後？",
            "1/5は役に立つ？",
            "割り算なしで解ける？",
            "これ解ける？",
        ),
        (
            "pt-BR",
            "não entendi",
            "o 8 fica por último?",
            "1/5 ajuda?",
            "dá pra fazer sem divisão?",
            "tem solução?",
        ),
        (
            "ru",
            "не понимаю",
            "8 последняя?",
            "1/5 пригодится?",
            "можно без деления?",
            "это решаемо?",
        ),
        ("zh-CN", "什么意思", "8是最后吗", "1/5有用吗", "不用除法能做出来吗", "有解吗"),
    ],
)
async def test_in_each_language(table, locale, why, last, helps, without, possible):
    ann = await after(table, "1158 | /hint", locale=locale)
    assert "6 ÷ (1/2) = 12" in (await ann.say(why)).text
    answers = [
        (await ann.say(each)).first.data.get("answer") for each in (last, helps, without, possible)
    ]
    assert answers == ["yes", "yes", "no", "yes"]


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        ("2447 no +", "Oh, it is 7 times 4 divided by 2, and then I take away the other 4."),
        ("1559 = 24", "9-5 is 4 and 5+1 is 6 so times them"),
    ],
)
async def test_an_answer_in_a_sentence_is_offered_back_and_never_judged(table, puzzle, message):
    ann = await after(table, puzzle)
    said = await ann.say(message)
    assert "Did you mean" in said.text and not said.first.checked
    assert "Solved with no hints" in (await ann.say("yes")).text


async def test_the_hints_follow_a_yes_and_a_praised_step(table):
    ann = await after(table, "1234 | does 12 help? | hint")
    assert "12" in (await ann.say("/reveal")).text.partition("In one line")[0]
    bob = table.seat("Bob")
    for text in ("2338 no + ()", "hint", "8*2", "am I close?"):
        said = await bob.say(text)
    assert "Keep 8×2" in said.text
    assert "In one line: 8×2" in (await bob.say("/reveal")).text


async def test_a_value_is_not_judged_where_the_group_would_see(table):
    ann = await after(table, "/puzzle 1158 | /hint | /hint", chat=GROUP)
    assert "Yes" not in (await ann.say("/check 4/5", audience="everyone")).text
    assert "Yes" in (await ann.say("/check 4/5")).text


async def test_a_program_that_checks_a_value_still_gets_a_verdict(table):
    reply = (await (await after(table, ASKED)).say("/check 4/5", scripted=True)).first
    assert reply.checked.verdict.reason == "wrong_numbers" and reply.data["answer"] == "yes"


async def test_an_only_hint_is_announced_on_the_puzzle_or_else_before_it(table):
    ann = table.seat("Ann")
    assert "only one hint" in (await ann.say("5557 no +")).text
    assert (await ann.say("hint")).first.hint
    assert "gives it away" in (await table.seat("Bob").say("/hint 5557 no +")).text


async def test_only_a_solve_with_hints_is_told_backwards(table):
    helped = (await (await after(table, "1158 | hint")).say("8/(1-1/5)")).text
    assert "10 = 8 ÷ (4/5)" in helped and "In one line: 8÷(1−1÷5)" in helped
    assert "÷" not in (await table.seat("Bob").say("1158 8/(1-1/5)")).text


async def test_the_rules_come_once_for_each_game_and_when_they_change(table):
    ann, puzzles = (
        table.seat("Ann"),
        ["1158", "1234 no + ()", "3388=24", "1991", "1991 any parentheses"],
    )
    texts = [(await ann.say(each)).text for each in puzzles]
    assert ["each once" in each for each in texts] == [True, False, True, False, True]
    assert "\nBanned: + and parentheses." in texts[1]


async def test_an_unsolvable_puzzle_has_no_hint_and_no_giving_up(table):
    said = await table.seat("Ann").say("1111")
    assert "with + − × ÷" in said.text
    assert {each.command for row in said.first.buttons for each in row} == {"play", "toggle"}


async def test_a_hint_costs_under_a_third_of_what_giving_up_does(table):
    ratings = {}
    for name, first in {
        "Ann": [],
        "Bob": ["/hint"],
        "Cy": ["/hint"] * 3,
        "Di": ["/reveal"],
    }.items():
        seat = table.another(seed=5).seat(name)
        start, puzzle = await rating(seat), (await seat.say("/puzzle")).first.puzzle
        for text in (*first, solution(puzzle)):
            await seat.say(text)
        ratings[name] = await rating(seat)
    unaided, one, three, gave_up = ratings.values()
    assert unaided > one > three > gave_up and unaided - one < (start - gave_up) / 3


@pytest.mark.parametrize(
    ("leaving", "costs"), [("/puzzle", True), ("/learn", False), ("/rush", False)]
)
async def test_no_rating_is_lost_without_a_word(table, leaving, costs):
    ann = table.seat("Ann")
    start = await rating(ann)
    for text in ("/puzzle", "/hint", leaving):
        said = await ann.say(text)
    assert ("Your rating" in said.text) == costs == (await rating(ann) < start)


async def test_only_a_solve_by_the_technique_counts_toward_its_lesson(table):
    ann = table.seat("Ann")
    await ann.say("/learn 24 divide-first")
    puzzle = fourten.parse_puzzle("2 3 4 6 = 24")

    async def put_in_the_lesson(tx):
        learning = await tx.get(slot := learning_slot(ann.blank.player))
        lesson = Lesson(technique="divide-first", puzzles=(puzzle.id,) * 2)
        tx.put(slot, learning.with_path("24", learning.path("24").resuming(lesson)))

    await transact(table.store, put_in_the_lesson)
    text = (await ann.say("/check 2 3 4 6 = 24 4*6*(3-2)")).text
    assert "does not count toward" in text and "0 of 3" in text


@pytest.mark.parametrize("game", lessons.GAMES)
def test_the_first_lesson_subtracts_and_the_fifth_has_no_dealt_0_or_1(game):
    assert "-" in fourten.coach(lessons.example_for(game, "add-subtract")).solution
    assert all(min(each.numbers) < 2 for each in lessons.stock_of(game, "spare-0-or-1"))
    fifth = lessons.stock_of(game, "make-0-or-1")
    assert len(fifth) > 3 * lessons.LENGTH and all(min(each.numbers) > 1 for each in fifth)
