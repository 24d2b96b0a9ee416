"""Running an engine, replaying its plan, and saying exactly what was proved."""

import math
from collections.abc import Callable, Collection

from rivercross.budget import TIME_LIMIT, Budget, OutOfMemory
from rivercross.engines import registry
from rivercross.engines.job import Job
from rivercross.engines.result import Result, Status
from rivercross.errors import BadInput, InternalError, OutOfBudget
from rivercross.puzzle.data import Plan, Puzzle
from rivercross.puzzle.referee import Referee

MOST_HORIZON = 1_000_000


def solve(
    puzzle: Puzzle,
    engine: str = "auto",
    *,
    horizon: int | None = None,
    time_limit: float = TIME_LIMIT,
    without: Collection[str] = (),
    watch: Callable[[Job], None] | None = None,
) -> Result:
    """The best plan of at most `horizon` crossings, or why there is none.

    `without` names tunings to switch off. `watch` is handed the job, to show its progress.
    """
    check_horizon(horizon)
    entry = registry.find(engine)  # Before the clock starts, so that imports are not timed.
    job = Job(puzzle, Budget(time_limit), engine, horizon, registry.tunings(without))
    if watch:
        watch(job)
    referee, reason, complete = Referee(puzzle), None, True
    if fault := referee.unsafe(puzzle.start):
        job.bound, reason = math.inf, f"the start is unsafe: {fault.reason}"
    elif referee.is_goal(puzzle.start):
        job.offer(())
    else:
        job.prove(puzzle.cheapest)
        try:
            if formulation := entry(job):
                formulation.run()
            if horizon is not None:
                job.exhaust(horizon)
        except OutOfBudget as error:
            if not job.settled:
                reason, complete = f"{error}; {_advice(engine, error)}", False
    return _result(job, referee, reason, complete)


def check_horizon(horizon: int | None) -> None:
    if horizon is not None and not 0 <= horizon <= MOST_HORIZON:
        raise BadInput(f"the horizon must be from 0 to the limit of {MOST_HORIZON:,}")


def verified(referee: Referee, plan: Plan, engine: str) -> Plan:
    """The plan, once the referee has followed it to the goal."""
    replay = referee.replay(plan)
    if replay.fault or not referee.is_goal(replay.state):
        why = replay.fault.reason if replay.fault else "it stops short of the goal"
        raise InternalError(f"a plan from {engine} fails at crossing {replay.crossings + 1}: {why}")
    return plan


def _result(job: Job, referee: Referee, reason: str | None, complete: bool) -> Result:
    puzzle, plan, seconds = job.puzzle, job.plan, job.budget.elapsed
    job.statistics.solve_seconds = max(0.0, seconds - job.statistics.build_seconds)
    status = _status(job, complete)
    if plan is not None:
        verified(referee, plan, job.engine)
        if job.cost < job.bound or (job.horizon is not None and len(plan) > job.horizon):
            raise InternalError(f"a plan from {job.engine} is outside its own bounds")
    return Result(
        status=status,
        engine="search" if job.engine == "auto" else job.engine,
        crossings=None if plan is None else len(plan),
        time=None if plan is None else puzzle.time_of(plan),
        best=None if plan is None else puzzle.as_amount(int(job.cost)),
        lower_bound=None if status == "impossible" else puzzle.as_amount(int(job.bound)),
        complete=complete,
        seconds=seconds,
        reason=reason or _reason(job, status),
        statistics=job.statistics,
        plan=plan,
    )


def _status(job: Job, complete: bool) -> Status:
    if job.settled:
        return "impossible" if job.plan is None else "optimal"
    if complete and job.horizon is None:
        raise InternalError(f"{job.engine} stopped without an answer")
    if job.plan is not None:
        return "feasible"
    return "none_within_horizon" if complete else "unknown"


def _reason(job: Job, status: Status) -> str | None:
    puzzle = job.puzzle
    if status == "impossible" and puzzle.limit is not None:
        return (
            f"no plan is within the limit of {puzzle.as_amount(puzzle.limit)} on {puzzle.minimize}"
        )
    return {
        "impossible": "no goal state can be reached from the start",
        "none_within_horizon": f"no plan has at most {job.horizon} crossings",
        "feasible": f"best within horizon {job.horizon}, but a longer plan may be quicker",
    }.get(status)


def _advice(engine: str, error: OutOfBudget) -> str:
    others = "--engine auto" if "cpsat" in engine else "--engine cpsat or auto"
    longer = "" if isinstance(error, OutOfMemory) else "a longer --time-limit, or "
    return f"try {longer}{'a smaller puzzle' if engine == 'auto' else others}"
