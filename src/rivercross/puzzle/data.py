"""A puzzle as frozen data, and the words that the rest of the package uses.

actor     one entry of the file: `cannibal`, of which there may be three copies
group     what a state counts: all the copies of an actor, or one individual such as `wife_2`
crowd     how many of each group are at one place, or in the boat: (3, 1)
state     the boat's place, and the crowd at each place
load      the crowd in the boat
crossing  a load, and the route that it takes
cost      the minimised quantity as a whole number: crossings, or ticks of time

Places, actors and groups are referred to by index. Weights and times are whole numbers of the
puzzle's finest decimal unit, so that sums are exact.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, chain, combinations_with_replacement, compress, pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from rivercross.puzzle.expression import Condition, Copy, Count, Leaf, clauses
from rivercross.puzzle.names import Names

Crowd = tuple[int, ...]
Amount = int | Decimal


class State(Struct, frozen=True, gc=False):
    boat: int
    crowds: tuple[Crowd, ...]


class Crossing(NamedTuple):
    """One trip of the boat, by name. The load repeats a name for each copy."""

    origin: str
    destination: str
    load: tuple[str, ...]


Plan = tuple[Crossing, ...]


class Actor(Struct, frozen=True):
    name: str
    count: int
    weight: int
    time: int
    rows: bool
    start: int
    goal: int | None  # None is anywhere.
    icon: str | None
    indexed: bool  # A rule uses [i] on it, so its copies are individuals.


class Group(Struct, frozen=True):
    name: str
    size: int
    actor: Actor


class Boat(Struct, frozen=True):
    seats: int | None
    max_weight: int | None
    goal: int | None


class Case(Struct, frozen=True):
    """One expression of a rule's `forbid`."""

    text: str
    condition: Condition


class Rule(Struct, frozen=True):
    name: str | None
    cases: tuple[Case, ...]
    unless: str | None
    breach: Condition  # Some case holds, and `unless` does not.
    indexed: tuple[int, ...]  # The actors that it uses [i] on.
    copies: int  # How many values of i it must hold for; 1 if it has no [i].
    in_boat: bool
    attended: frozenset[int]  # The places where it applies while the boat is there,
    unattended: frozenset[int]  # and while the boat is away.

    @property
    def title(self) -> str:
        return self.name or " or ".join(case.text for case in self.cases)

    @property
    def zones(self) -> tuple[bool, frozenset[int], frozenset[int]]:
        return self.in_boat, self.attended, self.unattended

    def applies(self, place: int, attended: bool) -> bool:
        return place in (self.attended if attended else self.unattended)


class Clause(NamedTuple):
    """Conditions that may not all hold at once, wherever a rule applies."""

    parts: tuple[Condition, ...]
    rule: Rule


