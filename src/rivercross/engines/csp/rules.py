"""The rules as narrow tests, each on the headcounts of just the groups that it mentions."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rivercross.budget import Budget
from rivercross.puzzle.data import Puzzle, Rule
from rivercross.puzzle.expression import And, Condition, evaluator, leaves


class Ban(NamedTuple):
    """One clause of a rule, for one value of i."""

    rule: Rule
    groups: list[int]
    broken: Callable[[Sequence[int]], int]  # Takes a headcount for each of `groups`.


def bans(puzzle: Puzzle, budget: Budget) -> Iterator[Ban]:
    for parts, rule in puzzle.clauses:
        for copy in budget.watch(range(rule.copies)):
            yield _ban(puzzle, rule, And(parts), copy)


def _ban(puzzle: Puzzle, rule: Rule, condition: Condition, copy: int) -> Ban:
    spans = {leaf: puzzle.counted_by(leaf, copy) for leaf in leaves(condition)}
    groups = sorted({group for span in spans.values() for group in span})
    position = {group: index for index, group in enumerate(groups)}
    slices = [slice(position[s[0]], position[s[-1]] + 1) if s else slice(0) for s in spans.values()]
    test = evaluator(condition, {leaf: slot for slot, leaf in enumerate(spans)}.__getitem__)
    return Ban(rule, groups, lambda counts: test([sum(counts[each]) for each in slices]))
