"""Loads and plans on one line, written so that they can be read back."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from rivercross.puzzle.data import Puzzle, Trip
from rivercross.puzzle.names import CONTROL

SIGNS = r"!-/:-@\[-`{-~«»×–—‘-‟•…←-⇿∅─-╿➔-➿⟵-⟿⬅、。！-／：-＠［-｀｛-～"  # They end a word.
# Words in any script, with one space or hyphen between them, and nothing that is a number alone.
_AWKWARD = re.compile(
    rf"(?![_-])[{SIGNS}]|^[\d_-]|[_-]$|[\s_-]{{2}}|[^\S ]|\s\d|^nobody$|{CONTROL.pattern}"
)


@lru_cache(maxsize=4096)
def spelled(name: str) -> str:
    """The name, in quotes if it could be taken for punctuation or a count."""
    if not _AWKWARD.search(name):
        return name
    return json.dumps(name, ensure_ascii=bool(CONTROL.search(name)))


def counted(counts: Iterable[tuple[str, int]]) -> str:
    """Such as `missionary, 2 cannibal`."""
    parts = (f"{n} {spelled(name)}" if n > 1 else spelled(name) for name, n in counts if n)
    return ", ".join(parts) or "nobody"


def crowd_line(puzzle: Puzzle, crowd: Iterable[tuple[int, int]]) -> str:
    return counted((puzzle.groups[group].name, count) for group, count in crowd)


def trip_line(puzzle: Puzzle, trip: Trip) -> str:
    """Such as `farmer, goat -> north`."""
    return f"{crowd_line(puzzle, trip.load)} -> {spelled(puzzle.places[trip.destination])}"


def plan_line(puzzle: Puzzle, trips: Iterable[Trip]) -> str:
    return "; ".join(trip_line(puzzle, trip) for trip in trips) or "[]"
