"""The oracle: uniform-cost search over the referee's crossings, with no tricks.

Where every crossing costs 1 this is breadth-first search.
"""

import math
from heapq import heappop, heappush
from itertools import count

from rivercross.engines.job import Job
from rivercross.puzzle.data import Crossing, State
from rivercross.puzzle.referee import Referee

# The quickest way to a state may use too many crossings, so under a horizon both are kept.
Node = tuple[State, int]


def run(job: Job) -> None:
    puzzle, referee, order = job.puzzle, Referee(job.puzzle), count()
    start = (puzzle.start, 0)
    queue = [(0, next(order), start)]
    cheapest: dict[Node, int] = {start: 0}
    parents: dict[Node, tuple[Node, Crossing]] = {}
    expanded: dict[State, int] = {}  # The fewest crossings with which each state was expanded.
    beyond = math.inf  # The least that a plan cut off by the horizon could cost.

    while queue and queue[0][0] < job.ceiling:
        cost, _, node = heappop(queue)
        state, used = node
        job.prove(min(cost, beyond))
        if referee.is_goal(state):
            plan = []
            while node != start:
                node, crossing = parents[node]
                plan.append(crossing)
            job.offer(tuple(reversed(plan)))
            return
        if expanded.get(state, math.inf) <= used:
            continue
        expanded[state] = used
        job.statistics.states = len(expanded)
        if used == job.horizon:
            beyond = min(beyond, cost + puzzle.cheapest)
            continue
        for crossing, after in referee.crossings(state, job.budget):
            child = (after, 0 if job.horizon is None else used + 1)
            total = cost + puzzle.cost([crossing])
            if total < cheapest.get(child, math.inf):
                cheapest[child], parents[child] = total, (node, crossing)
                heappush(queue, (total, next(order), child))
    job.prove(beyond)
