"""Runs a user's function, and decides what each call in it means."""

from __future__ import annotations

import inspect
import math
import numbers
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import lru_cache, partial
from threading import RLock
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, TypeVar

import numpy as np

from theory.numbers import Effort, Real, sharing
from theory.symbolic.arrays import ON_ARRAYS, Elementwise, array, is_array, matmul, operate
from theory.symbolic.callables import (
    GENERATORS,
    NUMERICAL,
    TRANSPARENT,
    code_of,
    library_of,
    makes_a_generator,
    module_of,
    name_of,
)
from theory.symbolic.constants import Definition, definition, numbers_in, spellings
from theory.symbolic.copying import mapped
from theory.symbolic.evaluating import evaluated
from theory.symbolic.libraries import LIBRARIES
from theory.symbolic.numbers import NUMBERS, Rounded, Symbolic, is_short, number, read
from theory.symbolic.numpy_ import METHODS, NUMPY
from theory.symbolic.project import Project
from theory.symbolic.reductions import sum_
from theory.symbolic.runs import Assertion, Execution, Halt, Watch, current, place, users_frame
from theory.symbolic.sourceless import Namesake
from theory.symbolic.standard import NUMBER_METHODS, STANDARD, Normal, format_text

Function = Callable[..., Any]
T = TypeVar("T")

_LOCK = RLock()  # the run in progress, and the code that is lent, are global
_CACHED = type(lru_cache(abs))
_DEEPEST_DEFINITION = 20
_CONSTANT_STEPS = 5_000_000  # the most that the definition of one constant may take

_POPULATIONS = ("choice", "choices", "sample", "shuffle", "permutation", "permuted")


class _NotRepeatable(Halt):
    """The definition of a constant makes a call that must not run again. It says how to read it."""


def steps() -> int:
    """How much work users' code has done in this process. It does not depend on the clock."""
    return current.steps + Effort.steps


