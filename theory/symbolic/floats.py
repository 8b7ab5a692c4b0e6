"""The executor that changes no value."""

import copy
from contextlib import suppress
from fractions import Fraction
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from theory.numbers import Real
from theory.symbolic.arrays import is_array
from theory.symbolic.executor import Executor
from theory.symbolic.runs import current


class Floats(Executor):
    """Runs functions as they are written, in floats, and only watches them, to steer a search."""

    exact = False

    def data(self, value: Any) -> Any:
        if is_array(value) and value.dtype == object:
            with suppress(TypeError, ValueError):
                return value.astype(float)
        if is_array(value):
            return value.copy()
        if type(value) in (list, tuple):
            return type(value)(map(self.data, value))
        if type(value) is dict:
            return {key: self.data(x) for key, x in value.items()}
        if isinstance(value, int | float | Fraction | Real):
            return self.datum(value)
        return copy.deepcopy(value) if self.enters(value) else value

    def datum(self, x: Any) -> Any:
        return float(x) if isinstance(x, Fraction | Real) else x

    def callee(self, function: Any) -> Any:
        current.steps += 1
        if (kind := type(function)) is FunctionType:
            if function not in self._callees and id(function.__code__) not in self.project.codes:
                self._callees[function] = self.project.follow(function)
        elif kind is MethodType or kind is type or kind is partial:
            self.project.follow(function)
        return function

    def _constant(self, value: Any, scope: Any = None, path: tuple[str, ...] = ()) -> Any:
        self.project.follow(value)
        return dict(value) if type(value) is dict and scope else value  # her caches get no floats
