"""Ways to write a state on one line, and to read it back."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import ClassVar

from rivercross.errors import BadInput
from rivercross.puzzle.data import Plan, Puzzle, State
from rivercross.puzzle.names import CONTROL, Names, quote
from rivercross.puzzle.referee import Referee

ARROW = "->|→|=>"
_AWKWARD = re.compile(rf'^\d|^nobody$|[,，、;|:"()\[\]#\\]|[-.]$|<-|←|{ARROW}|{CONTROL.pattern}')
_QUOTED = r'"(?:[^"\\]|\\.)*+"'


def spelled(name: str) -> str:
    """The name, in quotes if it could be taken for punctuation."""
    if not _AWKWARD.search(name):
        return name
    return json.dumps(name, ensure_ascii=bool(CONTROL.search(name)))


def unspelled(text: str) -> str:
    text = text.strip()
    try:
        return str(json.loads(text)) if re.fullmatch(_QUOTED, text) else text
    except ValueError:
        return text[1:-1]


def split(text: str, separator: str) -> list[str]:
    """Cut the text at a pattern, outside quotes. One that isn't closed runs to the end."""
    cuts = [found for found in re.finditer(f"{_QUOTED}?|({separator})", text) if found[1]]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def counted(names: Iterable[str], spell: Callable[[str], str] = spelled) -> str:
    """Such as `missionary, 2 cannibal`."""
    parts = (f"{n} {spell(name)}" if n > 1 else spell(name) for name, n in Counter(names).items())
    return ", ".join(parts) or "nobody"


def uncounted(item: str) -> tuple[int, str]:
    """The count and the name in one such part."""
    many = re.fullmatch(r"(?s)(\d{1,9})(?: ?[x×])? ++(.+)", item.strip())
    return (int(many[1]), unspelled(many[2])) if many else (1, unspelled(item))


def order(state: State) -> tuple[object, ...]:
    """Sorts states as `bits` would write them, and the like for any other puzzle."""
    return (*zip(*reversed(state.crowds), strict=True), state.boat)


class Notation:
    """`names`, which can express every puzzle: `south (boat): farmer, goat | north: wolf`."""

    pattern: ClassVar[str] = r"(?s).*\(boat\) *:.*"

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._referee = puzzle, Referee(puzzle)

    def write(self, state: State) -> str:
        return " | ".join(self.write_place(state, place) for place in range(len(state.crowds)))

    def write_place(self, state: State, place: int) -> str:
        pairs = zip(self.puzzle.groups, state.crowds[place], strict=True)
        who = ", ".join(f"{n} " * (n > 1) + spelled(group.name) for group, n in pairs if n)
        boat = " (boat)" * (place == state.boat)
        return f"{spelled(self.puzzle.places[place])}{boat}: {who or 'nobody'}"

    def line(self, plan: Plan) -> str:
        return "->".join(map(self.write, self._referee.states(plan)))

    def labels(self, states: Sequence[State]) -> list[str]:
        """A label for each state, with the boat's side where two would look alike."""
        texts = [self.write(state) for state in states]
        uses = Counter(texts)
        return [
            f"{text} (boat at {self.puzzle.places[state.boat]})" if uses[text] > 1 else text
            for text, state in zip(texts, states, strict=True)
        ]

    def read(self, text: str, side: int) -> State:
        """`side` is where the boat must be on two banks, for the notations that leave it out."""
        puzzle, boats = self.puzzle, []
        crowds = [[0] * len(puzzle.groups) for _ in puzzle.places]
        for part in split(text, r"\|"):
            where, *who = split(part, ":")
            place = puzzle.find_place[unspelled(where.removesuffix("(boat)"))]
            boats += [place] * where.endswith("(boat)")
            for item in split(",".join(who), ","):
                if item not in ("", "nobody"):
                    count, name = uncounted(item)
                    crowds[place][puzzle.find_group[name]] += count
        if len(boats) != 1 or tuple(map(sum, zip(*crowds, strict=True))) != puzzle.everyone:
            raise BadInput(f"{quote(text)} must place everyone once, and the boat once")
        return State(boats[0], tuple(map(tuple, crowds)))


class Counts(Notation):
    """How many of each are still at the first place, then 1 if the boat is there: `(3,3,1)`."""

    pattern = r"\([\d\s,]+\)"

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        if len(puzzle.places) != 2:
            raise self._cannot(f"it has {len(puzzle.places)} places, not two")

    def write(self, state: State) -> str:
        return f"({','.join(map(str, [*state.crowds[0], 1 - state.boat]))})"

    def read(self, text: str, side: int) -> State:
        *behind, boat = [int(number) for number in re.findall(r"\d{1,9}", text)] or [2]
        return self._state(text, behind, 1 - boat)

    def _state(self, text: str, behind: list[int], boat: int) -> State:
        everyone = self.puzzle.everyone
        across = [size - count for size, count in zip(everyone, behind, strict=False)]
        if len(behind) != len(everyone) or min(boat, *across, 0) < 0:
            raise BadInput(f"{quote(text)} is not a state of this puzzle")
        return State(boat, (tuple(behind), tuple(across)))

    def _cannot(self, why: str) -> BadInput:
        name = next(name for name, kind in NOTATIONS.items() if kind is type(self))
        return BadInput(f"the {name} notation can't express this puzzle: {why}; use names")


class Bits(Counts):
    """A digit for each actor, 0 at the first place and 1 across: `1010`."""

    pattern = "[01]+"

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        if many := [group for group in puzzle.groups if group.size > 1]:
            raise self._cannot(f"{quote(many[0].name)} has {many[0].size} copies")

    def write(self, state: State) -> str:
        return "".join(map(str, state.crowds[1]))

    def read(self, text: str, side: int) -> State:
        sizes = self.puzzle.everyone + (0,) * len(text)
        return self._state(text, [n - int(bit) for n, bit in zip(sizes, text, strict=False)], side)


class Numbers(Bits):
    """Those bits as a number, the first actor most significant: `10`."""

    pattern = r"\d+"

    def write(self, state: State) -> str:
        return str(
            Decimal(int("0" + super().write(state), 2))
        )  # `str` alone stops at 4,300 digits.

    def read(self, text: str, side: int) -> State:
        width = len(self.puzzle.groups)
        if len(text) > width + 9 or (number := int(Decimal(text))) >> width:
            raise BadInput(f"{quote(text)} is not a state of this puzzle")
        return super().read(f"{number:0{width}b}", side)


NOTATIONS = {"names": Notation, "bits": Bits, "decimal": Numbers, "counts": Counts}


def notation(puzzle: Puzzle, name: str = "names") -> Notation:
    """The notation of this name, or `BadInput` if it can't express the puzzle."""
    return Names("notation", NOTATIONS.items())[name](puzzle)
