import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fourten import Reason, check

PIECES = [*'0123456789+-*/()[]{}x:=^!.,²½⑴ \n`\\"', "**", "||", "Answer:", "10"]


@pytest.mark.parametrize(
    "answer",
    [
        *("9 X (1+1/9)", "9·{1+1÷9}", "9х(1+1/9)", "9✖️(1➕1➗9)", "9️⃣(1️⃣+1/9)", "9*(1+⅑)"),
        *("9*(1+1⁄9)", "【1+1/9】9", "９＊（１＋１／９）＝１０。", "٩*(١+١/٩)", "(9)(1+1/9)"),
        *("\u200e9*(1+1/9)\u200b", "9\u00a0*\t(1+1/9)\r\n", "\ufeff9*(1+1/9)"),
        *("9*(1+1/9)?", "9*(1+1/9).", "9*(1+1/9)=", "=9*(1+1/9)", "9*(1+1/9)==10"),
        *("9*(1+1/9) = 10!", "9*(1+1/9)=10 🎉", "9*(1+1/9) = ten", "9*(1+1/9) = 11"),
        *("9*(1+1/9) = 9*10/9 = 10", "answer = 9*(1+1/9)", "ANSWER 9*(1+1/9)"),
        *("**9*(1+1/9)**", "**Answer:** 9*(1+1/9)", "**Answer**: 9*(1+1/9)"),
        *("Answer: **9*(1+1/9)** = 10", "**Answer: 9*(1+1/9) = 10**", "9*(1+1/9) = **10**"),
        *("```\n9*(1+1/9)\n```", "```py\n9*(1+1/9)\n```", "||Answer: `9*(1+1/9)`||"),
        *('"9*(1+1/9)"', "“9*(1+1/9)” = 10", r"\|\|9\*\(1\+1/9\)\|\|"),
    ],
)
def test_it_reads_what_people_type(answer):
    assert check("1991", answer).correct


@pytest.mark.parametrize("minus", "-−–—－ー")
def test_every_dash_is_a_minus(minus):
    assert check("1158", f"8/(1{minus}1/5)").correct


@pytest.mark.parametrize(
    ("answer", "named"),
    [
        *[(text, "unary minus") for text in ("-1+2+3+4", "1*(−2)+3+4", "1--2+3+4")],
        *[(text, "Powers") for text in ("3²+1", "3^2+1", "3**2+1**4", "2⁻¹+3", r"3\*\*2")],
        *[(text, "Decimals") for text in ("2.5*4", ".5+1", "2,5*4")],
        ("3!+4", "Factorials"),
    ],
)
def test_what_no_game_allows_is_named(answer, named):
    verdict = check("1234", answer)
    assert verdict.reason is Reason.NOT_ALLOWED
    assert named in verdict.message


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("", "no answer"),
        ("Answer: `10 = 1+2 $ 3`", "“$” after “1+2”"),
        ("*1+2+3+4", "at the start"),
        ("1+2 3+4", "An operator is missing after “1+2”"),
        ("1+2+3+", "at the end"),
        ("(1+2+3+4", "never closed"),
        ("(1+2+3]+4", "“]” that matches nothing"),
        ("4/2(1+3)", "a/b*(c)"),
        ("4/(2)3+1", "a/b*(c)"),
        ("1+2+3+4 = print(10)", "“print”"),
        ("1+2\x00", r"\x00"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("1+2+3+4".ljust(501), "500 characters"),
        ("⑴" * 500, "500 characters"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_an_unreadable_answer_is_told_where_or_why(answer, said):
    verdict = check("1234", answer)
    assert verdict.reason is Reason.UNREADABLE
    assert said in verdict.message


def test_the_limits_themselves_are_allowed():
    assert check("1234", "(" * 20 + "1+2+3+4" + ")" * 20).correct
    assert check("1234", "1+2+3+4".ljust(500)).correct


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
@example("\ud800")
@example("1/" * 249 + "1")
@example("-" * 499 + "1")
@example("9^" * 249 + "9")
@example("9" * 500)
def test_any_text_gets_a_short_printable_verdict(text):
    message = check("1234", text).message
    assert message.isprintable()
    assert 0 < len(message) <= 250
