"""What each hint's words say of an expression, worked out on the brute force's trees.

It shares no code with the coach, and reads only what a player reads.
"""

import re
from collections import Counter
from fractions import Fraction

from tests.solver.brute_force import leaves, results, tree

COUNTS = {"one": 1, "two": 2, "three": 3}
NOUNS = {"addition": "+", "subtraction": "-", "multiplication": "*", "division": "/"}
VERBS = {"adds": "+", "subtracts": "-", "multiplies": "*", "divides": "/"}
ASCII = str.maketrans("−×÷", "-*/")


def worth(node):
    return results(node)[-1] if isinstance(node, tuple) else Fraction(node)


def parts(node):
    return [*parts(node[0]), *parts(node[2]), node] if isinstance(node, tuple) else []


def signs(node):
    return [part[1] for part in parts(node)]


def ends(node, allowed):
    return isinstance(node, tuple) and node[1] in allowed


def unpadded(node):
    """Without terms that are 0, factors that are 1, and pairs that cancel."""
    if not isinstance(node, tuple):
        return node
    plus, minus = "+-" if node[1] in "+-" else "*/"
    terms = []
    while ends(node, (plus, minus)):
        node, terms = node[0], [(node[1], unpadded(node[2])), *terms]
    terms, kept = [(plus, unpadded(node)), *terms], []
    for sign, term in terms:
        opposite = [each for each in kept if each[0] != sign and worth(each[1]) == worth(term)]
        if opposite:
            kept.remove(opposite[0])
        elif worth(term) != (plus == "*"):
            kept.append((sign, term))
    if all(sign == minus for sign, _ in kept):
        kept = terms
    node = kept.pop([sign for sign, _ in kept].index(plus))[1]
    for sign, term in kept:
        node = (node, sign, term)
    return node


def has(node, sign, test):
    return any(part[1] in sign and test(worth(part[0]), worth(part[2])) for part in parts(node))


def broken(*values):
    return any(value.denominator > 1 for value in values)


STRATEGIES = {
    "divide by it": lambda e: has(e, "/", lambda _, b: broken(b)),
    "multiply it back up": lambda e: has(e, "*", broken),
    "two fractions": lambda e: has(e, "+-", broken),
    "below zero": lambda e: has(e, "-", lambda _, b: b < 0),
    "Aim for a multiple": lambda e: ends(e, "/"),
    "factor pair": lambda e: ends(e, "*"),
    "two products": lambda e: ends(e, "+-") and signs(e[0]) == signs(e[2]) == ["*"],
    "Make a product": lambda e: ends(e, "+-") and "*" in signs(e),
    "comes out whole": lambda e: ends(e, "+-") and has(e, "/", lambda a, b: not broken(a / b)),
    "without multiplying or dividing": lambda e: not {"*", "/"} & set(signs(e)),
    "comes out exactly": lambda e: "/" in signs(e),
    "only then multiply": lambda e: any(
        p[1] == "*" and (ends(p[0], "+-") or ends(p[2], "+-")) for p in parts(e)
    ),
    "large tile by a small one": lambda e: any(
        signs(p) == ["*"] and min(leaves(p)) <= 10 < max(leaves(p)) for p in parts(e)
    ),
    "Multiply tiles together": lambda e: "*" in signs(e),
}


def numbers_in(text):
    return sorted(map(int, re.findall(r"\d+", text)))


def _last_step(text, *, pairs):
    sign = VERBS[text.split()[3]]
    left = 2 if pairs else 1 if "one of your numbers by" in text else 3
    if sign in "+*":
        return lambda e: e[1] == sign and (len(leaves(e[0])) == 2) == (left == 2)
    if sign == "-" and left != 2:
        left = 3 if "subtracts one" in text else 1
    return lambda e: e[1] == sign and len(leaves(e[0])) == left


def _make(value, spent, last, target):
    value, spent = Fraction(value.translate(ASCII)), numbers_in(spent)

    def is_it(part):
        return worth(part) == value and sorted(leaves(part)) == spent

    if value == target:
        return lambda e: sorted(leaves(unpadded(e))) == spent
    if last:
        return lambda e: any(is_it(a) and b == int(last) for a, b in ((e[0], e[2]), (e[2], e[0])))
    return lambda e: any(map(is_it, parts(e)))


def claim(text, target, *, padded):
    """A test of an expression. Where the solution has padding, strategies disregard all padding."""
    shape, both, subgoal = text.partition(". Make ")
    if both and "last step" in shape:
        tests = [claim(each, target, padded=padded) for each in (f"{shape}.", f"Make {subgoal}")]
        return lambda e: all(test(e) for test in tests)
    core = unpadded if padded else lambda e: e
    if it := re.search(r"from just (\w+) of", text):
        small = "spare 0 or 1" in text

        def needs_only(e):
            spare = Counter(leaves(e)) - Counter(leaves(unpadded(e)))
            return spare.total() == 4 - COUNTS[it[1]] and (small or max(spare) > 1)

        return needs_only
    if it := re.search(r"(?:It takes (\d) tiles. T|spare, t)he last step is an? (\w+)", text):
        return lambda e: ends(core(e), NOUNS[it[2]]) and (not it[1] or len(leaves(e)) == int(it[1]))
    if it := re.search(r"The last step .*", text):
        return _last_step(it[0], pairs="two pairs" in text)
    if it := re.fullmatch(r"Make (\S+) from (.+?)(?:, and keep (\d+) for last)?\.", text):
        return _make(*it.groups(), target)
    if it := re.fullmatch(r"Start with (.+)\.", text):
        a, sign, b = step = tree(it[1].translate(ASCII))
        return lambda e: step in parts(e) or (sign in "+*" and (b, sign, a) in parts(e))
    [test] = [test for words, test in STRATEGIES.items() if words in text]
    return lambda e: test(core(e))


def fact_claim(hint):
    """What a player who has had this rung of the ladder of facts would go on to try."""
    fact = hint.fact
    detour = {"fraction": (1, 0), "negative": (0, 1), "both": (1, 1)}.get(fact, (0, 0))
    return {
        "count": lambda s: True,
        "parentheses": lambda s: s.pairs >= int(fact) if int(fact) else not s.pairs,
        "never": lambda s: not set(fact) & set(s.operators),
        "always": lambda s: set(fact) <= set(s.operators),
        "fraction": lambda s: (
            s.fraction >= detour[0]
            and s.negative >= detour[1]
            and (
                fact in ("fraction", "negative", "both")
                or (s.fraction or s.negative) == (fact == "either")
            )
        ),
        "value": lambda s: Fraction(fact) in s.on_the_way,
        "operators": lambda s: sorted(s.operators) == sorted(fact.removesuffix("()")),
        "order": lambda s: " ".join(map(str, s.order)) == fact,
    }[hint.kind]
