"""One self-contained HTML file, made of the files beside this one and the puzzle's playbook."""

import html
import re
from collections import defaultdict
from importlib.resources import files
from typing import NamedTuple

from rivercross.analysis.graph import Graph
from rivercross.analysis.playbook import Playbook, playbook
from rivercross.budget import TIME_LIMIT
from rivercross.puzzle.data import Crowd, Puzzle, Rule
from rivercross.puzzle.referee import Fault, Referee
from rivercross.render import documents, reports, words
from rivercross.render.table import plain

_SCRIPTS = ("common.js", "scene.js", "map.js", "watch.js", "play.js", "main.js")


class Page(NamedTuple):
    html: str
    watch_only: str | None  # Why the puzzle can't be played, if it can't.


def page(puzzle: Puzzle, *, time_limit: float = TIME_LIMIT) -> Page:
    """A page to watch and play the puzzle. Raises `BadInput` past the sizes in docs/commands.md."""
    book, folder = playbook(puzzle, time_limit=time_limit), files(__name__)
    parts = {
        "title": html.escape(plain(puzzle.title)),
        "style": (folder / "style.css").read_text("utf-8"),
        "script": "\n".join((folder / name).read_text("utf-8") for name in _SCRIPTS),
        "data": documents.encode(_data(puzzle, book)).replace("<", "\\u003c"),
    }
    template = (folder / "page.html").read_text("utf-8")
    return Page(re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], template), book.watch_only)


def _data(puzzle: Puzzle, book: Playbook) -> documents.Document:
    referee, result = Referee(puzzle), book.result
    unsafe = referee.unsafe(puzzle.start)
    why = [f"It can't be won: {result.reason}."] if result.plan is None else []
    if book.explanation:
        why += reports.findings(puzzle, book.explanation)
    return {
        "description": puzzle.description,
        "source": puzzle.source,
        "reading": words.reading(puzzle),
        "capacity": words.capacity(puzzle),
        "rules": [_rule(puzzle, rule) for rule in puzzle.rules],
        "places": puzzle.places,
        "routes": puzzle.routes,
        "groups": [
            {
                "name": group.name,
                "icon": group.actor.icon,
                "time": group.actor.time,
                "weight": puzzle.boat.max_weight and str(puzzle.as_weight(group.actor.weight)),
            }
            for group in puzzle.groups
        ],
        "timed": puzzle.timed,
        "hasTimes": puzzle.has_times,
        "decimals": puzzle.time_decimals,
        "limit": puzzle.limit,
        "pastLimit": referee.past_limit().reason,
        "unsafeStart": unsafe
        and _fault(unsafe) | {"place": puzzle.places.index(unsafe.place or "")},
        "plan": None if result.plan is None else list(referee.states(result.plan)),
        "optimal": result.status == "optimal",
        "why": why,
        "watchOnly": book.watch_only,
        "graph": book.graph and _graph(book.graph),
        "loads": {_key(load): fault and _fault(fault) for load, fault in book.loads.items()},
        "crowds": {
            f"{place}/{attended:d}/{_key(crowd)}": _fault(fault)
            for (place, attended, crowd), fault in book.crowds.items()
        },
    }


def _rule(puzzle: Puzzle, rule: Rule) -> documents.Document:
    cases = [case.text for case in rule.cases]
    return {
        "name": rule.name,
        "cases": cases,
        "unless": rule.unless,
        "where": words.scope(puzzle, rule),
    }


def _fault(fault: Fault) -> documents.Document:
    return {"reason": fault.reason, "rule": fault.rule}


def _key(crowd: Crowd) -> str:
    return ",".join(map(str, crowd))


def _graph(graph: Graph) -> documents.Document:
    """States are laid out in rows by distance, each near those that lead to it."""
    parents, rows = defaultdict(list), defaultdict(list)
    for edge in graph.edges:
        if graph.vertices[edge.source].distance < graph.vertices[edge.target].distance:
            parents[edge.target].append(edge.source)
    for index, vertex in enumerate(graph.vertices):
        rows[vertex.distance].append(index)
    across: dict[int, float] = {}
    for row in rows.values():
        row.sort(key=lambda i: sum(across[p] for p in parents[i]) / max(1, len(parents[i])))
        across |= {index: round((rank + 1) / (len(row) + 1), 5) for rank, index in enumerate(row)}
    return {
        "states": [
            {"boat": v.state.boat, "crowds": v.state.crowds, "x": across[index], "row": v.distance}
            | {"toGoal": v.to_goal, "goal": v.goal}
            for index, v in enumerate(graph.vertices)
        ],
        "edges": [[e.source, e.target, graph.puzzle.cost([e.crossing])] for e in graph.edges],
    }
