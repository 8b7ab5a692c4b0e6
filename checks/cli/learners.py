"""The choice of learner in `dispersion regret`, and what a run of one tells its user."""

from __future__ import annotations

import statistics
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from checks.cli.options import between, number
from checks.cli.workloads import Workload
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from checks.cli.runs import Rounds, Run
    from theory.numbers import Number

LEARNERS = ("full", "semi-bandit", "bandit", "fixed-share")
_TAKEN_BY = {
    "runs": ("semi-bandit", "bandit"),
    "points": ("bandit",),
    "segments": ("fixed-share",),
    "share": ("fixed-share",),
}


def add_learner_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--learner",
        choices=LEARNERS,
        default="full",
        help="default: full. Each has its own default rate",
    )
    add_settings(parser)


def add_settings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the other learners")
    counts = between(1, 10**6)
    group.add_argument(
        "--runs", type=counts, metavar="N", help="of a bandit or semi-bandit, averaged (default: 1)"
    )
    group.add_argument("--points", type=counts, metavar="N", help="of the bandit's net (about ∛T)")
    group.add_argument(
        "--segments", type=counts, metavar="S", help="of fixed share's comparator (default: 4)"
    )
    group.add_argument("--share", type=number, metavar="A", help="default: (S − 1) / (T − 1)")


def player(learner: str) -> Callable[[Rounds], Run]:
    from checks.cli.runs import full
    from checks.cli.runs_partial import bandit, semi_bandit
    from checks.cli.runs_shifting import fixed_share

    return dict(zip(LEARNERS, (full, semi_bandit, bandit, fixed_share), strict=True))[learner]


def check_settings(args: Namespace) -> None:
    """An option that the chosen learner would ignore is a mistake."""
    for option, learners in _TAKEN_BY.items():
        if getattr(args, option) is not None and args.learner not in learners:
            raise InvalidInput(f"--{option} goes with --learner {' or '.join(learners)}")


def run_learner(args: Namespace, workload: Workload) -> int:
    from checks.cli.printing import as_json, point, progress
    from checks.cli.runs import Rounds

    with progress(len(workload.instances) * (1 + (args.runs or 1))) as advance:
        rounds = Rounds(workload, args, advance)
        run = player(args.learner)(rounds)
    if args.plot:
        _plot(rounds, run, args.plot)
    random = Random(args.seed or 0)
    draws = [point(run.draw(random)) for _ in range(args.draws)]
    fields = {"learner": args.learner, **hindsight_fields(rounds), **run_fields(rounds, run)}
    print(as_json(fields | {"draws": draws}) if args.json else _text(rounds, run, fields, draws))
    return 0


def hindsight_fields(rounds: Rounds) -> dict[str, Any]:
    from checks.cli.printing import rounded

    digits, outcome = rounds.args.digits, rounds.outcome
    best = _interval(*outcome.best, digits) | {"total": rounded(outcome.best_total, digits)}
    return {"rounds": rounds.count, "scale": rounded(rounds.scale, digits), "best": best}


def run_fields(rounds: Rounds, run: Run) -> dict[str, Any]:
    """`kind` says whether `expected_regret` was computed, or is the mean of realised regrets."""
    from checks.cli.printing import rounded
    from theory.numbers import exact

    digits = rounds.args.digits

    def behind(best: Number | float, earned: Number | float) -> Decimal:
        return rounded((exact(best) - exact(earned)) / rounds.scale, digits)

    fields: dict[str, Any] = {
        "rate": rounded(run.rate, digits),
        **{name: rounded(value, digits) for name, value in run.settings.items()},
        "kind": "realised" if run.totals else "expected",
        "expected_regret": behind(run.comparator, run.earned),
        "bound": rounded(run.bound, digits),
        "total": rounded(run.earned, digits),
    }
    if run.totals:
        fields["realised_regrets"] = each = [behind(run.comparator, x) for x in run.totals]
        error = float(statistics.stdev(each)) / len(each) ** 0.5 if len(each) > 1 else None
        fields["standard_error"] = error
    if run.segments:
        fields["fixed_regret"] = behind(rounds.outcome.best_total, run.earned)
        fields["segments_total"] = rounded(run.comparator, digits)
        fields["segments_error"] = run.segments_error
        fields["segments"] = [
            {"first": start + 1, "last": stop, **_interval(lo, hi, digits)}
            for start, stop, lo, hi in run.segments
        ]
    return fields


