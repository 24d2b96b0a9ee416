"""Answers over ranges of parameters."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, make_dataclass
from functools import cache
from itertools import product
from keyword import iskeyword
from math import prod
from os import PathLike
from typing import Any

from rivercross import arguments
from rivercross.analysis.plans import count_plans
from rivercross.budget import RUN_TIME_LIMIT, Budget
from rivercross.engines import registry
from rivercross.engines.result import Result, Status
from rivercross.engines.solving import checked_horizon, solve
from rivercross.errors import BadInput, OutOfBudget
from rivercross.puzzle import limits
from rivercross.puzzle.data import Amount, Puzzle
from rivercross.puzzle.names import underscored
from rivercross.reading.files import PuzzleFile, read

MOST_CELLS = 10_000


@dataclass(init=False)
class Cell:
    """A pair of `params` and `result`. As a row of a table it has these fields, and the params."""

    status: Status
    best: Amount | None
    crossings: int | None
    time: Amount | None
    lower_bound: Amount | None
    engine: str
    seconds: float
    count: int | None  # Of optimal plans, if it was asked for and found in time.

    def __init__(self, params: dict[str, Any], result: Result, count: int | None) -> None:
        self.params, self.result, self.count = params, result, count
        vars(self).update({f.name: getattr(result, f.name) for f in fields(Cell)[:-1]})
        vars(self).update({column(name): value for name, value in params.items()})

    def __getitem__(self, index: int) -> Any:
        return (self.params, self.result)[index]

    def __len__(self) -> int:
        return 2

    def __reduce__(self) -> tuple[object, ...]:
        return _cell, (self.params, self.result, self.count)


def sweep(
    file: PuzzleFile | str | PathLike[str],
    params: Mapping[str, Any],
    engine: registry.Choice = "auto",
    *,
    horizon: int | None = None,
    count: bool = False,
    time_limit: float = RUN_TIME_LIMIT,
) -> Iterator[Cell]:
    """Solve the puzzle for each combination of one or two ranges. Other parameters stay fixed."""
    if isinstance(file, Puzzle):
        raise BadInput("a Puzzle has its parameters fixed; sweep the model's name or path instead")
    source = file if isinstance(file, PuzzleFile) else read(file)
    if not isinstance(params, Mapping):
        raise arguments.unusable("params", 'a dict such as {"n": range(1, 11)}', params)
    if not 1 <= sum(isinstance(values, range) for values in params.values()) <= 2:
        raise BadInput("a sweep takes one or two ranges, such as --set n=1..10")
    ranges = {name: v if isinstance(v, range) else [v] for name, v in params.items()}
    limits.at_most(MOST_CELLS, prod(map(len, ranges.values())), "cells in the sweep")
    chosen, horizon = registry.find(engine), checked_horizon(horizon)
    seconds = Budget(time_limit).seconds
    if count and not chosen.enumerates:
        raise BadInput(f"{chosen.name} can't count plans; leave out --engine")
    for corner in product(*([*values[:1], *values[1:][-1:]] for values in ranges.values())):
        source.puzzle(dict(zip(ranges, corner, strict=True)))  # Refuse now rather than hours in.

    def cell(values: Iterable[Any]) -> Cell:
        setting = dict(zip(ranges, values, strict=True))
        puzzle, plans = source.puzzle(setting), None
        result = solve(puzzle, chosen, horizon=horizon, time_limit=seconds)
        if count and result.status == "impossible":
            plans = 0
        elif count and result.status == "optimal":
            with suppress(OutOfBudget):
                plans = count_plans(puzzle, chosen, time_limit=seconds)
        # A sweep could hold gigabytes of plans.
        return _cell(setting, result.without_plan(), plans)

    return map(cell, product(*ranges.values()))


def column(param: str) -> str:
    """The name of a parameter's field, which can't be that of another."""
    name = underscored(param) if underscored(param).isidentifier() else f"p_{underscored(param)}"
    taken = iskeyword(name) or name in ("params", "result", *Cell.__dataclass_fields__)
    return f"{name}_" if taken else name


def _cell(params: dict[str, Any], result: Result, count: int | None) -> Cell:
    return _with_fields(tuple(params))(params, result, count)


@cache
def _with_fields(params: tuple[str, ...]) -> type[Cell]:
    columns = dict.fromkeys(filter(str.isidentifier, map(column, params)))
    return make_dataclass("Cell", columns, bases=(Cell,), init=False)
