"""From the [[rules]], [define] and [counters] tables to data."""

from collections.abc import Mapping, Sequence

from rivercross.errors import BadInput, at
from rivercross.puzzle import limits
from rivercross.puzzle.data import Counter
from rivercross.puzzle.expression import (
    FALSE,
    And,
    Condition,
    Count,
    CounterValue,
    Leaf,
    Node,
    NonNegative,
    Or,
    Sum,
    Total,
    joined,
    negation,
    walk,
)
from rivercross.puzzle.names import choices, quote
from rivercross.puzzle.rules import Case, Rule, Scope
from rivercross.reading.actors import place_names
from rivercross.reading.glossary import Glossary, Parsed
from rivercross.reading.parser import parse
from rivercross.reading.schema import CounterTable, RuleTable, listed
from rivercross.reading.values import as_condition

ZONES = ("boat", "banks", "unattended")


class RuleReader:
    """`counts` has each actor's copies, and `maxima` each counter's `max`."""

    def __init__(
        self,
        glossary: Glossary,
        counts: Mapping[str, int],
        maxima: Sequence[int],
        places: Sequence[str],
        routes: Sequence[Sequence[int]],
    ) -> None:
        self._glossary, self._maxima, self._places, self._routes = glossary, maxima, places, routes
        self._actors, self._counts = list(counts), list(counts.values())
        self._everyone = sum(self._counts)
        self._everywhere = frozenset(range(len(places)))
        self._place = place_names(places)
        self._zones = choices("place", (*places, *ZONES))
        self.used: set[str] = set()  # The parameters and definitions that have been read,
        self.indexed: set[int] = set()  # and the actors that were read with [i].

    def rule(self, table: RuleTable) -> Rule:
        scope = self._scope(table)
        unless, always_indexed = None, set[int]()
        if table.unless is not None:
            unless, always_indexed = self._case("unless", table.unless, scope)
        cases, indexed = [], set(always_indexed)
        for text in listed(table.forbid):
            case, actors = self._case("forbid", text, scope)
            indexed |= actors
            # Of no copies, anything is true for every i.
            if all(self._counts[actor] for actor in actors | always_indexed):
                cases.append(case)
        forbidden = joined(Or, [c.condition for c in cases if not self._never(c.condition)])
        copies = self._copies(sorted(indexed))
        if copies:
            self.indexed |= indexed
        return Rule(
            name=(table.name or "").strip() or None,
            cases=tuple(cases),
            unless=unless,
            breach=joined(And, [forbidden, negation(unless.condition if unless else FALSE)]),
            indexed=tuple(sorted(indexed)) if copies else (),
            copies=copies or 1,
            scope=scope,
        )

    def counter(self, name: str, most: int, table: CounterTable) -> Counter:
        text = str(table.next)
        with at(f"next = {quote(text)}"):
            parsed = self._parse(text)
            if parsed.indexed:
                raise BadInput("a counter has one value for all the copies, so it takes no [i]")
            step = Sum(tuple(parsed.value.terms.items()), int(parsed.value.constant))
            self._check_reach(step)
        return Counter(name, most, step, table.wrap)

    def _case(self, key: str, text: str, scope: Scope) -> tuple[Case, set[int]]:
        with at(f"{key} = {quote(text)}"):
            parsed = self._parse(text)
            if parsed.places and scope.places:
                raise BadInput(
                    f"it counts those at {quote(self._places[min(parsed.places)])}, which only a "
                    'rule in the boat alone may do; add where = "boat", or `from` and `to`'
                )
            condition = as_condition(parsed.value)
            self._check_reach(condition)
        return Case(" ".join(text.split()), condition), parsed.indexed

    def _parse(self, text: str) -> Parsed:
        parsed = parse(text, self._glossary)
        self.used |= parsed.used
        return parsed

    def _check_reach(self, root: Node) -> None:
        for node in walk(root):
            if isinstance(node, Sum):
                reach = sum(abs(factor) * self._most(term) for term, factor in node.terms)
                if abs(node.constant) + reach > limits.SUM:
                    raise BadInput(f"its arithmetic could pass the limit of {limits.SUM:,}")

    def _never(self, condition: Condition) -> bool:
        """It needs a sum to be larger than it can be, so no engine need spend time on it."""
        parts = condition.parts if isinstance(condition, And) else [condition]
        sums = [part.sum for part in parts if isinstance(part, NonNegative)]
        return any(
            s.constant + sum(max(f, 0) * self._most(t) for t, f in s.terms) < 0 for s in sums
        )

    def _most(self, term: Leaf | Condition) -> int:
        if isinstance(term, Count):
            return self._counts[term.actor]
        if isinstance(term, CounterValue):
            return self._maxima[term.counter]
        return self._everyone if isinstance(term, Total) else 1

    def _scope(self, table: RuleTable) -> Scope:
        on_routes = table.origins is not None or table.destinations is not None
        zones = {"boat"} if on_routes else {"banks", "boat"}
        if table.where is not None:
            with at("where"):
                zones = {self._zones[zone] for zone in _some(table.where)}
        if on_routes:
            if zones != {"boat"}:
                key = "to" if table.origins is None else "from"
                raise BadInput(f"with `{key}` a rule applies in the boat alone; leave out `where`")
            origins, ends = self._ends("from", table.origins), self._ends("to", table.destinations)
            if not any(ends.intersection(self._routes[origin]) for origin in origins):
                raise BadInput("no route leads `from` and `to` those places")
            return Scope(origins=origins, destinations=ends)
        named = frozenset(p for p, name in enumerate(self._places) if {name, "banks"} & zones)
        afloat = self._everywhere if "boat" in zones else frozenset()
        return Scope(named, self._everywhere if "unattended" in zones else named, afloat, afloat)

    def _ends(self, key: str, places: list[str] | str | None) -> frozenset[int]:
        if places is None:
            return self._everywhere
        with at(key):
            return frozenset(self._place[name] for name in _some(places))

    def _copies(self, indexed: list[int]) -> int:
        if len({self._counts[actor] for actor in indexed}) > 1:
            found = ", ".join(f"{quote(self._actors[a])} has {self._counts[a]}" for a in indexed)
            raise BadInput(f"actors indexed in one rule need equal counts, but {found}")
        return self._counts[indexed[0]] if indexed else 0


def _some(places: list[str] | str) -> list[str]:
    if places == []:
        raise BadInput("the list is empty, so the rule would apply nowhere")
    return listed(places)
