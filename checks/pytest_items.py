"""A claim as a pytest test. It runs in a worker, as it does under the command."""

from __future__ import annotations

import functools
import inspect
import os
import shlex
import shutil
import sys
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from checks.deciding.evaluation import significance
from checks.deciding.results import Result, Settings
from checks.deciding.verification import Job, as_result, decide_job, kept, patience, warm_hypothesis
from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.loading.discovery import Member, class_marks, members
from checks.loading.layout import import_roots, is_installed, refuse_namesakes
from checks.report.text import explanation
from checks.storage.witness import stored_witness
from checks.workers.pool import Heartbeat, Lost, ProcessPool
from theory.errors import InvalidInput

_MEMBERS = pytest.StashKey[list[Member]]()
_ENDINGS = pytest.skip, pytest.xfail, pytest.fail  # which a claim may call


class UnexpectedVerdict(AssertionError):
    """A claim did not end as it expects."""


def items_named(collector: pytest.Collector, name: str) -> list[ClaimItem]:
    """The tests of the claims that one name in a module or class holds."""
    path = _path(collector, name)
    return [_item(collector, each, []) for each in _members(collector) if each.path == path]


def items_within(collector: pytest.Collector, name: str) -> list[ClaimItem]:
    """The tests of all claims in a class that gets no collector of its own."""
    path = _path(collector, name)
    inside = [each for each in _members(collector) if each.path[: len(path)] == path]
    return [_item(collector, each, class_marks(each.classes[len(path) - 1 :])) for each in inside]


def looks_inside(made: object) -> bool:
    """Whether pytest will offer us the members of the class for which it made this."""
    if type(made) is not pytest.Class:
        return False
    plain = made.obj.__init__ is object.__init__ and made.obj.__new__ is object.__new__
    return plain and bool(getattr(made.obj, "__test__", True))


def _path(collector: pytest.Collector, name: str) -> tuple[str, ...]:
    return (*(node.name for node in collector.listchain() if isinstance(node, pytest.Class)), name)


def _members(collector: pytest.Collector) -> list[Member]:
    module = collector.getparent(pytest.Module)
    if module is None:
        return []
    if _MEMBERS not in module.stash:
        try:
            refuse_namesakes(module.path)
            module.stash[_MEMBERS] = members(vars(module.obj))
        except InvalidInput as error:
            raise collector.CollectError(str(error)) from None
    return module.stash[_MEMBERS]


def _item(collector: pytest.Collector, member: Member, marks: list[Any]) -> ClaimItem:
    def test() -> None:
        """Carries the marks. Pytest sets up the fixtures, and the item does the rest."""

    fixtures = _fixtures(member.claim)
    asked = [pytest.mark.usefixtures(*fixtures)] if fixtures else []
    vars(test)["pytestmark"] = [*member.claim.pytestmark, *marks, *asked]
    item = ClaimItem.from_parent(collector, name=member.test_name, callobj=test)
    item.member, item.fixtures = member, fixtures
    item.extra_keyword_matches.update(member.path)
    return item


