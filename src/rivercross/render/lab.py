"""What `bench` and `sweep` found, as tables and CSV."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rivercross.analysis.bench import Row, environment, first_horizon
from rivercross.analysis.sweep import Cell
from rivercross.engines.result import Result
from rivercross.puzzle.data import Puzzle
from rivercross.render import words
from rivercross.render.table import aligned, as_csv

_MARKS = {"impossible": "-", "none_within_horizon": "none", "unknown": "?"}
_LEGEND = {
    "impossible": "- impossible",
    "none_within_horizon": "none: no plan within the horizon",
    "unknown": "? unknown, as time or memory ran out",
    "feasible": "<= a plan that is not proved best",
}


def bench_table(puzzle: Puzzle, rows: Sequence[Row]) -> Iterator[str]:
    header = ["engine", "horizon", "status", puzzle.minimize, "median ms", "spread"]
    header += ["build", "solve", "variables", "constraints", "effort"]
    order = list(dict.fromkeys(row.series for row in rows))
    by_series = sorted(rows, key=lambda row: order.index(row.series))
    yield words.title(puzzle)
    yield from aligned(header, (_bench_line(puzzle, row) for row in by_series))
    if (first := first_horizon(puzzle, rows)) is not None:
        yield f"A plan first exists at horizon {first}."


def bench_csv(rows: Sequence[Row]) -> str:
    """Versions and hardware are repeated on each row, so that the file stays one plain table."""
    setting = environment()
    header = [*Row.__struct_fields__, *setting]
    return as_csv([header, *([*structs.astuple(row), *setting.values()] for row in rows)])


def sweep_grid(cells: Sequence[Cell], ranged: Sequence[str]) -> Iterator[str]:
    """The first range runs across, and the second down."""
    across, down = ranged[0], ranged[1] if len(ranged) > 1 else None
    rows: dict[str, list[str]] = {}
    for cell in cells:
        label = str(cell.params[down]) if down else "best"
        rows.setdefault(label, [label]).append(_mark(cell.result))
    columns = dict.fromkeys(str(cell.params[across]) for cell in cells)
    yield from aligned([f"{down} \\ {across}" if down else across, *columns], rows.values())
    statuses = {cell.result.status for cell in cells}
    if legend := [meaning for status, meaning in _LEGEND.items() if status in statuses]:
        yield from ("", f"({'; '.join(legend)})")


def sweep_csv(cells: Sequence[Cell]) -> str:
    fields = ["status", "best", "crossings", "time", "lower_bound", "engine", "seconds"]
    rows = ([*c.params.values(), *(getattr(c.result, name) for name in fields)] for c in cells)
    return as_csv([[*cells[0].params, *fields], *rows])


def _bench_line(puzzle: Puzzle, row: Row) -> list[str]:
    return [
        str(row.series),
        words.optional(row.horizon),
        row.status,
        words.optional(row.time if puzzle.timed else row.crossings),
        "timed out" if row.timed_out else _ms(row.seconds),
        "-" if row.timed_out else f"{_ms(row.fastest)}..{_ms(row.slowest)}",
        *map(_ms, (row.build_seconds, row.solve_seconds)),
        *map(words.optional, (row.variables, row.constraints)),
        words.effort(row),
    ]


def _ms(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:.1f}"


def _mark(result: Result) -> str:
    return _MARKS.get(result.status, "<=" * (result.status == "feasible") + str(result.best))
