"""The choice of learner in `dispersion regret`, and what a run of one tells its user."""

from __future__ import annotations

import statistics
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from checks.cli.options import between, number
from checks.cli.workloads import load_workload
from theory.errors import InvalidInput

if TYPE_CHECKING:
    from theory.learners.baseline import Baseline
    from theory.learners.simulation import Simulation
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


def load_baseline(args: Namespace, passes: int, stack: ExitStack) -> Baseline:
    """The rounds beside hindsight, with a progress bar for this many passes over them."""
    from checks.display.printing import progress
    from theory.learners.baseline import Baseline

    rounds = load_workload(args, compiled=True, minimise=args.minimise)
    if rounds.family.dimension > 1:
        name = f"the family {rounds.family.name}"
        raise InvalidInput(f"{name} has two parameters; only pieces and plain regret take it")
    rounds.progress = stack.enter_context(progress(len(rounds) * passes))
    return Baseline(rounds, args.scale)


def simulate(learner: str, baseline: Baseline, args: Namespace) -> Simulation:
    from theory.learners.simulation import SIMULATIONS, Options

    return SIMULATIONS[learner](baseline, Options(*(getattr(args, x) for x in Options._fields)))


def check_settings(args: Namespace) -> None:
    """An option that the chosen learner would ignore is a mistake."""
    for option, learners in _TAKEN_BY.items():
        if getattr(args, option) is not None and args.learner not in learners:
            raise InvalidInput(f"--{option} goes with --learner {' or '.join(learners)}")


def run_learner(args: Namespace) -> int:
    from checks.display.printing import as_json, point

    with ExitStack() as stack:
        baseline = load_baseline(args, 1 + (args.runs or 1), stack)
        run = simulate(args.learner, baseline, args)
    if args.plot:
        _plot(baseline, run, args.plot)
    random = Random(args.seed or 0)
    draws = [point(run.draw(random)) for _ in range(args.draws)]
    fields = {"learner": args.learner, **hindsight_fields(baseline, args.digits)}
    fields |= run_fields(baseline, run, args.digits)
    print(as_json(fields | {"draws": draws}) if args.json else _text(baseline, run, fields, draws))
    return 0


def hindsight_fields(baseline: Baseline, digits: int) -> dict[str, Any]:
    from checks.display.printing import rounded

    outcome = baseline.hindsight
    best = _interval(*outcome.best, digits) | {
        "total": rounded(baseline.rounds.sign * outcome.best_total, digits)
    }
    return {"rounds": len(baseline.rounds), "scale": rounded(baseline.scale, digits), "best": best}


def run_fields(baseline: Baseline, run: Simulation, digits: int) -> dict[str, Any]:
    """`kind` says whether `expected_regret` was computed, or is the mean of realised regrets."""
    from checks.display.printing import rounded
    from theory.numbers import exact

    def behind(best: Number | float, earned: Number | float) -> Decimal:
        return rounded((exact(best) - exact(earned)) / baseline.scale, digits)

    fields: dict[str, Any] = {
        "rate": rounded(run.rate, digits),
        **{name: rounded(value, digits) for name, value in run.settings.items()},
        "kind": "realised" if run.totals else "expected",
        "expected_regret": behind(run.comparator, run.earned),
        "bound": rounded(run.bound, digits),
        "utility_regret": rounded(exact(run.comparator) - exact(run.earned), digits),
        "utility_bound": rounded(run.bound * baseline.scale, digits),
        "total": rounded(baseline.rounds.sign * run.earned, digits),
    }
    if run.totals:
        fields["realised_regrets"] = each = [behind(run.comparator, x) for x in run.totals]
        error = float(statistics.stdev(each)) / len(each) ** 0.5 if len(each) > 1 else None
        fields["standard_error"] = error
    if run.segments:
        fields["fixed_regret"] = behind(baseline.hindsight.best_total, run.earned)
        fields["segments_total"] = rounded(baseline.rounds.sign * run.comparator, digits)
        fields["segments_error"] = run.segments_error
        fields["segments"] = [
            {"first": start + 1, "last": stop, **_interval(lo, hi, digits)}
            for start, stop, lo, hi in run.segments
        ]
    return fields


