"""A crowd in words, such as `farmer, 2 goat, wife_1..wife_9`."""

from collections.abc import Iterable

from rivercross.puzzle.data import Crowd, Puzzle


class Roll:
    """It can be changed and written again without a walk over thousands of individuals."""

    def __init__(self, puzzle: Puzzle, crowd: Crowd) -> None:
        self._groups, self._group_named = puzzle.groups, puzzle.group_named
        self._actors = list(zip(puzzle.actors, puzzle.spans, strict=True))
        self._counts, self._present = list(crowd), bytearray(map(bool, crowd))

    def add(self, names: Iterable[str], sign: int) -> None:
        for group in map(self._group_named.__getitem__, names):
            self._counts[group] += sign
            self._present[group] = self._counts[group] > 0

    def __str__(self) -> str:
        parts = []
        for actor, span in self._actors:
            if actor.indexed:
                parts += self._runs(span)
            elif count := self._counts[span.start]:
                parts.append(f"{count} {actor.name}" if count > 1 else actor.name)
        return ", ".join(parts) or "-"

    def _runs(self, span: range) -> list[str]:
        parts, end = [], span.start
        while (first := self._present.find(1, end, span.stop)) >= 0:
            end = self._present.find(0, first, span.stop)
            end = span.stop if end < 0 else end
            if end - first > 3:
                parts.append(f"{self._groups[first].name}..{self._groups[end - 1].name}")
            else:
                parts += [group.name for group in self._groups[first:end]]
        return parts
