"""A fingerprint that is equal for puzzles that differ only in names and order.

The puzzle is a bag of facts about things: actors, places and counters. Each thing is described by
the facts that it is in, in which the others appear by their own descriptions, until that tells no
more things apart. Two different puzzles may, rarely, look alike.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

from rivercross.puzzle.data import Puzzle
from rivercross.puzzle.expression import (
    And,
    CounterValue,
    Node,
    NonNegative,
    Not,
    Or,
    Sum,
    Total,
    WithBoat,
    Zero,
    joined,
    negation,
    opposite,
)
from rivercross.reading.files import Model, as_puzzle
from rivercross.space.symmetry import chains


class _Thing(NamedTuple):
    kind: str
    number: int


Fact = object  # A thing, a number or a word; a tuple of facts; or a list, whose order is ignored.


def key(puzzle: Model) -> str:
    facts = list(_facts(as_puzzle(puzzle)))
    about: dict[_Thing, list[Fact]] = defaultdict(list)
    for fact in facts:
        for thing in set(_things(fact)):
            about[thing].append(fact)
    names, kinds = {thing: thing.kind for thing in about}, 0
    while kinds < (kinds := len(set(names.values()))):
        names = {
            thing: _digest(names[thing] + _text(about[thing], names, thing)) for thing in about
        }
    return _digest(_text(facts, names, None))


def _facts(puzzle: Puzzle) -> Iterator[Fact]:
    boat = puzzle.boat
    yield "boat", boat.seats, boat.max_weight, _place(puzzle.start.boat), _place(boat.goal)
    yield puzzle.minimize, puzzle.limit
    for place, ends in enumerate(puzzle.routes):
        yield "routes", _place(place), [*map(_place, ends)]
    others = [[index] for index, actor in enumerate(puzzle.actors) if not actor.individual]
    for chain in [*chains(puzzle), *others]:
        for team in zip(*(puzzle.actors[actor].groups for actor in chain), strict=True):
            yield "team", [_group(puzzle, group) for group in team]
    for k, (counter, first) in enumerate(zip(puzzle.counters, puzzle.start.counters, strict=True)):
        yield _Thing("counter", k), counter.max, counter.wrap, first, _expression(counter.next)
    for rule in puzzle.rules:
        scope, held = rule.scope, [negation(rule.unless.condition)] if rule.unless else []
        places = scope.with_boat, scope.without_boat, scope.origins, scope.destinations
        for case in rule.cases:
            condition = _expression(joined(And, [case.condition, *held]))
            yield "rule", *([*map(_place, each)] for each in places), condition


def _group(puzzle: Puzzle, g: int) -> Fact:
    group = puzzle.groups[g]
    start = [(_place(place), crowd[g]) for place, crowd in enumerate(puzzle.start.crowds)]
    return (
        _Thing("actor", group.actor),
        group.weight,
        group.time,
        group.rows,
        _place(group.goal),
        start,
    )


def _expression(node: Node) -> Fact:
    match node:
        case Sum(terms, constant):
            return constant, [(_expression(term), factor) for term, factor in terms]
        case Zero(total):
            return "zero", [_expression(total), _expression(opposite(total))]
        case NonNegative(part) | Not(part):
            return type(node).__name__, _expression(part)
        case And(parts) | Or(parts):
            return type(node).__name__, [*map(_expression, parts)]
        case WithBoat():
            return "boat"
        case CounterValue(counter):
            return _Thing("counter", counter)
        case Total(place):
            return "total", _place(place)
    return type(node).__name__, _Thing("actor", node.actor), _place(node.place)


def _place(place: int | None) -> Fact:
    return None if place is None else _Thing("place", place)


def _things(fact: Fact) -> Iterator[_Thing]:
    if isinstance(fact, _Thing):
        yield fact
    elif isinstance(fact, tuple | list):
        for part in fact:
            yield from _things(part)


def _text(fact: Fact, names: Mapping[_Thing, str], this: _Thing | None) -> str:
    if isinstance(fact, _Thing):
        return "this" if fact == this else names[fact]
    if isinstance(fact, tuple | list):
        parts = [_text(part, names, this) for part in fact]
        return f"({','.join(parts)})" if isinstance(fact, tuple) else f"[{','.join(sorted(parts))}]"
    return str(fact)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]
