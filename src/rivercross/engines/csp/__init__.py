"""The python-constraint engines."""

from rivercross.engines.csp.positions import Positions
from rivercross.engines.csp.states import States

__all__ = ["Positions", "States"]
