"""compare, bench and sweep."""

import csv
import json
from pathlib import Path

import pytest

from rivercross import bench, compare, load
from rivercross.analysis import bench as benching
from rivercross.engines.cpsat import CpSat
from rivercross.engines.cpsat.model import Walk


def test_a_formulation_that_loses_the_optimum_exits_4(cli, monkeypatch):
    def one_seat(self, t):
        self.model.add(sum(self.aboard[t].counts) <= self.moving[t])

    monkeypatch.setattr(Walk, "load_fits", one_seat)
    code, output, _ = cli("compare wolf-goat-cabbage --engine cpsat")
    assert code == 4
    assert "bfs has a plan of 7, but cpsat says impossible" in output


def test_a_formulation_that_forgets_a_rule_exits_4(cli, monkeypatch):
    monkeypatch.setattr(Walk, "places_are_safe", lambda self, t: None)
    code, _, message = cli("compare wolf-goat-cabbage")
    assert code == 4
    assert "a plan from cpsat fails at crossing" in message


def test_a_formulation_that_keeps_the_optimum_and_loses_plans_is_caught_by_count(cli, monkeypatch):
    build = CpSat._build

    def wolf_first(self, *arguments):
        journey = build(self, *arguments)
        journey.model.add(journey.aboard[2].counts[1] == 1)
        return journey

    monkeypatch.setattr(CpSat, "_build", wolf_first)
    line = "compare wolf-goat-cabbage --engine cpsat"
    monkeypatch.setattr("rivercross.engines.cpsat.aids.teams_go_in_order", lambda *_: None)
    assert cli(line)[0] == 0
    code, output, _ = cli(line + " --count")
    assert code == 4
    assert "bfs counts 2 optimal plans, but cpsat counts 1" in output


def test_a_time_out_neither_contradicts_nor_confirms(cli):
    found = compare(load("missionaries"), time_limit=1e-9)
    assert (found.agree, found.contradictions, found.confirmed_by) == (False, [], [])
    assert cli("compare missionaries --engine bfs")[0] == 3


def test_agreeing_on_impossible_is_success(cli):
    code, output, _ = cli("compare missionaries jealous-couples --set n=4 --engine csp --json")
    document = json.loads(output)
    assert (code, document["agree"]) == (0, True)
    assert [(r["model"], r["engine"], r["status"]) for r in document["results"]] == [
        (model, engine, "impossible")
        for model in ("missionaries", "jealous-couples")
        for engine in ("bfs", "csp")
    ]


def test_bench_writes_rows_and_a_plot(cli):
    code, output, _ = cli("bench wolf-goat-cabbage --horizons 6..8 --csv o.csv --plot o.svg")
    rows = list(csv.DictReader(Path("o.csv").read_text().splitlines()))
    assert (code, len(rows)) == (0, 12)
    assert {(row["horizon"], row["crossings"]) for row in rows} == {
        ("6", ""),
        ("7", "7"),
        ("8", "7"),
    }
    assert all(float(r["fastest"]) <= float(r["seconds"]) <= float(r["slowest"]) for r in rows)
    assert rows[0]["ortools"] and rows[0]["cores"]
    assert "A plan first exists at horizon 7." in output
    assert "first plan: 7" in Path("o.svg").read_text()


def test_a_run_that_timed_out_is_never_a_time():
    (row,) = bench(load("missionaries"), [11], ["csp"], time_limit=1e-9)
    assert (row.timed_out, row.seconds, row.solve_seconds, row.runs) == (True, None, None, 1)


def test_bench_sets_a_tuning_beside_its_absence():
    tuned, plain = bench(load("missionaries"), [11], ["csp"], without=["nogoods"], repeats=1)
    assert (tuned.without, plain.without) == (None, "nogoods")
    assert tuned.checks < plain.checks


def test_an_interrupted_bench_keeps_its_finished_rows(cli, monkeypatch):
    run = benching._run

    def interrupt_at_3(puzzle, which, horizon, time_limit):
        if horizon == 3:
            raise KeyboardInterrupt
        return run(puzzle, which, horizon, time_limit)

    monkeypatch.setattr(benching, "_run", interrupt_at_3)
    with pytest.raises(KeyboardInterrupt):
        cli("bench missionaries --horizons 1..9 --engine csp --csv o.csv")
    assert len(Path("o.csv").read_text().splitlines()) == 1 + 2


def test_sweep_gives_the_table_in_print(cli):
    code, output, _ = cli("sweep missionaries --set n=1..10 --set seats=2..6")
    assert code == 0
    assert [" ".join(line.split()) for line in output.splitlines()[1:6]] == [
        "2 1 5 11 - - - - - - -",
        "3 1 3 5 9 11 - - - - -",
        "4 1 1 3 5 7 9 11 13 15 17",
        "5 1 1 3 3 5 7 7 9 11 13",
        "6 1 1 1 3 3 5 5 7 7 9",
    ]


def test_unknown_cells_look_different_from_impossible_ones(cli):
    code, output, _ = cli("sweep missionaries-with-margin --set m=3..4 --time-limit 1e-9")
    assert (code, output.splitlines()[1].split()) == (3, ["best", "-", "?"])


def test_sweep_as_json_and_csv(cli):
    _, output, _ = cli("sweep missionaries --set n=3..4 --set seats=2 --json --csv o.csv")
    first, second = json.loads(output)["results"]
    assert (first["params"], first["crossings"]) == ({"n": 3, "seats": 2}, 11)
    assert second["status"] == "impossible" and "plan" not in first
    assert Path("o.csv").read_text().splitlines()[1].startswith("3,2,optimal,11,")
