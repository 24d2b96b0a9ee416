"""The puzzle as a CP-SAT model. docs/formulations.md has the same in mathematics.

Step t is the state after t crossings, and crossing t leads from step t to step t + 1. A plan
shorter than the horizon ends in idle steps, in which nothing moves.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LiteralT

from rivercross.budget import Budget
from rivercross.engines.cpsat.rules import Crowd, negated
from rivercross.puzzle.data import Clause, Group, Plan, Puzzle, State

Values = Callable[[LinearExpr | LiteralT], int]


class Walk:
    """Legal crossings, one after another, from anywhere to anywhere.

    boat[t][p]     the boat is at place p at step t
    at[t][p]       the crowd at place p at step t: a Boolean for each single actor, else a count
    moving[t]      crossing t takes place
    aboard[t]      its load

    With `first_side`, the boat is known to start there and to alternate between two banks. Then
    `boat` holds constants, which idle steps must ignore.
    """

    def __init__(
        self, puzzle: Puzzle, horizon: int, budget: Budget, first_side: int | None
    ) -> None:
        self.puzzle, self.budget, self.first_side = puzzle, budget, first_side
        self.model = CpModel()
        self.places = range(len(puzzle.places))
        self.boat = [self._new_boat(0)]
        self.at = [self._new_positions(0)]
        self.moving: list[IntVar] = []
        self.aboard: list[Crowd] = []
        self.costs: list[LinearExpr] = []
        for t in budget.watch(range(horizon)):
            self.boat.append(self._new_boat(t + 1))
            self.at.append(self._new_positions(t + 1))
            self.moving.append(self.model.new_bool_var(f"crossing {t + 1} takes place"))
            self.aboard.append(self._new_crowd(f"aboard on crossing {t + 1}"))

            self.boat_follows_a_route(t)
            self.only_the_load_moves(t)
            self.load_fits(t)
            self.someone_rows(t)
            self.load_is_safe(t)
            self.places_are_safe(t + 1)
            self.costs.append(self.slowest_aboard(t) if puzzle.timed else self.moving[t])
        self.cost = LinearExpr.sum(self.costs)

    def boat_follows_a_route(self, t: int) -> None:
        if self.first_side is not None:
            return
        here, there, moving = self.boat[t], self.boat[t + 1], self.moving[t]
        for place, neighbours in enumerate(self.puzzle.routes):
            self.model.add_bool_or([there[p] for p in neighbours]).only_enforce_if(
                [here[place], moving]
            )
            self.model.add_bool_or([there[place]]).only_enforce_if([here[place], ~moving])

    def only_the_load_moves(self, t: int) -> None:
        """Those aboard leave the boat's place and join its next one. The rest stay as they are."""
        for place in [1] if len(self.places) == 2 else self.places:  # One bank implies the other.
            leaves, lands = self.boat[t][place], self.boat[t + 1][place]
            crowds = (self.at[t][place].counts, self.at[t + 1][place].counts, self.aboard[t].counts)
            for before, after, aboard in self.budget.watch(zip(*crowds, strict=True)):
                if self.first_side is not None:
                    self.model.add(after == (before - aboard if leaves else before + aboard))
                    continue
                self.model.add(after == before - aboard).only_enforce_if(leaves)
                self.model.add(after == before + aboard).only_enforce_if(lands)
                self.model.add(after == before).only_enforce_if([negated(leaves), negated(lands)])

    def load_fits(self, t: int) -> None:
        puzzle, load, moving = self.puzzle, self.aboard[t].counts, self.moving[t]
        self.model.add(LinearExpr.sum(load) <= puzzle.capacity * moving)
        weights = [group.actor.weight for group in puzzle.groups]
        most = puzzle.boat.max_weight
        if most is not None and most < sum(g.size * g.actor.weight for g in puzzle.groups):
            self.model.add(LinearExpr.weighted_sum(load, weights) <= most)

    def someone_rows(self, t: int) -> None:
        rowers = [count for group, count in self._each(self.aboard[t]) if group.actor.rows]
        self.model.add(LinearExpr.sum(rowers) >= self.moving[t])

    def load_is_safe(self, t: int) -> None:
        for clause in self.puzzle.clauses:
            if clause.rule.in_boat:
                self._forbid(self.aboard[t], clause, [self.moving[t]])

    def places_are_safe(self, t: int) -> None:
        for place, crowd in enumerate(self.at[t]):
            boat_here, arrived = self.boat[t][place], self.moving[t - 1]
            for clause in self.puzzle.clauses:
                if place in clause.rule.attended:
                    self._forbid(crowd, clause, [])
                elif place in clause.rule.unattended and boat_here is not True:
                    self._forbid(crowd, clause, [negated(boat_here), arrived])

    def slowest_aboard(self, t: int) -> IntVar:
        times: list[LinearExpr | int] = [0]
        for group, count in self._each(self.aboard[t]):
            if group.size > 1:
                some = self.model.new_bool_var(f"any {group.name} on crossing {t + 1}")
                self.model.add(count >= 1).only_enforce_if(some)
                self.model.add(count == 0).only_enforce_if(~some)
                count = some
            times.append(group.actor.time * count)
        slowest = max(actor.time for actor in self.puzzle.actors)
        duration = self.model.new_int_var(0, slowest, f"time of crossing {t + 1}")
        self.model.add_max_equality(duration, times)
        self.model.add(duration >= self.puzzle.cheapest * self.moving[t])
        return duration

    def starts_in(self, states: Sequence[State]) -> None:
        """Step 0 is one of these states."""
        chosen = [self.model.new_bool_var(f"start {n + 1}") for n in range(len(states))]
        self.model.add_exactly_one(chosen)
        for place in self.places:
            if self.first_side is None:
                there = [state.boat == place for state in states]
                self.model.add(self.boat[0][place] == LinearExpr.weighted_sum(chosen, there))
            for group, count in enumerate(self.at[0][place].counts):
                counts = [state.crowds[place][group] for state in states]
                self.model.add(count == LinearExpr.weighted_sum(chosen, counts))

    def state(self, t: int, value: Values) -> State:
        """Step t of a solution."""
        boat = next(place for place, there in enumerate(self.boat[t]) if value(there))
        return State(boat, tuple(tuple(map(value, crowd.counts)) for crowd in self.at[t]))

    def _forbid(self, crowd: Crowd, clause: Clause, when: list[LiteralT]) -> None:
        for copy in self.budget.watch(range(clause.rule.copies)):
            crowd.forbid(clause.parts, copy, when)

    def _each(self, crowd: Crowd) -> Iterator[tuple[Group, LinearExpr]]:
        return zip(self.puzzle.groups, crowd.counts, strict=True)

    def _new_boat(self, t: int) -> list[LiteralT]:
        if self.first_side is not None:
            return [place == (self.first_side + t) % 2 for place in self.places]
        boat = [self.model.new_bool_var(f"boat at {p}, step {t}") for p in self.puzzle.places]
        self.model.add_exactly_one(boat)
        return [*boat]

    def _new_crowd(self, where: str) -> Crowd:
        counts = [
            self.model.new_int_var(0, g.size, f"{g.name} {where}") for g in self.puzzle.groups
        ]
        return Crowd(self.model, self.puzzle, counts, where)

    def _new_positions(self, t: int) -> list[Crowd]:
        """Each actor is at one place. On two banks, those not across are at the first."""
        wheres = [f"at {place}, step {t}" for place in self.puzzle.places]
        if len(wheres) == 2:
            across = self._new_crowd(wheres[1])
            behind = [~n if g.size == 1 else g.size - n for g, n in self._each(across)]  # type: ignore[operator]
            return [Crowd(self.model, self.puzzle, behind, wheres[0]), across]
        crowds = [self._new_crowd(where) for where in self.budget.watch(wheres)]
        for index, group in enumerate(self.puzzle.groups):
            self.model.add(LinearExpr.sum([crowd.counts[index] for crowd in crowds]) == group.size)
        return crowds


