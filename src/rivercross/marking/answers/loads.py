"""Reading a run of records as loads: who crosses, and how sure we are of it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rivercross.language import _
from rivercross.marking.answers.mentions import mentions
from rivercross.marking.answers.readings import Reading, Unreadable, sole_rower
from rivercross.marking.answers.routes import Route, follow, route_of
from rivercross.marking.answers.tokens import Text
from rivercross.marking.answers.vocabulary import DIVIDERS, MOTION, OF_A_LOAD, PUNCTUATION, Kind
from rivercross.puzzle.data import Puzzle, Trip
from rivercross.puzzle.names import hint_for, quote

# Initials that may be meant as a word, such as NAME beside Nina, Alice, Mateo and Elena.
_WORDLIKE = re.compile(r"(?i)(?=.*[aeiouy])[a-z]{3,}|no|ok|hi|me|my|we|so|is|do|na")
_LAST_ARGUMENT = [Kind.COMMA, Kind.CLOSE]  # What stands around it.
Run = list[range]


class Said(NamedTuple):
    """What one record says."""

    span: range
    load: Counter[int]
    route: Route
    opening: str  # The verb or pronoun that comes before any name, as in "take the goat".
    unplaced: list[int]  # The positions of the words and numbers that we can't account for.


def read_loads(text: Text, run: Run) -> Reading:
    lines = range(text.line_of[run[0].start], text.line_of[run[-1].stop - 1] + 1)
    try:
        said = [_said(text, *each) for each in zip(run, _steps(text, run), strict=True)]
        said = _without_boarding(text, said)
        ends, doubt = follow(text.puzzle, [each.route for each in said])
        loads = [tuple(sorted(load.items())) for load in _with_the_rower(text, said)]
    except Unreadable as error:
        return Reading(lines=lines, doubt=error)
    trips = tuple(Trip(*route, load) for route, load in zip(ends, loads, strict=True))
    doubt = next(_doubts(text, said, trips), doubt)
    return Reading(trips, _("a load for each crossing"), lines, doubt)


def numbering(text: Text, span: range) -> int | None:
    """The number in "3." or "Step 3", which can't be a count."""
    first = next(iter(text.where(span[:4], Kind.NUMBER, *OF_A_LOAD)), None)
    if first is None or text.kinds[first] is not Kind.NUMBER:
        return None
    is_set_off = text.kinds[first + 1] in PUNCTUATION - {Kind.COMMA}
    return text.tokens[first].value if is_set_off or text.kinds[first - 1] is Kind.STEP else None


def _steps(text: Text, run: Run) -> list[list[int]]:
    """For each record, the positions of the numbers that count the crossings."""
    numbers, last = [text.where(span, Kind.NUMBER) for span in run], 0
    steps = [numbers[n][:1] if numbering(text, s) is not None else [] for n, s in enumerate(run)]
    for span in run if sum(map(bool, steps)) > 1 and not text.puzzle.has_times else ():
        if (number := numbering(text, span)) not in (None, -1, last, last + 1):
            raise _trouble(text, span.start, _("the numbering skips, so a crossing may be missing"))
        last = last if number is None else number
    end_terms = all(n and text.kinds[n[-1] - 1 : n[-1] + 2 : 2] == _LAST_ARGUMENT for n in numbers)
    for which in (0, -1) if all(numbers) and (len(run) > 2 - end_terms or all(steps)) else ():
        values = [text.tokens[each[which]].value for each in numbers]
        are_counts = which and any(text.kinds[each[-1] + 1] is Kind.NAME for each in numbers)
        if values in ([*range(len(run))], [*range(1, len(run) + 1)]) and not are_counts:
            steps = [[*step, each[which]] for step, each in zip(steps, numbers, strict=True)]
    return steps


def _said(text: Text, span: range, steps: list[int]) -> Said:
    route, places = route_of(text, span)
    named = [each for each in mentions(text, span, steps) if each.position not in places]
    vague = [each.position for each in named if each.copies is None]
    if unclear := vague + text.where(span, Kind.VAGUE, Kind.DENIAL):
        raise _trouble(text, unclear[0], _("{word} leaves it unclear who crosses"))
    load = Counter[int]()
    for each in (each for each in named if each.copies):
        load[each.group] += each.copies or 0
    counted = {*steps, *(each.counted_at for each in named)}
    unplaced = text.where(span, Kind.UNKNOWN)
    for position in unplaced:
        is_listed = len(unplaced) == 1 and not text.where(span, *MOTION)
        is_listed &= text.kinds[position - 2 : position] == [Kind.NAME, Kind.COMMA]
        if text.lexicon.is_nearly_a_name(word := text.tokens[position].text) or is_listed:
            names = text.puzzle.group_named if len(text.puzzle.groups) < 200 else ()
            raise _trouble(text, position, hint=hint_for(word, names))
    if not text.puzzle.has_times and not text.where(span, Kind.UNIT):
        numbers, total = {*text.where(span, Kind.NUMBER)} - counted, load.total()
        unplaced += sorted(p for p in numbers if text.tokens[p].value != total)
    before_names = range(span.start, named[0].position if named else span.stop)
    opening = [text.tokens[p].text.lower() for p in text.where(before_names, *MOTION, Kind.PRONOUN)]
    return Said(span, load, route, "".join(opening[:1]), unplaced)


