"""The time and memory that one piece of work may use."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from rivercross.errors import BadInput, OutOfBudget

T = TypeVar("T")

TIME_LIMIT = 60.0
RUN_TIME_LIMIT = 10.0  # For each run of a command that makes many.
MEMORY = 1_400_000_000  # Leaves room under 2 GB for a large table to be resized.
SPARE_MEMORY = 400_000_000  # What work may still add to a process that was large already.


class OutOfMemory(OutOfBudget):
    """The process has grown as far as it may."""


class Budget:
    """A deadline and a memory ceiling, which long loops must `check`. 0 seconds means no limit."""

    def __init__(self, seconds: float = 0) -> None:
        if not seconds >= 0:
            raise BadInput(f"the time limit must be 0 or more seconds, not {seconds}")
        self.seconds = seconds
        self._started = monotonic()
        self._deadline = self._started + (seconds or math.inf)
        self._next_weighing = self._started + 0.1
        self._ceiling = 0

    @property
    def elapsed(self) -> float:
        return monotonic() - self._started

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - monotonic())

    def check(self) -> None:
        now = monotonic()
        if now >= self._deadline:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s ran out")
        if now >= self._next_weighing:
            self._weigh()
            self._next_weighing = now + 0.1

    def watch(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check before each."""
        for item in items:
            self.check()
            yield item

    @contextmanager
    def turn(self, seconds: float) -> Iterator[None]:
        """Cut a block short, quietly, after `seconds`. The whole budget's end still raises."""
        deadline, end_of_turn = self._deadline, monotonic() + seconds
        self._deadline = min(deadline, end_of_turn)
        try:
            yield
        except OutOfBudget as error:
            if isinstance(error, OutOfMemory) or deadline <= end_of_turn:
                raise
        finally:
            self._deadline = deadline

    def _weigh(self) -> None:
        import psutil

        used = psutil.Process().memory_info().rss
        self._ceiling = self._ceiling or max(MEMORY, used + SPARE_MEMORY)
        if used > self._ceiling:
            raise OutOfMemory(f"memory ran out at {used / 1e9:.1f} GB")
