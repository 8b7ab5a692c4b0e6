"""Knapsack instances as float arrays: exact if possible, else with a relative error, `noise`."""

import decimal
import math
from collections.abc import Sequence
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from theory.families.amounts import whole_numbers
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.decimals import NOISE, DecimalBatch, Decimals
from theory.families.knapsack.exact import Knapsack
from theory.families.knapsack.float_scan import HEADER
from theory.fast.compiling import ROUNDING
from theory.numbers import Real

EXACT_INTEGERS = 2**53
_UNROUNDED = decimal.Context(decimal.MAX_PREC, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)


class Columns(NamedTuple):
    """Rounds as flat float arrays. A round's true values are these times its unit."""

    values: NDArray[np.float64]
    sizes: NDArray[np.float64]
    headers: NDArray[Any]
    units: NDArray[np.float64]


def to_columns(instances: Sequence[Knapsack]) -> Columns:
    headers = np.zeros(len(instances), HEADER)
    if isinstance(instances, DecimalBatch):
        return _from_decimals(instances, headers)
    if isinstance(instances, KnapsackBatch):
        arrays = instances.values, instances.sizes, instances.capacity
        if all(map(_holds_floats, arrays)):
            values, sizes = (np.require(a, np.float64, ["C", "W"]).ravel() for a in arrays[:2])
            headers["capacity"] = instances.capacity
            headers["stop"] = np.arange(1, len(instances) + 1) * instances.values.shape[1]
            return Columns(values, sizes, headers, np.ones(len(instances)))
    each_values, each_sizes, headers["capacity"], headers["noise"], units = zip(
        *map(float_round, instances), strict=True
    )
    headers["stop"] = np.cumsum([len(column) for column in each_values])
    return Columns(
        np.concatenate(each_values), np.concatenate(each_sizes), headers, np.array(units)
    )


def _from_decimals(batch: DecimalBatch, headers: NDArray[Any]) -> Columns:
    """A round with two numbers that floats might not keep in order goes to the exact layer."""
    rounds, items = np.arange(len(batch)), len(batch.values)
    owners = np.append(np.repeat(rounds, np.diff(batch.starts)), rounds)
    columns, blurred = [], np.zeros(len(batch), bool)
    for decimals in batch.values, Decimals.joined([batch.sizes, batch.capacities]):
        if (column := decimals.whole()) is None:
            column, headers["noise"] = (decimals.near(), 1.0), NOISE
            order = np.argsort(column[0])
            if len(_too_close(decimals, column[0], order)):
                order = order[np.argsort(owners[order], kind="stable")]
                blurred[owners[_too_close(decimals, column[0], order)]] = True
        columns.append(column)
    (values, unit), (sizes, _) = columns
    headers["capacity"] = np.where(blurred, math.nan, sizes[items:])
    headers["stop"] = batch.starts[1:]
    return Columns(values, sizes[:items], headers, np.full(len(batch), unit))


def _too_close(decimals: Decimals, near: Any, order: Any) -> Any:
    """The numbers that differ from the next in this order by no more than floats may err."""
    ordered = near[order]
    close = np.flatnonzero(np.abs(np.diff(ordered)) <= 4 * NOISE * ordered[1:])
    return order[close[decimals[order[close]].differ(decimals[order[close + 1]])]]


def float_round(instance: Knapsack) -> tuple[Any, Any, float, float, float]:
    """Values, sizes, capacity, noise and unit. A NaN capacity sends a round to the exact layer."""
    values, sizes, capacity = instance.given
    if _holds_floats(values) and _holds_floats(sizes) and _is_float(capacity):
        return np.asarray(values, np.float64), np.asarray(sizes, np.float64), capacity, 0.0, 1.0
    try:
        near_values, value_noise, unit = _as_floats(_listed(values))
        near_sizes, size_noise, _ = _as_floats([*_listed(sizes), capacity])
    except OverflowError:
        return np.empty(0), np.empty(0), math.nan, 0.0, 1.0
    return near_values, near_sizes[:-1], near_sizes[-1], max(value_noise, size_noise), unit


def _is_float(x: Any) -> bool:
    return isinstance(x, float) or (isinstance(x, int) and x <= EXACT_INTEGERS)


def _holds_floats(column: Any) -> bool:
    """Whether every number is exactly a float64."""
    if not isinstance(column, np.ndarray):
        kinds = set(map(type, column))
        return kinds <= {float} or (kinds <= {int, float} and max(column) <= EXACT_INTEGERS)
    if column.dtype.kind == "f":
        return column.itemsize <= 8
    return not column.size or column.item(column.argmax()) <= EXACT_INTEGERS  # max is slower


def _listed(column: Any) -> Any:
    return column.tolist() if isinstance(column, np.ndarray) else column


def _as_floats(numbers: Sequence[Any]) -> tuple[NDArray[np.float64], float, float]:
    """Exact multiples of a unit if they are short enough, or else the nearest floats.

    Raises OverflowError if floats cannot keep the numbers apart from each other and from zero.
    """
    kinds = set(map(type, numbers))
    if Real in kinds:
        raise OverflowError
    near = list(map(float, numbers))
    largest = max(near, default=0.0)
    if kinds <= {int, Decimal}:  # a sum has as many places as its longest term
        added = reduce(_UNROUNDED.add, map(_UNROUNDED.normalize, numbers), Decimal(0))
        places = -int(added.as_tuple().exponent)
        if places <= 22 and largest * 10.0**places < 2**50:
            return np.rint(np.array(near) * 10.0**places), 0.0, 10.0**-places
    else:
        multiples, unit = whole_numbers(numbers)
        if max(multiples) <= EXACT_INTEGERS and unit.denominator < 2**300:
            return np.array(multiples, np.float64), 0.0, float(unit)
    distinct = len({0.0, *near})
    if largest == math.inf or (distinct <= len(near) and distinct != len({0, *numbers})):
        raise OverflowError
    return np.array(near), ROUNDING, 1.0
