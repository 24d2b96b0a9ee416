"""The scheduler: engines take turns on one job, and the turns grow."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from rivercross.budget import OutOfMemory
from rivercross.engines.engine import Engine, Job, Method
from rivercross.language import _

T = TypeVar("T")

GROWTH = 1.5  # Each of an engine's turns is this many times as long as its last,
AFTER_HEADWAY = 3  # or this many, if it has just improved the plan or its own bound.
MOST_OF_THE_REST = 0.8  # No turn takes more of the time that is left,
LAST_TURN = 0.2  # unless it is this short, in seconds.


class Turns:
    """When memory runs out, the first of `hungriest_first` that has started is dropped."""

    def __init__(self, job: Job, hungriest_first: list[Engine]) -> None:
        self._job, self._hungriest_first = job, hungriest_first
        self._methods: dict[Engine, Method] = {}
        self._dropped: set[Engine] = set()

    def rounds(
        self, first_turns: dict[Engine, float], ask: Callable[[Method], T], growth: float = GROWTH
    ) -> Iterator[list[T]]:
        """What each turn gives. An engine is asked until it answers."""
        job, seconds = self._job, dict(first_turns)
        claimed = dict.fromkeys(seconds, job.bound)
        queue = [engine for engine in seconds if not engine.refusal(job.puzzle)]
        while queue := [engine for engine in queue if engine not in self._dropped]:
            engine = next(filter(self._is_waiting, queue), queue[0])
            queue.remove(engine)
            cost, job.claimed = job.cost, 0
            if not (answers := self.give(engine, seconds[engine], ask)):
                has_headway = job.cost < cost or job.claimed > claimed[engine]
                claimed[engine] = max(claimed[engine], job.claimed)
                seconds[engine] *= AFTER_HEADWAY if has_headway else growth
                queue.append(engine)
            yield answers
        raise OutOfMemory(_("memory ran out for every engine that suits this puzzle"))

    def give(self, engine: Engine, seconds: float, ask: Callable[[Method], T]) -> list[T]:
        """One turn, which ends early if another engine finishes.

        It gives a list that holds the answer or is empty, since an answer may itself be None.
        """
        budget, answers = self._job.budget, []

        def another_has_finished() -> bool:
            return any(self._is_waiting(other) for other in self._methods if other is not engine)

        method, longest = self.method(engine), max(LAST_TURN, budget.left * MOST_OF_THE_REST)
        try:
            with budget.turn(min(seconds, longest), until=another_has_finished):
                answers.append(ask(method))
        except OutOfMemory:
            hungriest = next(e for e in [*self._hungriest_first, engine] if e in self._methods)
            self._dropped.add(hungriest)
            self._methods.pop(hungriest).close()
        return answers

    def method(self, engine: Engine) -> Method:
        self._job.engine = engine
        if engine not in self._methods:
            self._methods[engine] = self._job.start()
        return self._methods[engine]

    def close(self, sparing: Engine | None = None) -> None:
        """An engine that is closed starts afresh if it gets another turn."""
        self._dropped.clear()
        for engine in [each for each in self._methods if each is not sparing]:
            self._methods.pop(engine).close()

    def _is_waiting(self, engine: Engine) -> bool:
        return engine in self._methods and self._methods[engine].is_waiting
