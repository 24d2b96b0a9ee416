"""The loads that could leave a place, up to symmetry. None that can't fit is listed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rivercross.budget import Budget
from rivercross.space.cells import Cells, Pick

MANY_LOADS = 150_000


class Option(NamedTuple):
    """One team of a cell, with some of its members going aboard."""

    rowerless: bool
    time: int
    weight: int
    cell: int
    members: tuple[int, ...]
    squad: int


class _Partial(NamedTuple):
    picks: tuple[Pick, ...]
    next_option: int
    seats: int  # That are left, as is the weight.
    weight: int


def too_many_loads(cells: Cells, budget: Budget, limit: int = MANY_LOADS) -> bool:
    """With so many from each state, a search can't get far. They are counted, and not listed.

    The count is high where a team has several options, since it lets each be taken on its own.
    """
    puzzle = cells.puzzle
    empty = puzzle.capacity, puzzle.boat.max_weight or 0
    leaving, total = Counter([empty]), 0  # How many loads leave so many seats and so much weight.
    for option in options(cells, puzzle.start.boat):
        size = len(option.members)
        for (seats, weight), count in budget.watch(list(leaving.items())):
            if option.rowerless and (seats, weight) == empty:
                continue
            by_weight = weight // option.weight if option.weight else seats
            most = min(cells.sizes[option.squad], seats // size, by_weight)
            if (total := total + most * count) > limit:
                return True
            for teams in range(1, most + 1):
                leaving[seats - teams * size, weight - teams * option.weight] += count
    return False


def options(cells: Cells, origin: int) -> list[Option]:
    """Those with a rower first, and then the quickest and the lightest."""
    found = []
    for index, (squad, places) in enumerate(cells.cells):
        here = [member for member, place in enumerate(places) if place == origin]
        for size in range(1, min(len(here), cells.puzzle.capacity) + 1):
            for members in combinations(here, size):
                aboard = [cells.members[index][member] for member in members]
                rowerless = not any(group.rows for group in aboard)
                time, weight = max(g.time for g in aboard), sum(g.weight for g in aboard)
                found.append(Option(rowerless, time, weight, index, members, squad))
    return sorted(found)


def loads(
    cells: Cells,
    among: Sequence[Option],
    counts: Sequence[int] | None = None,
) -> Iterator[tuple[Pick, ...]]:
    """Depth first, and fullest first. A load opens with a rower, so their options must come first.

    With `counts`, only the loads that a state with those counts has.
    """
    capacity, max_weight = cells.puzzle.capacity, cells.puzzle.boat.max_weight

    def available(option: Option, picks: tuple[Pick, ...]) -> int:
        if len(cells.members[option.cell]) == 1:  # No other option draws on its squad.
            return cells.sizes[option.squad] if counts is None else counts[option.cell]
        if counts is not None:
            return counts[option.cell] - sum(p.teams for p in picks if p.cell == option.cell)
        taken = (p.teams for p in picks if cells.cells[p.cell].squad == option.squad)
        return cells.sizes[option.squad] - sum(taken)

    def extensions(load: _Partial) -> Iterator[_Partial]:
        picks, first, seats, weight = load
        for index in range(first, len(among) if seats else 0):
            option = among[index]
            if option.rowerless and not picks:
                return
            size = len(option.members)
            if option.weight > weight:
                continue
            most = min(seats // size, available(option, picks))
            if option.weight:
                most = min(most, weight // option.weight)
            for teams in range(most, 0, -1):
                larger = (*picks, Pick(option.cell, option.members, teams))
                yield _Partial(
                    larger, index + 1, seats - teams * size, weight - teams * option.weight
                )

    empty = _Partial((), 0, capacity, 2**62 if max_weight is None else max_weight)
    stack = [(empty, extensions(empty))]
    while stack:
        if larger := next(stack[-1][1], None):
            stack.append((larger, extensions(larger)))
        elif picks := stack.pop()[0].picks:
            yield picks
