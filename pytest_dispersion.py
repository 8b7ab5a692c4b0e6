"""Pytest collects each `@claim` of a test module as a test.

Every pytest run in the environment loads this module. So it imports nothing of ours until a test
module has done so, and it stands outside `checks`, a name that other projects use too.
"""

from __future__ import annotations

import sys
from collections.abc import Generator
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("dispersion", "claims declared with checks.claim")
    group.addoption(
        "--claims-profile", choices=("quick", "ci", "deep"), default="ci", help="default: ci"
    )
    group.addoption("--claims-seed", type=int, default=0, help="default: 0")
    group.addoption(
        "--claims-timeout",
        type=float,
        metavar="SECONDS",
        help="how long one case may take (default: 30, 90 or 1800, by profile)",
    )


@pytest.hookimpl(tryfirst=True, specname="pytest_pycollect_makeitem")
def pytest_collect_claims(collector: pytest.Collector, name: str, obj: object) -> Any:
    if "checks.language.declaration" not in sys.modules:
        return None
    from checks.pytest_items import items_named

    return items_named(collector, name) or None


@pytest.hookimpl(wrapper=True, specname="pytest_pycollect_makeitem")
def pytest_collect_classes(
    collector: pytest.Collector, name: str, obj: object
) -> Generator[None, Any, Any]:
    """The claims of a class that pytest will not look into stand beside the module's own."""
    made = yield
    if "checks.language.declaration" not in sys.modules or not issubclass(type(obj), type):
        return made
    from checks.pytest_items import items_within, looks_inside

    if looks_inside(made):
        return made
    others = made if isinstance(made, list) else [made] if made else []
    return [*others, *items_within(collector, name)] or None
