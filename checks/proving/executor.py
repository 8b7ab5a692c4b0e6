"""Runs a claim on unknown values, and gives up wherever ordinary ones might behave otherwise."""

from __future__ import annotations

import builtins
import contextlib
import math
import operator
import sys
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

import hypothesis
import numpy as np
from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.execution import ClaimExecutor
from checks.language import outcomes
from checks.language.assertions import outcome_of
from checks.language.declaration import Claim
from checks.language.outcomes import Outcome
from checks.language.profiles import Profile
from checks.proving import lemmas, vectors
from checks.proving.loops import Skipped, loop
from checks.proving.numbers import Unknown, here, kind_of
from checks.proving.paths import Path, Stop, is_faithful
from checks.proving.rewriting import prepared
from checks.proving.statements import RELATIONS, comparing, condition_of, stating
from checks.proving.vectors import Stream, Vector, each, is_long, vector
from theory.proving.terms import ZERO
from theory.symbolic import Halt
from theory.symbolic.arrays import Elementwise, operate
from theory.symbolic.callables import name_of
from theory.symbolic.elementary import MATH
from theory.symbolic.numbers import NUMBERS
from theory.symbolic.operators import SCALAR, add, mul
from theory.symbolic.runs import current, place

Function = Callable[..., Any]

_SILENT = (print, hypothesis.note, hypothesis.event, hypothesis.target)
_REFUSED = (open, input, exec, __import__, globals, locals, contextlib.suppress)
# They tell numbers, or lists, apart by more than their values.
_INSPECTING = (type, id, vars, dir, hasattr, getattr, operator.is_, operator.is_not)
# What they do to an array of integers, they do not do to an array of objects.
_BY_DTYPE = (
    "zeros_like ones_like empty_like full_like copyto put put_along_axis fill_diagonal insert pad"
)


