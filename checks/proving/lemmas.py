"""`invariant` and `by`: a search checks them on each case, and the prover builds on them."""

from __future__ import annotations

import inspect
import math
import operator
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Any, NoReturn

import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.execution import is_estimating, unrounded
from checks.language.assertions import Unmet
from checks.language.declaration import Claim, Strategies
from checks.language.outcomes import Outcome, all_of, holds
from checks.language.profiles import Profile
from checks.strategies.parts import over_the_reals, sizes, unwrapped
from checks.strategies.sets import Interval
from theory.symbolic.numbers import NUMBERS, is_number, number, read
from theory.symbolic.operators import SCALAR
from theory.symbolic.runs import current

_in_use: list[Claim] = []  # the lemmas that are running, so that a circle of them ends


def invariant(*statements: Outcome | bool) -> None:
    """As the last line of a loop's body: these hold after each pass.

    To the prover they are all that is known of what the loop changes, apart from signs and counts.
    """
    failed = [each for each in all_of(*statements).comparisons if not each.holds]
    if is_estimating():  # in floats an equality says nothing
        failed = [each for each in failed if each.relation != "="]
    if failed:
        _fail(Outcome(tuple(failed)), f"the invariant at line {sys._getframe(1).f_lineno}")


def by(lemma: Claim, /, *args: Any, **named: Any) -> None:
    """Use another claim. The arguments must lie in its range and meet its assumptions."""
    arguments = bound(lemma, args, named)
    if is_estimating():
        return
    use = f"{lemma.id}, used at line {sys._getframe(1).f_lineno}"
    for profile in Profile if callable(lemma.given) else [Profile.CI]:
        try:
            case = Fitting().case(_strategies(lemma, profile), arguments)
            break
        except OutOfRange as error:
            outside = error
    else:
        _fail(holds(False, f"the range of `{outside}`", **arguments), use)
    if lemma in _in_use:
        return
    _in_use.append(lemma)
    try:
        outcome = unrounded(lemma, case)
    except UnsatisfiedAssumption:
        outcome = holds(False, "its assumption", **arguments)
    finally:
        _in_use.pop()
    if not outcome.holds:
        _fail(outcome, use)


@lru_cache(maxsize=256)
def _strategies(lemma: Claim, profile: Profile) -> Strategies:
    return lemma.strategies(profile)


def bound(lemma: Claim, args: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    """The lemma's arguments by name."""
    if not isinstance(lemma, Claim):
        raise TypeError(f"by() takes a claim, not {lemma!r}")
    if lemma.statistical:
        raise TypeError(f"{lemma.id} is statistical, so it cannot be used by()")
    if not args:
        return named
    signature = inspect.signature(lemma.check)
    found = dict(signature.bind(*args, **named).arguments)
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            found |= found.pop(name, {})
    return found


def _fail(outcome: Outcome, source: str) -> NoReturn:
    failed = (each for each in outcome.comparisons if not each.holds)
    named = (replace(each, label=f"{source}: {each.label}".removesuffix(": ")) for each in failed)
    raise Unmet(Outcome(tuple(named), outcome.quantities))


class OutOfRange(Exception):
    """A lemma does not speak of this argument."""


class Fitting:
    """Checks that values lie in strategies' ranges, and copies them into the types that these give.

    The range of `rationals` or `floats` has every real number between the ends.
    """

    def __init__(self) -> None:
        self.name = ""
        self.lengths: dict[Any, Any] = {}

    def case(self, strategies: Strategies, arguments: Mapping[str, Any]) -> dict[str, Any]:
        if arguments.keys() != strategies.keys():
            raise TypeError(f"by() needs exactly the lemma's arguments: {', '.join(strategies)}")
        found = {}
        for self.name, strategy in strategies.items():
            found[self.name] = self.fitted(strategy, arguments[self.name])
        return found

    def require(self, condition: Any) -> None:
        if not condition:
            raise OutOfRange(self.name)

    def unknown(self, strategy: Any, x: Any) -> Any:
        """A search cannot tell this strategy's range, and the prover does not use its lemma."""
        return x

    def passes(self, condition: Callable[[Any], Any], x: Any) -> Any:
        return current.executor.callee(condition)(x)

    def size(self, xs: Any) -> Any:
        self.require(isinstance(xs, list | tuple | range) or np.ndim(xs))
        return len(xs)

    def entries(self, xs: Any, fit: Callable[[Any], Any], *, as_array: bool = False) -> Any:
        found = list(map(fit, xs))
        return np.fromiter(found, object, len(found)) if as_array else found

    def fitted(self, strategy: Any, x: Any) -> Any:
        kind, s = unwrapped(strategy)
        match kind:
            case "Interval":
                return self.number(s, x)
            case "Booleans":
                return self.member((False, True), x)
            case "Just" | "SampledFrom" if not s._transformations:
                return self.member(s.elements, x)
            case "List" | "UniqueList" if getattr(s, "tuple_suffixes", None) is None:
                self.require(sizes(s)[0] <= self.size(x) <= sizes(s)[1])
                found = self.entries(x, lambda each: self.fitted(s.element_strategy, each))
                for key in map(current.executor.callee, getattr(s, "keys", ())):
                    self.require(all(key(a) != key(b) for a, b in combinations(found, 2)))
                return found
            case "Tuple":
                self.require(self.size(x) == len(s.element_strategies))
                return tuple(map(self.fitted, s.element_strategies, x))
            case "FixedDict" if not s.optional:
                self.require(isinstance(x, dict) and x.keys() == s.mapping.keys())
                return {key: self.fitted(each, x[key]) for key, each in s.mapping.items()}
            case "Filtered":
                found = self.fitted(s.filtered_strategy, x)
                for each in s.flat_conditions:
                    self.require(self.passes(each, found))
                return found
            case "OneOf":
                return self.either(s.element_strategies, x)
            case "Vectors":
                size = self.size(x)
                self.require(size >= 1)
                self.require(not s.size or size == self.lengths.setdefault(s.size, size))
                return self.entries(x, lambda each: self.fitted(s.entries, each), as_array=True)
            case "ProbabilityVectors":
                self.require(s.sizes[0] <= self.size(x) <= s.sizes[-1])
                entry = Interval(Fraction, 0, None, s.positive)
                found = self.entries(x, lambda each: self.number(entry, each), as_array=True)
                self.require(found.sum() == 1)
                return found
        return self.unknown(strategy, x)

    def either(self, strategies: list[Any], x: Any) -> Any:
        for each in strategies:
            try:
                return self.fitted(each, x)
            except OutOfRange:
                continue
        raise OutOfRange(self.name)

    def member(self, members: Any, x: Any) -> Any:
        for each in members:
            if not (each is None or isinstance(each, int | float | Fraction | str)):
                return self.unknown(members, x)
            if SCALAR["eq"](each := read(each) if isinstance(each, float) else each, x) is True:
                return each
        raise OutOfRange(self.name)

    def number(self, values: Interval, x: Any) -> Any:
        self.require(is_number(x := number(x)))
        if type(x) not in NUMBERS:
            self.require(values.kind is float and x in (values.low, values.high))
            return x
        values = over_the_reals(values)
        if values.low is not None:
            self.require((operator.gt if values.exclude_min else operator.ge)(x, values.low))
        if values.high is not None:
            self.require((operator.lt if values.exclude_max else operator.le)(x, values.high))
        if values.max_denominator:
            self.require(getattr(x, "denominator", math.inf) <= values.max_denominator)
        if values.kind is not int:
            return x * Fraction(1)
        self.require(x == math.floor(x))
        return math.floor(x)