def regret_text(fields: dict[str, Any], key: str = "expected_regret") -> str:
    from checks.display.printing import short

    error = fields.get("standard_error")
    return short(fields[key]) + (f" ± {short(error, 2)}" if error else "")


def rounds_text(baseline: Baseline) -> str:
    count = len(baseline.rounds)
    return f"{count:,} round{'s' * (count > 1)} of {baseline.rounds.family.title}"


def interval_text(baseline: Baseline, lo: Number, hi: Number) -> str:
    from checks.cli.choosing import brackets

    ends, rounds = _interval(lo, hi, 1), baseline.rounds
    opening, closing = brackets(baseline.hindsight, rounds, (lo, hi), rounds.domain)
    return f"{opening}{ends['lo']}, {ends['hi']}{closing}"


def _interval(lo: Number, hi: Number, digits: int) -> dict[str, Decimal]:
    from checks.display.printing import digits_to_separate
    from theory.numbers.rounding import decimal

    places = max(digits, digits_to_separate(lo, hi, 5))
    return {"lo": Decimal(decimal(lo, places)), "hi": Decimal(decimal(hi, places))}


def _text(baseline: Baseline, run: Simulation, fields: dict[str, Any], draws: list[Decimal]) -> str:
    from checks.display.printing import short, table

    best, sign = baseline.hindsight, baseline.rounds.sign
    verb, noun = ("earns", "utility") if sign > 0 else ("costs", "cost")
    own = "".join(f", {name} {short(value, 4)}" for name, value in run.settings.items())
    units = f"in units of {short(baseline.scale)}, at the rate {short(run.rate, 4)}{own}"
    lines = [
        f"{rounds_text(baseline)}, with the {fields['learner']} learner.",
        f"The best interval in hindsight is {interval_text(baseline, *best.best)}. "
        f"It {verb} {short(sign * best.best_total, 8)}, "
        f"and the learner {short(sign * run.earned, 8)}.",
        "",
    ]
    if run.segments:
        rows = [
            [f"{a + 1:,} to {b:,}", interval_text(baseline, lo, hi)]
            for a, b, lo, hi in run.segments
        ]
        lines += [table([["rounds", "best interval"], *rows], 2), ""]
        lines.append(f"Expected regret  {regret_text(fields)} against these segments, {units}")
        lines.append(f"{'':17}{regret_text(fields, 'fixed_regret')} against the best fixed ρ")
    else:
        runs = f"as the mean of {len(run.totals):,} runs" if run.totals[1:] else "in one run"
        lines.append(f"Realised regret  {regret_text(fields)} {runs}, {units}")
    lines.append(f"Bound            {short(run.bound)} on the expected regret, for this sequence")
    lines.append(
        f"In total {noun:8}the regret is {short(fields['utility_regret'])}, "
        f"and its bound {short(fields['utility_bound'])}"
    )
    if draws:
        lines.append(f"Draws            {' '.join(map(str, draws))}")
    return "\n".join(lines)


def _plot(baseline: Baseline, run: Simulation, path: Path) -> None:
    from checks.display.style import BLUE, RED, drawing, thinned
    from checks.report.plots import draw_history

    with drawing(path, columns=2) as (best, history):
        if run.segments:
            for start, stop, lo, hi in run.segments:
                best.fill_between([start, stop], float(lo), float(hi), color=RED, linewidth=1.6)
            best.set(title="The best segments in hindsight", xlabel="round", ylabel="ρ", xmargin=0)
            best.set_ylim(*map(float, baseline.rounds.domain))
        else:
            costs = baseline.rounds.sign < 0
            shown = baseline.hindsight.as_costs() if costs else baseline.hindsight
            best.plot(*thinned(*shown.landscape()), color=BLUE)
            best.axvspan(*map(float, baseline.hindsight.best), color=RED, alpha=0.35, clip_on=False)
            best.set(title="The best piece in hindsight", xlabel="ρ")
            best.set_ylabel("total cost" if costs else "total utility")
        draw_history(history, run.history() / float(baseline.scale))
        history.set_title("Realised regret against it" if run.totals else "Expected regret")
