"""Choose ρ with differential privacy for each round, and print nothing else about the data.

examples:
  dispersion private examples/data/orders.jsonl --eta 1 --scale 200
  dispersion private days/ --eta 1/2 --scale 10 --domain 0 2 --digits 3
"""

import argparse
import os
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

from checks.cli.options import add_json, add_minimise, between, number
from checks.cli.workloads import add_workload_options, load_workload
from theory.errors import InvalidInput

_REFUSED = (
    "the input was refused. The reason could reveal the data, so it is not shown: "
    "`dispersion regret` on the same input shows it. If that accepts the input, a round relies on "
    "another for its capacity, decimal mark or family: give --capacity, --decimal or --family"
)


def configure(parser: argparse.ArgumentParser) -> None:
    add_workload_options(parser)
    add_minimise(parser)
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
    parser.set_defaults(separately=True)


def run(args: argparse.Namespace) -> int:
    from theory.piecewise import UNIT_INTERVAL, interval
    from theory.privacy import grid, mechanism

    # What does not depend on the data is checked first, and in the open.
    ends, *others = args.domain or [UNIT_INTERVAL]
    if others:
        raise InvalidInput("a private choice takes one parameter, and so one --domain")
    domain, step = interval(ends), Fraction(1, 10**args.digits)
    args.domain = [domain]  # some families would take theirs from the data
    grid(domain, step)
    mechanism([], args.eta, args.scale, domain)
    if not (args.files or args.smoothed):
        raise InvalidInput("give either instance files or --smoothed T")
    for name in args.files:
        if name != "-":
            Path(name).stat()

    if (rho := _in_silence(args, step)) is None:
        raise InvalidInput(_REFUSED)
    text = f"{Decimal(f'{rho / step}e-{args.digits}'):f}"
    print(f'{{"rho": {text}}}' if args.json else text)
    return 0


def _in_silence(args: argparse.Namespace, step: Fraction) -> Fraction | None:
    """The choice of a process whose only way out is a pipe for ρ, or None if it failed in any way.

    Only that process sees the data, so no message, exit handler, exit code or child can tell of it.
    """
    from multiprocessing import Pipe, Process

    receiver, sender = Pipe(duplex=False)
    process = Process(target=_choose, args=(args, step, sender))
    process.start()
    sender.close()
    try:
        while not receiver.poll(0.05) and process.is_alive():
            pass  # a child of that process may hold the pipe open after it has died
        return receiver.recv() if receiver.poll() else None
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()


def _choose(args: argparse.Namespace, step: Fraction, sender: Any) -> None:
    sys.stdout = sys.stderr = sink = Path(os.devnull).open("w")  # noqa: SIM115
    for descriptor in (1, 2):  # which C libraries and child processes write to
        os.dup2(sink.fileno(), descriptor)
    if hasattr(os, "setsid"):
        os.setsid()  # gives up the terminal, which /dev/tty would reach
    from theory.privacy import private_choice

    random = None if args.seed is None else Random(args.seed)
    options = {"scale": args.scale, "domain": args.domain[0], "step": step, "random": random}
    sender.send(
        private_choice(
            load_workload(args).each_utility(), args.eta, minimise=args.minimise, **options
        )
    )
