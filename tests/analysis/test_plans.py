from math import factorial

import pytest

from rivercross import BadInput, OutOfBudget, Referee, count_plans, from_dict, load, notation, plans
from rivercross.engines.registry import FORMULATIONS
from tests.known import ANSWERS


@pytest.mark.parametrize(("puzzle", "_", "count"), ANSWERS)
def test_known_counts(puzzle, _, count):
    assert count_plans(puzzle) == count_plans(puzzle, "bfs") == count


@pytest.mark.parametrize("engine", [*FORMULATIONS, "search"])
@pytest.mark.parametrize(
    "model", ["wolf-goat-cabbage", "missionaries", "food-chain", "wide-bridge"]
)
def test_every_engine_lists_the_oracles_plans(engine, model):
    assert list(plans(load(model), engine)) == list(plans(load(model), "bfs"))


@pytest.mark.parametrize("n", [2, 5, 60])
def test_counts_follow_the_formula_for_distinct_people(n):
    puzzle = from_dict({"actors": [f"p{i}" for i in range(n)], "boat": {"seats": 2}})
    assert count_plans(puzzle) == factorial(n) * factorial(n - 1) ** 2 // 2 ** (n - 1)


def test_a_misspelled_engine_is_refused_rather_than_replaced_by_search():
    with pytest.raises(BadInput, match='did you mean "cpsat"'):
        count_plans(load("missionaries"), "CPSAT")


def test_plans_ascend_as_bits_would_write_them():
    puzzle = load("jealous-couples")
    lines = [notation(puzzle, "bits").line(plan) for plan in plans(puzzle)]
    assert lines == sorted(set(lines))
    assert len(lines) == 486


def test_loop_free_plans_include_detours_and_repeat_no_state():
    puzzle = load("heavy-family")
    found = list(plans(puzzle, loop_free=True))
    assert found == list(plans(puzzle, "bfs", loop_free=True))
    assert set(plans(puzzle)) <= set(found)
    three = from_dict({"actors": ["a", "b", "c"], "boat": {"seats": 2}})
    walks = [list(Referee(three).states(plan)) for plan in plans(three, loop_free=True)]
    assert all(len(set(states)) == len(states) for states in walks)
    assert len(walks) > count_plans(three) == 6


def test_a_count_that_runs_out_of_time_is_not_a_number():
    with pytest.raises(OutOfBudget):
        count_plans(load("actors-and-agents"), loop_free=True, time_limit=0.1)