@dataclass(frozen=True)
class Puzzle:
    """One instance, with its parameters filled in. Make one with `load` or `from_dict`."""

    title: str
    description: str | None
    source: str | None
    params: Mapping[str, int]
    places: tuple[str, ...]
    routes: tuple[tuple[int, ...], ...]  # For each place, those that it is joined to.
    actors: tuple[Actor, ...]
    boat: Boat
    rules: tuple[Rule, ...]
    start: State
    minimize: Literal["crossings", "time"]
    limit: int | None  # A cost.
    time_decimals: int
    weight_decimals: int

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return tuple(chain.from_iterable(map(groups_of, self.actors)))

    @cached_property
    def spans(self) -> tuple[range, ...]:
        """For each actor, its groups."""
        ends = accumulate((each.count if each.indexed else 1 for each in self.actors), initial=0)
        return tuple(range(*pair) for pair in pairwise(ends))

    @cached_property
    def actor_of(self) -> tuple[int, ...]:
        """For each group, its actor."""
        return tuple(actor for actor, span in enumerate(self.spans) for _ in span)

    @cached_property
    def everyone(self) -> Crowd:
        return tuple(group.size for group in self.groups)

    @cached_property
    def has_times(self) -> bool:
        return any(actor.time for actor in self.actors)

    @property
    def timed(self) -> bool:
        return self.minimize == "time"

    @cached_property
    def cheapest(self) -> int:
        """The least that any crossing costs."""
        rowers = [actor for actor in self.actors if actor.rows and actor.count]
        return min((actor.time for actor in rowers), default=1) if self.timed else 1

    @cached_property
    def capacity(self) -> int:
        """The most that could ever be aboard, by seats and by weight."""
        aboard, room = 0, self.boat.max_weight
        for actor in sorted(self.actors, key=lambda actor: actor.weight):
            if room is None or not actor.weight:
                aboard += actor.count
            else:
                fit = min(actor.count, room // actor.weight)
                aboard, room = aboard + fit, room - fit * actor.weight
        return aboard if self.boat.seats is None else min(aboard, self.boat.seats)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The rules in narrow pieces, each piece once."""
        distinct = {
            (parts, rule.zones, rule.copies): Clause(parts, rule)
            for rule in self.rules
            for parts in clauses(rule.breach)
        }
        return list(distinct.values())

    @cached_property
    def group_named(self) -> dict[str, int]:
        return {group.name: index for index, group in enumerate(self.groups)}

    @cached_property
    def find_group(self) -> Names[int]:
        """`group_named`, for names as people type them."""
        return Names("name", self.group_named.items())

    @cached_property
    def find_place(self) -> Names[int]:
        return Names("place", [(name, index) for index, name in enumerate(self.places)])

    def counted_by(self, leaf: Leaf, copy: int = 0) -> range:
        """The groups that a leaf of a rule adds up, when i is `copy`."""
        if isinstance(leaf, Count):
            return self.spans[leaf.actor]
        if isinstance(leaf, Copy):
            return self.spans[leaf.actor][copy : copy + 1]
        return range(len(self.groups))

    def names(self, crowd: Sequence[int]) -> tuple[str, ...]:
        """A name for each copy in the crowd."""
        present = compress(zip(self.groups, crowd, strict=True), crowd)
        return tuple(chain.from_iterable([group.name] * count for group, count in present))

    def crowd(self, names: Iterable[str]) -> Crowd:
        counts = [0] * len(self.groups)
        for name in names:
            counts[self.group_named[name]] += 1
        return tuple(counts)

    def crossing(self, origin: int, destination: int, load: Sequence[int]) -> Crossing:
        return Crossing(self.places[origin], self.places[destination], self.names(load))

    def between(self, before: State, after: State) -> Crossing:
        """The crossing of those who are gone from the boat's place, or new to it."""
        pairs = zip(before.crowds[before.boat], after.crowds[before.boat], strict=True)
        return self.crossing(before.boat, after.boat, [abs(old - new) for old, new in pairs])

    def duration(self, crossing: Crossing) -> int:
        """In ticks: the time of the slowest aboard."""
        return max(self.groups[self.group_named[name]].actor.time for name in crossing.load)

    def cost(self, plan: Sequence[Crossing]) -> int:
        return sum(map(self.duration, plan)) if self.timed else len(plan)

    def time_of(self, plan: Sequence[Crossing]) -> Amount | None:
        """In the file's own units, whatever is minimised. None if no actor has a time."""
        return self.as_time(sum(map(self.duration, plan))) if self.has_times else None

    def as_time(self, ticks: int) -> Amount:
        return _unscaled(ticks, self.time_decimals)

    def as_weight(self, units: int) -> Amount:
        return _unscaled(units, self.weight_decimals)

    def as_amount(self, cost: int) -> Amount:
        """A cost in the file's own units."""
        return self.as_time(cost) if self.timed else cost


def groups_of(actor: Actor) -> list[Group]:
    if actor.indexed:
        return [Group(f"{actor.name}_{i}", 1, actor) for i in range(1, actor.count + 1)]
    return [Group(actor.name, actor.count, actor)]


def shares(size: int, places: int) -> Iterator[tuple[int, ...]]:
    """Each way for a group to be shared among the places."""
    for cuts in combinations_with_replacement(range(size + 1), places - 1):
        yield tuple(high - low for low, high in pairwise((0, *cuts, size)))


def crowds_of(positions: Sequence[Sequence[int]], places: int) -> tuple[Crowd, ...]:
    """The crowd at each place, given how each group is shared among them."""
    return tuple(tuple(position[place] for position in positions) for place in range(places))


def _unscaled(units: int, decimals: int) -> Amount:
    whole, rest = divmod(units, 10**decimals)
    return Decimal(f"{whole}.{rest:0{decimals}}".rstrip("0")) if rest else whole
