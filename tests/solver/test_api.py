import doctest
import json
import pickle
import re
import shutil
import subprocess
import sys
from dataclasses import asdict, astuple
from pathlib import Path

import pytest

import fourten
from tests.solver.puzzles import AWKWARD_HANDS

MANUAL = (Path(__file__).parents[2] / "docs" / "solver.md").read_text(encoding="utf-8")


def block(language):
    [code] = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    return code


def test_the_manual_names_everything_public():
    assert [name for name in fourten.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []


def test_the_manuals_python_runs_as_shown():
    example = doctest.DocTestParser().get_doctest(block("pycon"), {}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_manuals_javascript_counts_as_the_solver_does(tmp_path):
    (tmp_path / "map.json").write_text(json.dumps(fourten.equation_map()))
    counting = f"{json.dumps(AWKWARD_HANDS)}.map((hand) => solve(hand, target).length)"
    report = f"for (const target of [10, 0, 1]) console.log(JSON.stringify({counting}));"
    (tmp_path / "solve.js").write_text(block("js") + report)
    done = subprocess.run(["node", "solve.js"], cwd=tmp_path, capture_output=True, check=True)
    assert [json.loads(line) for line in done.stdout.splitlines()[-3:]] == [
        fourten.count_solutions(AWKWARD_HANDS, target, one_pair=True) for target in (10, 0, 1)
    ]


def test_answering_never_imports_sympy():
    program = """if True:
        import sys, fourten
        fourten.solve("1991"), fourten.hints("1234"), fourten.rate("3388=24")
        assert "lark" not in sys.modules
        fourten.check("1991", "9(1+1/9)"), fourten.count_solutions([(1, 1, 1, 2)], 6)
        fourten.equation_map()
        print(*sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert {b"numpy", b"sympy", b"scipy"}.intersection(done.stdout.split()) == {b"numpy"}


def test_nearest_gives_one_best_answer_in_any_game():
    assert fourten.nearest("1991") == (0, fourten.solve("1991").solutions[0])
    assert fourten.nearest("1114") is None
    assert fourten.nearest("25 50 75 100 3 6 = 175") == (0, "100+75")
    assert fourten.nearest("1 1 2 2 3 3 = 100").distance == 19


def test_results_and_errors_hold_plain_english_strings():
    hint, verdict = fourten.hints("1991")[0], fourten.check("1991", "1+1+9+9")
    assert astuple(hint) == ("count", "There is exactly 1 solution.", "1", False, False)
    assert json.loads(json.dumps(asdict(verdict)))["message"] == "That makes 20, not 10."
    assert verdict == fourten.Verdict(verdict.reason, "That makes 20, not 10.")
    with pytest.raises(fourten.PuzzleError) as raised:
        fourten.parse_puzzle("1234 no")
    assert raised.value.args == ("Say what is banned, as in 1234 no + or 1234 no ().",)
    for each in (hint, verdict, raised.value, fourten.PuzzleError("My own {text}")):
        assert str(pickle.loads(pickle.dumps(each))) == str(each)


def test_a_puzzle_may_be_given_as_its_numbers():
    assert fourten.solve([1, 9, 9, 1]) == fourten.solve("1991")
    with pytest.raises(fourten.PuzzleError):
        fourten.solve((1, 9, 9))
    with pytest.raises(TypeError, match="not int"):
        fourten.solve(1991)
