"""Choose ρ with differential privacy for each round, and print nothing else about the data.

examples:
  dispersion private examples/data/orders.jsonl --eta 1 --scale 200
  dispersion private days/ --eta 1/2 --scale 10 --domain 0 2 --digits 3
"""

import argparse
import os
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

from checks.cli.options import add_json, between, number
from checks.cli.workloads import add_workload_options, load_workload
from theory.errors import InvalidInput

_REFUSED = (
    "the input was refused. The reason could reveal the data, so it is not shown: "
    "`dispersion regret` on the same input shows it"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    group = parser.add_argument_group(
        "privacy",
        "Choose these, and --domain (0 1 for every family), without looking at the data. The "
        "randomness is the operating system's; with --seed it is repeatable, and not private.",
    )
    group.add_argument(
        "--eta", "--epsilon", type=number, default=1, help="the privacy parameter (default: 1)"
    )
    group.add_argument(
        "--scale", type=number, required=True, metavar="H", help="utilities are clipped to [0, H]"
    )
    group.add_argument(
        "--digits",
        type=between(0, 100),
        default=6,
        metavar="N",
        help="decimal places of ρ (default: 6)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from theory.piecewise import UNIT_INTERVAL, interval
    from theory.privacy import grid, mechanism, private_choice

    # What does not depend on the data is checked first, and in the open.
    domain, step = interval(args.domain or UNIT_INTERVAL), Fraction(1, 10**args.digits)
    args.domain = domain  # some families would take theirs from the data
    grid(domain, step)
    mechanism([], args.eta, args.scale, domain)
    if not (args.files or args.smoothed):
        raise InvalidInput("give either instance files or --smoothed T")
    for name in args.files:
        if name != "-":
            Path(name).stat()

    random = None if args.seed is None else Random(args.seed)
    try:
        with Path(os.devnull).open("w") as sink, redirect_stdout(sink), redirect_stderr(sink):
            utilities = load_workload(args).utilities()
            options = {"scale": args.scale, "domain": domain, "step": step, "random": random}
            rho = private_choice(utilities, args.eta, **options)
    except (Exception, SystemExit):  # any message or traceback may quote the data
        raise InvalidInput(_REFUSED) from None
    text = f"{Decimal(f'{rho / step}e-{args.digits}'):f}"
    print(f'{{"rho": {text}}}' if args.json else text)
    return 0
