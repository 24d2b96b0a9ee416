"""The four families of instances, as plain puzzle files, with answers worked out another way.

python -m benchmarks.families conflicts 160 --seed 1 > conflicts.toml
"""

import argparse
import json
import random
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rivercross import bundled_models


class Instance(NamedTuple):
    toml: str
    facts: str  # The same instance for clingo.
    best: int | None  # From a formula, where there is one.


def missionaries(n: int, seed: int = 0, seats: int = 4) -> Instance:
    return _bundled("missionaries", n, seats)


def couples(n: int, seed: int = 0, seats: int = 4) -> Instance:
    return _bundled("jealous-couples", n, seats)


@cache
def conflicts(n: int, seed: int = 0) -> Instance:
    """n random pairs of n items conflict. The boat takes the ferryman and a least vertex cover."""
    pairs = random.Random(seed).sample(list(combinations(range(n), 2)), n)
    cargo = _vertex_cover(n, pairs)
    toml = f"""\
title = "{n} items in conflict"
actors = {json.dumps(["ferryman", *(f"item{i}" for i in range(n))])}

[boat]
seats = {cargo + 1}
rowers = ["ferryman"]

[[rules]]
forbid = {json.dumps([f"item{a} and item{b}" for a, b in pairs])}
unless = "ferryman"
"""
    facts = " ".join(f"conflict({a},{b})." for a, b in pairs)
    return Instance(toml, f"item(0..{n - 1}). cargo({cargo}). {facts}", None)


def bridge(n: int, seed: int = 0) -> Instance:
    """Distinct random times from 1 to 99, two at a time."""
    times = random.Random(seed).sample(range(1, 100), n)
    actors = "".join(f'  {{ name = "p{i}", time = {time} }},\n' for i, time in enumerate(times))
    facts = " ".join(f"person({time})." for time in times)
    return Instance(f"actors = [\n{actors}]\n\n[boat]\nseats = 2\n", facts, rote(times))


FAMILIES: dict[str, Callable[[int, int], Instance]] = {
    family.__name__: family for family in (missionaries, couples, conflicts, bridge)
}


def rote(times: list[int]) -> int:
    """The least time over a bridge for two (Rote, 2002). k pairs of slow people go together."""
    t, n = sorted(times), len(times)
    return min(
        (n - 2 - k) * t[0] + (2 * k + 1) * t[1] + sum(t[2:]) - sum(t[n - 2 :: -2][:k])
        for k in range(n // 2)
    )


def _bundled(model: str, n: int, seats: int) -> Instance:
    text = bundled_models()[model].read_text("utf-8")
    toml = text.replace("\nn = 3\nseats = 2\n", f"\nn = {n}\nseats = {seats}\n")
    return Instance(toml, f"size({n}). seats({seats}).", 2 * n - 3 if seats == 4 else None)


def _vertex_cover(n: int, pairs: list[tuple[int, int]]) -> int:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    chosen = [model.new_bool_var("") for _ in range(n)]
    for a, b in pairs:
        model.add_bool_or(chosen[a], chosen[b])
    model.minimize(sum(chosen))
    solver.parameters.num_workers = 8
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError("the vertex cover was not proved least")
    return sum(map(solver.value, chosen))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print one instance as a puzzle file.")
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("n", type=int)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(FAMILIES[arguments.family](arguments.n, arguments.seed).toml, end="")
