import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fourten import PuzzleError, parse_puzzle
from fourten.games import puzzle_from_id, rules_of
from tests.solver.puzzles import any_puzzles

PIECES = [*"0123456789+-*/()[]x:=,. ²", "1234", " no ", "without", "one pair", "any parentheses"]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("1 1 9 9 = 10", ["1991", " 9 9  1 1 ", "1,9,9,1", "１９９１", "1、9、9、1", "`1991`?"]),
        ("0 0 1 9 = 10", ["0019", "0019=10", '"9100"', "0019 one pair"]),
        ("1 2 3 4 = 10 no +", ["1234 NO +", "1234no+", "1234, no plus.", "1234 (no +)"]),
        ("1 2 3 4 = 10 no +", ["1234 no: +", "1234 without: adding"]),
        ("1 2 3 4 = 10 no /", ["1234 without ÷", "1234 no :", "1234 no-division"]),
        ("1 2 3 4 = 10 no + *", ["1234 no * +", "1234 no x, no +", "1234 no + or multiply"]),
        ("1 2 3 4 = 10 no ()", ["1234 No ( )", "1234 no []", "1234 no-parentheses"]),
        ("3 3 8 8 = 24", ["3388=24", "[3, 3, 8, 8] = 24", "8 8 3 3 = +24 any parentheses"]),
        ("3 3 8 8 = 24 one pair", ["3388=24 one-pair", "3388 one pair of brackets = 24"]),
        ("1 1 1 4 = 10 any parentheses", ["1114 Any  Parentheses"]),
        ("0 1 10 999 = -9999", ["999 10 1 0 = −9,999"]),
    ],
)
def test_it_reads_what_people_type(text, typed):
    assert {parse_puzzle(each).text for each in typed} == {text}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "starts with its four numbers"),
        ("123", "four numbers"),
        ("1 2 3 4 5", "I read 5"),
        ("1 2 11 13", "What is the target?"),
        ("1000 1 2 3 = 5", "0 to 999"),
        ("1234 = 10000", "9,999"),
        ("1234 = 2.5", "a whole number"),
        ("1234 = 5 = 6", "one target"),
        ("1 2 3 -4", "“-4”"),
        ("1234 no", "Say what is banned"),
        ("1234 no () one pair", "Choose one rule"),
        ("1234" + " " * 200, "200 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_text_is_told_why(text, said):
    with pytest.raises(PuzzleError) as refusal:
        parse_puzzle(text)
    assert said in str(refusal.value)


@pytest.mark.parametrize("answer", ["1+2+3+4", "2(5)(1)(1)", "2x5x1x1", "1991 (1+1/9)"])
def test_an_answer_is_never_taken_for_a_puzzle(answer):
    with pytest.raises(PuzzleError):
        parse_puzzle(answer)


@pytest.mark.parametrize(
    ("text", "puzzle_id"),
    [
        ("1991", "1-1-9-9t10p1"),
        ("1234 no / * - +", "1-2-3-4t10asmdp1"),
        ("1234 no ()", "1-2-3-4t10p0"),
        ("1114 any parentheses", "1-1-1-4t10p2"),
        ("13 2 999 0 = -23 no *", "0-2-13-999t-23mp2"),
    ],
)
def test_ids_never_change_as_stores_and_old_buttons_hold_them(text, puzzle_id):
    assert parse_puzzle(text).id == puzzle_id
    assert puzzle_from_id(puzzle_id) == parse_puzzle(text)


@pytest.mark.parametrize("puzzle_id", ["", "1-2-3t10p1", "1-2-3-4t10p3", "1-2-3-4t10zp1"])
def test_an_unknown_id_is_refused(puzzle_id):
    with pytest.raises(PuzzleError):
        puzzle_from_id(puzzle_id)


@given(any_puzzles)
def test_text_and_id_read_back(puzzle):
    assert parse_puzzle(puzzle.text) == puzzle_from_id(puzzle.id) == puzzle


def test_a_toggle_changes_one_ban():
    puzzle = parse_puzzle("1234 no +")
    toggles = {str(label): other for label, other in rules_of(puzzle).toggles(puzzle)}
    assert toggles["Allow +"] == parse_puzzle("1234")
    assert toggles["Ban ÷"] == parse_puzzle("1234 no + /")
    assert toggles["Ban ()"] == parse_puzzle("1234 no + ()")


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
@example("1234 \ud800\x1b[2J")
@example("1234 no +\nhello\nthere")
@example("9" * 200)
def test_any_text_is_a_puzzle_or_is_refused_in_one_printable_line(text):
    try:
        puzzle = parse_puzzle(text)
    except PuzzleError as error:
        assert str(error).isprintable()
    else:
        assert parse_puzzle(puzzle.text) == puzzle