class ProvingExecutor(ClaimExecutor):
    path: Path
    root: CodeType  # of the function from which the claim is called

    def __init__(self, profile: Profile, on_hint: Callable[[], None]) -> None:
        super().__init__()
        self.profile, self.on_hint = profile, on_hint
        self.uses: dict[Claim, None] = {}
        self.project.prepare = prepared
        self._built: list[Any] = []  # a comprehension's value, between `source` and `finish`
        self.own: dict[str, Function] = {
            "loop": loop,
            "source": self._source,
            "finish": lambda found: self._built.pop() if self._built else found,
            "for all": _for_all,
            "ignore": lambda _: None,
            "exposed": _exposed,
            "matched": _exposed,
            "stored into": _stored_into,
            "given an attribute": _given_an_attribute,
            "handled": _handled,
            "shown": _shown,
        }
        plain = self.stand_ins
        self.stand_ins = plain | {
            **dict.fromkeys(_SILENT, lambda *args, **options: None),
            **{each: partial(_refuse, each) for each in _REFUSED},
            **{each: partial(_inspecting, plain.get(each, each)) for each in _INSPECTING},
            **{
                f: partial(_by_dtype, plain[f]) for f in operator.attrgetter(*_BY_DTYPE.split())(np)
            },
            **{each: partial(_comparing, each, comparing(each)) for each in RELATIONS},
            builtins.float: partial(_as_real, plain[float]),
            Fraction: partial(_as_real, plain[Fraction]),
            builtins.isinstance: partial(_isinstance, plain[isinstance]),
            builtins.eval: partial(_eval, plain[eval]),
            builtins.setattr: _setattr,
            builtins.range: _range,
            hypothesis.assume: _assume,
            hypothesis.reject: partial(_assume, False),
            lemmas.by: self._by,
            lemmas.invariant: self._invariant,
            outcomes.all_of: self.all_of,
            np.ones: partial(_filled, plain[np.ones], 1),
            np.zeros: partial(_filled, plain[np.zeros], 0),
            np.full: partial(_full, plain[np.full]),
        }

    def callee(self, function: Any) -> Any:
        if type(function) is str and function in self.own:
            return self.own[function]
        if hasattr(function, "registry") and hasattr(function, "dispatch"):
            self.path.cannot("a dispatch on the type")
        found = super().callee(function)
        stores = getattr(function, "__qualname__", None) in ("ndarray.fill", "ndarray.put")
        if stores or isinstance(function, np.ufunc) or id(function) in _SPECIAL:
            return partial(_call, function, found)
        return found

    def foreign(self, function: Function, /, *args: Any, **named: Any) -> Any:
        if self._defining:
            return super().foreign(function, *args, **named)
        self.path.cannot(name_of(function))

    def draw(self, method: Function, /, *args: Any, **named: Any) -> Any:
        if self._defining:
            return super().draw(method, *args, **named)
        self.path.cannot("a random draw")

    def _own(self, function: Function, /, *args: Any, **named: Any) -> Any:
        """On known numbers, our own functions would work without the budget's knowing."""
        if self.path.has_unknowns or sys.getprofile():
            return super()._own(function, *args, **named)
        sys.setprofile(_count_call)
        try:
            return super()._own(function, *args, **named)
        finally:
            sys.setprofile(None)

    def _source(self, items: Any, build: Function, lazy: bool) -> Any:
        if not is_long(items):
            return items
        make = partial(vectors.comprehension, build, items)
        self._built.append(Stream(make, items) if lazy else make())
        return ()

    def all_of(self, *parts: Any, **quantities: Any) -> Outcome:
        whole = (stating(vector(x, True).every()) if is_long(x) else x for x in parts)
        return outcomes.all_of(*whole)

    def _invariant(self, *statements: Any) -> None:
        self.on_hint()
        self.path.show(condition_of(self.all_of(*statements)), place(), "the invariant")

    def _by(self, lemma: Claim, /, *args: Any, **named: Any) -> None:
        path, where = self.path, place()
        arguments = lemmas.bound(lemma, args, named)
        if path.trusted:
            return
        self.on_hint()
        self.uses[lemma] = None
        try:
            case = _Fitting().case(lemma.strategies(self.profile), arguments)
        except lemmas.OutOfRange as error:
            path.refute(where, f"`{error}` is outside the range of {lemma.id}")
        self.project.make_home(lemma.function.__code__.co_filename)
        run = current.run
        assertions, run.assertions = run.assertions, []
        try:
            with path.setting(trusted=True, may_assume=False):
                outcome = path.guarded(lambda: outcome_of(self.callee(lemma.check), case, run))
                path.show(conclusion := condition_of(outcome), where, lemma.id)
        except Stop as stop:
            stop.reason = f"it rests on {lemma.id}, which cannot be used at {where} ({stop.reason})"
            raise
        path.cite(conclusion, where, lemma.id)
        run.assertions = assertions


class _Fitting(lemmas.Fitting):
    def unknown(self, strategy: Any, x: Any) -> Any:
        here().cannot(f"the range of the lemma's `{self.name}`")

    def passes(self, condition: Function, x: Any) -> Any:
        """Also as it is written, where 0.1 is not 1/10, since the lemma's proof ran it so."""
        if not super().passes(condition, x):
            return False
        with here().setting(drawing=True), current.executor.project.as_written():
            return bool(condition(x))

    def size(self, xs: Any) -> Any:
        return xs.size if type(xs) is Vector else super().size(xs)

    def entries(self, xs: Any, fit: Function, *, as_array: bool = False) -> Any:
        if type(xs) is not Vector:
            return super().entries(xs, fit, as_array=as_array)
        if type(xs.item) is vectors.Template or as_array:
            return each(fit, xs, is_array=as_array)
        path = here()
        fit(xs.at(ZERO))  # it fixes the lengths that have a name
        if path.choose(2):  # one path shows that any entry fits, and the other relies on it
            entry, named = xs.at(path.index(xs.axis, "j")), len(self.lengths)
            if not _alike(fit(entry), entry) or len(self.lengths) > named:
                path.cannot(f"a conversion of the lemma's `{self.name}`")
            path.close()
        return xs.tolist()


