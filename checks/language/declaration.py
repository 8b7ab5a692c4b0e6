"""How a claim is declared. Pytest, the commands and the report all read this one declaration."""

from __future__ import annotations

import copy
import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Never, TypeAlias, get_args

from checks.language.profiles import Profile
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from checks.language.outcomes import Outcome

Expectation: TypeAlias = Literal["proved", "supported", "refuted"]
Finding: TypeAlias = Literal["erratum", "limit", "sharper", "artefact", "extension"]
Case: TypeAlias = Mapping[str, Any]
Strategies: TypeAlias = "Mapping[str, SearchStrategy[Any]]"
Check: TypeAlias = "Callable[..., Outcome | bool]"

FEWEST_CASES = 10

# An id names its witness file, so it must be a plain file name on every system.
LONGEST_ID = 120
_ID = re.compile(rf"\w[\w.-]{{0,{LONGEST_ID - 1}}}")
_SETTINGS = "_hypothesis_internal_use_settings"  # where `hypothesis.settings` leaves itself

DECLARED = "__claims__"  # in a module's globals: all that `@claim` made at its top or in a class


@dataclass(eq=False, repr=False)
class Claim:
    """A statement, and all that is needed to decide it. `claim` describes the fields.

    It passes for the function that it was made from, so that decorators can stand above `@claim`.
    """

    id: str
    check: Check
    given: Strategies | Callable[[Profile], Strategies]
    expect: Expectation
    cases: int | tuple[int, int, int]
    statistical: bool
    floats: bool
    recheck: Check | None
    latex: str | None
    place: str | None
    finding: Finding | None
    repair: str | None
    degenerate: Callable[..., bool] | None
    # Pytest's marks and Hypothesis's `example` add to these, by name.
    pytestmark: list[Any] = field(default_factory=list)
    hypothesis_explicit_examples: list[Any] = field(default_factory=list)
    owner: type | None = None  # the class in whose body it stands

    __test__ = False  # or unittest would call it like a test method

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not _ID.fullmatch(self.id):
            raise InvalidInput(f"an id has up to 120 letters, digits, '.' and '-', not {self.id!r}")
        if self.expect not in get_args(Expectation):
            raise InvalidInput(f"expect is one of {get_args(Expectation)}, not {self.expect!r}")
        if self.finding not in (None, *get_args(Finding)):
            raise InvalidInput(f"finding is one of {get_args(Finding)}, not {self.finding!r}")
        if not callable(self.given):
            self._fitted(self.given, whole=False)  # a class or `parametrize` may supply the rest
        counts = self.cases if isinstance(self.cases, tuple) else (self.cases,) * 3
        if len(counts) != 3 or not all(isinstance(n, int) and n > 0 for n in counts):
            raise InvalidInput(f"cases is one or three positive integers, not {self.cases!r}")
        functools.update_wrapper(self, self.check, updated=())
        if vars(self).get("__name__", "<lambda>") == "<lambda>":  # which pytest would not mark
            self.__name__ = self.id

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    def __call__(self, *args: Any, **kwargs: Any) -> Outcome | bool:
        """Evaluate the claim on one case, like the function that it was made from."""
        return self.check(*args, **kwargs)

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner = self.owner or owner

    def __get__(self, instance: object, owner: type | None = None) -> Claim:
        """In a class, it binds like a method."""
        receiver = owner if self.receiver == "cls" else instance
        return self if receiver is None or not self.receiver else self.bound_to(receiver)

    @property
    def receiver(self) -> str | None:
        """The first parameter, if it is `self` or `cls` and is yet to be bound."""
        first = next(iter(inspect.signature(self.check).parameters), None)
        drawn = not callable(self.given) and first in self.given
        return first if first in ("self", "cls") and not drawn else None

    def bound_to(self, receiver: object) -> Claim:
        return self.checked_by(functools.partial(self.check, receiver))

    def checked_by(self, check: Check, id: str | None = None) -> Claim:
        """A copy, whose function is this one's in a wrapper or with some arguments bound."""
        other = copy.copy(self)
        other.check, other.id = check, id or self.id
        vars(other)["__wrapped__"] = check
        return other

    def adopt_decorators(self, decorated: object) -> None:
        """Take the marks, examples and settings that decorators have left on a function."""
        marks = getattr(decorated, "pytestmark", [])
        self.pytestmark = list(marks) if isinstance(marks, list) else [marks]
        examples = getattr(decorated, "hypothesis_explicit_examples", [])
        self.hypothesis_explicit_examples = list(examples)
        if settings := getattr(decorated, _SETTINGS, None):
            setattr(self, _SETTINGS, settings)

    def __setattr__(self, name: str, value: Any) -> None:
        """Of Hypothesis's settings, a `max_examples` other than the default sets `cases`."""
        if name == _SETTINGS and value.max_examples != type(value).default.max_examples:
            self.cases = value.max_examples
        super().__setattr__(name, value)

    @property
    def examples(self) -> tuple[Case, ...]:
        """The cases that `hypothesis.example` names, from the top down, but for `.xfail()` ones."""
        if not self.hypothesis_explicit_examples:
            return ()
        given = list(self.strategies(Profile.QUICK))
        names = [name for name in inspect.signature(self.check).parameters if name in given]
        names += [name for name in given if name not in names]
        cases = []
        for each in reversed(self.hypothesis_explicit_examples):
            case = dict(zip(names, each.args, strict=False)) | each.kwargs
            if len(each.args) > len(names) or case.keys() != set(names):
                raise InvalidInput(f"{self.id}: an example needs one value for each of {names}")
            if not each.raises:
                cases.append({name: case[name] for name in given})
        return tuple(cases)

    @property
    def function(self) -> Any:
        """The function as it was written, inside its wrappers and bindings."""
        inner: Any = inspect.unwrap(self.check)
        while isinstance(inner, functools.partial):
            inner = inspect.unwrap(inner.func)
        return inner if hasattr(inner, "__code__") else type(inner).__call__

    @property
    def statement(self) -> str:
        partial = isinstance(self.check, functools.partial)
        return inspect.getdoc(self.function if partial else self.check) or ""

    @property
    def summary(self) -> str:
        """The first paragraph of the statement, on one line."""
        return " ".join(self.statement.partition("\n\n")[0].split())

    @property
    def namespace(self) -> dict[str, Any]:
        """The globals of the module that declares the claim."""
        names: dict[str, Any] = getattr(self.function, "__globals__", {})
        return names

    @property
    def file(self) -> Path:
        return Path(self.namespace.get("__file__", "<unknown>")).absolute()

    @property
    def built_in(self) -> bool:
        ours = str(self.namespace.get("__name__")).startswith("checks.")
        return ours and self.file.is_relative_to(Path(__file__).parents[1])

    @property
    def location(self) -> str:
        """The file and the line, for a message."""
        code = getattr(self.function, "__code__", None)
        return f"{self.file}:{code.co_firstlineno}" if code else str(self.file)

    def budget(self, profile: Profile) -> int:
        """How many cases to try."""
        if isinstance(self.cases, tuple):
            return max(FEWEST_CASES, profile.pick(*self.cases))
        quick = max(self.cases // 4, min(self.cases, 20))
        return max(FEWEST_CASES, profile.pick(quick, self.cases, 10 * self.cases))

    def strategies(self, profile: Profile) -> Strategies:
        """One strategy for each argument."""
        return self._fitted(self.given(profile) if callable(self.given) else self.given, whole=True)

    def _fitted(self, given: Strategies, *, whole: bool) -> Strategies:
        from hypothesis.strategies import SearchStrategy

        if not isinstance(given, Mapping):
            raise InvalidInput(f"{self.id}: given must map argument names to strategies")
        for name, strategy in given.items():
            if not isinstance(strategy, SearchStrategy):
                raise InvalidInput(f"{self.id}: given[{name!r}] is not a Hypothesis strategy")
        try:
            signature = inspect.signature(self.check)
            bind = signature.bind if whole else signature.bind_partial
            bind(**given, **({"trial": 0} if self.statistical else {}))
        except TypeError as error:
            raise InvalidInput(f"{self.id}: given does not fit the function: {error}") from None
        return given


def claims_among(value: object) -> list[Claim]:
    """The claims that a top-level name declares: it is one, or holds them or lists of them."""
    return [each for part in _parts(value) for each in _parts(part) if type(each) is Claim]


def _parts(value: Any) -> Iterable[object]:
    if type(value) is dict:
        return list(value.values())
    return value if type(value) in (list, tuple) else [value]


def claim(
    id: str,
    given: Strategies | Callable[[Profile], Strategies],
    *,
    expect: Expectation | None = None,
    cases: int | tuple[int, int, int] = 400,
    statistical: bool = False,
    floats: bool = False,
    recheck: Check | None = None,
    latex: str | None = None,
    place: str | None = None,
    finding: Finding | None = None,
    repair: str | None = None,
    degenerate: Callable[..., bool] | None = None,
    **unknown: Never,
) -> Callable[[Check], Claim]:
    """Declare that a function holds on all generated cases. Its docstring is the statement.

        @claim("mine.am-gm", given={"x": rationals(0, 10), "y": rationals(0, 10)})
        def am_gm(x, y):
            '''The geometric mean is at most the arithmetic mean.'''
            return at_most(4 * x * y, (x + y) ** 2)

    The function returns an outcome (`at_most`, `equal`, `all_of`, ...) or a bool, and depends on
    its arguments alone. `hypothesis.assume` discards a case. `Undecided` makes the verdict
    inconclusive. A failed `assert` in it refutes it, and any other exception is an error.

    Args:
        id: The name that commands and reports use.
        given: A strategy for each argument, or a function from the profile to such a mapping:
            `lambda profile: {"T": integers(1, profile.pick(100, 1000, 10**6))}`. The profile
            reaches a claim only through its arguments, so a witness replays alone. A case must
            be data: numbers, text, containers, arrays, enums, dataclasses, top-level functions.
        expect: "refuted" marks a claim known to be false, which gets ten times the cases.
        cases: How many to try in the default profile; quick takes a quarter (but 20 at least) and
            deep ten times as many. A triple sets (quick, ci, deep). Only valid, distinct
            cases count. With fewer than half, or fewer than 10, the verdict is inconclusive
            unless there are no more. For your own claim it sets a budget of work in proportion,
            which usually buys many more cases.
        statistical: The function also takes `trial`, its only source of randomness, and may
            return the outcomes of `checks.language.statistics`.
        floats: The claim is about floating point itself, so a float means its exact value.
            Otherwise a failure that involves floats counts only if exact arithmetic repeats it.
        recheck: The same statement, with the same arguments, by independent means. A witness
            stands only if this fails on it too. Built-in claims that are false must have one.
        latex: The statement as a formula, without dollar signs.
        place: Where the statement stands in the argument, such as "Theorem 1, upper bound".
        finding: What the report files it under: an "erratum" of the source, a "limit" that the
            source never claimed, "sharper" than the source, an "artefact" of its transcript,
            or an "extension".
        repair: The id of the true claim that replaces this one.
        degenerate: Takes the claim's arguments, and says whether the case meets the bound for a
            trivial reason, such as `lambda T, **_: T == 1`. It must still hold, but is left out of
            the tightness.
    """
    if "proof" in unknown:
        raise InvalidInput(
            f"{id}: proof= has been removed, because nothing tied a proof to its claim; delete it, "
            'with any expect="proved", and run the proof as a test of its own'
        )
    if unknown:
        raise TypeError(f"claim() got an unexpected keyword argument {next(iter(unknown))!r}")

    def declare(check: Check) -> Claim:
        function = check.__func__ if isinstance(check, staticmethod | classmethod) else check
        declared = Claim(
            id, function, given, expect or "supported", cases, statistical, floats, recheck,
            latex, place, finding, repair, degenerate,
        )  # fmt: skip
        declared.adopt_decorators(function)
        caller = sys._getframe(1)
        if not caller.f_code.co_flags & inspect.CO_OPTIMIZED:  # a module's or a class's body
            caller.f_globals.setdefault(DECLARED, []).append(declared)
        return declared

    return declare
