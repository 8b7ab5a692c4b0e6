"""Check claims and write the report.

examples:
  dispersion verify                          every built-in claim, into reports/
  dispersion verify theorem1 --profile deep  the claims whose id starts with theorem1
  dispersion verify --claims my.py --json    your own claims, for a script to read

Witnesses already in the output folder are replayed first.
"""

import argparse
import sys
from pathlib import Path

from checks.cli.options import add_claims_file, add_json, add_selection, positive
from checks.profiles import Profile


def configure(parser: argparse.ArgumentParser) -> None:
    add_selection(parser)
    add_claims_file(parser)
    parser.add_argument(
        "--profile", choices=[p.value for p in Profile], default="ci", help="effort (default: ci)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="default: reports/, or a folder in it for a claims file or a selection of claims",
    )
    parser.add_argument(
        "--jobs", type=positive(int), metavar="N", help="processes (default: one for each core)"
    )
    parser.add_argument(
        "--timeout",
        type=positive(float),
        metavar="SECONDS",
        help="how long one case or proof may take (default by profile: 30, 90, 1800)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from checks.catalogue import load_claims, select
    from checks.declaration import Claim
    from checks.pool import ProcessPool, available_cores
    from checks.report import write_reports
    from checks.report.data import as_json
    from checks.report.text import summary
    from checks.results import Result, Settings
    from checks.verification import verify

    catalogue = load_claims(args.claims, args.learner)
    claims = select(catalogue, args.ids)
    out = args.out or _default_folder(args, whole=len(claims) == len(catalogue))
    (out / "witnesses").mkdir(parents=True, exist_ok=True)  # fail before the work, not after
    profile = Profile(args.profile)
    pool = ProcessPool(args.jobs or available_cores(), args.timeout or profile.pick(30, 90, 1800))

    tqdm.monitor_interval = 0  # its thread must not be running when the pool forks
    with tqdm(total=len(claims), unit="claim", leave=False, disable=None) as bar:
        done: list[Claim] = []

        def progress(claim: Claim, result: Result) -> None:
            done.append(claim)
            bar.set_postfix_str(f"{claim.id}: {result.verdict}", refresh=False)
            bar.update()
            if bar.disable:  # a log gets lines, not a bar
                print(f"[{len(done)}/{len(claims)}] {claim.id}: {result.verdict}", file=sys.stderr)

        settings = Settings(profile, args.seed, args.claims, out, args.learner)
        finished = verify(claims, settings, pool, progress)
    write_reports(finished)
    print(as_json(finished).rstrip() if args.json else summary(finished))
    return 1 if finished.unexpected else 0


def _default_folder(args: argparse.Namespace, *, whole: bool) -> Path:
    """A folder in which no run replaces the report of a fuller or a different one."""
    source = args.claims.stem if args.claims else (args.learner or "").rpartition(":")[2]
    return Path("reports", source, "" if whole else "selection")