def _alike(a: Any, b: Any) -> bool:
    """A fitted value and the original have the same types throughout."""
    if type(a) is Vector and type(b) is Vector:
        plain = type(a.item) is vectors.Template and type(b.item) is vectors.Template
        return a.is_array == b.is_array and (not plain or _alike(a.item.entry, b.item.entry))  # type: ignore[union-attr]
    if type(a) in NUMBERS and type(b) in NUMBERS:
        return (kind_of(a) is int) == (kind_of(b) is int)
    if type(a) is type(b) and isinstance(a, list | tuple | np.ndarray):
        return all(map(_alike, a, b))
    return type(a) is type(b) and not isinstance(a, dict)


def _count_call(frame: object, event: str, argument: object) -> None:
    if event == "call":
        current.steps += 3
        if current.steps > current.executor.limit:
            here().end(Halt())


# Guards


def _refuse(function: Function, *args: Any, **options: Any) -> NoReturn:
    here().cannot(function.__name__)


def _exposed(x: Any) -> Any:
    if type(x) is Unknown or is_long(x):
        here().cannot("a test of the type or the identity of a number or a list")
    return x


def _inspecting(function: Function, *args: Any, **options: Any) -> Any:
    return function(*map(_exposed, args), **options)


def _isinstance(plain: Function, x: Any, kinds: Any) -> bool:
    samples: list[Any] = [x]
    if type(x) is Unknown:
        real = [Fraction(1, 2), MATH["exp"](1)]
        whole = [1, True] if x.kind is None else [1]
        samples = real if x.kind in (float, Fraction) else whole
        samples = real + whole if x.kind is None or current.run.numpy else samples
    elif type(x) is Vector:
        samples = [np.zeros(1) if x.is_array else [0]]
        samples += [] if type(x.item) is vectors.Template else [range(1), [0]]
    answers = {plain(_exposed(each), kinds) for each in samples}
    return bool(answers.pop()) if len(answers) == 1 else _exposed(x)


def _stored_into(x: Any) -> Any:
    """An array of unknown integers is one of objects, which would not truncate what it is given."""
    if type(x) is np.ndarray and _may_be_whole(x) and any(type(a) is Unknown for a in x.flat):
        here().cannot("a change to an array of integers")
    return x


def _given_an_attribute(x: Any) -> Any:
    """No snapshot would show it, on a library's module, class or function."""
    is_code = isinstance(x, ModuleType | type | FunctionType | Enum)
    if isinstance(x, Enum) or (is_code and not current.executor.project.follow(x)):
        here().cannot("a change to a library")
    return _exposed(x)


def _setattr(x: Any, name: str, value: Any) -> None:
    setattr(_given_an_attribute(x), name, value)


def _eval(plain: Function, *args: Any) -> Any:
    """Its text may name any variable, and a cut loop must know which."""
    if here().is_cut or here().is_generic or here().guess:
        here().cannot("eval, in a loop of any length,")
    return plain(*args)


def _may_be_whole(x: Any) -> bool:
    return all(kind_of(each) in (int, None) for each in np.asarray(x, object).flat)


def _by_dtype(function: Function, *args: Any, **options: Any) -> Any:
    if args and "dtype" not in options:
        _stored_into(np.array(args[0], object) if type(args[0]) in (list, tuple) else args[0])
    return function(*args, **options)


def _handled() -> None:
    if (error := sys.exception()) and not is_faithful(error):
        here().cannot(f"a handler of {type(error).__name__}")


def _shown(function: Any, x: Any) -> Any:
    """A number in a label or a message, which decides nothing."""
    ours = any(function is each for each in (*_SILENT, *RELATIONS))
    return 0 if ours and type(x) is Unknown else x


def _as_real(plain: Function, *args: Any) -> Any:
    found = plain(*args)
    return mul(found, Fraction(1)) if type(found) is Unknown else found


def _assume(condition: Any) -> bool:
    if not condition:
        raise UnsatisfiedAssumption
    return True


# Lists of any length


