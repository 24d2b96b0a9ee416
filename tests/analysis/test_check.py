import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rivercross import BadInput, Crossing, check, from_dict, load, notation, solve
from rivercross.render import documents, words
from tests.known import awkward, bridge
from tests.strategies import puzzles

CLASSIC = load("wolf-goat-cabbage")
GOOD = [
    "farmer, goat",
    "farmer",
    "farmer, wolf",
    "farmer, goat",
    "farmer, cabbage",
    "farmer",
    "farmer, goat",
]
LISTS = [load.split(", ") for load in GOOD]


@pytest.mark.parametrize(
    ("lines", "crossing", "kind", "reason"),
    [
        (["farmer, goat, wolf"], 1, "overloaded", "3 aboard, and it seats 2"),
        (["farmer, goat", "goat"], 2, "no_rower", "no rower is aboard"),
        (["farmer, goat", "farmer, wolf"], 2, "wrong_place", "wolf is not at north"),
        (["farmer, farmer"], 1, "wrong_place", "only 1 farmer can board"),
        (["farmer, goat", "farmre"], 2, "unknown_name", 'did you mean "farmer"?'),
        (["farmer, cabbage", "nonsense"], 1, "rule", "the wolf eats the goat at south"),
        (["farmer, goat -> south"], 1, "no_route", "no route joins south to south"),
        ([*GOOD, "farmer"], 8, "after_goal", "already reached"),
        ([*GOOD, "nonsense"], 8, "after_goal", "already reached"),
        (["0000->1010->0110"], 2, "wrong_place", "wolf moves another way"),
        (["1010->0010"], 0, "wrong_place", "does not begin at the start"),
    ],
)
def test_each_way_to_be_illegal(lines, crossing, kind, reason):
    judged = check(CLASSIC, "\n".join(lines))
    assert (judged.verdict, judged.crossing, judged.fault.kind) == ("illegal", crossing, kind)
    assert reason in judged.reason
    assert judged.best == 7


def test_a_broken_rule_names_its_crowd():
    assert check(CLASSIC, "farmer, cabbage").fault.crowd == ("wolf", "goat")


def test_an_unfinished_plan_gets_a_best_next_crossing():
    judged = check(CLASSIC, "\n".join(GOOD[:3]))
    assert (judged.verdict, judged.next) == (
        "unfinished",
        Crossing("north", "south", ("farmer", "goat")),
    )


def test_an_empty_final_answer_is_not_replaced_by_a_draft():
    assert check(CLASSIC, f"Draft: {LISTS}\nmoves=[]").crossings == 0


def test_counts_in_a_load():
    judged = check(
        load("missionaries"), "1 missionary and 1 cannibal\nmissionary\n2x cannibal\nnobody"
    )
    assert (judged.crossing, judged.fault.kind) == (4, "no_rower")


def test_a_detour_is_valid_with_a_gap():
    judged = check(CLASSIC, "\n".join(["farmer, goat"] * 2 + GOOD))
    assert (judged.verdict, judged.crossings, judged.best, judged.gap) == ("valid", 9, 7, 2)


def test_a_limit_is_passed_at_one_crossing_and_limits_the_way_on():
    puzzle = bridge([1, 2, 5, 10], limit=17)
    judged = check(puzzle, "p0, p3\np0\np0, p2\np0\np0, p1")
    assert (judged.crossing, judged.fault.kind) == (5, "limit")
    assert "out of reach" in check(puzzle, "p0, p3").reason


def test_an_unsafe_start_is_illegal_at_0():
    judged = check(load("missionaries-with-margin", {"m": 2}), "cannibal")
    assert (judged.verdict, judged.crossing, judged.best) == ("illegal", 0, None)


def test_a_legal_plan_is_valid_if_the_optimum_is_not_found_in_time():
    judged = check(CLASSIC, "\n".join(GOOD), time_limit=1e-9)
    assert (judged.verdict, judged.best) == ("valid", None)


