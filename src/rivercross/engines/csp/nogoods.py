"""The constraint on a plan's cost, which also remembers where the search has been.

The library's backtracking learns nothing, so it would search on from a state as often as it can
be reached. This constraint refuses a state that can't be on a best plan for either reason: it was
reached before at less cost and in no more crossings, or the same arrival already led nowhere.
"""

from collections import defaultdict
from collections.abc import Callable

from rivercross.engines.job import Job
from rivercross.puzzle.data import State


class Trail:
    """The plan under construction. Its test for step t runs each time that step is filled in."""

    def __init__(self, job: Job, horizon: int, ceiling: Callable[[], float]) -> None:
        self._puzzle, self._ceiling = job.puzzle, ceiling
        self._remembers = "nogoods" in job.tunings
        self.states = [job.puzzle.start] * (horizon + 1)
        self.costs = [0] * (horizon + 1)
        self._arrivals: dict[State, set[tuple[int, int]]] = defaultdict(set)
        self._arrivals[job.puzzle.start].add((0, 0))

    def promising(self, t: int, state: State, crossing_cost: int) -> bool:
        self.states[t], self.costs[t] = state, (cost := self.costs[t - 1] + crossing_cost)
        to_come = (len(self.states) - 1 - t) * self._puzzle.cheapest
        if cost + to_come >= self._ceiling():
            return False
        if not self._remembers:
            return True
        arrivals = self._arrivals[state]
        if (t, cost) in arrivals or any(step <= t and less < cost for step, less in arrivals):
            return False
        arrivals.add((t, cost))
        return True

    def succeeded(self) -> None:
        """The plan is whole, so its arrivals lead somewhere after all."""
        for t, (state, cost) in enumerate(zip(self.states, self.costs, strict=True)):
            self._arrivals[state].discard((t, cost))
