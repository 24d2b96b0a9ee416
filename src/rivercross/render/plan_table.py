"""A plan as a table that a person can follow."""

from collections.abc import Iterator
from functools import cache

from rivercross.puzzle.data import Crossing, Plan, Puzzle
from rivercross.puzzle.notation import counted
from rivercross.render.roll import Roll
from rivercross.render.table import aligned

ENDS = 20  # Crossings shown at each end of an abridged plan.


def plan_table(puzzle: Puzzle, plan: Plan, width: int | None = None) -> Iterator[str]:
    """Each crossing, and who is where after it. For a terminal of some `width`, it is abridged."""
    timed = puzzle.has_times
    header = ["#", "crossing", "aboard", *["time"] * timed, *puzzle.places]
    hidden = range(ENDS + 1, len(plan) - ENDS + 1 if width and len(plan) > 3 * ENDS else 0)
    crowds = zip(puzzle.places, puzzle.start.crowds, strict=True)
    rolls = {place: Roll(puzzle, crowd) for place, crowd in crowds}

    @cache
    def describe(trip: Crossing) -> tuple[str, str]:
        return f"{trip.origin} -> {trip.destination}", counted(trip.load, spell=str)

    rows, clock = [["0", "start", "", *["0"] * timed, *map(str, rolls.values())]], 0
    for number, trip in enumerate(plan, 1):
        rolls[trip.origin].add(trip.load, -1)
        rolls[trip.destination].add(trip.load, 1)
        time = [str(puzzle.as_time(clock := clock + puzzle.duration(trip)))] if timed else []
        if number not in hidden:
            rows.append([str(number), *describe(trip), *time, *map(str, rolls.values())])
        elif number == hidden.start:
            rows.append(["..."] * len(header))
    yield from aligned(header, rows, width)
    if hidden:
        yield f"{len(hidden):,} crossings are left out here; a pipe or --json gets them all."
