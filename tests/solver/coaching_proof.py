"""Every step and remark against the brute force: `python -m tests.solver.coaching_proof`.

That covers all the dealt four-number puzzles. The suite runs the same checks on a sample.
"""

import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from itertools import groupby
from random import Random
from statistics import median

import fourten
from fourten.coaching import Coach
from fourten.games import rules_of
from fourten.games.four.dealing import TARGETS, deals
from fourten.games.four.techniques import TECHNIQUES
from fourten.levels import LEVELS
from fourten_bot.platforms.telegram.rendering import POPUP_LENGTH
from tests.solver import brute_force
from tests.solver.brute_force import leaves, tree
from tests.solver.claims import ASCII, claim, fact_claim, parts, signs, unpadded, worth

LONGEST_FOOTER = "2 hints left. Careful: the next one gives it away."
DEALT = [each for target in TARGETS for level in LEVELS for each in deals(target, level)]


def legal_expressions(puzzle):
    """Right or wrong, each tree once, with its spelling that has fewest parentheses."""
    found = {}
    for spellings in brute_force.by_value(puzzle.numbers).values():
        for each in spellings:
            if brute_force.is_legal(puzzle, each):
                node = brute_force.substitute(
                    tree(each.form), dict(zip("abcd", each.order, strict=True))
                )
                found.setdefault(node, each)
    return found


def check_steps(puzzle, tried=()):
    """The share of all legal expressions that fit after each step."""
    coaching, left = fourten.coach(puzzle, tried), list(legal_expressions(puzzle))
    steps, total = [each for each in coaching.hints if each.kind != "attempt"], len(left)
    solution, shares = tree(coaching.solution), []
    assert fourten.check(puzzle, coaching.solution).correct
    assert 1 <= len(steps) <= 4 and not steps[0].gives_away
    warnings = sum(each.gives_away for each in steps)
    assert warnings <= 1 if tried else warnings == (len(steps) > 1)
    count = len({each.function for each in brute_force.spellings(puzzle)})
    assert re.match(rf"There (is|are) {count} solution", steps[0].text)
    for step in steps:
        fits = claim(step.text, puzzle.target, padded=len(leaves(unpadded(solution))) < 4)
        assert len(f"{puzzle}\n{step.text}\n{LONGEST_FOOTER}") <= POPUP_LENGTH, step.text
        assert fits(solution), (puzzle.text, step.text)
        assert not step.value or f"Make {step.value} from" in step.text.translate(ASCII)
        before, left = len(left), list(filter(fits, left))
        assert len(left) < before, (puzzle.text, step.text)
        shares.append(len(left) / total)
    return shares


def fact_shares(puzzle):
    left, shares = list(legal_expressions(puzzle).values()), []
    total = len(left)
    for hint in fourten.hints(puzzle):
        left = list(filter(fact_claim(hint), left))
        shares.append(len(left) / total)
    return shares


def check_remark(puzzle, attempt, text):
    solutions = brute_force.spellings(puzzle)
    # Needless parentheses are free, so any bracketing that the checker accepts counts.
    reaching = (each.text for each in brute_force.by_value(puzzle.numbers)[puzzle.target])
    trees = {tree(each) for each in reaching if fourten.check(puzzle, each).correct}
    made = {(worth(p), tuple(sorted(leaves(p)))) for each in trees for p in parts(each)[:-1]}
    text, own = text.translate(ASCII), parts(tree(attempt))
    allowed = [p for p in own if not set(signs(p)) & set(puzzle.banned)]
    if it := re.search(r"one sign is off in (.+)\.", text):
        edits = (
            it[1][:at] + s + it[1][at + 1 :]
            for at, c in enumerate(it[1])
            if c in "+-*/"
            for s in "+-*/"
        )
        assert tree(it[1]) == own[-1] and trees.intersection(map(tree, edits))
    elif it := re.search(r": (.+) only needs other parentheses", text):
        assert re.sub("[()]", "", it[1]) in {re.sub("[()]", "", each.text) for each in solutions}
    elif it := re.match(r"Keep (.+):", text):
        part = tree(it[1])
        assert part in allowed and any(part in parts(each) for each in trees)
    elif it := re.match(r"Your (\S+) is right", text):
        assert Fraction(it[1]) in set(map(worth, allowed)) & {value for value, _ in made}
    elif it := re.match(r"Nearly: (.+) is right", text):
        assert tree(it[1]) == own[-1] and worth(own[-1]) == puzzle.target
        assert any(own[-1] in struck_out(each) for each in trees)
    elif it := re.match(r"Not close: no solution has (.+) in it", text):
        assert tree(it[1]) == own[0]
        assert not [p for p in own if any(p in parts(each)[:-1] for each in trees)]
    else:
        assert "not tried dividing" in text and "/" not in attempt
        assert all("/" in each.operators for each in solutions)


