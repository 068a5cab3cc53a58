"""Choosing a player's next hint, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from fourten.games import rules_of
from fourten.hint import STEP_KINDS, Hint, Ladder, Plan
from fourten.puzzle import Puzzle
from fourten.step_hints import values_told

ATTEMPTS_KEPT = 8


@dataclass(frozen=True)
class Coach:
    """What one player has been told and has tried, and so what to tell them next."""

    puzzle: Puzzle
    given: tuple[Hint, ...] = ()
    solution: str | None = None
    """Fixed by the first hint that describes one particular solution."""
    attempts: Sequence[str] = ()

    @cached_property
    def plan(self) -> Plan:
        return rules_of(self.puzzle).plan(self.puzzle, self.solution, self.attempts, self.given)

    @cached_property
    def ladder(self) -> Ladder:
        return rules_of(self.puzzle).ladder(self.puzzle, self.solution, self.attempts)

    def remaining(self) -> list[Hint]:
        """What /hint has still to say, in order: any remarks on the attempts, then the steps."""
        rules, kinds = rules_of(self.puzzle), {hint.kind for hint in self.given}
        if rules.why_unsolvable(self.puzzle):
            return [] if self.given else [self.ladder.rungs[0]]
        if remark := rules.nudge(self.puzzle, self.attempts, self.given):
            return [remark, *self.after(remark).remaining()]
        if kinds.difference(STEP_KINDS, ["attempt"]) and rules.gives_away(self.puzzle, self.given):
            return []
        return [step for step in self.plan.steps if step.kind not in kinds]

    def remaining_facts(self) -> list[Hint]:
        """The same with the ladder of facts in place of the steps."""
        remark = rules_of(self.puzzle).nudge(self.puzzle, self.attempts, self.given)
        kinds = {hint.kind for hint in (self.after(remark) if remark else self)._facts_known()}
        rungs = [rung for rung in self.ladder.rungs if rung.kind not in kinds]
        return [remark, *rungs] if remark else rungs

    def of_kind(self, kind: str) -> Hint:
        """The fact of one kind, or the first step, whether or not it has been given."""
        if earlier := next((hint for hint in self.given if hint.kind == kind), None):
            return earlier
        if kind == "start" and self.plan.start:
            return self.plan.start
        rungs, _, spare = self.ladder
        # An unsolvable puzzle has one thing to say, whatever is asked.
        return next((hint for hint in (*rungs, *spare) if hint.kind == kind), rungs[0])

    def has_said(self, hint: Hint) -> bool:
        """Whether it was given, or would only repeat part of a hint that was."""
        if any(hint.text in each.text for each in self.given):
            return True
        if hint.kind == "count":
            return any(each.kind == "strategy" for each in self.given)
        if hint.kind in ("always", "operators") and len(hint.fact) == 3:
            return any(
                h.kind in ("always", "operators") and h.fact == hint.fact for h in self.given
            )
        named = values_told([hint]) if hint.kind in ("value", "attempt") else None
        return bool(named and named <= values_told(self.given))

    def untold_start(self) -> Hint | None:
        """The first operation, unless a hint has given it or praised a part that may hold it."""
        start = self.plan.start
        praised = any(each.kind == "attempt" and ":" in each.fact for each in self.given)
        known = start and values_told([start]) <= values_told(self.given)
        return None if praised or known else start

    def would_give_away(self, hint: Hint) -> bool:
        """Whether to warn of it: it is the step with the insight, or a fact that leaves nothing."""
        if hint.kind in (*STEP_KINDS, "attempt"):
            return hint.gives_away
        if any(each.kind == "subgoal" for each in self.given):
            return False
        gives_away = partial(rules_of(self.puzzle).gives_away, self.puzzle)
        known = self._facts_known()
        return gives_away((*known, hint)) and not gives_away(known)

    def _facts_known(self) -> tuple[Hint, ...]:
        """The hints given, and the value fact if a remark has named its value."""
        named = (rung for rung in self.ladder.rungs if rung.kind == "value" and self.has_said(rung))
        return (*self.given, *named)

    def after(self, hint: Hint) -> "Coach":
        solution = self.solution
        if hint.particular and not solution:
            solution = (self.plan if hint.kind in STEP_KINDS else self.ladder).solution
        return replace(self, given=(*self.given, hint), solution=solution)


class Coaching(NamedTuple):
    """All that /hint would say about a puzzle."""

    puzzle: Puzzle
    technique: str | None
    """The id of the solution's main technique. Both are None if there is no solution."""
    solution: str | None
    hints: tuple[Hint, ...]


def full_coaching(puzzle: Puzzle, attempts: Sequence[str]) -> Coaching:
    coach = Coach(puzzle, attempts=attempts)
    solution = coach.plan.solution
    technique = rules_of(puzzle).technique(puzzle, solution).id if solution else None
    return Coaching(puzzle, technique, solution, tuple(coach.remaining()))


def full_ladder(puzzle: Puzzle) -> tuple[Hint, ...]:
    """Every fact for a player who has tried nothing, marked where it gives the answer away."""
    rungs = Coach(puzzle).ladder.rungs
    return tuple(
        replace(rung, gives_away=Coach(puzzle, rungs[:at]).would_give_away(rung))
        for at, rung in enumerate(rungs)
    )
