"""`plans`, `graph` and `page`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext

import click

from rivercross.analysis.plans import count_plans, plans
from rivercross.cli import options
from rivercross.cli.output import Exit, OutputFile, say, show, show_json
from rivercross.cli.progress import Progress
from rivercross.errors import BadInput, OutOfBudget
from rivercross.puzzle.data import Plan
from rivercross.puzzle.notation import notation as find_notation
from rivercross.render import documents, graphs, words
from rivercross.render.page import page

_SUFFIXES = {"gv": "dot", "csv": "matrix", "txt": "list", "xml": "graphml"}


@click.command("plans")
@options.model
@options.settings
@click.option("--count", is_flag=True, help="Count the plans instead of listing them.")
@click.option("--loop-free", is_flag=True, help="Every plan that repeats no state.")
@click.option("--limit", type=click.IntRange(0, 10**12), metavar="N", help="List at most N.")
@options.engine
@options.notation
@options.time_limit()
@options.as_json
def plans_command(
    model: str,
    settings: tuple[str, ...],
    count: bool,
    loop_free: bool,
    limit: int | None,
    engine: str,
    notation: str | None,
    time_limit: float,
    as_json: bool,
) -> int:
    """Every optimal plan, or every plan that repeats no state."""
    puzzle = options.puzzle(model, settings)
    line = find_notation(puzzle, notation).line if notation else words.plan
    listed: list[Plan] = []
    total, code = None, Exit.OK
    try:
        with Progress("finding plans") if count or as_json else nullcontext():
            if count:
                total = count_plans(puzzle, engine, loop_free=loop_free, time_limit=time_limit)
            else:
                one_more = None if limit is None else limit + 1
                found = plans(
                    puzzle, engine, loop_free=loop_free, limit=one_more, time_limit=time_limit
                )
                total = _each(found, limit, listed.append if as_json else lambda p: show([line(p)]))
    except OutOfBudget as error:
        say(f"{'the count is unknown' if count else 'the list is cut short'}: {error}")
        code = Exit.UNKNOWN
    if as_json:
        document: documents.Document = {
            "count": documents.count(total),
            "complete": total is not None,
        }
        if not count:
            document["plans"] = [documents.plan(plan) for plan in listed]
        if notation and not count:
            document["states"] = [line(plan) for plan in listed]
        show_json(document)
    elif count and total is not None:
        show([words.number(total)])
    elif total == 0:
        say("impossible: there is no plan; `rivercross explain` says why")
    elif total is None and code == Exit.OK:
        sys.stdout.flush()
        say(f"stopped at --limit {limit}; there are more plans")
    return Exit.NO if total == 0 else code


def _each(found: Iterator[Plan], limit: int | None, take: Callable[[Plan], None]) -> int | None:
    """Hand on the plans up to the limit. Gives their number, or None if there were more."""
    taken = 0
    for plan in found:
        if taken == limit:
            return None
        take(plan)
        taken += 1
    return taken


@click.command("graph")
@options.model
@options.settings
@click.option(
    "--format",
    "file_format",
    type=click.Choice([name for name in graphs.FORMATS if "json" not in name]),
    help="[default: from the file's ending, or else list]",
)
@click.option("-o", "--output", default="-", metavar="FILE", help="[default: standard output]")
@options.notation
@options.time_limit()
@options.as_json
def graph_command(
    model: str,
    settings: tuple[str, ...],
    file_format: str | None,
    output: str,
    notation: str | None,
    time_limit: float,
    as_json: bool,
) -> int:
    """The state graph."""
    puzzle, file = options.puzzle(model, settings), OutputFile(output, model)
    if as_json or (file.suffix == "json" and file_format in (None, "states")):
        file_format = "states-json" if file_format == "states" else "json"
    file_format = file_format or _SUFFIXES.get(file.suffix, file.suffix or "list")
    if file_format not in graphs.FORMATS:
        raise BadInput(f"{output}: its ending names no format; choose one with --format")
    if file_format in ("png", "pdf") and output == "-" and sys.stdout.isatty():
        raise BadInput(f"a {file_format} file is not for a terminal; name one with -o")
    with Progress("building the graph"):
        content = graphs.render_graph(
            puzzle, file_format, notation or "names", time_limit=time_limit
        )
    file.write(content)
    return Exit.OK


@click.command("page")
@options.model
@options.settings
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write.")
@options.time_limit()
def page_command(model: str, settings: tuple[str, ...], output: str, time_limit: float) -> int:
    """One HTML file to watch and play the puzzle."""
    puzzle, file = options.puzzle(model, settings), OutputFile(output, model)
    with Progress("building the page"):
        made = page(puzzle, time_limit=time_limit)
    file.write(made.html.encode())
    if made.watch_only:
        say(f"the page is watch-only: {made.watch_only}")
    return Exit.OK
