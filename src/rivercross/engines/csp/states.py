"""`csp-states`: one variable for each step, whose values are the safe states."""

from collections.abc import Iterator
from functools import cached_property, partial
from operator import add, sub

from rivercross.engines.csp.base import Backtracking
from rivercross.engines.csp.nogoods import Trail
from rivercross.engines.csp.positions import Positions
from rivercross.engines.csp.problem import OrderedProblem
from rivercross.puzzle.data import State
from rivercross.puzzle.referee import Referee


class States(Backtracking):
    def state_plan(self, problem: OrderedProblem, horizon: int, trail: Trail) -> None:
        problem.variable(0, [self.job.puzzle.start])
        for t in range(1, horizon + 1):
            problem.variable(t, self._goals if t == horizon else self._safe)
            problem.require(partial(self._follows, trail, t), t - 1, t)

    def image(self, states: list[State]) -> Iterator[tuple[State, int, State]]:
        problem = OrderedProblem(self.job)
        problem.variable(0, states)
        problem.variable(1, self._safe)
        problem.require(self._crossing_cost, 0, 1)
        for solution in problem.solutions():
            yield solution[0], self._crossing_cost(solution[0], solution[1]), solution[1]

    @cached_property
    def _safe(self) -> list[State]:
        return Positions(self.job).safe_states()

    @cached_property
    def _goals(self) -> list[State]:
        return list(filter(Referee(self.job.puzzle).is_goal, self.job.budget.watch(self._safe)))

    def _follows(self, trail: Trail, t: int, before: State, after: State) -> bool:
        cost = self._crossing_cost(before, after)
        return cost > 0 and trail.promising(t, after, cost)

    def _crossing_cost(self, before: State, after: State) -> int:
        """0 unless one legal crossing leads from the one state to the other."""
        here, there = before.boat, after.boat
        if there not in self.job.puzzle.routes[here]:
            return 0
        load = tuple(map(sub, before.crowds[here], after.crowds[here]))
        legal = (
            min(load, default=0) >= 0
            and self.fits(load)
            and after.crowds[there] == tuple(map(add, before.crowds[there], load))
            and all(
                before.crowds[p] == after.crowds[p]
                for p in range(len(before.crowds))
                if p not in (here, there)
            )
            and any(load[g] for g in self.rowers)
            and not any(
                ban.rule.in_boat and ban.broken([load[g] for g in ban.groups]) for ban in self.bans
            )
        )
        return self.cost_of(load) if legal else 0
