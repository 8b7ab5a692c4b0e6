"""Pytest collects each `@claim` of a test module as a test.

Every pytest run in the environment loads this module. So it imports nothing of ours until a test
module has done so, and it stands outside `checks`, a name that other projects use too.
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from checks.declaration import Claim


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("dispersion", "claims declared with checks.claim")
    group.addoption(
        "--claims-profile", choices=("quick", "ci", "deep"), default="ci", help="default: ci"
    )
    group.addoption("--claims-seed", type=int, default=0, help="default: 0")


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[ClaimItem] | None:
    if "checks.declaration" not in sys.modules:
        return None
    from checks.declaration import claims_among

    claims = claims_among(obj)
    return [ClaimItem.from_parent(collector, name=c.id, claim=c) for c in claims] or None


class ClaimItem(pytest.Item):
    """Passes if the claim ends as it expects, so a false claim passes by being refuted."""

    def __init__(self, *, claim: Claim, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.claim = claim

    def runtest(self) -> None:
        from checks.evaluation import significance
        from checks.profiles import Profile
        from checks.report.text import explanation
        from checks.results import Settings
        from checks.runner import decide
        from checks.verification import kept
        from checks.witness import stored_witness

        claim, option = self.claim, self.config.getoption
        profile, seed = Profile(option("claims_profile")), option("claims_seed")
        level = significance(i.claim for i in self.session.items if isinstance(i, ClaimItem))
        cache = getattr(self.config, "cache", None)
        out = cache.mkdir("dispersion") if cache else None
        stored = stored_witness(out, claim.id) if out else None
        result = decide(claim, profile, seed, stored=stored, level=level)
        if result.meets(claim) and not out:
            return
        out = out or Path(tempfile.mkdtemp(prefix="dispersion-"))
        settings = Settings(profile, seed, None if claim.built_in else self.path, out)
        result = kept(result, settings)
        if not result.meets(claim):
            pytest.fail(explanation(claim, result, settings), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return excinfo.value.msg
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.claim.id
