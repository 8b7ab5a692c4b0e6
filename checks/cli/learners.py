"""The choice of learner in `dispersion regret`."""

from argparse import ArgumentParser, Namespace

from checks.cli.workloads import Workload


def add_learner_options(parser: ArgumentParser) -> None:
    parser.add_argument("--learner", choices=["full"], default="full")


def run_learner(args: Namespace, workload: Workload) -> int:
    raise NotImplementedError(args.learner)
