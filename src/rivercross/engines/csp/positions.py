"""`csp`: a position variable for each actor at each step.

("boat", t)       the boat's place at step t
("aboard", t, g)  how many of group g are on the crossing that leads to step t
("at", t, g)      how many of group g are at each place at step t: (0, 1) is one actor, across

They are added, and so assigned, step by step. Each constraint is checked as early as it can be.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Any

from rivercross.engines.csp.base import Backtracking
from rivercross.engines.csp.nogoods import Trail
from rivercross.engines.csp.problem import OrderedProblem, Solution
from rivercross.engines.csp.rules import Ban
from rivercross.puzzle.data import State, crowds_of, shares

Position = tuple[int, ...]


class Positions(Backtracking):
    def state_plan(self, problem: OrderedProblem, horizon: int, trail: Trail) -> None:
        self._fix_first_step(problem, self.job.puzzle.start)
        for t in range(1, horizon + 1):
            self._add_step(problem, t, last=t == horizon)
            problem.require(partial(self._promising, trail, t), *self._step(t), *self._load(t))

    def image(self, states: list[State]) -> Iterator[tuple[State, int, State]]:
        for before in states:
            problem = OrderedProblem(self.job)
            self._fix_first_step(problem, before)
            self._add_step(problem, 1, last=False)
            for solution in problem.solutions():
                load = [solution[variable] for variable in self._load(1)]
                yield before, self.cost_of(load), self.state(solution, 1)

    def safe_states(self) -> list[State]:
        """Every solution of the constraints on one step."""
        problem = OrderedProblem(self.job)
        problem.variable(("boat", 0), self._places)
        for g, group in enumerate(self.job.puzzle.groups):
            problem.variable(("at", 0, g), self._positions(group.size))
        self._places_are_safe(problem, 0)
        return [self.state(solution, 0) for solution in problem.solutions()]

    def state(self, solution: Solution, t: int) -> State:
        boat, *positions = (solution[variable] for variable in self._step(t))
        return self._state(boat, positions)

    def _fix_first_step(self, problem: OrderedProblem, state: State) -> None:
        problem.variable(("boat", 0), [state.boat])
        for g, position in enumerate(zip(*state.crowds, strict=True)):
            problem.variable(("at", 0, g), [position])

    def _add_step(self, problem: OrderedProblem, t: int, last: bool) -> None:
        puzzle = self.job.puzzle
        goal = puzzle.boat.goal if last else None
        problem.variable(("boat", t), self._places if goal is None else [goal])
        problem.require(
            lambda here, there: there in puzzle.routes[here], ("boat", t - 1), ("boat", t)
        )
        for g, group in enumerate(puzzle.groups):
            problem.variable(("aboard", t, g), range(min(group.size, puzzle.capacity) + 1))
            problem.variable(
                ("at", t, g), self._positions(group.size, group.actor.goal if last else None)
            )
            route = (("boat", t - 1), ("boat", t))
            problem.require(
                _moves_with_the_boat, *route, ("at", t - 1, g), ("aboard", t, g), ("at", t, g)
            )
        self._load_fits(problem, t)
        self._someone_rows(problem, t)
        self._load_is_safe(problem, t)
        self._places_are_safe(problem, t)

    def _load_fits(self, problem: OrderedProblem, t: int) -> None:
        """Stated for each prefix of the groups, so that an overload is seen at once."""
        load = self._load(t)
        for end in range(1, len(load) + 1):
            problem.require(lambda *counts: self.fits(counts), *load[:end])

    def _someone_rows(self, problem: OrderedProblem, t: int) -> None:
        rowers = [("aboard", t, g) for g in self.rowers]
        problem.require(lambda _, *counts: any(counts), ("boat", t), *rowers)

    def _load_is_safe(self, problem: OrderedProblem, t: int) -> None:
        for ban in self.bans:
            if ban.rule.in_boat:
                scope = [("aboard", t, g) for g in ban.groups]
                problem.require(partial(_safe_afloat, ban), ("boat", t), *scope)

    def _places_are_safe(self, problem: OrderedProblem, t: int) -> None:
        for ban in self.bans:
            for place in ban.rule.unattended:
                scope = [("at", t, g) for g in ban.groups]
                problem.require(partial(_safe_ashore, ban, place), ("boat", t), *scope)

    def _promising(self, trail: Trail, t: int, boat: int, *values: Any) -> bool:
        half = len(values) // 2
        return trail.promising(t, self._state(boat, values[:half]), self.cost_of(values[half:]))

    def _state(self, boat: int, positions: Sequence[Position]) -> State:
        return State(boat, crowds_of(positions, len(self._places)))

    def _positions(self, size: int, goal: int | None = None) -> Iterator[Position]:
        """Each way to share a group among the places, or just the one in which it is at `goal`."""
        if goal is not None:
            return iter([tuple(size * (place == goal) for place in self._places)])
        return shares(size, len(self._places))

    def _step(self, t: int) -> list[Hashable]:
        return [("boat", t), *(("at", t, g) for g in range(len(self.job.puzzle.groups)))]

    def _load(self, t: int) -> list[Hashable]:
        return [("aboard", t, g) for g in range(len(self.job.puzzle.groups))]

    @property
    def _places(self) -> range:
        return range(len(self.job.puzzle.places))


def _moves_with_the_boat(
    here: int, there: int, before: Position, aboard: int, after: Position
) -> bool:
    expected = list(before)
    expected[here] -= aboard
    expected[there] += aboard
    return after == tuple(expected)


def _safe_afloat(ban: Ban, _: int, *counts: int) -> bool:
    return not ban.broken(counts)


def _safe_ashore(ban: Ban, place: int, boat: int, *positions: Position) -> bool:
    applies = ban.rule.applies(place, attended=place == boat)
    return not (applies and ban.broken([position[place] for position in positions]))