def _call(function: Any, found: Function, /, *args: Any, **options: Any) -> Any:
    _stored_into(options.get("out"))
    _stored_into(getattr(function, "__self__", None))
    if function is np.reciprocal:
        _by_dtype(id, *args)
    if not any(map(is_long, args)):
        result = found(*args, **options)
        chooses = function in (np.minimum, np.maximum, np.clip, np.where) and not options
        if chooses and type(result) is np.ndarray and not all(map(_may_be_whole, args)):
            return operate("mul", result, Fraction(1))  # NumPy's result is of floats
        return result
    if function in (np.where, np.clip) or (isinstance(found, Elementwise) and not options):
        return each(partial(found, **options), *args, is_array=True)
    return _ON_VECTORS.get(function, found)(*args, **options)


def _for_all(items: Any, build: Function) -> Any:
    if not is_long(items):
        return items
    vectors.comprehension(build, items)
    return Skipped()


def _comparing(
    function: Function, plain: Function, a: Any, b: Any, /, *args: Any, **named: Any
) -> Any:
    if not (is_long(a) or is_long(b)):
        return plain(a, b, *args, **named)
    sides = [x for x in (a, b) if type(x) is Vector]
    if function is outcomes.equal and len(sides) < 2 and not any(x.is_array for x in sides):
        here().cannot("an equality of a list and a number")
    if any(
        x.generic() is None or not (x.is_array or type(x.item) is vectors.Template) for x in sides
    ):
        here().cannot("a comparison of a range")
    return stating(each(plain, a, b).every())


def _range(*args: Any) -> Any:
    if 1 <= len(args) <= 2 and all(kind_of(x) is int for x in args):
        start, stop = (0, *args)[-2:]
        if (length := vectors.as_length(SCALAR["sub"](stop, start))) is not None:
            return vectors.counting(length, start)
        if any(type(x) is Unknown for x in args) and stop <= start:
            return range(0)
    return range(*args)


def _filled(plain: Function, value: int, shape: Any, *args: Any, **options: Any) -> Any:
    found = None if args or options else vectors.filled(shape, Fraction(value), True)
    return plain(shape, *args, **options) if found is None else found


def _full(plain: Function, shape: Any, fill_value: Any, *args: Any, **options: Any) -> Any:
    found = None if args or options else vectors.filled(shape, fill_value, True)
    return plain(shape, fill_value, *args, **options) if found is None else found


def _quantified(name: str, items: Any) -> bool:
    with here().setting(may_assume=False):  # Python would not reach every entry
        found = vector(items, name == "all")
    return bool(getattr(found, name)())


def _extreme(name: str, items: Any, *, default: Any = None) -> Any:
    return getattr(vector(items), name)()


def _sum(items: Any, start: Any = 0) -> Any:
    return add(start, vector(items, 0).sum())


def _of_list(name: str) -> Function:
    """A function of NumPy's, which takes no iterator."""
    return lambda x, *others: getattr(vectors.as_array(x), name)(*others)


def _norm(x: Any, ord: Any = 2) -> Any:
    sizes = abs(vectors.as_array(x))
    if ord == 2:
        return MATH["sqrt"](sizes.dot(sizes))
    return {1: sizes.sum, math.inf: sizes.max}[ord]()


def _length(x: Any) -> Any:
    return x.size if type(x) is Vector else _exposed(x)


_ON_VECTORS: dict[Any, Function] = {
    len: _length,
    list: lambda x: vectors.each(lambda entry: entry, vector(x)),
    zip: vectors.zipped,
    enumerate: vectors.enumerated,
    map: vectors.mapped_over,
    sum: _sum,
    math.fsum: _sum,
    **{f: partial(_extreme, f.__name__) for f in (min, max)},
    **{f: partial(_quantified, f.__name__) for f in (all, any)},
    **{
        getattr(np, name): _of_list(name)
        for name in ("sum", "mean", "min", "max", "all", "any", "dot", "copy")
    },
    np.array: vectors.as_array,
    np.asarray: partial(vectors.as_array, copy=False),
    np.ones_like: lambda x: each(lambda entry: entry * 0 + 1, x, is_array=True),
    np.zeros_like: lambda x: each(lambda entry: entry * 0, x, is_array=True),
    np.linalg.norm: _norm,
}
_SPECIAL = set(map(id, [*_ON_VECTORS, np.where, np.clip]))
