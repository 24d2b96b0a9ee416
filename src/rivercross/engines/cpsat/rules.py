"""The rule language as CP-SAT constraints."""

from collections.abc import Sequence
from functools import lru_cache

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LiteralT

from rivercross.puzzle.data import Puzzle
from rivercross.puzzle.expression import (
    And,
    Condition,
    Copy,
    Leaf,
    NonNegative,
    Not,
    Or,
    Sum,
    Zero,
    leaves,
)


def negated(literal: LiteralT) -> LiteralT:
    return not literal if isinstance(literal, int) else ~literal


class Crowd:
    """One crowd at one step, as an expression for each group's headcount.

    Each helper variable is defined in both directions, so that solutions and plans are one to one.
    """

    def __init__(
        self, model: CpModel, puzzle: Puzzle, counts: Sequence[LinearExpr], name: str
    ) -> None:
        self.counts = counts
        self._model, self._puzzle, self._name = model, puzzle, name
        self._literals: dict[tuple[Condition, int], LiteralT] = {}
        self._tallies: dict[range, IntVar] = {}

    def forbid(self, clause: Sequence[Condition], copy: int, when: Sequence[LiteralT]) -> None:
        """The parts of the clause don't all hold, with i as `copy`, while `when` all do."""
        holding = [*when, *(self.holds(part, copy) for part in clause)]
        self._model.add_bool_or([negated(literal) for literal in holding])

    def holds(self, condition: Condition, copy: int) -> LiteralT:
        key = (condition, copy if _depends_on_i(condition) else 0)
        if key not in self._literals:
            self._literals[key] = self._define(condition, copy)
        return self._literals[key]

    def _define(self, condition: Condition, copy: int) -> LiteralT:
        match condition:
            case Not(part):
                return negated(self.holds(part, copy))
            case And(parts):
                return negated(self._any([negated(self.holds(part, copy)) for part in parts]))
            case Or(parts):
                return self._any([self.holds(part, copy) for part in parts])
            case NonNegative(Sum([(leaf, 1)], -1)) if isinstance(leaf, Leaf):
                groups = self._puzzle.counted_by(leaf, copy)
                if len(groups) == 1 and self._puzzle.groups[groups[0]].size == 1:
                    return self.counts[groups[0]]  # type: ignore[return-value]
        value, zero = self._value(condition.sum, copy), isinstance(condition, Zero)
        literal = self._new_literal()
        self._model.add(value == 0 if zero else value >= 0).only_enforce_if(literal)
        self._model.add(value != 0 if zero else value < 0).only_enforce_if(~literal)
        return literal

    def _any(self, literals: list[LiteralT]) -> LiteralT:
        literal = self._new_literal()
        self._model.add_bool_or(literals).only_enforce_if(literal)
        self._model.add_bool_and([negated(each) for each in literals]).only_enforce_if(~literal)
        return literal

    def _new_literal(self) -> IntVar:
        return self._model.new_bool_var(f"test {len(self._model.proto.variables)} {self._name}")

    def _value(self, total: Sum, copy: int) -> LinearExpr:
        terms = [
            self._tally(self._puzzle.counted_by(term, copy))
            if isinstance(term, Leaf)
            else self.holds(term, copy)
            for term, _ in total.terms
        ]
        return (
            LinearExpr.weighted_sum(terms, [factor for _, factor in total.terms]) + total.constant
        )

    def _tally(self, groups: range) -> LinearExpr:
        """How many of these groups are in the crowd."""
        if len(groups) == 1:
            return self.counts[groups[0]]
        if groups not in self._tallies:
            cast = self._puzzle.groups[groups.start : groups.stop]
            name = "total" if len(cast) == len(self.counts) else cast[0].actor.name
            tally = self._model.new_int_var(0, sum(g.size for g in cast), f"{name} {self._name}")
            self._model.add(tally == LinearExpr.sum([self.counts[group] for group in groups]))
            self._tallies[groups] = tally
        return self._tallies[groups]


@lru_cache(maxsize=4096)
def _depends_on_i(condition: Condition) -> bool:
    return any(isinstance(leaf, Copy) for leaf in leaves(condition))