def _without_boarding(text: Text, said: list[Said]) -> list[Said]:
    """A planner may board, sail and land as three actions. Then only sailing is a crossing."""
    crossings, aboard = [], Counter[int]()
    for each in said if any(text.where(each.span, Kind.LAND) for each in said) else ():
        if text.where(each.span, Kind.LAND):
            aboard -= each.load
        elif text.where(each.span, Kind.VERB):
            crossings.append(each._replace(load=aboard | each.load))
        else:
            aboard += each.load
    return crossings or said


def _with_the_rower(text: Text, said: list[Said]) -> Iterator[Counter[int]]:
    """A sole rower is aboard if no load has them beside others, or if a verb speaks to them."""
    rower = sole_rower(text.puzzle)
    spelt_out = {each.opening for each in said if rower in each.load and len(each.load) > 1}
    for span, load, _route, opening, _unplaced in said:
        if rower is not None and (not spelt_out or (opening and opening not in spelt_out)):
            load = load | Counter([rower])
        is_unnamed = opening and not load and not text.where(span, Kind.NOTHING, Kind.NAME)
        if is_unnamed or (text.where(span, Kind.ALONE) and load.total() > 1):
            raise _trouble(text, span.start, _("it is unclear who crosses"))
        yield load


def _doubts(text: Text, said: list[Said], trips: tuple[Trip, ...]) -> Iterator[Unreadable]:
    puzzle, first, end = text.puzzle, said[0], said[-1].span.stop - 1
    for alike in (said[::2], said[1::2]):  # A program's terms repeat, on every second crossing.
        words = [{text.tokens[p].text for p in each.unplaced} for each in alike if each.load]
        uniform = set.intersection(*words) if words and len(said) > 2 else set()
        for each in alike:
            for position in each.unplaced:
                is_uniform = text.tokens[position].text in uniform or not each.load
                if not is_uniform or not _is_in_a_term(text, each.span, position):
                    yield _trouble(text, position)
    for each in said:
        names = text.where(each.span, Kind.NAME)
        among_names = text.kinds_in(range(names[0], names[-1])) if names else set()
        is_an_aside = text.kinds[each.span.stop - 1] is Kind.THEN  # As "the goat goes first" is.
        is_divided = among_names & DIVIDERS - {Kind.NEWLINE}
        if is_an_aside or is_divided or text.where(each.span, Kind.AT, Kind.LAND):
            yield _trouble(text, each.span.start, _("it could say who crosses, or who is where"))
        for position in names:
            if text.tokens[position].initial and _WORDLIKE.fullmatch(text.tokens[position].text):
                yield _trouble(text, position, _("{word} could be initials, or a word"))
    opening = first.load + said[1].load if len(said) == 2 else first.load
    is_everyone = len(said) > 1 and not first.route.ends
    is_everyone &= opening == Counter(dict(enumerate(puzzle.everyone)))
    if is_everyone and (len(said) == 2 or opening.total() > puzzle.capacity):
        yield _trouble(text, first.span.start, _("it could say who crosses, or who is where"))
    is_open = text.kinds[end] in (Kind.COMMA, Kind.AND, Kind.TO) or text.tokens[end].text == "the"
    if is_open and (len(said) == 1 or text.tokens[end] != text.tokens[first.span.stop - 1]):
        yield _trouble(text, end, _("it breaks off after {word}"))
    if not any(each.load or each.opening for each in said):
        yield _trouble(text, end, _("it is unclear who crosses"))
    # Where we know every word and what it does, a load that can't be is the writer's mistake.
    skipped = [text.kinds[a.span.stop : b.span.start] for a, b in pairwise(said)]
    has_gaps = any({*kinds} - PUNCTUATION or kinds.count(Kind.STOP) > 1 for kinds in skipped)
    has_gaps |= text.kinds[first.span.start :][:3] == [Kind.SIGN, Kind.SIGN, Kind.NAME]  # YAML.
    is_loose = has_gaps or any(each.unplaced or each.route.is_loose for each in said)
    if is_loose and not is_coherent(puzzle, trips):
        yield _trouble(text, first.span.start, _("as loads, it moves someone who is not there"))


def _is_in_a_term(text: Text, span: range, position: int) -> bool:
    """The word is in brackets, or is the label of a bracket or of a value."""
    before = text.kinds[max(span.start, position - 200) : position]
    following = text.where(range(position, span.stop)[:20], Kind.OPEN, Kind.LINK, Kind.NAME)
    is_a_label = bool(following) and text.kinds[following[0]] is not Kind.NAME
    return is_a_label or before.count(Kind.OPEN) > before.count(Kind.CLOSE)


def is_coherent(puzzle: Puzzle, trips: tuple[Trip, ...]) -> bool:
    """Each crossing starts where the boat is, with a load that is there. Rules play no part."""
    boat, crowds = puzzle.start.boat, [list(crowd) for crowd in puzzle.start.crowds]
    for origin, destination, load in trips:
        if origin != boat or any(count > crowds[origin][group] for group, count in load):
            return False
        for group, count in load:
            crowds[origin][group] -= count
            crowds[destination][group] += count
        boat = destination
    return True


def _trouble(text: Text, position: int, cause: str = "", hint: str = "") -> Unreadable:
    cause = cause or _("{word} is no name in this puzzle, and no word that we can place")
    word = text.tokens[position].text
    return Unreadable(cause.format(word=quote(word)) + hint, text.line_of[position], word)
