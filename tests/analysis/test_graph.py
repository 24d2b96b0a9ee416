from collections import Counter

import pytest
from hypothesis import given, settings

from rivercross import Referee, graph, load, notation, state_table
from rivercross.budget import Budget
from tests.strategies import puzzles


@pytest.mark.parametrize(
    ("model", "size"), [("wolf-goat-cabbage", (10, 10)), ("missionaries", (16, 17))]
)
def test_sizes_in_print(model, size):
    found = graph(load(model))
    assert (len(found.vertices), len(found.edges)) == size


def test_the_classics_table():
    puzzle = load("wolf-goat-cabbage")
    rows = state_table(puzzle)
    labels = notation(puzzle, "bits").labels([row.state for row in rows])
    assert labels == [f"{n:04b}" for n in range(16)]
    assert Counter(row.kind for row in rows) == {"reachable": 10, "unsafe": 6}
    assert rows[0b0110].fault.rule == "the wolf eats the goat"


def test_states_that_look_alike_get_the_boats_side():
    puzzle = load("bridge-and-torch")
    labels = notation(puzzle, "bits").labels([vertex.state for vertex in graph(puzzle).vertices])
    assert len(set(labels)) == len(labels) == 30
    assert {"0000", "0001 (boat at left)", "0001 (boat at right)"} <= set(labels)


@settings(max_examples=150)
@given(puzzles(most_people=5))
def test_the_graph_is_what_the_referee_allows(puzzle):
    referee, found = Referee(puzzle), graph(puzzle)
    states = [vertex.state for vertex in found.vertices]
    safe = [] if referee.unsafe(puzzle.start) else states
    legal = {frozenset((a, b)) for a in safe for _, b in referee.crossings(a, Budget())}
    edges = [frozenset((states[edge.source], states[edge.target])) for edge in found.edges]
    assert (set(edges), len(edges)) == (legal, len(legal))
