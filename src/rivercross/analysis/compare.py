"""Several engines on one puzzle, and whether what they claim can all be true."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import permutations

from msgspec import Struct

from rivercross.analysis.plans import count_plans
from rivercross.budget import RUN_TIME_LIMIT
from rivercross.engines import registry
from rivercross.engines.result import Result
from rivercross.engines.solving import solve
from rivercross.errors import OutOfBudget
from rivercross.puzzle.data import Puzzle

EVERY_ENGINE = tuple(name for name in registry.ENGINES if name != "auto")


class Comparison(Struct, frozen=True):
    results: dict[str, Result]
    counts: dict[str, int]  # Of optimal plans, from the engines that were asked and finished.
    contradictions: list[str]
    confirmed_by: list[str]  # The engines that proved the answer, counts included if asked for.

    @property
    def agree(self) -> bool:
        """At least two proved the same answer, and none disagrees."""
        return len(self.confirmed_by) >= 2 and not self.contradictions


def compare(
    puzzle: Puzzle,
    engines: Sequence[str] = EVERY_ENGINE,
    *,
    horizon: int | None = None,
    count: bool = False,
    time_limit: float = RUN_TIME_LIMIT,
    on_start: Callable[[str], None] = lambda engine: None,
) -> Comparison:
    """Run the oracle and the engines. With `count`, each counts the optimal plans too."""
    results, counts = {}, {}
    for engine in dict.fromkeys(["bfs", *engines]):
        on_start(engine)
        results[engine] = result = solve(puzzle, engine, horizon=horizon, time_limit=time_limit)
        if count and result.status == "impossible":
            counts[engine] = 0
        elif count and result.complete and result.plan is not None:
            with suppress(OutOfBudget):
                counts[engine] = count_plans(puzzle, engine, time_limit=time_limit)
    to_count = count and any(result.plan is not None for result in results.values())
    answers = {
        engine: (result.best, counts.get(engine) if to_count else None)
        for engine, result in results.items()
        if result.complete and (engine in counts or not to_count)
    }
    commonest = [answer for answer, _ in Counter(answers.values()).most_common(1)]
    confirmed_by = [engine for engine, answer in answers.items() if answer in commonest]
    return Comparison(results, counts, list(_contradictions(results, counts)), confirmed_by)


def _contradictions(results: dict[str, Result], counts: dict[str, int]) -> Iterator[str]:
    for (finder, found), (prover, proved) in permutations(results.items(), 2):
        if found.best is not None and found.best < _floor(proved):
            claim = proved.status if proved.best is None else f"{proved.status} at {proved.best}"
            if not proved.complete:
                claim = f"no plan beats {proved.lower_bound}"
            yield f"{finder} has a plan of {found.best}, but {prover} says {claim}"
        if finder in counts and counts[finder] > counts.get(prover, math.inf):
            more, fewer = Decimal(counts[finder]), Decimal(counts[prover])
            yield f"{finder} counts {more} optimal plans, but {prover} counts {fewer}"


def _floor(result: Result) -> float | Decimal:
    """What the result says that no plan within the horizon can beat."""
    floor = result.best if result.complete else result.lower_bound
    return math.inf if floor is None else floor