def regret_text(fields: dict[str, Any], key: str = "expected_regret") -> str:
    from checks.cli.printing import short

    error = fields.get("standard_error")
    return short(fields[key]) + (f" ± {short(error, 2)}" if error else "")


def interval_text(rounds: Rounds, lo: Number, hi: Number) -> str:
    ends = _interval(lo, hi, 1)
    return f"[{ends['lo']}, {ends['hi']}{']' if hi == rounds.domain[1] else ')'}"


def _interval(lo: Number, hi: Number, digits: int) -> dict[str, Decimal]:
    from checks.cli.printing import digits_to_separate
    from theory.rounding import decimal

    places = max(digits, digits_to_separate(lo, hi, 5))
    return {"lo": Decimal(decimal(lo, places)), "hi": Decimal(decimal(hi, places))}


def _text(rounds: Rounds, run: Run, fields: dict[str, Any], draws: list[Decimal]) -> str:
    from checks.cli.printing import short, table

    own = "".join(f", {name} {short(value, 4)}" for name, value in run.settings.items())
    units = f"in units of {short(rounds.scale)}, at the rate {short(run.rate, 4)}{own}"
    lines = [
        f"{rounds.count:,} round{'s' * (rounds.count > 1)} of {rounds.workload.name}, "
        f"with the {fields['learner']} learner.",
        f"The best interval in hindsight is {interval_text(rounds, *rounds.outcome.best)}. "
        f"It earns {short(rounds.outcome.best_total, 8)}, and the learner {short(run.earned, 8)}.",
        "",
    ]
    if run.segments:
        rows = [
            [f"{a + 1:,} to {b:,}", interval_text(rounds, lo, hi)] for a, b, lo, hi in run.segments
        ]
        lines += [table([["rounds", "best interval"], *rows], 2), ""]
        lines.append(f"Expected regret  {regret_text(fields)} against these segments, {units}")
        lines.append(f"{'':17}{regret_text(fields, 'fixed_regret')} against the best fixed ρ")
    else:
        runs = f"as the mean of {len(run.totals):,} runs" if run.totals[1:] else "in one run"
        lines.append(f"Realised regret  {regret_text(fields)} {runs}, {units}")
    lines.append(f"Bound            {short(run.bound)} on the expected regret, for this sequence")
    if draws:
        lines.append(f"Draws            {' '.join(map(str, draws))}")
    return "\n".join(lines)


def _plot(rounds: Rounds, run: Run, path: Path) -> None:
    from checks.report.plots import draw_history
    from checks.report.style import BLUE, RED, drawing, thinned

    with drawing(path, columns=2) as (best, history):
        if run.segments:
            for start, stop, lo, hi in run.segments:
                best.fill_between([start, stop], float(lo), float(hi), color=RED, linewidth=1.6)
            best.set(title="The best segments in hindsight", xlabel="round", ylabel="ρ", xmargin=0)
            best.set_ylim(*map(float, rounds.domain))
        else:
            best.plot(*thinned(*rounds.outcome.landscape()), color=BLUE)
            best.axvspan(*map(float, rounds.outcome.best), color=RED, alpha=0.35, clip_on=False)
            best.set(title="The best piece in hindsight", xlabel="ρ", ylabel="total utility")
        draw_history(history, run.history() / float(rounds.scale))
        history.set_title("Realised regret against it" if run.totals else "Expected regret")
