"""Timing one whole process, and its peak memory."""

import json
import os
import subprocess
import sys
import threading
import time
from tempfile import TemporaryFile
from typing import NamedTuple


class Run(NamedTuple):
    output: str | None  # None if the time ran out.
    seconds: float
    megabytes: float


def measure(arguments: list[str], time_limit: float) -> Run:
    """Run Python with these arguments, from a small parent: a child inherits its peak memory."""
    command = [sys.executable, "-I", __file__, str(time_limit), *arguments]
    return Run(*json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))


def _run(arguments: list[str], time_limit: float) -> Run:
    with TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=output)
        timer = threading.Timer(time_limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(output.read() if seconds < time_limit else None, seconds, megabytes)


if __name__ == "__main__":
    print(json.dumps(_run(sys.argv[2:], float(sys.argv[1]))))
