"""Reading someone's plan: as JSON, a line of states, a list of lists, or one load a line."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from rivercross.errors import BadInput
from rivercross.puzzle.data import Crossing, Plan, Puzzle, State
from rivercross.puzzle.free_text import last_list_of_lists
from rivercross.puzzle.names import Names
from rivercross.puzzle.notation import ARROW, NOTATIONS, Notation, split, unspelled
from rivercross.puzzle.referee import Fault, moved
from rivercross.puzzle.schema import at


class Written(msgspec.Struct):
    """A crossing as it was written, before its names are looked up."""

    load: Sequence[str]
    origin: str | None = msgspec.field(default=None, name="from")
    destination: str | None = msgspec.field(default=None, name="to")


class _Saved(msgspec.Struct):
    plan: list[Written] | None


class Reading(NamedTuple):
    """The crossings that made sense, and what is wrong with the next one, if there is a next."""

    plan: Plan
    length: int
    fault: Fault | None = None
    starts_elsewhere: bool = False


def read_plan(puzzle: Puzzle, text: str) -> Reading:
    text = text.strip()
    if not text:
        raise BadInput("the plan is empty")
    reader = PlanReader(puzzle)
    if text == "[]" or re.match(r'\[\s*\{|\{(?=(?s:.*)"plan"\s*:(?!\s*\[\s*\[))', text):
        return reader.resolve(_from_json(text))
    lines = [line for line in (split(line, "#|```")[0] for line in text.split("\n")) if line]
    if reading := reader.states(lines):
        return reading
    if (loads := last_list_of_lists(text)) is not None:
        return reader.resolve([Written(load) for load in loads])
    if text.startswith('{"'):
        raise BadInput('the JSON has no "plan"')
    loads_written = [part for line in lines for part in split(line, ";") if part]
    return reader.resolve([reader.line(part) for part in loads_written])


def _from_json(text: str) -> list[Written]:
    try:
        saved = msgspec.json.decode(text, type=_Saved | list[Written])
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"not a plan as `solve --json` writes it: {error}") from None
    plan: list[Written] | None = saved if isinstance(saved, list) else saved.plan
    if plan is None:
        raise BadInput('the JSON holds no plan: "plan" is null')
    return plan


class PlanReader:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._groups = Names("name", puzzle.group_named.items())
        self._places = Names("place", [(name, index) for index, name in enumerate(puzzle.places)])

    def resolve(self, written: Sequence[Written]) -> Reading:
        """Look up the names, and fill in each route from where the boat has got to."""
        puzzle, boat, plan = self._puzzle, self._puzzle.start.boat, list[Crossing]()
        for step in written:
            try:
                groups = sorted(group for name in step.load for group in self._copies(name))
                origin = boat if step.origin is None else self._places[step.origin]
                ends = puzzle.routes[origin] or [origin]
                if step.destination is not None:
                    ends = [self._places[step.destination]]
            except BadInput as error:
                return Reading(tuple(plan), len(written), Fault("unknown_name", str(error)))
            if len(ends) > 1:
                raise BadInput(
                    f"crossing {len(plan) + 1} could go to more than one place; write one load a "
                    f"line, and end it like `-> {puzzle.places[ends[0]]}`"
                )
            boat, load = ends[0], tuple(puzzle.groups[group].name for group in groups)
            plan.append(Crossing(puzzle.places[origin], puzzle.places[boat], load))
        return Reading(tuple(plan), len(written))

    def line(self, text: str) -> Written:
        """Such as `3. farmer, goat -> island`."""
        load, *route = split(text, ARROW)
        if not self._groups.matches(split(load, ",")[0]):
            load = re.sub(r"^(\d+[.):]|[-*•])\s+", "", load)
        names = [name for item in split(load, "[,，、]") if item for name in self._names_in(item)]
        destination = unspelled(route[-1]) if route and route[-1] else None
        return Written(names, destination=destination)

    def states(self, lines: list[str]) -> Reading | None:
        """The plan that these lines make if they are states in some notation."""
        texts = [text for line in lines for text in split(line, ARROW) if text]
        if not texts or self._groups.matches(texts[0]):
            return None
        if (notation := self._notation_of(texts)) is None:
            return None
        start, states = self._puzzle.start, list[State]()
        for number, text in enumerate(texts):
            with at(f"state {number + 1}"):
                states.append(notation.read(text, (start.boat + number) % 2))
        if states[0] != start:
            reason = f"the plan does not begin at the start, {notation.write(start)}"
            return Reading((), len(states) - 1, Fault("wrong_place", reason), starts_elsewhere=True)
        plan: list[Crossing] = []
        for before, after in pairwise(states):
            crossing = self._puzzle.between(before, after)
            if fault := self._unexplained(before, crossing, after):
                return Reading(tuple(plan), len(states) - 1, fault)
            plan.append(crossing)
        return Reading(tuple(plan), len(plan))

    def _notation_of(self, texts: list[str]) -> Notation | None:
        for name, kind in NOTATIONS.items():
            too_short_for_bits = name == "bits" and len(texts[0]) != len(self._puzzle.groups)
            if not too_short_for_bits and all(re.fullmatch(kind.pattern, text) for text in texts):
                return kind(self._puzzle)
        return None

    def _unexplained(self, before: State, crossing: Crossing, after: State) -> Fault | None:
        """A fault if anyone changed place other than by this crossing."""
        if before.boat == after.boat:
            return Fault("no_route", f"the boat stays at {crossing.origin}")
        expected = moved(before, self._puzzle.crowd(crossing.load), after.boat)
        positions = (zip(*state.crowds, strict=True) for state in (expected, after))
        strays = self._puzzle.names([int(a != b) for a, b in zip(*positions, strict=True)])
        if not strays:
            return None
        route = f"the boat goes from {crossing.origin} to {crossing.destination}"
        return Fault("wrong_place", f"{strays[0]} moves another way while {route}", strays)

    def _names_in(self, item: str) -> list[str]:
        """One name, or several that were typed without commas."""
        if not self._groups.matches(unspelled(item)):
            for separator in (r"\s+(?:and|&|\+)\s+|\+", r"\s+"):
                if all(map(self._groups.matches, words := re.split(separator, item[:10_000]))):
                    return words
        return [unspelled(item)]

    def _copies(self, name: str) -> list[int]:
        """The group of a name, repeated for one such as `2 cannibal`."""
        many = re.fullmatch(r"(?s)\s*(\d{1,8})\s*[x×*]?\s+(.+)", name)
        if not many or self._groups.matches(name):
            return [self._groups[name]]
        group, count = self._groups[unspelled(many[2])], int(many[1])
        return [group] * min(count, self._puzzle.groups[group].size + 1)
