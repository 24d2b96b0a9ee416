"""Listing and counting plans: the optimal ones, or with `loop_free` all that repeat no state."""

from collections.abc import Generator
from contextlib import closing
from itertools import islice

from rivercross import arguments
from rivercross.engines.engine import Engine, Job
from rivercross.engines.solving import new_job, verified
from rivercross.errors import BadInput
from rivercross.puzzle import limits
from rivercross.puzzle.data import Plan, Puzzle
from rivercross.puzzle.referee import Referee


def job_to_list(puzzle: Puzzle, engine: Engine, loop_free: bool, time_limit: float) -> Job:
    listing = "loop-free" if loop_free else "optimal"
    if listing not in engine.enumerates:
        raise BadInput(f"{engine.name} can't list {listing} plans; leave out --engine")
    return new_job(puzzle, engine, time_limit)


def checked_limit(limit: int | None) -> int | None:
    return None if limit is None else arguments.whole("limit", limit, 0, 10 * limits.NUMBER)


def listed(
    job: Job, loop_free: bool = False, limit: int | None = None
) -> Generator[Plan, None, None]:
    """The plans, each replayed first. Raises `OutOfBudget` if time or memory runs out."""
    referee = Referee(job.puzzle)
    with closing(job.start()) as method:
        found = method.loop_free_plans() if loop_free else method.optimal_plans(limit)
        for plan in islice(found, limit):
            yield verified(referee, plan, job.engine)


def counted(job: Job, loop_free: bool = False) -> int:
    if loop_free:
        return sum(1 for _ in listed(job, loop_free))
    with closing(job.start()) as method:
        return method.count()
