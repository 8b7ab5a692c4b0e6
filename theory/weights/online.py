"""Exponential weights in floats, one round at a time, for as long as floats can be trusted."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from theory.families.knapsack.columns import float_round, to_columns
from theory.families.knapsack.exact import Knapsack
from theory.families.knapsack.float_scan import HEADER, scan_rounds
from theory.families.knapsack.kernel import KnapsackKernel, Records, describe
from theory.families.knapsack.predicates import EVENT, SUMMARY
from theory.fast.accuracy import NARROWEST, trusted
from theory.numbers import Number
from theory.piecewise import Interval, Piecewise
from theory.weights.float_tree import FloatTree


class FloatWeights:
    """Follows `rounds`, a list that its owner extends. Totals are in units of utility."""

    def __init__(self, rounds: Sequence[Knapsack | Piecewise], domain: Interval) -> None:
        self._rounds, self._kernel = rounds, KnapsackKernel(domain)
        self.tree = FloatTree(domain, self._edge)
        self.draw = self.tree.draw
        self.payoff = 0.0  # expected, in all the rounds so far
        self._first = self._level_error = 0.0
        self._header, self._summary = np.empty(1, HEADER), np.empty(1, SUMMARY)
        self._events = np.empty(256, EVENT)
        self._rounds_of_events = self._events["round"]

    @property
    def best_total(self) -> float:
        return self._first + self.tree.top

    @property
    def trusted(self) -> bool:
        tree = self.tree
        whole = not self._level_error and tree.variation < 2.0**53
        error = 0.0 if whole else 2 * self._level_error + tree.rounding
        return tree.narrowest >= NARROWEST and trusted(tree.slope, error, tree.variation)

    def observe_last(self) -> tuple[float, float]:
        """Takes in the newest round, and returns its lowest and highest utility.

        Raises OverflowError, and changes nothing, if floats cannot describe it.
        """
        t = len(self._rounds) - 1
        round = self._rounds[t]
        if isinstance(round, Knapsack):
            summary, events, count = self._scan(round, t)
        elif any(round.slopes):
            raise OverflowError("the float tree holds step functions only")
        else:
            summary, events = describe(round, t)
            count = len(events)
        first, _, low, high, error, _, _, _ = summary
        self._first += first
        self.payoff += first
        if count:
            self.payoff += self.tree.add(events, count)
            self._level_error += error
        return low, high

    def _scan(self, instance: Knapsack, t: int) -> tuple[tuple[float, ...], Records, int]:
        """The usual round costs one compiled call on standing buffers, and needs no audit."""
        values, sizes, capacity, noise, unit = float_round(instance)
        if unit == 1:
            self._header[0] = capacity, noise, len(values)
            count = scan_rounds(
                values, sizes, self._header, self._kernel.ends, False, self._summary, self._events
            )
            summary: Any = self._summary.item(0)
            if not (summary[-1] or summary[-2]) and count <= len(self._events):
                self._rounds_of_events[:count] = t
                return summary, self._events, count
        columns = to_columns([instance])
        summaries, events = self._kernel.run(columns)
        events = self._kernel.audit([instance], columns.units, summaries, events)
        events["round"] = t
        return summaries.item(0), events, len(events)

    def _edge(self, t: int, small: int, large: int) -> Number:
        round = self._rounds[t]
        if isinstance(round, Knapsack):
            return self._kernel.moment(round, small, large)
        return round.edges[large]
