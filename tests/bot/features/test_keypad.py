import asyncio

from tests.bot.table import Table


def usable(said):
    return [str(each.label) for row in said.first.buttons for each in row if each.style != "off"]


async def tap(seat, said, labels):
    for label in labels.split():
        said = await seat.press(said.button(label))
    return said


async def test_an_answer_is_tapped_undone_and_submitted(table):
    ann = table.seat("Ann")
    said = await tap(ann, await ann.say("/keypad 1991"), "9 × ( 1 − Undo + 1 ÷")
    assert said.text.endswith("9×(1+1÷  = 18") and said.first.replaces
    assert "Correct" in (await tap(ann, said, "9 ) Submit")).text


async def test_used_numbers_and_banned_operators_cannot_be_pressed(table):
    ann = table.seat("Ann")
    said = await tap(ann, await ann.say("/keypad 1234 no + ()"), "1")
    assert usable(said) == ["−", "×", "÷", "Undo", "Clear", "Hint"]
    said = await tap(ann, said, "+ × 1 (")
    assert said.text.endswith("\n1×") and usable(said)[:3] == ["2", "3", "4"]


async def test_a_wrong_answer_keeps_the_keypad(table):
    ann = table.seat("Ann")
    said = await tap(ann, await ann.say("/keypad 1234"), "1 + 2 + 3 − 4 Submit")
    assert "makes 2, not 10" in said.text and "Undo" in usable(said)


async def test_fast_taps_are_kept_in_order_once_each_and_across_a_restart(connect):
    ann = Table(connect()).seat("Ann")
    board = await ann.say("/keypad 1234")
    taps = [(at, board.button(label)) for at, label in enumerate("1+2+3")]
    twice = [tap for tap in taps for _ in range(2)]
    await asyncio.gather(*(ann.press(button, update=f"u{at}") for at, button in twice))
    assert (await Table(connect()).seat("Ann").say("/keypad")).text.endswith("1+2+3  = 6")
