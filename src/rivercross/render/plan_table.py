"""A plan as a table that a person can follow."""

from collections.abc import Iterator
from functools import cache

from rivercross.puzzle.data import Crossing, Plan, Puzzle
from rivercross.puzzle.referee import Referee
from rivercross.render import words
from rivercross.render.table import aligned

ENDS = 20  # Crossings shown at each end of an abridged plan.


def plan_table(puzzle: Puzzle, plan: Plan, width: int | None = None) -> Iterator[str]:
    """Each crossing, and who is where after it. For a terminal of some `width`, it is abridged."""
    timed = puzzle.has_times
    header = ["#", "crossing", "aboard", *["time"] * timed, *puzzle.places]
    hidden = range(ENDS + 1, len(plan) - ENDS + 1 if width and len(plan) > 3 * ENDS else 0)

    @cache
    def describe(trip: Crossing) -> tuple[str, str]:
        return f"{trip.origin} -> {trip.destination}", words.crowd(puzzle, puzzle.crowd(trip.load))

    rows, clock = [], 0
    for number, state in enumerate(Referee(puzzle).states(plan)):
        if number and timed:
            clock += puzzle.duration(plan[number - 1])
        if number not in hidden:
            row = [str(number), *(describe(plan[number - 1]) if number else ("start", ""))]
            if timed:
                row.append(str(puzzle.as_time(clock)))
            rows.append(row + [words.crowd(puzzle, crowd) for crowd in state.crowds])
        elif number == hidden.start:
            rows.append(["..."] * len(header))
    yield from aligned(header, rows, width)
    if hidden:
        yield f"{len(hidden):,} crossings are left out here; a pipe or --json gets them all."
