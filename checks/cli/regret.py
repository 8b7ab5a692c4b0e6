"""Tune ρ online on a sequence of instances, and compare with the best ρ in hindsight.

examples:
  dispersion regret examples/data/orders.jsonl
  dispersion regret --smoothed 100000 --items 20 --capacity 10
  dispersion regret days/ --exact --rate 1/2 --draws 5 --json
  dispersion regret examples/data/auctions.csv
"""

import argparse
from random import Random

from checks.cli.learners import add_learner_options, check_settings, run_learner
from checks.cli.options import add_digits, add_json, add_plot, between, number
from checks.cli.workloads import add_workload_options, load_workload


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    parser.add_argument("--rate", type=number, metavar="R", help="λ (default: √(8 ln T / T))")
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
    from checks.cli.printing import as_json, progress, stages
    from theory.sequences import layers

    check_settings(args)
    workload = load_workload(args, plane=args.learner == "full")
    if args.learner != "full":
        return run_learner(args, workload)
    instances, domain, rate, scale = workload.instances, workload.domain, args.rate, args.scale
    with stages(len(instances), "utilities", "learning") as (found, played):
        options = {"exact": args.exact, "progress": found, "playing": played}
        if workload.plain_greedy:
            outcome = layers.play(instances, rate, scale, domain, **options)
        elif workload.family:
            outcome = workload.family.play(instances, domain, rate, scale, **options)
        else:
            from theory import sequences

            utilities = sequences.gathered(workload.utilities(), found)
            outcome = sequences.play(utilities, rate, scale, exact=args.exact, progress=played)
    if args.plot:
        from checks.report.plots import plot_regret

        plot_regret(outcome, args.plot)
    random = Random(args.seed or 0)
    draws = []
    with progress(args.draws, "draw") as advance:
        for _ in range(args.draws):
            draws.append(outcome.draw(random))
            advance(1)
    advice = Advice(outcome, draws, priced=bool(workload.family and workload.family.priced))
    print(as_json(advice.fields(args.digits)) if args.json else advice.text(workload.name))
    return 0