def _fixtures(claim: Claim) -> list[str]:
    """The arguments that nothing else supplies."""
    try:
        given = claim.given(Profile.QUICK) if callable(claim.given) else claim.given
        supplied = {*given, claim.receiver, *(["trial"] if claim.statistical else [])}
    except Exception:  # the run will report it
        return []
    return [
        name
        for name, each in inspect.signature(claim.check).parameters.items()
        if name not in supplied
        and each.default is each.empty
        and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


class ClaimItem(pytest.Function):
    """Passes if the claim ends as it expects, so a false claim passes by being refuted."""

    member: Member
    fixtures: list[str]

    @functools.cached_property
    def instance(self) -> object:
        """A new one for each test, as for a method."""
        return self.parent.newinstance() if isinstance(self.parent, pytest.Class) else None  # type: ignore[no-untyped-call]

    def runtest(self) -> None:
        claim, option = self._bound(), self.config.getoption
        cache = getattr(self.config, "cache", None)
        out = cache.mkdir("dispersion") if cache else Path(tempfile.mkdtemp(prefix="dispersion-"))
        settings = _Settings(
            Profile(option("claims_profile")),
            option("claims_seed"),
            None if claim.built_in else self.path,
            out,
            claims={claim.id: claim},
            path=self._extra_path(),
            test=self._test_address() if self._needs_pytest() else None,
        )
        every = (item.member.claim for item in self.session.items if isinstance(item, ClaimItem))
        job = Job(claim.id, settings, stored_witness(out, claim.id), significance(every))
        result = kept(self._decided(job), settings)
        if not result.meets(claim):
            raise UnexpectedVerdict(explanation(claim, result, settings))
        if not cache:
            shutil.rmtree(out)

    def _bound(self) -> Claim:
        claim = self.member.claim
        if claim.receiver == "self" and self._in_its_class():
            claim = claim.bound_to(self.instance)  # which `setup_method` has prepared
        else:
            claim = self.member.bound()
        values = {name: self.funcargs[name] for name in self.fixtures}
        return claim.checked_by(functools.partial(claim.check, **values)) if values else claim

    def _in_its_class(self) -> bool:
        return self.member.classes[-1:] == (self.cls,)

    def _decided(self, job: Job) -> Result:
        if self.config.getoption("usepdb", False):  # a debugger needs this process's terminal
            return decide_job(job, lambda news=None: None)
        limit = self.config.getoption("claims_timeout") or patience(job.settings)
        early: list[Result] = []
        with warm_hypothesis():
            ((_, answer),) = ProcessPool(1, limit).map(_work, [job], lambda _, r: early.append(r))
        if isinstance(answer, Lost):
            return early[-1] if early else as_result(answer)
        ending, warned = answer
        for each in warned:
            warnings.showwarning(*each)
        if not isinstance(ending, Result):
            _ENDINGS[ending[0]](ending[1])
        return ending

    def _needs_pytest(self) -> bool:
        """Whether the claim gets something from pytest that the command could not give it."""
        prepared = self.member.claim.receiver and self._in_its_class() and vars(self.instance)
        strict = any("error" in str(mark.args) for mark in self.iter_markers("filterwarnings"))
        return bool(prepared or strict or any(self.iter_markers("usefixtures")))

    def _test_address(self) -> str:
        return f"{self.path}::{self.nodeid.partition('::')[2]}"

    def _extra_path(self) -> tuple[Path, ...]:
        """The project's folders from which pytest imports, and the command would not."""
        folders = dict.fromkeys(Path(each).resolve() for each in sys.path if not is_installed(each))
        known = import_roots(self.path.resolve())
        return tuple(
            each
            for each in folders
            if each.is_relative_to(self.config.rootpath.resolve())
            and not each.is_relative_to(Path(sys.prefix).resolve())
            and each not in known
        )

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException]) -> Any:  # type: ignore[override]
        if isinstance(excinfo.value, UnexpectedVerdict | InvalidInput):
            return str(excinfo.value)
        return super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, int, str]:
        code = getattr(self.member.claim.function, "__code__", None)
        here = code and code.co_filename == str(self.path)
        return self.path, code.co_firstlineno - 1 if code and here else 0, self.name


@dataclass(frozen=True)
class _Settings(Settings):
    """Its commands work outside pytest, or else they call pytest."""

    path: tuple[Path, ...] = ()
    test: str | None = None

    def _command(self, *words: object) -> str:
        if self.test:
            options = f"--claims-profile={self.profile}", f"--claims-seed={self.seed}"
            return shlex.join(("pytest", self.test, *options))
        folders = shlex.quote(os.pathsep.join(map(str, self.path)))
        return (f"PYTHONPATH={folders} " if self.path else "") + super()._command(*words)


def _work(job: Job, beat: Heartbeat) -> tuple[Any, list[tuple[Any, ...]]]:
    """The result, or else which of pytest's endings the claim called, and the warnings."""
    ending: Result | tuple[int, str]
    with warnings.catch_warnings(record=True) as caught:
        try:
            ending = decide_job(job, beat)
        except (pytest.skip.Exception, pytest.fail.Exception) as error:
            kinds = [each.Exception for each in _ENDINGS]
            ending = kinds.index(type(error)), error.msg or ""
    warned = ((str(w.message), _builtin(w.category), w.filename, w.lineno) for w in caught)
    return ending, list(dict.fromkeys(warned))


def _builtin(category: type[Warning]) -> type:
    """The nearest kind of warning that another process is sure to know."""
    return next(kind for kind in category.__mro__ if kind.__module__ == "builtins")
