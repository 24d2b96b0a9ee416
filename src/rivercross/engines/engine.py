"""What an engine declares about itself. Nothing chooses by an engine's name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from rivercross.puzzle.data import Puzzle

if TYPE_CHECKING:
    from rivercross.engines.job import Job, Method

Kind = Literal["oracle", "search", "symbolic", "CP-SAT", "python-constraint", "outside"]
Listing = Literal["optimal", "loop-free"]

# What a puzzle may have, and an engine may not take.
FEATURES: dict[str, Callable[[Puzzle], bool]] = {
    "copies": lambda puzzle: any(group.size > 1 for group in puzzle.groups),
    "islands": lambda puzzle: len(puzzle.places) > 2,
    "counters": lambda puzzle: bool(puzzle.counters),
    "time to minimise": lambda puzzle: puzzle.timed,
}


@dataclass(frozen=True)
class Engine:
    """`method` is a `Method` class, or the path of one, to be imported when it is first used."""

    name: str
    kind: Kind  # Engines of one kind could share a fault, so together they are one witness.
    method: str | Callable[[Job], Method]
    takes: frozenset[str] = frozenset(FEATURES)
    tunings: tuple[str, ...] = ()
    enumerates: tuple[Listing, ...] = ("optimal",)
    needs: tuple[str, str] | None = None  # A module that some machines lack, and its package.

    @property
    def proves(self) -> bool:
        """Its silence means something. Of someone else's model we know only the plans."""
        return self.kind != "outside"

    def load(self) -> Callable[[Job], Method]:
        if not isinstance(self.method, str):
            return self.method
        method: Callable[[Job], Method] = resolve_name(f"rivercross.engines.{self.method}")
        return method

    def refusal(self, puzzle: Puzzle) -> str | None:
        if self.needs and not find_spec(self.needs[0]):
            return f"{self.name} needs `pip install {self.needs[1]}`, which needs a C compiler"
        lacks = [name for name, has in FEATURES.items() if name not in self.takes and has(puzzle)]
        return f"{self.name} can't take a puzzle with {' or '.join(lacks)}" if lacks else None
