"""The CP-SAT model as a file, for study or for other tools."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from rivercross.budget import Budget
from rivercross.engines import registry
from rivercross.engines.cpsat import CpSat, Deepening
from rivercross.engines.job import Job
from rivercross.errors import BadInput
from rivercross.puzzle.data import Puzzle


def dump_model(
    puzzle: Puzzle,
    horizon: int,
    engine: str = "cpsat",
    *,
    without: Collection[str] = (),
    binary: bool = False,
) -> bytes:
    """The `CpModelProto` for one horizon, in protobuf's text format unless `binary`."""
    if engine not in ("cpsat", "cpsat-deepening") or horizon < 1:
        raise BadInput("a model needs a CP-SAT engine, and a horizon of 1 or more")
    job = Job(puzzle, Budget(), engine, horizon, registry.tunings(without))
    model = (CpSat if engine == "cpsat" else Deepening)(job).journey(horizon).model
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.pb" if binary else "model.txt")
        model.export_to_file(str(path))
        return path.read_bytes()
