"""Put the online learners on the same instances, and compare their regret and their time.

examples:
  dispersion compare examples/data/orders.jsonl
  dispersion compare --smoothed 100000 --runs 5 --segments 2 --plot learners.svg
"""

from __future__ import annotations

import argparse
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checks.cli import learners
from checks.cli.options import add_digits, add_json, add_minimise, add_plot, number
from checks.cli.workloads import add_workload_options

if TYPE_CHECKING:
    from theory.learners.baseline import Baseline
    from theory.learners.simulation import Simulation


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    add_minimise(parser)
    parser.add_argument("--rate", type=number, metavar="R", help="default: each learner's own")
    parser.add_argument(
        "--scale",
        type=number,
        metavar="H",
        help="the unit of regret (default: the largest utility)",
    )
    learners.add_settings(parser)
    add_digits(parser)
    add_plot(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.display.printing import as_json
    from theory.learners.baseline import Baseline
    from theory.sequences import Rounds

    with ExitStack() as stack:
        baseline = learners.load_baseline(args, 2 + 2 * (args.runs or 1), stack)
        rounds = baseline.rounds
        names = ("full", "bandit") if baseline.hindsight.lipschitz else learners.LEARNERS
        if rounds.kernel:  # loading compiled code is no part of a learner's time
            first = Baseline(Rounds(rounds.instances[:5], rounds.domain, compiled=True), args.scale)
            for name in names:
                learners.simulate(name, first, args)
        runs = {name: learners.simulate(name, baseline, args) for name in names}
    if args.plot:
        _plot(baseline, runs, args.plot)
    rows = [
        {
            "learner": name,
            **learners.run_fields(baseline, each, args.digits),
            "seconds": each.seconds,
        }
        for name, each in runs.items()
    ]
    fields = learners.hindsight_fields(baseline, args.digits) | {"learners": rows}
    print(as_json(fields) if args.json else _text(baseline, rows))
    return 0


def _text(baseline: Baseline, rows: list[dict[str, Any]]) -> str:
    from checks.display.printing import short, table
    from theory.numbers import exact

    total = "in utility" if baseline.rounds.sign > 0 else "in cost"
    cells = [["learner", "against", "kind", "regret", "bound", total, "rate", "µs a round"]]
    for row in rows:
        own = [row["learner"], "the best ρ", row["kind"]]
        cost = [short(row["rate"], 3), short(1e6 * row["seconds"] / len(baseline.rounds), 3)]
        regret = [learners.regret_text(row), short(row["bound"]), short(row["utility_regret"])]
        if segments := len(row.get("segments", ())):
            lost = short(exact(row["fixed_regret"]) * baseline.scale)
            cells.append([*own, learners.regret_text(row, "fixed_regret"), "", lost, *cost])
            own, cost = ["", f"{segments} segment{'s' * (segments > 1)}", row["kind"]], ["", ""]
        cells.append([*own, *regret, *cost])
    lines = [
        f"{learners.rounds_text(baseline)}. The best interval in hindsight is "
        f"{learners.interval_text(baseline, *baseline.hindsight.best)}.",
        f"Regret is in units of {short(baseline.scale)}, and each bound is on its expectation.",
        "",
        table(cells, 3),
    ]
    if len(rows) < len(learners.LEARNERS):
        lines += ["", "The semi-bandit and fixed-share learners do not take utilities that slope."]
    return "\n".join(lines)


def _plot(baseline: Baseline, runs: dict[str, Simulation], path: Path) -> None:
    import numpy as np

    from checks.display.style import drawing, thinned

    best = baseline.best_utilities().cumsum()
    with drawing(path) as (axes,):
        for name, each in runs.items():
            lead = baseline.along(each.segments).cumsum() - best if each.segments else 0
            regrets = np.append(0, each.history() - lead) / float(baseline.scale)
            label = f"{name} ({'realised' if each.totals else 'expected'})"
            axes.plot(*thinned(np.arange(len(regrets)), regrets), label=label)
        axes.set(title="Regret against the best ρ", xlabel="round", ylabel="utility / scale")
        axes.legend()
