"""What each hint's words say of an expression, worked out on the brute force's trees.

It shares no code with the coach, and reads only what a player reads.
"""

import re
from collections import Counter
from fractions import Fraction

from tests.solver.brute_force import leaves, results, tree

COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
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


def adjusting(sign, test):
    return lambda e: ends(e, "+-") and any(p[1] == sign and test(p[0], p[2]) for p in parts(e))


STRATEGIES = {
    "makes a number bigger": lambda e: has(e, "/", lambda _, b: 0 < abs(b) < 1),
    "divide by it": lambda e: has(e, "/", lambda _, b: broken(b)),
    "multiply it back up": lambda e: has(e, "*", broken),
    "two fractions": lambda e: has(e, "+-", broken),
    "below zero": lambda e: has(e, "-", lambda _, b: b < 0),
    "Aim for a multiple": lambda e: ends(e, "/"),
    "factor pair": lambda e: ends(e, "*"),
    "two products": lambda e: ends(e, "+-") and signs(e[0]) == signs(e[2]) == ["*"],
    "Make a product": lambda e: ends(e, "+-") and "*" in signs(e),
    "Multiply a sum": adjusting("*", lambda a, b: ends(a, "+-") or ends(b, "+-")),
    "Divide a sum": adjusting("/", lambda a, _: ends(a, "+-")),
    "Divide by a sum": adjusting("/", lambda _, b: ends(b, "+-")),
    "Divide one number by another": adjusting("/", lambda a, b: len(leaves(a) + leaves(b)) == 2),
    "pick one number to keep": lambda e: any(isinstance(side, int) for side in e[::2]),
    "must first build a value": lambda e: any(p[1] == "/" and parts(p)[1:] for p in parts(e)),
    "Only add and subtract": lambda e: not {"*", "/"} & set(signs(e)),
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


def amount(text):
    """The value of arithmetic as a reply writes it."""
    return worth(tree(re.sub(r"(?<![\d)] )(?<![\d)])-([\d/]+)", r"(0-\1)", text.translate(ASCII))))


def has_form(node, form):
    """Whether it is so up to commuting. A box stands for anything."""
    if not (isinstance(form, tuple) and isinstance(node, tuple)):
        return form in ("box", node)
    orders = [node[::2], node[::-2]] if node[1] in "+*" else [node[::2]]
    return node[1] == form[1] and any(
        has_form(a, form[0]) and has_form(b, form[2]) for a, b in orders
    )


def form_of(text):
    return tree(text.translate(ASCII).replace("□", "box"))


def _joins(text, is_partner):
    """For `8 ÷ what` or `□ − 4`: a test that gives the values that the blank may stand for."""
    left, sign, right = re.split(" ([+−×÷]) ", re.sub("[Ww]hat", "□", text))
    sign, partner = sign.translate(ASCII), amount(right if left == "□" else left)

    def fillings(node):
        if not ends(node, sign):
            return []
        orders = [node[::2], node[::-2]] if sign in "+*" else [node[:: -2 if left == "□" else 2]]
        return [worth(b) for a, b in orders if worth(a) == partner and is_partner(a)]

    return fillings


def question_claim(text):
    """For a question about the last step, the values that an expression has in its blank."""
    it = re.fullmatch(
        r"(?:(One|Two) numbers? (?:is|are) spare\. )?(?:Keep (\d+) for last\. )?"
        r"(?:Make (\S+) from (\w+) of the numbers\. )?(\S+ . \S+) makes \S+\?",
        text,
    )
    if not it:
        return None
    spare, kept, made, several, step = it.groups()
    size = COUNTS[several] if made else 1
    assert (kept or made or "") in step
    fillings = _joins(step, lambda side: len(leaves(side)) == size)
    if not spare:
        return fillings
    return lambda e: fillings(unpadded(e)) * (len(leaves(unpadded(e))) == 4 - COUNTS[spare.lower()])


def claim(text, *, padded):
    """A test of an expression. Where the solution has padding, a hint may disregard it."""
    views = (lambda e: (e, unpadded(e))) if padded else lambda e: (e,)

    def in_a_part(test):
        return lambda e: any(test(part) for view in views(e) for part in parts(view))

    if fillings := question_claim(text):
        return lambda e: bool(fillings(e))
    if it := re.fullmatch(r"(One number is spare. )?What is missing in (.+) = \S+\?", text):
        return lambda e: has_form(unpadded(e) if it[1] else e, form_of(it[2]))
    if it := re.search(r"from just (\w+) of", text):
        small = "spare 0 or 1" in text

        def needs_only(e):
            spare = Counter(leaves(e)) - Counter(leaves(unpadded(e)))
            return spare.total() == 4 - COUNTS[it[1]] and (small or max(spare) > 1)

        return needs_only
    if it := re.fullmatch(r"Make (\S+) from (.+?)(?:, as (.+))?\.", text):
        ends_so = _joins(it[3], lambda _: True) if it[3] else lambda _: True
        wanted = amount(it[1]), numbers_in(it[2])
        return in_a_part(lambda p: (worth(p), sorted(leaves(p))) == wanted and bool(ends_so(p)))
    if it := re.fullmatch(r"(?:Make (\S+)|Start) with (.+?)\.(?: Use up .+: (.+)\.)?", text):
        assert not it[1] or amount(it[1]) == amount(it[2])
        has_step = in_a_part(lambda part: has_form(part, form_of(it[2])))
        return lambda e: has_step(e) and has_form(e, form_of(it[3] or "□"))
    [test] = [test for words, test in STRATEGIES.items() if words in text]
    return lambda e: test(e if "pick one" in text else views(e)[-1])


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
