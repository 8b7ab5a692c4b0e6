"""Running code inside Hypothesis, where strategies can be drawn and `assume` and `target` work.

What a test case has chosen and targeted is read from Hypothesis's own record, here alone.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.errors import Unsatisfiable
from hypothesis.reporting import with_reporter

from checks.language.declaration import Strategies

T = TypeVar("T")
Choices = tuple[Any, ...]  # the bools, numbers and text from which strategies built a case


class Stop(BaseException):
    """Leaves Hypothesis at once."""


def search_settings(verbosity: Verbosity = Verbosity.quiet, **chosen: Any) -> hypothesis.settings:
    """Every setting is given, so that neither `CI` nor a loaded profile changes a search."""
    return hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=verbosity,
        **chosen,
    )


def run_test(
    test: Callable[[st.DataObject], None],
    examples: int,
    seed: int = 0,
    phases: Sequence[Phase] = (Phase.generate,),
    **settings: Any,
) -> bool:
    """Call `test` in up to so many valid test cases. False if it stopped, or none was valid."""

    @hypothesis.seed(seed)
    @search_settings(max_examples=examples, phases=phases, **settings)
    @hypothesis.given(st.data())
    def run(data: st.DataObject) -> None:
        test(data)

    with contextlib.suppress(Stop, Unsatisfiable):
        run()
        return True
    return False


def in_test_case(work: Callable[[], T]) -> T:
    """The result of `work`, or its exception, which Hypothesis does not get to see."""
    results: list[T] = []
    errors: list[BaseException] = []

    def once(_: st.DataObject) -> None:
        try:
            results.append(work())
        except (Exception, SystemExit) as error:
            errors.append(error)
        raise Stop

    run_test(once, 1, verbosity=Verbosity.normal)  # at which `note` reports
    if errors:
        raise errors[0]
    return results[0]


def drawer(strategies: Strategies) -> Callable[[st.DataObject], dict[str, Any]]:
    """A function that draws a case."""
    arguments = st.tuples(*strategies.values())
    return lambda data: dict(zip(strategies, data.draw(arguments), strict=True))


def choices_since() -> Callable[[], Choices]:
    """A function that gives the free choices that the running test case makes from now on."""
    data = current_build_context().data
    start = len(data.nodes)
    return lambda: tuple(node.value for node in data.nodes[start:] if not node.was_forced)


def take_targets() -> dict[str, float]:
    """What has been passed to `target`, by label. Each label may then be used again."""
    observed = current_build_context().data.target_observations
    taken = dict(observed)
    observed.clear()
    return taken


@contextlib.contextmanager
def collected_notes() -> Iterator[list[str]]:
    """What is passed to `note` meanwhile."""
    notes: list[str] = []
    context = current_build_context()
    was_final, context.is_final = context.is_final, True
    try:
        with with_reporter(lambda each: notes.append(str(each))):
            yield notes
    finally:
        context.is_final = was_final
