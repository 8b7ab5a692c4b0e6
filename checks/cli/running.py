"""What `verify` and `hunt` share: their options, their pool, and how they end."""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from checks.cli.options import add_claims_file, add_json, add_selection, positive
from checks.language.profiles import Profile

if TYPE_CHECKING:
    from checks.deciding.results import Run, Settings
    from checks.language.declaration import Claim
    from checks.workers.pool import Pool


def add_run_options(
    parser: argparse.ArgumentParser, *, profile: str, out: str, timeout: str
) -> None:
    """The keywords complete the help of those options."""
    add_selection(parser)
    add_claims_file(parser)
    parser.add_argument(
        "--profile",
        choices=[p.value for p in Profile],
        default="ci",
        help=f"{profile} (default: ci)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--out", type=Path, metavar="DIR", help=f"default: {out}")
    parser.add_argument(
        "--jobs", type=positive(int), metavar="N", help="processes (default: one for each core)"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument(
        "--timeout",
        type=positive(float),
        metavar="SECONDS",
        help=f"how long one case or proof may take (default: {timeout})",
    )
    add_json(parser)


@contextlib.contextmanager
def prepare(
    args: argparse.Namespace, seconds: float | None = None
) -> Iterator[tuple[list[Claim], Settings, Pool]]:
    """The chosen claims, and all that it takes to verify them, or to hunt each for `seconds`."""
    from checks.catalogue import load_claims, refuse_unfit, select
    from checks.deciding.results import Settings
    from checks.deciding.verification import patience
    from checks.report import reserve_folder
    from checks.workers.pool import ProcessPool
    from theory.fast.cores import available_cores

    catalogue = load_claims(args.claims, args.learner)
    claims, profile = select(catalogue, args.ids), Profile(args.profile)
    # By default, no run replaces the report of a fuller or a different one.
    source = args.claims.stem if args.claims else (args.learner or "").rpartition(":")[2]
    part = "hunt" if seconds else "selection" * (len(claims) < len(catalogue))
    out = args.out or Path("reports", source, part)
    settings = Settings(profile, args.seed, args.claims, out, args.learner, seconds)
    refuse_unfit(claims)
    reserve_folder(claims, settings)
    limit = args.timeout or patience(settings)
    if args.scheduler is None:
        yield claims, settings, ProcessPool(args.jobs or available_cores(), limit)
        return
    from checks.workers.cluster.pool import cluster_pool

    with cluster_pool(args.scheduler, settings, args.jobs, limit) as pool:
        yield claims, settings, pool


def progress_bar(total: float, **options: Any) -> Any:
    """On standard error, and disabled unless that is a terminal."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread must not be running when the pool forks
    return tqdm(total=total, leave=False, disable=None, **options)


def finish(run: Run, args: argparse.Namespace) -> int:
    from checks.report import write_reports
    from checks.report.data import as_json
    from checks.report.text import summary

    try:
        write_reports(run)
    finally:  # a full disk must not cost the verdicts
        print(as_json(run).rstrip() if args.json else summary(run))
    return 1 if run.unexpected else 0
