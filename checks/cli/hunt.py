"""Search hard for a counterexample, for a given time on each claim.

examples:
  dispersion hunt theorem1.regret --seconds 8    how tight is the bound?
  dispersion hunt mine --claims my.py            your own claims whose id starts with mine
  dispersion hunt lemma2 --scheduler tcp://HOST:8786

The output folder keeps the witnesses and the best cases, and the next hunt starts from them.
"""

import argparse
import math
import sys
import time

from checks.cli.options import positive
from checks.cli.running import add_run_options, finish, prepare, progress_bar
from theory.errors import InvalidInput

_LOG_SECONDS = 2


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seconds", type=positive(float), default=10, metavar="N", help="a claim (default: 10)"
    )
    add_run_options(
        parser,
        profile="the size of the cases",
        out="reports/hunt/, or reports/NAME/hunt/ for a claims file",
        timeout="30, or 1800 with --profile deep",
    )


def run(args: argparse.Namespace) -> int:
    from checks.deciding.hunting.campaign import hunt
    from checks.deciding.hunting.tally import Tally
    from checks.deciding.results import Result, tightness
    from checks.display.printing import counted
    from checks.language.declaration import Claim

    if math.isinf(args.seconds):
        raise InvalidInput("--seconds must be finite")
    layout = "{desc} {bar} {n:.0f}/{total:g} s{postfix}"
    with (
        prepare(args, args.seconds) as (claims, settings, pool),
        progress_bar(args.seconds, bar_format=layout) as bar,
    ):
        begun = logged = time.monotonic()

        def progress(claim: Claim, tally: Tally) -> None:
            nonlocal logged
            now, state = time.monotonic(), counted(tally.cases, "case")
            state += f", tightness {ratio}" if (ratio := tightness(tally.tightest)) else ""
            if not bar.disable:
                bar.n, bar.desc = min(now - begun, args.seconds), claim.id
                bar.set_postfix_str(state)
            elif now - logged > max(_LOG_SECONDS, args.seconds / 50):  # a log gets lines
                logged = now
                print(f"{claim.id}: {now - begun:.0f} s, {state}", file=sys.stderr)

        def ended(claim: Claim, result: Result) -> None:
            nonlocal begun, logged
            begun = logged = time.monotonic()
            bar.write(f"{claim.id}: {result.verdict}", file=sys.stderr)

        finished = hunt(claims, settings, pool, ended, progress)
    return finish(finished, args)
