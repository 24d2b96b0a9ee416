"""What one crossing does, and which rule it breaks. Every plan is replayed here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import add, mul, sub
from typing import Literal, NamedTuple

from msgspec import Struct

from rivercross.budget import Budget
from rivercross.puzzle.data import Crossing, Crowd, Puzzle, Rule, State
from rivercross.puzzle.expression import Condition, Copy, Count, Evaluator, Leaf, evaluator

FaultKind = Literal[
    "unknown_name",
    "no_route",
    "wrong_place",
    "no_rower",
    "overloaded",
    "rule",
    "limit",
    "after_goal",
]


class Fault(Struct, frozen=True):
    """Why a crossing or a state is illegal, and the crowd at fault."""

    kind: FaultKind
    reason: str
    crowd: tuple[str, ...] = ()
    place: str | None = None  # None is the boat.
    rule: str | None = None


AFTER_GOAL = Fault("after_goal", "the goal is already reached")


class Replay(NamedTuple):
    """How far a plan got: its legal crossings, their cost, and what stopped it, if anything."""

    state: State
    crossings: int
    cost: int
    fault: Fault | None


class _Trip(NamedTuple):
    """What can be said of a crossing without knowing the state."""

    origin: int
    destination: int
    load: Crowd
    cost: int
    fault: Fault | None


class Referee:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        actors, groups, places = puzzle.actors, puzzle.groups, range(len(puzzle.places))
        self._individuals = any(actor.indexed for actor in actors)
        self._slices = [slice(span.start, span.stop) for span in puzzle.spans]
        self._weights = [group.actor.weight for group in groups]
        self._rowers = [group.actor.rows for group in groups]
        self._strays = [[g.actor.goal not in (None, place) for g in groups] for place in places]
        tests = [(rule, self._compile(rule, rule.breach)) for rule in puzzle.rules]
        self._afloat = [(rule, test) for rule, test in tests if rule.in_boat]
        self._ashore = [
            [
                [each for each in tests if each[0].applies(place, attended)]
                for attended in (False, True)
            ]
            for place in places
        ]
        self._trip = lru_cache(maxsize=256)(self._prepare)

    def replay(self, plan: Iterable[Crossing]) -> Replay:
        """Follow a plan from the start, as far as it is legal."""
        puzzle, state, done, cost = self.puzzle, self.puzzle.start, 0, 0
        if fault := self.unsafe(state):
            return Replay(state, 0, 0, fault)
        for crossing in plan:
            if self.is_goal(state):
                return Replay(state, done, cost, AFTER_GOAL)
            after = self.cross(state, crossing)
            if isinstance(after, Fault):
                return Replay(state, done, cost, after)
            total = cost + self._trip(crossing).cost
            if puzzle.limit is not None and total > puzzle.limit:
                return Replay(state, done, cost, self.past_limit(puzzle.limit))
            state, done, cost = after, done + 1, total
        return Replay(state, done, cost, None)

    def cross(self, state: State, crossing: Crossing) -> State | Fault:
        origin, destination, load, _, fault = self._trip(crossing)
        if origin != state.boat:
            place = self.puzzle.places[state.boat]
            return Fault("wrong_place", f"the boat is at {place}, not at {crossing.origin}")
        after = moved(state, load, destination)
        if min(left := after.crowds[origin], default=0) < 0:
            absent = self.puzzle.names([max(0, -count) for count in left])
            some = state.crowds[origin][self.puzzle.group_named[absent[0]]]
            reason = f"only {some} {absent[0]}" if some else f"{absent[0]} is not"
            return Fault("wrong_place", f"{reason} at {crossing.origin}, where the boat is", absent)
        return fault or self._after_landing(origin, after) or after

    def crossings(self, state: State, budget: Budget) -> Iterator[tuple[Crossing, State]]:
        """Every legal crossing from a safe state, found by trying each load."""
        for load in budget.watch(self.loads(state.crowds[state.boat])):
            if self.load_fault(load) is None:
                for destination in self.puzzle.routes[state.boat]:
                    after = moved(state, load, destination)
                    if self._after_landing(state.boat, after) is None:
                        yield self.puzzle.crossing(state.boat, destination, load), after

    def loads(self, crowd: Crowd) -> Iterator[Crowd]:
        """Each part of a crowd that fits the boat, counted through like an odometer."""
        load, size, weight = [0] * len(crowd), 0, 0
        present = list(compress(enumerate(self._weights), crowd))
        while True:
            for group, heft in present:
                if load[group] < crowd[group] and self._fits(size + 1, weight + heft):
                    load[group], size, weight = load[group] + 1, size + 1, weight + heft
                    yield tuple(load)
                    break
                load[group], size, weight = 0, size - load[group], weight - heft * load[group]
            else:
                return

    def states(self, plan: Iterable[Crossing]) -> Iterator[State]:
        """The start, and the state after each crossing of a legal plan."""
        yield (state := self.puzzle.start)
        for trip in map(self._trip, plan):
            yield (state := moved(state, trip.load, trip.destination))

    def is_goal(self, state: State) -> bool:
        return self.puzzle.boat.goal in (None, state.boat) and not any(
            map(any, map(compress, state.crowds, self._strays))
        )

    def out_of_place(self, state: State) -> int:
        return sum(map(sum, map(compress, state.crowds, self._strays)))

    def unsafe(self, state: State) -> Fault | None:
        faults = (self.crowd_fault(c, p, p == state.boat) for p, c in enumerate(state.crowds))
        return next(filter(None, faults), None)

    def crowd_fault(self, crowd: Crowd, place: int, attended: bool) -> Fault | None:
        return self._breach(self._ashore[place][attended], crowd, self.puzzle.places[place])

    def load_fault(self, load: Crowd) -> Fault | None:
        puzzle, size, weight = self.puzzle, sum(load), sum(map(mul, load, self._weights))
        if not self._fits(size, 0):
            reason = f"the boat is overloaded: {size} aboard, and it seats {puzzle.boat.seats}"
            return Fault("overloaded", reason, puzzle.names(load))
        if not self._fits(0, weight):
            heavy, most = puzzle.as_weight(weight), puzzle.as_weight(puzzle.boat.max_weight or 0)
            reason = f"the boat is overloaded: the load weighs {heavy}, and it bears {most}"
            return Fault("overloaded", reason, puzzle.names(load))
        if not any(compress(load, self._rowers)):
            return Fault("no_rower", "no rower is aboard", puzzle.names(load))
        return self._breach(self._afloat, load, None)

    def past_limit(self, limit: int) -> Fault:
        puzzle = self.puzzle
        return Fault(
            "limit", f"it passes the limit of {puzzle.as_amount(limit)} on {puzzle.minimize}"
        )

    def _fits(self, size: int, weight: int) -> bool:
        seats, max_weight = self.puzzle.boat.seats, self.puzzle.boat.max_weight
        return (seats is None or size <= seats) and (max_weight is None or weight <= max_weight)

    def _prepare(self, crossing: Crossing) -> _Trip:
        puzzle = self.puzzle
        origin, destination = map(puzzle.places.index, (crossing.origin, crossing.destination))
        load = puzzle.crowd(crossing.load)
        if destination in puzzle.routes[origin]:
            fault = self.load_fault(load)
        else:
            fault = Fault("no_route", f"no route joins {crossing.origin} to {crossing.destination}")
        return _Trip(origin, destination, load, 0 if fault else puzzle.cost([crossing]), fault)

    def _after_landing(self, origin: int, after: State) -> Fault | None:
        """Only the two ends of a crossing have changed."""
        return self.crowd_fault(after.crowds[origin], origin, False) or self.crowd_fault(
            after.crowds[after.boat], after.boat, True
        )

    def _compile(self, rule: Rule, condition: Condition) -> Evaluator:
        """A test of [each actor's count..., the total, a bit for each of `rule.indexed`...]."""
        total = len(self.puzzle.actors)

        def slot(leaf: Leaf) -> int:
            if isinstance(leaf, Copy):
                return total + 1 + rule.indexed.index(leaf.actor)
            return leaf.actor if isinstance(leaf, Count) else total

        return evaluator(condition, slot)

    def _breach(
        self, tests: list[tuple[Rule, Evaluator]], crowd: Crowd, place: str | None
    ) -> Fault | None:
        counts = [sum(crowd[each]) for each in self._slices] if self._individuals else [*crowd]
        counts.append(sum(counts))
        for rule, test in tests:
            if not rule.indexed:
                if test(counts):
                    return self._broken(rule, counts, crowd, place)
                continue
            # The rule sees i only through these bits, so each pattern of them is judged once.
            for bits in set(zip(*(crowd[self._slices[a]] for a in rule.indexed), strict=True)):
                if test(values := [*counts, *bits]):
                    return self._broken(rule, values, crowd, place)
        return None

    def _broken(self, rule: Rule, values: Sequence[int], crowd: Crowd, place: str | None) -> Fault:
        name = rule.name or next(
            case.text for case in rule.cases if self._compile(rule, case.condition)(values)
        )
        where = "in the boat" if place is None else f"at {place}"
        return Fault("rule", f"{name} {where}", self.puzzle.names(crowd), place, name)


def moved(state: State, load: Crowd, destination: int) -> State:
    """The state once a load has crossed, whether or not it may."""
    crowds = [*state.crowds]
    crowds[state.boat] = tuple(map(sub, crowds[state.boat], load))
    crowds[destination] = tuple(map(add, crowds[destination], load))
    return State(destination, tuple(crowds))
