"""Check claims and write the report.

examples:
  dispersion verify                          every built-in claim, into reports/
  dispersion verify theorem1 --profile deep  the claims whose id starts with theorem1
  dispersion verify --claims my.py --json    your own claims, for a script to read

Witnesses already in the output folder are replayed first.
"""

import argparse
import sys

from checks.cli.running import add_run_options, finish, prepare, progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    add_run_options(
        parser,
        profile="effort",
        out="reports/, or a folder in it for a claims file or a selection of claims",
        timeout="30, 90 or 1800, by profile",
    )


def run(args: argparse.Namespace) -> int:
    from checks.deciding.results import Result
    from checks.deciding.verification import verify
    from checks.language.declaration import Claim

    with prepare(args) as (claims, settings, pool), progress_bar(len(claims), unit="claim") as bar:
        done: list[Claim] = []

        def progress(claim: Claim, result: Result) -> None:
            done.append(claim)
            bar.set_postfix_str(f"{claim.id}: {result.verdict}", refresh=False)
            bar.update()
            if bar.disable:  # a log gets lines, not a bar
                print(f"[{len(done)}/{len(claims)}] {claim.id}: {result.verdict}", file=sys.stderr)

        finished = verify(claims, settings, pool, progress)
    return finish(finished, args)
