"""What Exp3-SET makes of one observation, on exact numbers and, compiled, on floats."""

from typing import Any


def loss_of(utility: Any, scale: Any) -> Any:
    """How far a utility falls short of the scale. Learning from gains would starve what is rare."""
    return scale - utility


def estimate(loss: Any, chance: Any) -> Any:
    """The importance-weighted loss of the cell that was played. That of every other cell is 0."""
    return loss / chance