def struck_out(node):
    """What is left after removing any numbers."""
    if not isinstance(node, tuple):
        return [node]
    lefts, rights = struck_out(node[0]), struck_out(node[2])
    return [*lefts, *rights, *((a, node[1], b) for a in lefts for b in rights)]


def attempts_on(puzzle, rng):
    """A wrong answer, one with a solution's sign changed, and a fragment. Any may break a ban."""
    by_value = brute_force.by_value(puzzle.numbers)
    wrong = rng.choice(by_value[rng.choice(list(by_value))]).text
    right = rng.choice(brute_force.spellings(puzzle)).text
    at = rng.choice([at for at, char in enumerate(right) if char in "+-*/"])
    a, b, c = rng.sample(puzzle.numbers, 3)
    fragment = f"{a}{rng.choice('+-*/')}{b}" + rng.choice(["", f"{rng.choice('+-*/')}{c}"])
    for text in (wrong, right[:at] + rng.choice("+-*/") + right[at + 1 :], fragment):
        try:
            worth(tree(text))
        except ZeroDivisionError:
            continue
        if not fourten.check(puzzle, text).correct:
            yield text


def check_remarks(puzzle, rng):
    """How many were checked."""
    checked = 0
    for attempt in attempts_on(puzzle, rng):
        coach = Coach(puzzle, attempts=[rules_of(puzzle).tidy(puzzle, attempt)])
        *_, close = said = [*coach.remaining(), rules_of(puzzle).closeness(puzzle, attempt)]
        assert len({each.text for each in said[:-1]}) == len(said) - 1
        for text in {each.text for each in said if each.kind == close.kind}:
            check_remark(puzzle, attempt, text)
            checked += 1
    return checked


def check_techniques(puzzle):
    for each in brute_force.spellings(puzzle):
        assert (
            rules_of(puzzle).technique(puzzle, rules_of(puzzle).tidy(puzzle, each.text))
            in TECHNIQUES
        )


def check_hand(puzzles):
    found = []
    for puzzle in puzzles:
        try:
            check_techniques(puzzle)
            found.append(
                (check_steps(puzzle), fact_shares(puzzle), check_remarks(puzzle, Random(puzzle.id)))
            )
        except AssertionError as error:
            found.append(f"{puzzle}: {error!r}")
    return found


def main():
    by_hand = groupby(sorted(DEALT, key=lambda each: each.numbers), lambda each: each.numbers)
    with ProcessPoolExecutor() as pool:
        found = [
            row for rows in pool.map(check_hand, [list(g) for _, g in by_hand]) for row in rows
        ]
    faults = [row for row in found if isinstance(row, str)]
    new, old, remarks = zip(*(row for row in found if not isinstance(row, str)), strict=True)
    print(f"{len(found):,} puzzles, {sum(map(len, new)):,} steps, {sum(remarks):,} remarks")
    print("Puzzles by number of steps:", sorted(Counter(map(len, new)).items()))
    for name, shares in (("steps", new), ("facts", old)):
        left = (median(each[min(at, len(each) - 1)] for each in shares) for at in range(4))
        print(f"Median share left after 1 to 4 {name}:", *(f"{each:.2%}" for each in left))
    print(*faults, f"{len(faults)} faults", sep="\n")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
