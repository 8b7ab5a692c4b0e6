"""Put the online learners on the same instances, and compare their regret and their time.

examples:
  dispersion compare examples/data/orders.jsonl
  dispersion compare --smoothed 100000 --runs 5 --segments 2 --plot learners.svg
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checks.cli import learners
from checks.cli.options import add_digits, add_json, add_plot, number
from checks.cli.workloads import add_workload_options, load_workload

if TYPE_CHECKING:
    from checks.cli.runs import Rounds, Run


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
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
    from checks.cli.printing import as_json, progress
    from checks.cli.runs import Rounds

    workload = load_workload(args)
    with progress(len(workload.instances) * (2 + 2 * (args.runs or 1))) as advance:
        rounds = Rounds(workload, args, advance)
        names = ("full", "bandit") if rounds.outcome.lipschitz else learners.LEARNERS
        if rounds.in_floats:  # loading compiled code is no part of a learner's time
            first = Rounds(workload._replace(instances=workload.instances[:5]), args, int)
            for name in names:
                learners.player(name)(first)
        runs = {name: learners.player(name)(rounds) for name in names}
    if args.plot:
        _plot(rounds, runs, args.plot)
    rows = [
        {"learner": name, **learners.run_fields(rounds, each), "seconds": each.seconds}
        for name, each in runs.items()
    ]
    fields = learners.hindsight_fields(rounds) | {"learners": rows}
    print(as_json(fields) if args.json else _text(rounds, rows))
    return 0


def _text(rounds: Rounds, rows: list[dict[str, Any]]) -> str:
    from checks.cli.printing import short, table

    cells = [["learner", "against", "kind", "regret", "bound", "rate", "µs a round"]]
    for row in rows:
        own = [row["learner"], "the best ρ", row["kind"]]
        cost = [short(row["rate"], 3), short(1e6 * row["seconds"] / rounds.count, 3)]
        regret = [learners.regret_text(row), short(row["bound"])]
        if segments := len(row.get("segments", ())):
            cells.append([*own, learners.regret_text(row, "fixed_regret"), "", *cost])
            own, cost = ["", f"{segments} segment{'s' * (segments > 1)}", row["kind"]], ["", ""]
        cells.append([*own, *regret, *cost])
    lines = [
        f"{rounds.count:,} round{'s' * (rounds.count > 1)} of {rounds.workload.name}. The best "
        f"interval in hindsight is {learners.interval_text(rounds, *rounds.outcome.best)}.",
        f"Regret is in units of {short(rounds.scale)}, and each bound is on its expectation.",
        "",
        table(cells, 3),
    ]
    if len(rows) < len(learners.LEARNERS):
        lines += ["", "The semi-bandit and fixed-share learners do not take utilities that slope."]
    return "\n".join(lines)


def _plot(rounds: Rounds, runs: dict[str, Run], path: Path) -> None:
    import numpy as np

    from checks.report.style import drawing, thinned

    best = rounds.best_utilities().cumsum()
    with drawing(path) as (axes,):
        for name, each in runs.items():
            lead = rounds.along(each.segments).cumsum() - best if each.segments else 0
            regrets = np.append(0, each.history() - lead) / float(rounds.scale)
            label = f"{name} ({'realised' if each.totals else 'expected'})"
            axes.plot(*thinned(np.arange(len(regrets)), regrets), label=label)
        axes.set(title="Regret against the best ρ", xlabel="round", ylabel="utility / scale")
        axes.legend()
