"""One question put to an engine, and what it has found so far."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter

from rivercross.budget import Budget
from rivercross.engines.result import Statistics
from rivercross.puzzle.data import Plan, Puzzle


@dataclass
class Job:
    """An engine `offer`s plans and `prove`s bounds as it goes, so a time-out loses neither.

    It returns only when no plan within the horizon can cost less than the `ceiling`.
    """

    puzzle: Puzzle
    budget: Budget
    engine: str
    horizon: int | None = None
    tunings: frozenset[str] = frozenset()
    plan: Plan | None = None
    cost: float = math.inf
    bound: float = 0  # No plan of any length costs less.
    statistics: Statistics = field(default_factory=Statistics)

    @property
    def ceiling(self) -> float:
        """What a plan must cost less than, to be both allowed and an improvement."""
        return self.cost if self.puzzle.limit is None else min(self.cost, self.puzzle.limit + 1)

    @property
    def settled(self) -> bool:
        return self.bound >= self.ceiling

    def offer(self, plan: Plan) -> None:
        if (cost := self.puzzle.cost(plan)) < self.cost:
            self.plan, self.cost = plan, cost

    def prove(self, bound: float) -> None:
        """No plan costs less than `bound`, among those under the ceiling."""
        self.bound = max(self.bound, min(bound, self.ceiling))

    def exhaust(self, horizon: int) -> None:
        """No plan within `horizon` is left under the ceiling, and longer ones cost more."""
        self.prove((horizon + 1) * self.puzzle.cheapest)

    @contextmanager
    def building(self) -> Iterator[None]:
        """Count the block's time as building rather than solving."""
        since = perf_counter()
        try:
            yield
        finally:
            self.statistics.build_seconds += perf_counter() - since
