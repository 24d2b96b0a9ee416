"""Random puzzles that use every feature of the format, small enough for every engine."""

from hypothesis import strategies as st

from rivercross import Referee, from_dict

COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


def expression(rng, names, depth=2):
    def number(depth):
        form = rng.choice(["name"] * 4 + ["constant"] + ["sum", "times", "test"] * (depth > 0))
        if form == "name":
            return rng.choice(names)
        if form == "constant":
            return rng.choice(["0", "1", "2", "k"])
        if form == "sum":
            return f"({number(depth - 1)} {rng.choice('+-')} {number(depth - 1)})"
        if form == "times":
            return f"{rng.choice(['2', '-1', 'k'])} * {number(depth - 1)}"
        return f"({condition(depth - 1)})"

    def condition(depth):
        form = rng.choice(
            ["number", "compare", "chain"] + ["and", "and", "or", "not"] * (depth > 0)
        )
        if form == "number":
            return number(depth)
        if form in ("compare", "chain"):
            links = [
                f" {rng.choice(COMPARISONS)} {number(depth)}" for _ in range(1 + (form == "chain"))
            ]
            return number(depth) + "".join(links)
        if form == "not":
            return f"not ({condition(depth - 1)})"
        return f"({condition(depth - 1)}) {form} ({condition(depth - 1)})"

    return condition(depth)


def document(rng, most_people):
    places = ["p", "q", "r"][: rng.choice([2, 2, 3])]
    timed, weighed, linked = (rng.random() < 0.35 for _ in range(3))
    room = most_people - (len(places) > 2)
    counts = [2, 2] if linked and room >= 4 else [rng.choice([1, 2])]
    while sum(counts) < room and len(counts) < 5 and rng.random() < 0.85:
        counts.append(min(room - sum(counts), rng.choice([0, 1, 1, 1, 1, 2, 3])))
    actors = [{"name": "abcde"[i], "count": count} for i, count in enumerate(counts)]
    for actor in actors:
        if timed:
            actor["time"] = rng.choice([1, 1, 2, 2.5, "k + 2"])
        if weighed:
            actor["weight"] = rng.choice([0, 0.1, 0.1, 0.2])
        if rng.random() < 0.15:
            actor["start"] = rng.choice(places)
        if "start" in actor or rng.random() < 0.1:
            actor["goal"] = rng.choice([*places, "anywhere"])
    names = [actor["name"] for actor in actors]
    boat = {"max_weight": rng.choice([0.2, 0.3, 0.45])} if weighed else {}
    if not weighed or rng.random() < 0.5:
        boat["seats"] = rng.choice([1, 2, 2, 2, 2, 3, "k + 1"])
    puzzle = {"places": places, "actors": actors, "boat": boat, "params": {"k": rng.choice([1, 2])}}
    for table, key, chance, values in [
        (boat, "rowers", 0.4, [names[:1], names[:2], names[1:]]),
        (boat, "start", 0.08, places),
        (boat, "goal", 0.2, places),
        (puzzle, "limit", 0.2, [2, 3, 5, 7.5, 12]),
        (puzzle, "minimize", 0.2 * timed, ["crossings", "time"]),
        (puzzle, "routes", 0.5 * (len(places) > 2), [[["p", "q"], ["r", "q"]], [["p", "r"]]]),
    ]:
        if rng.random() < chance:
            table[key] = rng.choice(values)
    copies = [f"{a['name']}[i]" for a in actors[:2] if linked and a["count"] == counts[0]]
    puzzle["rules"] = []
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        words = [*names, "total", *copies, *copies]
        rule = {"forbid": [expression(rng, words) for _ in range(rng.choice([1, 1, 2]))]}
        if rng.random() < 0.4:
            rule["unless"] = expression(rng, words, depth=0)
        if rng.random() < 0.5:
            rule["where"] = rng.sample(["banks", "unattended", "boat", *places], rng.choice([1, 2]))
        puzzle["rules"].append(rule)
    return puzzle


def with_a_safe_start(rng, most_people):
    """Most random rules forbid the start or the goal, which would leave little to test."""
    for _ in range(30):
        puzzle = from_dict(document(rng, most_people))
        referee = Referee(puzzle)
        everyone_across = referee.crowd_fault(puzzle.everyone, len(puzzle.places) - 1, True)
        if (
            not referee.unsafe(puzzle.start)
            and not everyone_across
            and rng.random() < 0.3 + len(puzzle.rules)
        ):
            break
    return puzzle


def puzzles(most_people=4):
    return st.randoms(use_true_random=True).map(lambda rng: with_a_safe_start(rng, most_people))
