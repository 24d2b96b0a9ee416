"""What the four constraint engines share: growing the horizon until an answer is proved."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import count

from rivercross.engines.closure import Closure
from rivercross.engines.job import Job
from rivercross.puzzle.data import Plan, State


class Formulation(ABC):
    """A puzzle stated as constraints over a bounded number of steps."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._closure = Closure(job, self.image)

    @abstractmethod
    def improve(self, horizon: int) -> None:
        """Offer the job the best plan of this horizon that is under its ceiling, if any."""

    @abstractmethod
    def plans_of(self, horizon: int, cost: int) -> Iterator[Plan]:
        """Every plan of at most this horizon that has the optimal `cost`."""

    @abstractmethod
    def image(self, states: list[State]) -> Iterable[tuple[State, int, State]]:
        """The one-crossing constraints, applied to some states. See `closure`."""

    def horizons(self) -> Iterator[int]:
        """The horizons to try, in turn."""
        return count(1)

    def run(self) -> None:
        job = self.job
        for horizon in self.horizons():
            if job.settled:
                return
            if job.horizon is not None:
                horizon = min(horizon, job.horizon)
            if job.ceiling < math.inf:  # Longer plans would cost too much.
                horizon = min(horizon, (int(job.ceiling) - 1) // job.puzzle.cheapest)
            if horizon:
                self.improve(horizon)
            job.exhaust(horizon)
            if horizon == job.horizon:
                return
            self.meanwhile()

    def meanwhile(self) -> None:
        """Work on the proof that there is no point in going on. A given horizon needs none."""
        if self.job.horizon is None and not self.job.settled:
            self._closure.take_turn()

    def optimal_plans(self, cost: int) -> Iterator[Plan]:
        """Every plan of the optimal `cost`, in the solver's order."""
        if self.job.puzzle.timed:
            return self.plans_of(Closure(self.job, self.image).longest_plan(cost), cost)
        return self.plans_of(cost, cost)
