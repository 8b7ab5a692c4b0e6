"""Float tools with error bounds, which the families, the weights and the sequences share."""

from collections.abc import Sequence
from typing import Any

from theory.numbers import Scalar
from theory.piecewise import UNIT_INTERVAL, Piecewise


def utility(instance: Any, domain: Sequence[Scalar] = UNIT_INTERVAL) -> Piecewise:
    """The exact utility of one parameter, by compiled code if the family has any."""
    from theory.sequences import Rounds  # an entry point for users, above the layers

    return Rounds([instance], domain, compiled=True).lines[0]
