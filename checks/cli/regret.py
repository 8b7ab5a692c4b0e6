"""Tune ρ online on a sequence of instances, and compare with the best ρ in hindsight.

examples:
  dispersion regret examples/data/orders.jsonl
  dispersion regret --smoothed 100000 --items 20 --capacity 10
  dispersion regret days/ --exact --rate 1/2 --draws 5 --json
  dispersion regret examples/data/auctions.csv
  dispersion regret jobs.jsonl --algorithm my.py:makespan --minimise
"""

import argparse
from random import Random

from checks.cli.learners import add_learner_options, check_settings, run_learner
from checks.cli.options import add_digits, add_json, add_minimise, add_plot, between, number
from checks.cli.workloads import add_workload_options, load_workload


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    add_minimise(parser)
    parser.add_argument(
        "--rate",
        type=number,
        metavar="R",
        help="λ (default: from how much each round's utility varies)",
    )
    parser.add_argument(
        "--scale",
        type=number,
        metavar="H",
        help="utilities are divided by it (default: the largest utility of any round)",
    )
    parser.add_argument(
        "--draws",
        type=between(0, 10**7),
        default=0,
        metavar="N",
        help="parameters to draw after the last round",
    )
    add_digits(parser)
    add_learner_options(parser)
    add_plot(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from checks.cli.advice import Advice
    from checks.display.printing import as_json, progress, stages
    from theory.sequences.playing import hindsight_of

    check_settings(args)
    if args.learner != "full":
        return run_learner(args)
    rounds = load_workload(args, minimise=args.minimise)
    with stages(len(rounds), "utilities", "learning") as (rounds.progress, learned):
        outcome = hindsight_of(rounds, args.rate, args.scale, learned)
    if args.plot:
        from checks.report.plots import plot_regret

        plot_regret(outcome.as_costs() if args.minimise else outcome, args.plot)
    random = Random(args.seed or 0)
    draws = []
    with progress(args.draws, "draw") as advance:
        for _ in range(args.draws):
            draws.append(outcome.draw(random))
            advance(1)
    advice = Advice(outcome, rounds, draws)
    print(as_json(advice.fields(args.digits)) if args.json else advice.text(rounds.family.title))
    return 0
