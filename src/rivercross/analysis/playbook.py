"""All that a page needs to know about a puzzle, worked out so that it only has to look it up."""

from msgspec import Struct

from rivercross.analysis.explain import Explanation, explain
from rivercross.analysis.graph import Graph, TooLarge, graph
from rivercross.budget import TIME_LIMIT, Budget
from rivercross.engines.result import Result
from rivercross.engines.solving import solve
from rivercross.errors import OutOfBudget
from rivercross.puzzle.data import Crowd, Puzzle
from rivercross.puzzle.referee import Fault, Referee, moved

MOST_GROUPS = 400
MOST_CROSSINGS = 5_000
PLAYABLE_STATES = 10_000
PLAYABLE_EDGES = 100_000
PLAYABLE_ATTEMPTS = 500_000  # Loads that fit the boat, over all the states.


class Playbook(Struct, frozen=True):
    """Without a graph the page is watch-only, and `watch_only` says why."""

    result: Result
    graph: Graph | None = None
    watch_only: str | None = None
    loads: dict[Crowd, Fault | None] = {}  # Each load that fits, and what is wrong with it.
    crowds: dict[tuple[int, bool, Crowd], Fault] = {}  # Unsafe, by place and whether attended.
    explanation: Explanation | None = None


def playbook(puzzle: Puzzle, *, time_limit: float = TIME_LIMIT) -> Playbook:
    budget = Budget(time_limit)
    if len(puzzle.groups) > MOST_GROUPS:
        raise TooLarge(f"too large for a page: the limit is {MOST_GROUPS} actors and individuals")
    result = solve(puzzle, time_limit=time_limit)
    if result.status == "unknown":
        raise OutOfBudget("no plan was found in time, and none was ruled out")
    if (result.crossings or 0) > MOST_CROSSINGS:
        raise TooLarge(f"too large for a page: the limit is a plan of {MOST_CROSSINGS:,} crossings")
    try:
        sizes = {"most_states": PLAYABLE_STATES, "most_edges": PLAYABLE_EDGES}
        found = graph(puzzle, **sizes, time_limit=budget.left or 1e-9)
        loads, crowds = _faults(found, budget)
    except (TooLarge, OutOfBudget) as error:
        if result.plan is not None:
            return Playbook(result, watch_only=str(error))
        if isinstance(error, OutOfBudget):
            raise
        raise TooLarge(f"too large to play, and impossible, so nothing to watch: {error}") from None
    why = explain(puzzle, time_limit=min(budget.left, 5) or 1e-9) if result.plan is None else None
    return Playbook(result, found, None, loads, crowds, why)


def _faults(
    found: Graph, budget: Budget
) -> tuple[dict[Crowd, Fault | None], dict[tuple[int, bool, Crowd], Fault]]:
    """The referee's word on every crossing that a player could try."""
    puzzle, referee = found.puzzle, Referee(found.puzzle)
    attempts = (
        (v.state, load)
        for v in found.vertices
        for load in referee.loads(v.state.crowds[v.state.boat])
    )
    loads: dict[Crowd, Fault | None] = {}
    crowds: dict[tuple[int, bool, Crowd], Fault | None] = {}
    for number, (state, load) in enumerate(budget.watch(attempts)):
        if number == PLAYABLE_ATTEMPTS:
            raise TooLarge(f"there are more than {PLAYABLE_ATTEMPTS:,} crossings to try")
        if load not in loads:
            loads[load] = referee.load_fault(load)
        for destination in () if loads[load] else puzzle.routes[state.boat]:
            after = moved(state, load, destination)
            for place in (state.boat, destination):
                if (key := (place, place == destination, after.crowds[place])) not in crowds:
                    crowds[key] = referee.crowd_fault(key[2], place, attended=key[1])
    return loads, {key: fault for key, fault in crowds.items() if fault}
