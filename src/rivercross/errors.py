"""The three ways a call can fail."""


class BadInput(ValueError):
    """A puzzle, plan or option that can't be used. The message names the cause."""


class OutOfBudget(Exception):
    """Time or memory ran out. `solve` turns this into a status instead."""


class InternalError(RuntimeError):
    """A fault of ours, such as a plan that fails replay."""
