"""Rules in a form that shows which named actors they single out.

Actors come in classes. A sum counts most of a class alike, and that is its *bulk*. Those that it
counts otherwise are *singled out*. `wife2 and husband1 + husband2 + husband3 and not husband2`
singles out one couple. Swapping actors within a class changes only who is singled out.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rivercross.puzzle.expression import (
    And,
    Condition,
    Count,
    Leaf,
    NonNegative,
    Not,
    Or,
    Sum,
    Zero,
    opposite,
)


class Split(NamedTuple):
    bulk: dict[tuple[int, int | None], int]  # The factor of a class, in the crowd or at a place.
    singled_out: dict[Count, int]  # What each adds beyond that.
    rest: dict[Leaf | Condition, int]


class Form(NamedTuple):
    """A tree whose parts are unordered. Each part is a form or an actor, with a tag."""

    label: int
    parts: frozenset[tuple["Form | int", Hashable]]

    def swapped(self, swap: Mapping[int, int]) -> "Form":
        parts = (
            (swap.get(part, part) if isinstance(part, int) else part.swapped(swap), tag)
            for part, tag in self.parts
        )
        return Form(self.label, frozenset(parts))

    def roles(self, path: Hashable = None) -> Iterator[tuple[int, Hashable]]:
        """Each actor that is singled out, and the way down to it."""
        for part, tag in self.parts:
            if isinstance(part, int):
                yield part, (path, self.label, tag)
            else:
                yield from part.roles((path, self.label, tag))


class Classes:
    def __init__(self, members: Sequence[Sequence[int]]) -> None:
        self.members = members
        self.of = {actor: index for index, actors in enumerate(members) for actor in actors}
        self._labels: dict[Hashable, int] = {}
        self.split = cache(self._split)
        self._form = cache(self._build)

    def form(self, node: Sum | Condition, where: Hashable) -> Form:
        """Equal for expressions that differ only in order, and that apply in the same `where`."""
        return Form(self._label(where), frozenset([(self._form(node), None)]))

    def _split(self, total: Sum) -> Split:
        split = Split({}, {}, {})
        counted: dict[tuple[int, int | None], dict[int, int]] = defaultdict(dict)
        for term, factor in total.terms:
            if isinstance(term, Count) and term.actor in self.of:
                counted[self.of[term.actor], term.place][term.actor] = factor
            else:
                split.rest[term] = factor
        for (index, place), factors in counted.items():
            members, votes = self.members[index], Counter(factors.values())
            votes[0] = len(members) - len(factors)
            common = max(votes, key=lambda factor: (votes[factor], -abs(factor), factor))
            if common:
                split.bulk[index, place] = common
            for actor in members if common else factors:
                if beyond := factors.get(actor, 0) - common:
                    split.singled_out[Count(actor, place)] = beyond
        return split

    def _build(self, node: Sum | Condition) -> Form:
        below: Sequence[Sum | Condition]
        match node:
            case Sum():
                return self._of_sum(node)
            case Zero(total):
                below = [total, opposite(total)]
            case NonNegative(part) | Not(part):
                below = [part]
            case And(parts) | Or(parts):
                below = parts
        return Form(self._label(type(node)), frozenset((self._form(part), None) for part in below))

    def _of_sum(self, total: Sum) -> Form:
        bulk, singled_out, rest = self.split(total)
        nested: Counter[Form] = Counter()
        for term, factor in rest.items():
            if not isinstance(term, Leaf):
                nested[self._form(term)] += factor
        fixed = [*bulk.items(), *(item for item in rest.items() if isinstance(item[0], Leaf))]
        actors = [(leaf.actor, (leaf.place, factor)) for leaf, factor in singled_out.items()]
        label = self._label((total.constant, frozenset(fixed)))
        return Form(label, frozenset([*actors, *nested.items()]))

    def _label(self, what: Hashable) -> int:
        return self._labels.setdefault(what, len(self._labels))
