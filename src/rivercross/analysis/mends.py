"""The smallest changes to a puzzle that leave it solvable, each verified by solving."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Literal

from msgspec import Struct, structs

from rivercross.budget import Budget
from rivercross.engines.result import Result
from rivercross.engines.solving import solve
from rivercross.puzzle.data import Amount, Puzzle, Rule
from rivercross.puzzle.names import quote

Kind = Literal["seats", "max_weight", "limit", "confine", "drop"]


class Mend(Struct, frozen=True):
    kind: Kind
    change: str  # In words, such as "4 seats".
    result: Result  # Of the puzzle so changed. It has a plan.
    value: Amount | None = None
    rules: tuple[int, ...] = ()  # Counting from 1.
    least: bool = True  # False if time ran out before a smaller change was ruled out.


class Mender:
    """Tries changes within one budget, and keeps a list of what it could not settle."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self.untried: list[str] = []

    def smallest_boats(self, solvable: bool) -> Iterator[Mend]:
        puzzle, boat = self._puzzle, self._puzzle.boat

        def refit(**change: int) -> Puzzle:
            return replace(puzzle, boat=structs.replace(boat, **change))

        def span(now: int, ample: int) -> tuple[int, int]:
            return (-1, min(now, ample)) if solvable else (now, ample)

        if boat.seats is not None:
            seats = span(boat.seats, sum(puzzle.everyone))
            if found := self._least("the fewest seats", lambda n: refit(seats=n), *seats):
                size, result, least = found
                yield Mend("seats", f"{size} seat" + "s" * (size != 1), result, size, least=least)
        if boat.max_weight is not None:
            units = span(boat.max_weight, sum(a.count * a.weight for a in puzzle.actors))
            if found := self._least("the least weight", lambda n: refit(max_weight=n), *units):
                size, result, least = found
                weight = puzzle.as_weight(size)
                yield Mend("max_weight", f"a weight limit of {weight}", result, weight, least=least)

    def least_limit(self) -> Iterator[Mend]:
        if self._puzzle.limit is None:
            return
        result = self._solve(replace(self._puzzle, limit=None))
        if result is None or not result.complete:
            self._out_of_time("the least limit")
        if result and result.plan is not None:
            yield Mend(
                "limit", f"a limit of {result.best}", result, result.best, least=result.complete
            )

    def confined_rules(self) -> Iterator[Mend]:
        nowhere = frozenset[int]()
        rules = [(n, r) for n, r in enumerate(self._puzzle.rules) if r.in_boat and r.unattended]
        changes = (
            (f"{_named(rule)} only {where}", {number: confined})
            for number, rule in rules
            for where, confined in (
                ("in the boat", structs.replace(rule, attended=nowhere, unattended=nowhere)),
                ("on the banks", structs.replace(rule, in_boat=False)),
            )
        )
        return self._try_each("confine", changes, 2 * len(rules), "ways to confine a rule")

    def dropped_rules(self) -> Iterator[Mend]:
        """Single rules, then pairs of those that are not enough alone."""
        rules, before = dict(enumerate(self._puzzle.rules)), len(self.untried)
        for size, what in ((1, "rules to drop"), (2, "pairs of rules to drop")):
            changes = (
                (f"dropping {' and '.join(_named(rules[n]) for n in some)}", dict.fromkeys(some))
                for some in combinations(rules, size)
            )
            least = len(self.untried) == before
            mends = list(self._try_each("drop", changes, comb(len(rules), size), what))
            yield from (structs.replace(mend, least=least) for mend in mends)
            enough = {mend.rules[0] - 1 for mend in mends}
            rules = {number: rule for number, rule in rules.items() if number not in enough}

    def _try_each(
        self,
        kind: Kind,
        changes: Iterator[tuple[str, Mapping[int, Rule | None]]],
        total: int,
        what: str,
    ) -> Iterator[Mend]:
        """Each change maps the numbers of some rules to their replacements, or to None."""
        unsettled = total
        for words, change in changes:
            rules = (change.get(number, rule) for number, rule in enumerate(self._puzzle.rules))
            result = self._solve(replace(self._puzzle, rules=tuple(filter(None, rules))))
            if result is None:
                break
            unsettled -= result.status != "unknown"
            if result.plan is not None:
                yield Mend(kind, words, result, rules=tuple(number + 1 for number in change))
        if unsettled:
            self._out_of_time(f"{unsettled:,} of the {total:,} {what}")

    def _least(
        self, what: str, variant: Callable[[int], Puzzle], too_few: int, ample: int
    ) -> tuple[int, Result, bool] | None:
        """A size that works, and whether it is the least. More room never spoils a plan."""
        found: tuple[int, Result] | None = None
        stride = 1  # Gallop upwards to a size that works, then bisect.
        while too_few < (ample if found is None else found[0] - 1):
            size = min(too_few + stride, ample) if found is None else (too_few + found[0]) // 2
            result = self._solve(variant(size))
            if result is None or result.status == "unknown":
                self._out_of_time(what)
                return found and (*found, False)
            if result.plan is None:
                too_few, stride = size, 2 * stride
            else:
                found = size, result
        return found and (*found, True)

    def _out_of_time(self, what: str) -> None:
        self.untried.append(f"{what} (out of time)")

    def _solve(self, puzzle: Puzzle) -> Result | None:
        """Each try may take a third of the time that is left. None once there is no time."""
        left = self._budget.left
        return solve(puzzle, time_limit=left / 3) if left > 0.01 else None


def _named(rule: Rule) -> str:
    return f"the rule {quote(rule.title)}"
