"""A + in a query is read as its sender meant it, or refused."""

import csv
from functools import partial
from itertools import combinations, permutations
from urllib.parse import quote, quote_plus

import pytest

from fourten import check, parse_puzzle
from fourten.games import GAMES
from fourten_bot.api.query_decoding import QueryError, read_answer, read_puzzle
from tests.support.reference import CHECKOUT

ENCODERS = {
    "form": quote_plus,
    "browser form": partial(quote_plus, safe="*"),
    "component": partial(quote, safe=""),
    "address bar": partial(quote, safe="+*/()=,"),
}
BANS = [ban for size in (1, 2, 3) for ban in permutations(["+", "-", "*", "/", "()"], size)]
PUZZLES = [
    *("1 9 9 1", "3 3 8 8 = 24", "3 3 8 8=24", "1 2 3 4 = -23", " 1  9 9 1 "),
    *(game.example for game in GAMES),
    *(f"1 2 3 4 no {space.join(ban)}" for ban in BANS for space in (" ", "", ", ")),
]


@pytest.mark.parametrize("encode", ENCODERS.values(), ids=ENCODERS)
def test_every_ordinary_encoder_keeps_the_puzzle(encode):
    for text in PUZZLES:
        assert read_puzzle(encode(text)) == parse_puzzle(text), text


def test_a_plus_among_spaces_written_as_pluses_is_never_dropped():
    for others in combinations("-*/", 2):
        for ban in permutations(["+", *others]):
            with pytest.raises(QueryError, match="%2B"):
                read_puzzle(f"1 2 3 4 no {' '.join(ban)}".replace(" ", "+"))
    assert read_puzzle("1234+no++") == parse_puzzle("1234 no +")


@pytest.mark.parametrize("encoder", ENCODERS)
def test_no_encoder_changes_a_verdict(encoder):
    with (CHECKOUT / "tests/cases/answers.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    refused = set()
    for row in rows:
        puzzle = parse_puzzle(row["puzzle"])
        try:
            answer = read_answer(ENCODERS[encoder](row["answer"]), puzzle)
            assert check(puzzle, answer).reason == row["reason"], row
        except QueryError:
            refused.add(row["answer"])
    if encoder == "address bar":  # only where a form could have sent the very same bytes
        assert all(quote_plus(each.replace("+", " "), "*") == quote(each, "+*") for each in refused)
    else:
        assert refused == (set() if encoder == "component" else {"1 2 3 4"})


async def test_queries_as_people_type_them(api):
    for query, puzzle in [
        ("1+9+9+1", "1 1 9 9 = 10"),
        ("3+3+8+8+%3D+24", "3 3 8 8 = 24"),
        ("1234%20no%20+", "1 2 3 4 = 10 no +"),
        ("1234%20no%20+%20*", "1 2 3 4 = 10 no + *"),
        ("1234+no+*", "1 2 3 4 = 10 no *"),
        ("25+50+75+100+3+6+%3D+952", parse_puzzle("25 50 75 100 3 6 = 952").text),
        ("5*4+2*7%20-%3E%2041", parse_puzzle("5*4+2*7 -> 41").text),
        ("5*4+2*7+-%3E+41", parse_puzzle("5*4+2*7 -> 41").text),
    ]:
        assert (await api.get(f"/v1/solve?puzzle={query}")).json()["puzzle"] == puzzle
    for answer in ("(1+1/9)*9", "(1+1/9)*9+=+10", "9+*+(1+++1/9)", "9%20*%20(1%20+%201/9)"):
        assert (await api.get(f"/v1/check?puzzle=1991&answer={answer}")).json()["correct"], answer
    for path in (
        "solve?puzzle=1234+no+++*",
        "hint?puzzle=1234no+*",
        "check?puzzle=1234&answer=1+2+3+4",
        "check?puzzle=1249&answer=2+%289-4%29*1",
    ):
        response = await api.get(f"/v1/{path}")
        assert response.status_code == 400 and "%2B" in response.json()["error"], path
