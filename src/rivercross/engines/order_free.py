"""An integer program over how often each load crosses, which ignores their order.

Every plan gives a solution of it, so its optimum is a lower bound. If the loads of that optimum
can be put in a legal order, they are an optimal plan.
"""

import math
from collections import Counter, defaultdict
from itertools import islice
from operator import mul

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from rivercross.engines.cpsat.solver import solutions
from rivercross.engines.job import Job
from rivercross.puzzle.data import Crossing, Plan, Puzzle, State
from rivercross.puzzle.referee import Fault, Referee

MOST_LOADS = 20_000
MOST_NAMES = 200_000  # In all the crossings together.
MOST_STATES = 50_000  # Tried in ordering the loads, beyond one for each crossing.


def run(job: Job) -> None:
    puzzle, referee = job.puzzle, Referee(job.puzzle)
    if (crossings := _crossings(job, referee)) is None:
        return
    costs = [puzzle.cost([crossing]) for crossing in crossings]
    cap = _cap(job, costs)
    model = CpModel()
    uses = [model.new_int_var(0, cap // cost, "") for cost in costs]
    _conserve(model, puzzle, dict(zip(crossings, uses, strict=True)))
    model.minimize(LinearExpr.weighted_sum(uses, costs))
    settings = {"num_workers": 1, "linearization_level": 2}
    found = list(solutions(model, job, settings, lambda value: [*map(value, uses)]))
    least = sum(map(mul, found[-1], costs)) if found else math.inf
    job.prove(min(least, cap))
    if least < min(job.ceiling, cap + 1):
        best = +Counter(dict(zip(crossings, found[-1], strict=True)))
        short_enough = job.horizon is None or best.total() <= job.horizon
        if short_enough and (plan := _order(job, referee, best)):
            job.offer(plan)


def _crossings(job: Job, referee: Referee) -> list[Crossing] | None:
    """Each legal load on each route, or None if there are too many."""
    puzzle = job.puzzle
    loads = list(islice(job.budget.watch(referee.loads(puzzle.everyone)), MOST_LOADS + 1))
    routes = [(here, there) for here, ends in enumerate(puzzle.routes) for there in ends]
    if len(loads) > MOST_LOADS or len(routes) * sum(map(sum, loads)) > MOST_NAMES:
        return None
    legal = (load for load in job.budget.watch(loads) if not referee.load_fault(load))
    return [puzzle.crossing(*route, load) for load in legal for route in routes]


def _cap(job: Job, costs: list[int]) -> int:
    """Variables need bounds, so only plans up to this cost are modelled, and no more is proved."""
    generous = 4 * sum(job.puzzle.everyone) ** 2 * max(costs, default=1)
    no_overflow = 2**60 // max(1, len(costs) * job.puzzle.capacity)
    return int(min(job.ceiling, generous, no_overflow))


def _conserve(model: CpModel, puzzle: Puzzle, uses: dict[Crossing, IntVar]) -> None:
    """What arrives at a place, less what leaves, turns its first crowd into its last."""
    flows: dict[tuple[str | None, str], list[LinearExpr]] = defaultdict(list)
    for (origin, destination, load), often in uses.items():
        for name, count in [(None, 1), *Counter(load).items()]:  # None is the boat.
            flows[name, origin].append(-count * often)
            flows[name, destination].append(count * often)
    for index, place in enumerate(puzzle.places):
        travellers = [(None, 1, int(puzzle.start.boat == index), puzzle.boat.goal)] + [
            (group.name, group.size, first, group.actor.goal)
            for group, first in zip(puzzle.groups, puzzle.start.crowds[index], strict=True)
        ]
        for name, size, first, goal in travellers:
            last = LinearExpr.sum(flows[name, place]) + first
            model.add(last >= 0 if goal is None else last == size * (goal == index))


def _order(job: Job, referee: Referee, unused: Counter[Crossing]) -> Plan | None:
    """The crossings in a legal order, by depth-first search."""
    kinds, length = list(unused), unused.total()
    plan: list[Crossing] = []
    stack = [(job.puzzle.start, iter(kinds))]
    seen: set[tuple[State, tuple[int, ...]]] = set()
    while stack and len(seen) < MOST_STATES + length:
        state, options = stack[-1]
        if len(plan) == length:
            return tuple(plan)
        for crossing in job.budget.watch(options):
            if not unused[crossing] or isinstance(after := referee.cross(state, crossing), Fault):
                continue
            unused[crossing] -= 1
            if (key := (after, tuple(unused.values()))) not in seen:
                seen.add(key)
                plan.append(crossing)
                stack.append((after, iter(kinds)))
                break
            unused[crossing] += 1
        else:
            stack.pop()
            if plan:
                unused[plan.pop()] += 1
    return None
