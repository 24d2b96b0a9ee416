"""What the two python-constraint engines share. Each asks for plans of exactly h crossings."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise
from operator import mul

from rivercross.engines.csp.nogoods import Trail
from rivercross.engines.csp.problem import OrderedProblem
from rivercross.engines.csp.rules import Ban, bans
from rivercross.engines.formulation import Formulation
from rivercross.engines.job import Job
from rivercross.puzzle.data import Plan


class Backtracking(Formulation):
    def __init__(self, job: Job) -> None:
        super().__init__(job)
        actors = [group.actor for group in job.puzzle.groups]
        self.rowers = [g for g, actor in enumerate(actors) if actor.rows]
        self._weights = [actor.weight for actor in actors]
        self._times = [actor.time for actor in actors]

    @abstractmethod
    def state_plan(self, problem: OrderedProblem, horizon: int, trail: Trail) -> None:
        """Add the variables and constraints of a plan of exactly `horizon` crossings."""

    def improve(self, horizon: int) -> None:
        for plan in self._plans(horizon, lambda: self.job.ceiling):
            self.job.offer(plan)  # This lowers the ceiling: branch and bound.
            if not self.job.puzzle.timed:
                return

    def plans_of(self, horizon: int, cost: int) -> Iterator[Plan]:
        for length in range(1 if self.job.puzzle.timed else horizon, horizon + 1):
            yield from self._plans(length, lambda: cost + 1)

    def _plans(self, horizon: int, ceiling: Callable[[], float]) -> Iterator[Plan]:
        job = self.job
        with job.building():
            problem, trail = OrderedProblem(job), Trail(job, horizon, ceiling)
            self.state_plan(problem, horizon, trail)
        job.statistics.horizon = horizon
        job.statistics.variables = problem.variables
        job.statistics.constraints = problem.constraints
        for _ in problem.solutions():
            trail.succeeded()
            yield tuple(job.puzzle.between(*pair) for pair in pairwise(trail.states))

    @cached_property
    def bans(self) -> list[Ban]:
        return list(bans(self.job.puzzle, self.job.budget))

    def fits(self, load: Sequence[int]) -> bool:
        """Whether a load, or the first groups of one, is within the seats and the weight."""
        boat = self.job.puzzle.boat
        return (boat.seats is None or sum(load) <= boat.seats) and (
            boat.max_weight is None or sum(map(mul, load, self._weights)) <= boat.max_weight
        )

    def cost_of(self, load: Sequence[int]) -> int:
        return max(compress(self._times, load)) if self.job.puzzle.timed else 1