@pytest.mark.parametrize(
    "text",
    [
        "\r\n\r\n".join(GOOD),
        "\n".join(f"{n}. {line.title()},  # it's fine" for n, line in enumerate(GOOD, 1)),
        "\n".join(line.replace(",", " and") for line in GOOD),
        "\n".join(line.replace(", ", "，") for line in GOOD),
        "```\n" + "\n".join(f"- {line}" for line in GOOD) + "\n```",
        "0 → 10 → 2 → 11 → 1 → 13 → 5 → 15",
        f"Let's try [[\"wolf\"]]. No! See [[1]].\n```python\nmoves = {LISTS}\n```\nThat's it [2].",
        "moves = [ # [['no']]\n" + "".join(f'  {load}, // "not" [me]\n' for load in LISTS) + "]",
        str(LISTS).replace("['", "[“").replace(" '", " “").replace("'", "”"),
        str(LISTS).replace("'", ""),
        str([tuple(load) for load in LISTS]),
        documents.encode({"moves": LISTS}),
        documents.encode({"plan": LISTS, "states": [["wolf"]]}),
        f"```json\n{documents.encode(documents.result(solve(CLASSIC)))}\n```",
        "Here is my plan:\n" + "\n".join(f"Step {n}: {line}." for n, line in enumerate(GOOD, 1)),
        "\n".join(f"{n} {line} {'->' if n % 2 else '<-'}" for n, line in enumerate(GOOD, 1)),
        "0000 -> 1010 -> 0010 -> 1011 -> 0001 -> 1101 -> 0101 -> 1111.",
        'Format: [["farmer", "wolf"]]\nmoves = []\n### Final: ' + str(LISTS).replace("'", ""),
        f'moves = {LISTS}  # not [["wolf"]]\n# moves = [["goat"]]',
        '# was [["wolf"]]\n' + "\n".join(GOOD),
    ],
)
def test_plans_as_people_and_models_write_them(text):
    assert check(CLASSIC, text).verdict == "optimal"


def test_names_may_be_numbers_and_differ_in_case_alone():
    actors = [{"name": str(time), "time": time} for time in (1, 2, 5, 10)]
    numbered = from_dict({"actors": actors, "boat": {"seats": 2}})
    for text in ("1, 2\n1\n5 10\n2\n1, 2", "[[1, 2], [1], [5, 10], [2], [1, 2]]"):
        assert check(numbered, text).verdict == "optimal"
    agents = load("actors-and-agents", {"n": 2, "seats": 2})
    reply = 'moves = [["A_2", "a_2"], ["A_2"], ["A_1", "A_2"], ["A_1"], ["A_1", "a_1"]]'
    assert check(agents, reply).verdict == "optimal"


@pytest.mark.parametrize(
    ("model", "text", "cause"),
    [
        ("wolf-goat-cabbage", " \n", "empty"),
        (
            "wolf-goat-cabbage",
            f'{LISTS} or rather\n[["farmer", "goat"], ["far',
            "line 2, is cut short",
        ),
        *[
            ("wolf-goat-cabbage", f"Draft: {LISTS}\nFinal: {end}", "is cut short")
            for end in ('[["far', "[\n [", "[", "[[farmer, go", 'moves = [1. ["farmer"]]', '[[\\"a')
        ],
        ("wolf-goat-cabbage", "I believe this puzzle has no solution.", "is not a load"),
        ("wolf-goat-cabbage", "farmer, goat -> wolf -> north", "is not a load"),
        ("wolf-goat-cabbage", '[{"load": ["farmer"], "To": "south"}]', "unknown field `To`"),
        ("wolf-goat-cabbage", '{"plan": null}', "holds no plan"),
        ("wolf-goat-cabbage", '{"plan": [{"to": "north"}]}', "missing required field `load`"),
        ("wolf-goat-cabbage", "0->99", "state 2"),
        ("couples-with-island", "wife_1, wife_2", "more than one place"),
    ],
)
def test_text_that_cannot_be_judged_is_bad_input(model, text, cause):
    with pytest.raises(BadInput, match=cause):
        check(load(model), text)


@pytest.mark.parametrize(
    "puzzle",
    [CLASSIC, awkward(), load("missionaries", {"n": 0})]
    + [load(name) for name in ("missionaries", "couples-with-island", "nongfu-guohe")],
    ids=lambda puzzle: puzzle.title,
)
def test_whatever_we_write_we_read(puzzle):
    result = solve(puzzle)
    texts = [documents.encode(documents.result(result)), words.plan(result.plan)]
    for name in ("names", "bits", "decimal", "counts"):
        with contextlib.suppress(BadInput):
            texts.append(notation(puzzle, name).line(result.plan))
    assert [check(puzzle, text).verdict for text in texts] == ["optimal"] * len(texts)


@settings(max_examples=300)
@given(puzzles(most_people=6), st.randoms(use_true_random=True))
def test_damage_is_blamed_on_the_crossing_that_was_damaged(puzzle, rng):
    plan = solve(puzzle).plan
    if not plan:
        return
    index = rng.randrange(len(plan))
    good = plan[index]
    damaged = rng.choice(
        [
            good._replace(load=(*good.load, "stranger")),
            good._replace(load=()),
            good._replace(load=good.load * 7),
            good._replace(destination=good.origin),
            good._replace(origin=good.destination, destination=good.origin),
        ]
    )
    judged = check(puzzle, [*plan[:index], damaged, *plan[index + 1 :]])
    assert (judged.verdict, judged.crossing) == ("illegal", index + 1)

    cut = check(puzzle, plan[:index])
    assert cut.verdict == "unfinished"
    assert check(puzzle, [*plan[:index], cut.next]).verdict in ("unfinished", "optimal")
    assert check(puzzle, plan).verdict == "optimal"