class Executor:
    """Runs functions without rounding, and remembers what it has learnt of their project.

    A subclass chooses other numbers: it passes `Symbolic` arguments, adds to `stand_ins`, and
    overrides `datum`, `read`, `rounded`, `foreign`, `draw` or `asserted`.
    """

    exact = True

    def __init__(self) -> None:
        self.project = Project(self.exact, self._constant)
        self.stand_ins: dict[Any, Function] = STANDARD | NUMPY | {eval: evaluated}
        self.limit = math.inf  # of `current.steps`; a loop that passes it raises `Halt`
        self._long_constants = False  # a constant is data with floats in it
        self._libraries = dict(LIBRARIES)  # those that have not been loaded yet
        self._callees: dict[Any, Any] = {}
        self._spellings: dict[int, dict[float, Definition]] = {}  # by the id of a module's globals
        self._defining = 0

    def call(self, function: Function, /, *args: Any, **named: Any) -> Any:
        """The function's result on copies of the arguments."""

        def body(run: Execution) -> Any:
            given, options = self.data((args, named))
            return self.callee(function)(*given, **options)

        return self.perform(function, body)

    def perform(
        self, function: Any, body: Callable[[Execution], T], watch: Watch | None = None
    ) -> T:
        """Do `body` in a run. If an array of integers is given too long a one, do it once more."""
        try:
            with self.running(function, watch) as run:
                return body(run)
        except OverflowError:
            if not self.exact:
                raise
            with self.running(function, watch) as run, suppress(IndexError):
                run.wide = []
                found = body(run)
                if all(type(x) is int for each in run.wide for x in each.flat):
                    return found
            raise

    @contextmanager
    def running(self, function: Any, watch: Watch | None = None) -> Iterator[Execution]:
        """A run, in which `data` and `callee` may be used. The function's package is the user's."""
        with _LOCK:
            outer, outer_run = current.executor, current.run
            with outer.project.as_written(), sharing():
                current.executor, current.run = self, Execution(watch)
                self.project.lend()
                try:
                    if code := code_of(function):
                        self.project.make_home(code.co_filename)
                    yield current.run
                    current.run.long_floats |= self._long_constants
                except (Exception, Halt):
                    raise
                except BaseException:  # an interruption may have left a function half followed
                    self.project.forget()
                    self._callees.clear()
                    raise
                finally:
                    self.project.take_back()
                    current.executor, current.run = outer, outer_run

    def data(self, value: Any) -> Any:
        """A copy of an argument, with our numbers in it."""
        if is_array(value) or (type(value) is dict and any(map(is_array, value.values()))):
            current.run.numpy = True
        return mapped(value, self.datum, self.enters)

    def datum(self, x: Any) -> Any:
        """A number in an argument, or from a random generator."""
        current.steps += 1
        if not isinstance(x, float | np.floating):
            return number(x)
        current.steps += 4
        current.run.long_floats |= not is_short(x)
        return self.read(x)

    def read(self, x: Any) -> Any:
        """What a float means, in the data and as a literal alike."""
        return read(x)

    def rounded(self, x: float, origin: str) -> Any:
        """A finite float from code that cannot be followed."""
        return Rounded.of(x, origin)

    def computed_before(self, x: float) -> Any:
        """A long float in a closure, a default or an object. Her source may spell it out."""
        for key, scope in list(self.project.scopes.items()):
            if key not in self._spellings:
                with self.project.as_written():
                    self._spellings[key] = spellings(scope)
            if (spelling := self._spellings[key].get(x)) and self._defining < _DEEPEST_DEFINITION:
                with suppress(Exception, Halt), self._defining_a_constant(_CONSTANT_STEPS):
                    return spelling.run(scope, True, partial(self.project.follow_name, scope))
        return self.rounded(x, f"the float {x!r}, computed before the run,")

    def at_once(self, ufunc: Any, operands: tuple[Any, ...], whole: bool) -> Any:
        """A ufunc on whole arrays, or None to go entry by entry. `whole`: it gives no fraction."""

    def asserted(self, value: Any, sides: tuple[Any, str, Any] | None = None) -> Any:
        """The test of an `assert`, on its way to it."""
        current.run.assertions.append(Assertion(value, sides))
        return value

    def on_arrays(self, name: str, a: Any, b: Any) -> Any:
        """One of Python's operators, of which an operand is an array or a `Deferred` one."""
        return matmul(a, b) if name == "matmul" else ON_ARRAYS[name](a, b)

    def iterated(self, items: Any) -> Any:
        """What a `for` statement goes through, on its way to it."""
        return items

    def callee(self, function: Any) -> Any:
        """What to call in place of a function."""
        current.steps += 1
        if (kind := type(function)) is FunctionType and id(function.__code__) in self.project.codes:
            return function
        if kind is _CACHED:
            return self._cached(function)
        if kind is MethodType and self._is_the_users(function.__func__):
            return MethodType(self.callee(function.__func__), function.__self__)
        if kind is partial:
            args, named = mapped((function.args, function.keywords), number)
            return partial(self.callee(function.func), *args, **named)
        if kind is BuiltinFunctionType and not isinstance(function.__self__, ModuleType | None):
            return self._bound(function, function.__self__)
        if kind is MethodType or not isinstance(
            function, FunctionType | BuiltinFunctionType | type
        ):
            return self._meaning(function)
        if (found := self._callees.get(function)) is None:
            found = self._callees[function] = self._meaning(function)
        return found

    def method(self, owner: Any, name: str) -> Any:
        """What to call in place of `owner.name`."""
        if (kind := type(owner)) is list or kind is dict or kind is set:
            return getattr(owner, name)
        if kind in NUMBERS and not hasattr(owner, name):  # in a plain run, a float or NumPy's
            if name in NUMBER_METHODS:
                return partial(NUMBER_METHODS[name], owner)
            owner = array(owner)
        if isinstance(owner, ModuleType):
            return self.callee(self.member(owner, name))
        return self.callee(getattr(owner, name))

    def member(self, module: ModuleType, name: str) -> Any:
        """The value of `module.name`."""
        if self._is_the_users(module):
            self.project.follow_name(vars(module), name)
        value = getattr(module, name)
        return number(value) if isinstance(value, float) else value

    def foreign(self, function: Function, /, *args: Any, **named: Any) -> Any:
        """Call a library that cannot be followed. The floats that it gives are marked."""
        library = library_of(function)
        origin = f"{name_of(function)} ({place()})"
        if self._defining:
            reads = library not in NUMERICAL or "load" in origin or "fromtxt" in origin
            raise _NotRepeatable(self.datum if reads else partial(self._marked, origin))
        current.steps += 20
        marked = partial(self._marked, origin)
        if library not in NUMERICAL:
            found = function(*args, **named)
            has_floats = any(isinstance(x, float) for x in numbers_in(found, _no))
            return mapped(found, marked) if has_floats else found
        lost: list[tuple[Any, Any]] = []
        args, named = self._in_floats((args, named), lost)
        found = function(*args, **named)
        for ours, theirs in lost:  # it may have stored into an array
            if is_array(ours) and not np.array_equal(ours.astype(float), theirs, equal_nan=True):
                ours[...] = mapped(theirs, marked)
        parts = found if isinstance(found, tuple) else (found,)
        if library == "hypothesis":
            return found
        if not all(isinstance(x, np.ndarray | np.generic | numbers.Number | None) for x in parts):
            current.run.opaque = current.run.opaque or origin
            current.run.rests_on(origin)
        elif (kinds := {np.asarray(x).dtype.kind for x in parts}) - {"f", "O"} and (
            lost or "f" in kinds
        ):
            current.run.rests_on(origin)  # floats chose an index, a count or a bool
        return mapped(found, marked)

    def draw(self, method: Function, /, *args: Any, **named: Any) -> Any:
        """Call a method of a random generator. What it draws is data."""
        if self._defining:
            raise _NotRepeatable(self.datum)
        kept = args[:1] if method.__name__ in _POPULATIONS else ()
        rest, named = self._in_floats((args[len(kept) :], named), [])
        drawn = method(*kept, *rest, **named)
        current.run.numpy |= is_array(drawn)
        drawn = mapped(drawn, self.datum)
        if method.__name__ == "dirichlet":  # its entries are meant to add up to 1
            return operate("truediv", drawn, sum_(drawn, -1, keepdims=True))
        return drawn

    def _marked(self, origin: str, x: Any) -> Any:
        if isinstance(x, float | np.floating) and math.isfinite(x):
            return self.rounded(float(x), origin)
        return number(x)

    def _in_floats(self, value: Any, lost: list[tuple[Any, Any]]) -> Any:
        """An argument as a plain run would have it. `lost` gets what is rounded, and the result."""
        if isinstance(value, Fraction | Real | Symbolic):
            lost.append((value, float(value)))  # type: ignore[arg-type]
            return lost[-1][1]
        if is_array(value) and value.dtype == object:
            lost.append((value, value.astype(float)))
            return lost[-1][1]
        if type(value) in (list, tuple):
            return type(value)(self._in_floats(x, lost) for x in value)
        if type(value) is dict:
            return {key: self._in_floats(x, lost) for key, x in value.items()}
        if type(value) is FunctionType and self.project.follow(value):
            return lambda *args: self._in_floats(value(*mapped(args, self.datum)), lost)
        return value

    def _is_the_users(self, value: Any) -> bool:
        if type(value) is _CACHED:
            value = value.__wrapped__
        if not isinstance(value, ModuleType):
            return self.project.follow(value)
        if (known := self._callees.get(value)) is None:
            known = self._callees[value] = self.project.follow(value)
        return bool(known)

    def enters(self, value: Any) -> bool:
        """Whether an object is data of hers, or of a library that holds numbers as they are."""
        if self.project.follow(value):
            return not isinstance(value, FunctionType | MethodType | partial | ModuleType | type)
        module = type(value).__module__
        return module in ("types", "argparse") or module.startswith("networkx.")

    def _cached(self, function: Any) -> Any:
        """A cache that holds the floats of other runs gives way to an empty one."""
        if not self._is_the_users(function):
            return function
        if function not in (caches := current.run.caches):
            caches[function] = lru_cache(**function.cache_parameters())(function.__wrapped__)
        return caches[function]

    def _bound(self, method: Any, owner: Any) -> Any:
        name = method.__name__
        if is_array(owner):
            return partial(METHODS[name], owner) if name in METHODS else method
        if isinstance(owner, np.ufunc) and isinstance(
            ours := self.stand_ins.get(owner), Elementwise
        ):
            return getattr(ours, name, None) or partial(self.foreign, method)
        if isinstance(owner, str) and name == "format":
            return partial(format_text, owner)
        return self._meaning(method)

    def _meaning(self, function: Any) -> Any:
        owner = getattr(function, "__self__", None)
        if not callable(function) or isinstance(function, Namesake | Elementwise):
            return function
        if isinstance(owner, GENERATORS):
            return partial(self.draw, function)
        if isinstance(owner, np.generic):
            return self.method(number(owner), function.__name__)
        self._load_libraries()
        with suppress(TypeError):  # it may not be hashable
            if found := self.stand_ins.get(function):
                return found
        if isinstance(function, np.vectorize):
            return NUMPY[np.vectorize](function.pyfunc)
        if self.project.follow(compiled := getattr(function, "py_func", function)):  # Numba's
            return compiled
        if type(function) is FunctionType and self._wraps_hers(function):
            return function
        library = library_of(function)
        if library == "builtins" and function in (open, input, exec):
            return partial(self._with_effects, function)
        if library in TRANSPARENT or isinstance(owner, Normal) or makes_a_generator(function):
            return function
        if library in ("theory", "checks"):
            ours = module_of(function).startswith(("checks.", "theory.symbolic."))
            return function if ours or isinstance(function, type) else partial(self._own, function)
        return partial(self.foreign, function)

    def _with_effects(self, builtin: Function, /, *args: Any, **named: Any) -> Any:
        if self._defining:
            raise _NotRepeatable(self.datum)
        if builtin is exec:
            current.run.rests_on(f"exec ({place()})")
            args = args if args[1:] or named else (*args, users_frame().f_globals)
        return builtin(*args, **named)

    def _wraps_hers(self, function: FunctionType) -> bool:
        """A library's decorator is around a function of hers."""
        return self.project.follow(inspect.unwrap(function))

    def _own(self, function: Function, /, *args: Any, **named: Any) -> Any:
        """Our own functions take exact numbers. A few, on long sequences, give floats."""
        current.steps += 50
        found = function(*args, **named)
        if isinstance(found, float) or (is_array(found) and found.dtype.kind == "f"):
            return mapped(found, partial(self._marked, f"{name_of(function)} ({place()})"))
        return found

    def _load_libraries(self) -> None:
        for name in [name for name in self._libraries if name in sys.modules]:
            for path, stand_in in self._libraries.pop(name).items():
                self.stand_ins.setdefault(operator.attrgetter(path)(sys.modules[name]), stand_in)

    def _constant(self, value: Any, scope: Any = None, path: tuple[str, ...] = ()) -> Any:
        """What to lend for a value that her code names: a global, a default or a closure's."""
        with self._defining_a_constant(math.inf):
            found = numbers_in(value, self.enters)
            floats = any(isinstance(x, float | np.floating) for x in found)
            leaf: Function = number
            try:
                exactly = self._defined_again(value, scope, path) if found and scope else ()
                if exactly and (floats or numbers_in(exactly[0], self.enters) != found):
                    return exactly[0]
            except _NotRepeatable as stop:
                leaf = stop.args[0]
                self._long_constants |= floats
            except (Exception, Halt):
                pass
            return mapped(value, leaf, self.enters) if floats or type(value) is dict else value

    def _defined_again(self, value: Any, scope: Any, path: tuple[str, ...]) -> tuple[Any, ...]:
        """The constant without rounding, in a tuple that is empty if no source gives it."""
        if not (defined := definition(scope, path)):
            return ()
        with self._defining_a_constant(_CONSTANT_STEPS):
            exactly = defined.run(scope, True, partial(self.project.follow_name, scope))
        with self.project.as_written():
            again = numbers_in(defined.run(scope, False, str.strip), _is_her_data)
        return (exactly,) if repr(again) == repr(numbers_in(value, _is_her_data)) else ()

    @contextmanager
    def _defining_a_constant(self, steps: float) -> Iterator[None]:
        """It is no part of the run that happens to need it first."""
        run, limit = current.run, self.limit
        current.run, self.limit = Execution(), current.steps + steps
        self._defining += 1
        try:
            yield
        finally:
            current.run, self.limit = run, limit
            self._defining -= 1


def _no(value: Any) -> bool:
    return False


def _is_her_data(value: Any) -> bool:
    """Unlike `Executor.enters`, it lends nothing."""
    is_code = isinstance(value, FunctionType | MethodType | ModuleType | type)
    return not is_code and current.executor.project.owns_module(type(value).__module__)


class _Idle(Executor):
    """Serves the functions that outlive their run, and lends nothing."""

    def callee(self, function: Any) -> Any:
        return function

    def member(self, module: ModuleType, name: str) -> Any:
        return getattr(module, name)

    def rounded(self, x: float, origin: str) -> Any:
        return Fraction(x)


current.executor = _Idle()
current.executor.exact = False
