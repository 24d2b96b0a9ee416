"""One suite for every engine."""

import tomllib

import pytest

from benchmarks import families
from rivercross import InternalError, budget, dump_model, from_dict, load, solve
from rivercross.engines import auto, bfs
from rivercross.engines.registry import ENGINES
from rivercross.engines.search import strategies
from tests.known import ANSWERS, bridge

every_engine = pytest.mark.parametrize("engine", ENGINES)


def instance(family, *arguments):
    return from_dict(tomllib.loads(family(*arguments).toml))


@pytest.mark.parametrize("engine", ["bfs", "cpsat", "search", "auto"])
@pytest.mark.parametrize(("puzzle", "best", "_"), ANSWERS)
def test_known_answers(engine, puzzle, best, _):
    result = solve(puzzle, engine, time_limit=0)
    assert (result.status, result.best) == ("impossible" if best is None else "optimal", best)


@pytest.mark.parametrize("engine", ["cpsat-deepening", "csp", "csp-states"])
@pytest.mark.parametrize(
    ("puzzle", "best", "_"),
    [
        row
        for row in ANSWERS
        if len(row.values[0].groups) <= 8
        and (row.values[1] or 0) < 20
        and len(row.values[0].places) == 2
    ],
)
def test_known_answers_within_reach_of_the_slower_engines(engine, puzzle, best, _):
    result = solve(puzzle, engine, time_limit=0)
    assert (result.status, result.best) == ("impossible" if best is None else "optimal", best)


@every_engine
def test_a_horizon_is_a_most(engine):
    results = [solve(load("missionaries"), engine, horizon=h) for h in (0, 10, 11, 24)]
    assert [r.status for r in results] == ["none_within_horizon"] * 2 + ["optimal"] * 2
    assert [r.crossings for r in results] == [None, None, 11, 11]


@every_engine
def test_a_timed_plan_is_not_optimal_while_a_longer_one_may_be_quicker(engine):
    short = solve(load("wide-bridge"), engine, horizon=3)
    assert (short.status, short.time) == ("feasible", 9)
    assert short.lower_bound <= solve(load("wide-bridge"), engine).time == 8


@every_engine
def test_a_timed_search_under_a_horizon_keys_on_the_crossings_used(engine):
    actors = [{"name": "runner", "count": 2, "time": 1}, {"name": "walker", "count": 7, "time": 9}]
    assert solve(from_dict({"actors": actors, "boat": {"seats": 3}}), engine, horizon=7).time == 39


@every_engine
def test_times_far_apart_are_proved_without_a_horizon_of_thousands(engine):
    result = solve(bridge([0.01, 20, 50, 100]), engine, time_limit=0)
    assert (result.status, str(result.time)) == ("optimal", "160.01")


@every_engine
def test_a_limit_is_part_of_the_puzzle(engine):
    assert solve(bridge([1, 2, 5, 10], limit=16.9), engine).status == "impossible"
    assert solve(bridge([1, 2, 5, 10], limit=17), engine).time == 17


@every_engine
def test_an_unsafe_start_is_impossible_and_says_so(engine):
    result = solve(load("missionaries-with-margin", {"m": 2}), engine)
    assert result.status == "impossible"
    assert result.reason == "the start is unsafe: the margin is too thin at left"


@every_engine
def test_running_out_of_time_proves_nothing(engine):
    result = solve(load("missionaries", {"n": 4_000_000, "seats": 4}), engine, time_limit=0.05)
    assert (result.status, result.complete, result.plan) == ("unknown", False, None)
    assert "try a longer --time-limit" in result.reason


@pytest.mark.parametrize("engine", ["bfs", "csp", "csp-states"])
def test_the_time_limit_holds_where_no_rule_is_ever_checked(engine):
    puzzle = from_dict({"actors": [f"p{i}" for i in range(60)], "boat": {"seats": 4}})
    assert solve(puzzle, engine, time_limit=0.1).status == "unknown"


@every_engine
def test_the_largest_numbers_do_not_overflow(engine):
    actors = [{"name": n, "weight": 10**12, "time": 10**12 - i} for i, n in enumerate("ab")]
    rules = [{"forbid": "1000000000000 * a - 1000000000000 * b", "where": "boat"}]
    document = {"actors": actors, "boat": {"seats": 10**12}, "rules": rules, "limit": 10**12}
    assert solve(from_dict(document), engine).time == 10**12


def test_running_out_of_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY", 1)
    monkeypatch.setattr(budget, "SPARE_MEMORY", -1)
    result = solve(instance(families.conflicts, 60), "bfs", time_limit=0)
    assert result.status == "unknown"
    assert "memory ran out" in result.reason


def test_statistics_describe_the_model_and_the_effort():
    figures = {e: solve(load("missionaries"), e, horizon=12).statistics for e in ENGINES}
    assert [figures[e].horizon for e in ("cpsat", "cpsat-deepening", "csp")] == [12, 11, 11]
    assert (figures["csp-states"].variables, figures["csp-states"].constraints) == (12, 11)
    assert figures["cpsat"].branches > 0 and figures["csp"].checks > 0
    assert 0 < figures["bfs"].states <= 16


def test_a_plan_that_fails_replay_is_never_returned(monkeypatch):
    puzzle = load("wolf-goat-cabbage")
    monkeypatch.setattr(bfs, "run", lambda job: job.offer((puzzle.crossing(0, 1, (1, 1, 1, 1)),)))
    with pytest.raises(InternalError, match="fails at crossing 1: the boat is overloaded"):
        solve(puzzle, "bfs", horizon=1)


@pytest.mark.parametrize(
    ("family", "n"),
    [(families.missionaries, 5000), (families.couples, 1000), (families.bridge, 24)],
)
def test_auto_matches_the_formulas_at_large_sizes(family, n):
    result = solve(instance(family, n), time_limit=0)
    assert (result.status, result.best) == ("optimal", family(n).best)


def test_auto_hands_many_loads_to_cpsat():
    result = solve(instance(families.conflicts, 160), time_limit=0)
    assert (result.status, result.engine) == ("optimal", "cpsat")
    assert result.crossings in (5, 7)


def test_auto_keeps_its_best_plan_and_bound_on_a_time_out(monkeypatch):
    def never_finish(job):
        while True:
            job.budget.check()

    monkeypatch.setattr(strategies.AStar, "run", lambda self: never_finish(self._job))
    monkeypatch.setattr(auto, "_order_free", never_finish)
    monkeypatch.setattr(auto, "_cpsat", never_finish)
    result = solve(bridge(range(1, 9)), time_limit=2)
    assert (result.status, result.complete) == ("feasible", False)
    assert 0 < result.lower_bound < families.rote(list(range(1, 9))) <= result.time


def test_the_dumped_model_is_readable_and_solves_alone():
    from ortools.sat.python import cp_model

    text = dump_model(load("wolf-goat-cabbage"), 9).decode()
    assert '"goat at north, step 3"' in text
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(text)
    assert solver.solve(model) == cp_model.OPTIMAL
    assert solver.objective_value == 7