class Journey(Walk):
    """A walk from the puzzle's start to its goal, of at least `fewest` crossings."""

    def __init__(
        self, puzzle: Puzzle, horizon: int, fewest: int, budget: Budget, parity: bool
    ) -> None:
        two_banks = puzzle.routes == ((1,), (0,))
        super().__init__(
            puzzle, horizon, budget, puzzle.start.boat if parity and two_banks else None
        )
        self.starts_in([puzzle.start])
        self.idle_steps_come_last(fewest)
        self.actors_end_at_their_goals()
        if puzzle.boat.goal is not None:
            self.boat_ends_at([puzzle.boat.goal])

    def idle_steps_come_last(self, fewest: int) -> None:
        self.model.add_bool_and(self.moving[:fewest])
        for earlier, later in pairwise(self.moving):
            self.model.add_implication(later, earlier)

    def actors_end_at_their_goals(self) -> None:
        for index, group in enumerate(self.puzzle.groups):
            if group.actor.goal is not None:
                self.model.add(self.at[-1][group.actor.goal].counts[index] == group.size)

    def boat_ends_at(self, ends: Collection[int]) -> None:
        """Whichever crossing is the last, it lands at one of these places."""
        moving: list[LiteralT] = [*self.moving, False]
        for boat, (arrived, goes_on) in zip(self.boat[1:], pairwise(moving), strict=True):
            self.model.add_bool_or([negated(arrived), goes_on, *(boat[place] for place in ends)])

    def plan(self, value: Values) -> Plan:
        states = [self.state(t, value) for t in range(sum(map(value, self.moving)) + 1)]
        return tuple(self.puzzle.between(*pair) for pair in pairwise(states))
