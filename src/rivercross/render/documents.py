"""Results as JSON."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from rivercross.engines.result import Result
from rivercross.puzzle.data import Crossing, Plan, Puzzle, State
from rivercross.render import words

if TYPE_CHECKING:
    from rivercross.analysis.check import Judgement
    from rivercross.analysis.explain import Explanation
    from rivercross.analysis.mends import Mend

Document = dict[str, Any]


def encode(document: object) -> str:
    """Decimals are written as numbers, digit for digit."""
    text = msgspec.json.Encoder(decimal_format="number").encode(document).decode()
    if text.isascii():
        return text.replace("\x7f", "\\u007f")
    return text.translate({code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)})


def count(number: int | None) -> int | str | None:
    """Past 2^53 a reader may round a number, so it is given as a string."""
    return number if number is None or number <= 2**53 else words.number(number)


def crossing(trip: Crossing) -> Document:
    return {"from": trip.origin, "to": trip.destination, "load": trip.load}


def plan(crossings: Plan) -> list[Document]:
    return list(map(cache(crossing), crossings))


def state(puzzle: Puzzle, where: State) -> Document:
    places = {
        place: {group.name: n for group, n in zip(puzzle.groups, crowd, strict=True) if n}
        for place, crowd in zip(puzzle.places, where.crowds, strict=True)
    }
    return {"boat": puzzle.places[where.boat], "places": places}


def summary(found: Result) -> Document:
    """A result without its plan."""
    return {key: value for key, value in msgspec.structs.asdict(found).items() if key != "plan"}


def result(found: Result) -> Document:
    return summary(found) | {"plan": None if found.plan is None else plan(found.plan)}


def judgement(judged: Judgement) -> Document:
    return msgspec.structs.asdict(judged) | {"next": judged.next and crossing(judged.next)}


def explanation(puzzle: Puzzle, found: Explanation) -> Document:
    end = found.dead_end
    edges = [
        crossing(e.crossing) | {"before": state(puzzle, e.before)} for e in found.bottlenecks or []
    ]
    return summary(found.result) | {
        "reachable": end and count(end.reachable),
        "closest": end and state(puzzle, end.closest),
        "out_of_place": end and end.out_of_place,
        "blocks": [
            crossing(block.crossing) | {"alike": count(block.alike), "reason": block.reason}
            for block in (end.blocks if end else [])
        ],
        "mends": list(map(_mend, found.mends)),
        "smallest_boats": list(map(_mend, found.smallest_boats)),
        "bottlenecks": None if found.bottlenecks is None else edges,
        "untried": found.untried,
    }


def _mend(mend: Mend) -> Document:
    solved = {key: getattr(mend.result, key) for key in ("status", "crossings", "time")}
    return {
        key: getattr(mend, key) for key in ("kind", "change", "value", "rules", "least")
    } | solved
