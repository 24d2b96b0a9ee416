"""Puzzles, plans and results in words."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from rivercross.engines.result import Result
from rivercross.puzzle.data import Crossing, Plan, Puzzle, Rule
from rivercross.puzzle.notation import counted, spelled


def number(count: int) -> str:
    """In full, however long: `str` refuses more than 4,300 digits."""
    return str(Decimal(count))


def several(count: int, noun: str) -> str:
    return f"{number(count)} {noun}" + "s" * (count != 1)


def crossing(trip: Crossing) -> str:
    """As `check` reads it: `farmer, goat -> north`."""
    return f"{counted(trip.load)} -> {spelled(trip.destination)}"


def plan(crossings: Plan) -> str:
    return "; ".join(map(crossing, crossings)) or "[]"


def title(puzzle: Puzzle) -> str:
    params = ", ".join(f"{name}={value}" for name, value in puzzle.params.items())
    return f"{puzzle.title} ({params})" if params else puzzle.title


def reading(puzzle: Puzzle) -> list[str]:
    """How the file was read, so that a valid file for another puzzle gives itself away."""
    rowers = [actor.name for actor in puzzle.actors if actor.rows]
    who = "Everyone" if len(rowers) == len(puzzle.actors) else f"Only {_listed(rowers)}"
    aim = f"Minimising {puzzle.minimize}"
    if puzzle.limit is not None:
        aim += f", up to {puzzle.as_amount(puzzle.limit)}"
    rules = several(len(puzzle.rules), "rule") if puzzle.rules else "No rules"
    return [
        f"{who if rowers else 'Nobody'} can row. {capacity(puzzle)}",
        f"{goals(puzzle)} {rules}. {aim}.",
    ]


def capacity(puzzle: Puzzle) -> str:
    boat, limits = puzzle.boat, []
    if boat.seats is not None:
        limits.append(f"seats {boat.seats}")
    if boat.max_weight is not None:
        limits.append(f"bears a weight of {puzzle.as_weight(boat.max_weight)}")
    return f"The boat {' and '.join(limits)}, the rower included."


def goals(puzzle: Puzzle) -> str:
    bound: dict[int | None, list[str]] = defaultdict(list)
    for actor in puzzle.actors:
        bound[actor.goal].append(actor.name)
    parts = [
        ("everyone" if len(bound) == 1 else _listed(names))
        + (" anywhere" if goal is None else f" at {puzzle.places[goal]}")
        for goal, names in bound.items()
    ]
    if puzzle.boat.goal is not None:
        parts.append(f"the boat at {puzzle.places[puzzle.boat.goal]}")
    return f"Goal: {'; '.join(parts)}."


def scope(puzzle: Puzzle, rule: Rule) -> str:
    """Where a rule applies."""
    everywhere = len(puzzle.places)
    parts = [f"at {puzzle.places[place]}" for place in sorted(rule.attended)]
    if len(rule.attended) == everywhere:
        parts = ["ashore"]
    elif len(rule.unattended) == everywhere:
        parts.append("wherever the boat is not")
    return " and ".join(parts + ["in the boat"] * rule.in_boat)


def answer(result: Result) -> str:
    """Such as `7 crossings` or `time 17 in 5 crossings`. Empty without a plan."""
    if result.crossings is None:
        return ""
    crossings = several(result.crossings, "crossing")
    return crossings if result.time is None else f"time {result.time} in {crossings}"


def outcome(result: Result) -> str:
    parts = [answer(result), result.reason]
    if result.status in ("feasible", "unknown"):
        parts.insert(1, f"lower bound {result.lower_bound}")
    said = "; ".join(filter(None, parts))
    return f"{result.status}: {said} ({result.engine}, {result.seconds:.2f} s)"


def _listed(names: Sequence[str]) -> str:
    if len(names) > 6:
        return f"{', '.join(names[:5])} and {len(names) - 5} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def optional(figure: object) -> str:
    return "-" if figure is None else str(figure)


def effort(figures: object) -> str:
    """Whichever measures of its own work a solver gave."""
    measures = ((getattr(figures, n), n) for n in ("branches", "conflicts", "checks", "states"))
    return ", ".join(f"{count:,} {name}" for count, name in measures if count is not None) or "-"
