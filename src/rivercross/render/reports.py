"""What `compare`, `check` and `explain` found, as lines of text."""

from collections.abc import Iterator

from rivercross.analysis.check import Judgement
from rivercross.analysis.compare import Comparison
from rivercross.analysis.explain import DeadEnd, Explanation
from rivercross.analysis.mends import Mend
from rivercross.puzzle.data import Puzzle, State
from rivercross.puzzle.notation import counted
from rivercross.render import words
from rivercross.render.roll import Roll
from rivercross.render.table import aligned

MOST_LINES = 40
_NO_MEND = "No mend was found in the seats, the weight, the limit or the rules, each on its own."


def comparison(puzzle: Puzzle, found: Comparison, count: bool) -> Iterator[str]:
    header = ["engine", "status", puzzle.minimize, *["plans"] * count, "seconds", "build", "solve"]
    header += ["horizon", "variables", "constraints", "effort"]
    rows = []
    for engine, result in found.results.items():
        figures = result.statistics
        plans = words.number(found.counts[engine]) if engine in found.counts else "?"
        times = (result.seconds, figures.build_seconds, figures.solve_seconds)
        rows.append(
            [
                *(engine, result.status, words.optional(result.best), *[plans] * count),
                *(f"{seconds:.3f}" for seconds in times),
                *map(words.optional, (figures.horizon, figures.variables, figures.constraints)),
                words.effort(figures),
            ]
        )
    yield words.title(puzzle)
    yield from aligned(header, rows)
    yield from (f"CONTRADICTION: {each}" for each in found.contradictions)
    if found.agree:
        first = found.results[found.confirmed_by[0]]
        amount = f"time {first.best}" if puzzle.timed else words.answer(first)
        answer = first.reason if first.best is None else amount
        within = " within the horizon" * (first.status == "feasible")
        yield f"{len(found.confirmed_by)} engines agree: {answer}{within}."
    elif not found.contradictions:
        advice = "a longer --time-limit" if len(found.results) > 1 else "a second --engine"
        yield f"Not confirmed: fewer than two engines finished. Try {advice}."


def judgement(found: Judgement) -> Iterator[str]:
    if found.fault:
        yield f"illegal at crossing {found.crossing}: {found.reason}"
        if found.fault.crowd:
            yield f"The crowd at fault: {counted(found.fault.crowd)}"
    else:
        length = words.several(found.crossings, "crossing")
        length += f" in time {found.time}" * (found.time is not None)
        yield "; ".join(filter(None, [f"{found.verdict}: {length}", found.reason]))
    if found.next:
        yield f"A best next crossing: {words.crossing(found.next)}"
    if found.best is not None and found.gap is None:
        yield f"The optimum is {found.best}."


def explanation(puzzle: Puzzle, found: Explanation) -> Iterator[str]:
    yield words.title(puzzle)
    yield words.outcome(found.result)
    yield from findings(puzzle, found)


def findings(puzzle: Puzzle, found: Explanation) -> Iterator[str]:
    if found.dead_end:
        yield from ("", *_dead_end(puzzle, found.dead_end))
    if found.result.status == "impossible":
        yield ""
        yield "Smallest changes that mend it:" if found.mends else _NO_MEND
        yield from _some([_mend(mend) for mend in found.mends])
    if found.smallest_boats:
        yield from ("", "The smallest boat that still works:")
        yield from _some([_mend(mend) for mend in found.smallest_boats])
    if found.bottlenecks:
        yield from ("", "Every optimal plan uses these edges:")
        edges = found.bottlenecks
        yield from _some(
            [f"{words.crossing(e.crossing)}, from {_where(puzzle, e.before)}" for e in edges]
        )
    elif found.bottlenecks is not None:
        yield from ("", "No one edge is used by every optimal plan.")
    if found.untried:
        yield from ("", f"Not settled: {'; '.join(found.untried)}.")


def _dead_end(puzzle: Puzzle, end: DeadEnd) -> Iterator[str]:
    within = " within the limit" * (puzzle.limit is not None)
    yield f"{words.several(end.reachable, 'reachable state')}{within}."
    yield f"The closest to the goal leaves {end.out_of_place} out of place:"
    yield f"  {_where(puzzle, end.closest)}"
    if not end.out_of_place and puzzle.boat.goal is not None:
        yield f"But the boat must end at {puzzle.places[puzzle.boat.goal]}."
    yield "The ways on from it:" if end.blocks else "No load with a rower can leave from there."
    yield from _some(
        [
            words.crossing(block.crossing)
            + f" (and {words.number(block.alike - 1)} like it)" * (block.alike > 1)
            + f": {block.reason}"
            for block in end.blocks
        ]
    )


def _where(puzzle: Puzzle, state: State) -> str:
    return " | ".join(
        f"{place}{' (boat)' * (index == state.boat)}: {Roll(puzzle, state.crowds[index])}"
        for index, place in enumerate(puzzle.places)
    )


def _mend(mend: Mend) -> str:
    answer = words.answer(mend.result) + " or better" * (mend.result.status != "optimal")
    return f"{mend.change}: solved in {answer}" + " (less may do)" * (not mend.least)


def _some(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield f"  and {len(lines) - MOST_LINES:,} more, which `explain --json` lists"
