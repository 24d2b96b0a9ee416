"""The engines by name. Each is imported when it is first used."""

from collections.abc import Callable, Collection
from importlib import import_module

from rivercross.engines.formulation import Formulation
from rivercross.engines.job import Job
from rivercross.errors import BadInput
from rivercross.puzzle.names import Names, quote, suggestion

# A module, and in it either a function of a job or a `Formulation`.
ENGINES = {
    "auto": ("auto", "run"),
    "bfs": ("bfs", "run"),
    "cpsat": ("cpsat", "CpSat"),
    "cpsat-deepening": ("cpsat", "Deepening"),
    "csp": ("csp", "Positions"),
    "csp-states": ("csp", "States"),
    "search": ("search", "run"),
}
FORMULATIONS = ("cpsat", "cpsat-deepening", "csp", "csp-states")

# What can be switched off, and the engines that it speeds up. docs/formulations.md explains each.
TUNINGS = {
    "parity": ("cpsat", "cpsat-deepening"),
    "symmetry": ("cpsat", "cpsat-deepening"),
    "branching": ("cpsat", "cpsat-deepening"),
    "relaxation": ("cpsat", "cpsat-deepening"),
    "schedule": ("cpsat",),
    "nogoods": ("csp", "csp-states"),
}


def find(engine: str) -> Callable[[Job], Formulation | None]:
    """The engine's entry point. Calling it either does the job, or gives a formulation to run."""
    if engine not in ENGINES:  # Spelled exactly, as callers choose by the name too.
        raise BadInput(f"unknown engine {quote(engine)}{suggestion(engine, ENGINES)}")
    module, name = ENGINES[engine]
    return getattr(import_module(f"rivercross.engines.{module}"), name)  # type: ignore[no-any-return]


def tunings(without: Collection[str]) -> frozenset[str]:
    """The tunings that are left on. "all" switches every one off."""
    known = Names("tuning", [("all", [*TUNINGS]), *((name, [name]) for name in TUNINGS)])
    return frozenset(TUNINGS).difference(*(known[name] for name in without))
